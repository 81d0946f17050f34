package format

import (
	"github.com/vida-life/vida/internal/sys/budget"
)

// Options settles input that could be read in two ways.
type Options struct {
	// Format is the name of the format, or empty to recognise it.
	Format string
	// Alive, if not 0, is the symbol of a grid's live cells.
	Alive rune
	// Square reads a lone row of square length as a square grid.
	Square bool
	// MostlyDead takes the rarer of two unfamiliar symbols for the live one.
	MostlyDead bool
	// AnyRule passes over a rule that cannot be read, for a caller that will set its own.
	AnyRule bool
	ImageOptions
	Memory budget.Memory
	// Warn, if set, is told of anything doubtful that did not stop the reading.
	Warn func(warning error)

	linesBefore int  // in the input that the text was cut from
	isCase      bool // the text is one of the cases of an input
}

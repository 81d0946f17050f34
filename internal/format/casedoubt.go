package format

import (
	"fmt"

	"github.com/vida-life/vida/internal/sys/advice"
)

// A doubt says how some lines were cut into cases, where they could be meant in another way. It is data and not an
// error, so that a case can be stored with it. The zero doubt is none.
type doubt struct {
	Kind  string `json:"kind"`
	Width int    `json:"width"`
	Lines int    `json:"lines"`
}

// The kinds of doubt. Stored cases hold these words.
const (
	tookAsRow       = "row"
	tookAsSquare    = "square"
	tookAsFile      = "file"
	tookAsGrid      = "grid"
	tookAsFlatCases = "strings"
)

// warning returns the doubt in words, or nil.
func (d doubt) warning() error {
	const asGrid = "read as one grid of %d x %d (%v says so); if each line is a case, %s"
	switch d.Kind {
	case tookAsRow:
		return fmt.Errorf("a string of %s is no square, so it is read as one row", plural(d.Width, "cell"))
	case tookAsSquare:
		return advice.Errorf("read as a flat string, and so as a square; for one row, %v", advice.SetFormat.With(Bits))
	case tookAsFile:
		return advice.Errorf(asGrid, d.Width, d.Lines, formatHint(Bits), "join the files into one")
	case tookAsGrid:
		return advice.Errorf(asGrid, d.Width, d.Lines, formatHint(Bits), "put its side before it")
	case tookAsFlatCases:
		return advice.Errorf("read as %d flat strings, each a case; for one grid of %d x %d, %v",
			d.Lines, d.Width, d.Lines, advice.SetFormat.With(Bits))
	}
	return nil
}

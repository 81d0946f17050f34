package life

import (
	"cmp"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/draw/font"
	"github.com/vida-life/vida/internal/sys/budget"
)

// FromWords returns a pattern that spells words, in capitals five cells high. A line break starts a new line.
//
// The font has the Latin letters, the digits and common punctuation. Any other character is an error.
// Accents, whether composed or combining, are drawn above and below the capitals, and so make their line taller.
func FromWords(words string) (*Pattern, error) { return FromWordsWith(words, nil) }

// WordOptions says how to write words. The zero value is the default.
type WordOptions struct {
	// Size is the height of a capital in cells, from 5 to 10,000. The default is 5. Strokes are Size/5 cells thick.
	Size int
	// MaxMemory is the most bytes to use. The default is half of the system's memory on Linux, and else 4 GiB.
	MaxMemory int64
}

// FromWordsWith is [FromWords] with options, which may be nil.
func FromWordsWith(words string, opts *WordOptions) (*Pattern, error) {
	opts = cmp.Or(opts, &WordOptions{})
	cells, err := font.Write(words, cmp.Or(opts.Size, font.LeastSize), budget.Memory(opts.MaxMemory))
	if err != nil {
		return nil, err
	}
	return wrap(pattern.New(cells)), nil
}

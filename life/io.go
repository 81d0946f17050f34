package life

import (
	"context"
	"io"
	"iter"

	"github.com/vida-life/vida/internal/format"
	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A Format is a way to write a pattern down.
type Format string

// The formats.
const (
	// Bits is rows of 0 and 1. On reading it stands for any grid, array or table.
	Bits Format = format.Bits
	// Plaintext is the .cells format: rows of "." and "O", with a name and comments.
	Plaintext Format = format.Cells
	// RLE is the run-length format. It also holds the rule, the position and the generation.
	RLE Format = format.RLE
	// Macrocell is Golly's quadtree format. It holds all that RLE does, but for dead margins and unknown cells, at any size.
	Macrocell Format = format.Macrocell
	// Life105 is blocks of rows, each at a position. It also holds the rule and comments.
	Life105 Format = format.Life105
	// Life106 is the coordinates of each live cell.
	Life106 Format = format.Life106
	// Table is a line with the rows and the columns, and then cells parted by spaces.
	Table Format = format.Table
	// CSV is cells parted by commas.
	CSV Format = format.CSV
	// JSON is a matrix of 0 and 1.
	JSON Format = format.JSON

	// SizedList is a list of coordinates whose first line is the size of the frame. It is only read.
	SizedList Format = format.SizedList
	// EndedList is a list of coordinates whose last pair only marks the end. It is only read.
	EndedList Format = format.EndedList
)

// Read reads a pattern in any format, gzipped or not, which it tells by the content. An error names the line and the cause.
func Read(r io.Reader) (*Pattern, error) { return ReadWith(r, nil) }

// ReadOptions settles input that could be read in two ways. The zero value is the default.
type ReadOptions struct {
	// Format, if set, is taken in place of what the content suggests.
	Format Format
	// Alive is the symbol of a grid's live cells. The usual pairs need none: 0 and 1, or a dot and one of # O o * X.
	Alive rune
	// Square reads one row of square length, such as 010101010, as a square grid.
	Square bool
	// Width, if set, is that of the pattern that is made from an image: PNG, JPEG, GIF, BMP, WebP or Netpbm.
	// Dark pixels are alive.
	Width int
	// Threshold is the brightness, from 0 to 1, below which a pixel is dark. The default is a half.
	Threshold float64
	// ThresholdSet makes a Threshold of 0 mean 0, and not the default.
	ThresholdSet bool
	// Dither gives each region of an image a share of live cells that matches its darkness.
	Dither bool
	// MaxMemory is the most bytes to use. The default is half of the system's memory.
	MaxMemory int64
	// Warn, if set, is told of anything doubtful that did not stop the reading.
	Warn func(message string)
}

// ReadWith is Read with options, which may be nil.
func ReadWith(r io.Reader, opts *ReadOptions) (*Pattern, error) {
	d, err := format.Read(r, opts.internal())
	if err != nil {
		return nil, err
	}
	return wrap(d), nil
}

// ReadEach yields the patterns of an input that holds many, each as soon as it has been read. Opts may be nil.
//
// They are parted by blank lines, or each is one line, or each ends itself as RLE does. A count of them may stand
// first. A bad one yields an error in its place, and the rest go on. An error about the whole input comes last.
//
// A CSV with the columns id, delta, stop_0, stop_1 and so on yields the board of each row, at generation delta.
func ReadEach(r io.Reader, opts *ReadOptions) iter.Seq2[*Pattern, error] {
	return func(yield func(*Pattern, error) bool) {
		reading := opts.internal()
		for found, err := range format.Cases(r, format.CaseOptions{Options: reading}) {
			var p *Pattern
			if err == nil {
				p, err = readCase(found, reading)
			}
			if !yield(p, err) {
				return
			}
		}
	}
}

func readCase(c *format.Case, opts format.Options) (*Pattern, error) {
	d, err := c.Read(context.Background(), opts)
	if err != nil {
		return nil, err
	}
	return wrap(d), nil
}

func (o *ReadOptions) internal() format.Options {
	if o == nil {
		return format.Options{}
	}
	return format.Options{
		Format: string(o.Format), Alive: o.Alive, Square: o.Square,
		Scan:   format.Scan{Width: o.Width, Threshold: o.Threshold, ThresholdSet: o.ThresholdSet, Dither: o.Dither},
		Memory: budget.Memory(o.MaxMemory), Warn: advice.Warner(o.Warn, nil),
	}
}

// Write writes the pattern in the given format. If that cannot hold the cells, it writes nothing and says why.
func Write(w io.Writer, p *Pattern, f Format) error {
	return format.Write(context.Background(), w, p.data(), string(f), 0)
}

package life

import (
	"github.com/vida-life/vida/internal/format"
)

// A Format is a way to write a pattern down.
type Format string

// The formats.
const (
	// Bits is rows of 0 and 1. On reading it stands for any grid, array or table.
	Bits Format = format.Bits
	// Plaintext is the .cells format: rows of "." and "O", with a name and comments.
	Plaintext Format = format.Plaintext
	// RLE is the run-length format. It also holds the rule, the position and the generation.
	RLE Format = format.RLE
	// Macrocell is Golly's quadtree format, for any size. It holds what RLE does but dead margins and unknown cells.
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

// Formats lists the formats that [ReadOptions] can name. Some others, such as images, are only told by their content.
func Formats() []Format {
	var all []Format
	for _, name := range format.InputNames() {
		all = append(all, Format(name))
	}
	return all
}

// CanWrite reports whether [Write] takes the format.
func (f Format) CanWrite() bool { return format.CanWrite(string(f)) }

// HasRows reports whether the format is written as rows with every cell of the frame.
// Such a format holds no rule, no position and no generation.
func (f Format) HasRows() bool { return format.HasRows(string(f)) }

// Extensions lists the extensions that name the format in a file's name, such as ".rle", the usual one first.
// Some formats have none. [Life105] and [Life106] share theirs.
func (f Format) Extensions() []string { return format.Extensions(string(f)) }

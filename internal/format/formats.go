package format

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/budget"
)

// The names of the formats.
const (
	Bits      = "bits"
	Plaintext = "cells"
	RLE       = "rle"
	Macrocell = "mc"
	Life105   = "life105"
	Life106   = "life106"
	Table     = "table"
	CSV       = "csv"
	JSON      = "json"

	// SizedList is a list of coordinates whose first line is the size of the frame. It is only read.
	SizedList = "sized-list"
	// EndedList is a list of coordinates whose last pair only marks the end. It is only read.
	EndedList = "ended-list"
)

// A definition is all that the rest of the program knows of a format.
type definition struct {
	name string
	// extensions name the format in the name of an output, the usual one first. Of two rows, the upper one has them.
	extensions []string
	// unlisted says that the format is only told by its content: no option and no help text names it.
	unlisted bool

	// isMark, if set, reports whether a trimmed line is one that only the start of such a file has. That tells the
	// format, and also where a second pattern begins. A mark must not start as cells do: see startsAsCells.
	isMark func(line []byte) bool
	// recognise, if set, tells a file that has no mark. Head is its first bufferSize bytes, and is not blank.
	recognise func(head []byte, opts Options) bool
	// takesTitles says that the format has no comments, so prose above it is passed over even if it is asked for.
	takesTitles bool
	// read reads from the first line of the pattern on. It need not report a failure of the source.
	read func(s *source, opts Options) (pattern.Data, error)

	// write is nil if the format is only read. It need not report a failure of out, but should stop soon after one.
	write func(out *bufio.Writer, d pattern.Data, memory budget.Memory) error
	// writtenAs, for a format that is only read, names the one that its patterns are written in by default.
	writtenAs string
	// hasRows says that the format gives every cell of the frame, and holds no rule and no position.
	// Its writer gets a dense pattern of at least one cell.
	hasRows bool
	// holdsUnknown says that the format has a way to write "?".
	holdsUnknown bool
	// excess, if set, names what is too large in a pattern for the format, or returns "".
	excess func(d pattern.Data) string
}

// formats has a row for each format of text. Help lists them from the top down. They are recognised from the bottom up,
// so a new row at the end is tried before the loose tests above it. What no row recognises is read as Bits.
var formats []definition

// The readers look at the table for marks, so it cannot be the variable's initial value.
func init() {
	formats = []definition{{
		name: Bits, extensions: []string{".bits"},
		read: readRows, takesTitles: true,
		write: writeBits, hasRows: true, holdsUnknown: true, excess: excessOfRows(maxLineBytes - 2),
	}, {
		name: "picture", unlisted: true,
		recognise: isPicture, read: readPicture,
		writtenAs: Plaintext,
	}, {
		name: Plaintext, extensions: []string{".cells"},
		recognise: isPlaintext, read: readPlaintext,
		write: writePlaintext, hasRows: true, holdsUnknown: true, excess: excessOfRows(maxLineBytes - 2),
	}, {
		name: "dblife", unlisted: true,
		recognise: isDblife, read: readDblife,
		writtenAs: RLE,
	}, {
		name: RLE, extensions: []string{".rle"},
		recognise: isRLE, read: readRLE,
		write: writeRLE, holdsUnknown: true, excess: excessOfRuns,
	}, {
		name: Macrocell, extensions: []string{".mc"},
		isMark: isMacrocellMark, read: readMacrocell,
		write: writeMacrocell,
	}, {
		name: Life105, extensions: []string{".lif", ".life"},
		isMark: isLifMark, recognise: isLife105, read: readLif,
		write: writeLife105, excess: excessOfCoordinates,
	}, {
		name: Life106, extensions: []string{".lif", ".life"},
		isMark: isLife106Mark, recognise: isCoordinateList, read: readCoordinates,
		write: writeLife106, excess: excessOfCoordinates,
	}, {
		name: Table,
		read: readRows, takesTitles: true,
		write: writeTable, hasRows: true, holdsUnknown: true, excess: excessOfRows(maxLineBytes/2 - 1),
	}, {
		name: CSV, extensions: []string{".csv"},
		read: readRows, takesTitles: true,
		write: writeCSV, hasRows: true, holdsUnknown: true, excess: excessOfRows(maxLineBytes/2 - 1),
	}, {
		name: JSON, extensions: []string{".json"},
		read: readRows, takesTitles: true,
		write: writeJSON, hasRows: true, holdsUnknown: true, excess: excessOfRows(maxSide), // its line is not held
	}, {
		name: SizedList,
		read: readCoordinates, takesTitles: true,
		writtenAs: Life106,
	}, {
		name: EndedList,
		read: readCoordinates, takesTitles: true,
		writtenAs: Life106,
	}, {
		name: "mcell", unlisted: true,
		isMark: isMCellMark, read: readMCell,
		writtenAs: RLE,
	}, {
		name: "netpbm", unlisted: true,
		recognise: func(head []byte, _ Options) bool { return isPlainNetpbm(head) }, read: readPlainNetpbm,
		writtenAs: RLE,
	}}
}

// lookUp returns the listed format of a name, or nil.
func lookUp(name string) *definition {
	for i := range formats {
		if f := &formats[i]; f.name == name && !f.unlisted {
			return f
		}
	}
	return nil
}

// InputNames lists the formats that Options can name.
func InputNames() (names []string) {
	for _, f := range formats {
		if !f.unlisted {
			names = append(names, f.name)
		}
	}
	return names
}

// Names lists the formats that can be written.
func Names() []string {
	return slices.DeleteFunc(InputNames(), func(name string) bool { return !CanWrite(name) })
}

// CanWrite reports whether Write takes a format.
func CanWrite(name string) bool {
	f := lookUp(name)
	return f != nil && f.write != nil
}

// HasRows reports whether a format gives every cell of the frame, and holds no rule and no position.
func HasRows(name string) bool {
	f := lookUp(name)
	return f != nil && f.hasRows
}

// Extensions lists the extensions of a format's files, the usual one first.
func Extensions(name string) []string {
	if f := lookUp(name); f != nil {
		return slices.Clone(f.extensions)
	}
	return nil
}

func unknownFormat(name string, known []string) error {
	return fmt.Errorf("format %q is not known; use one of %s", name, strings.Join(known, ", "))
}

package format

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"github.com/vida-life/vida/internal/cells/pattern"
)

// Some input is a valid grid, and yet may well mean something else. It is read as that grid, with a
// warning. Naming the format says that the grid is meant, and so leaves the warning out.

// warnOfFlatCases warns if each row of a grid may be a case of its own, as a flat string of square length.
// Binary says that the symbols are 0 and 1, as a judge gives them.
func warnOfFlatCases(d pattern.Data, binary bool, name string, opts Options) {
	if d.Cells == nil || opts.Format != "" || opts.MostlyDead {
		return
	}
	w, h := d.Cells.W, d.Cells.H
	side := squareSide(w)
	if side == 0 || h == 1 || h == w {
		return
	}
	// Grids that people draw are seldom long and thin. Where squares are expected, a milder shape gets a warning.
	thin := side >= 3 && (h <= side || h >= 4*w)
	unexpected := opts.Square && binary && (side >= 5 || w >= 3*h || h >= 3*w)
	if thin || unexpected {
		opts.warnAt(d.FirstLine, "read as one grid of %d x %d cells (%v says so); "+
			"if each row is a case of %d x %d, %v", w, h, formatHint(name), side, side, opts.eachHint())
	}
}

// warnOfLostSymbols warns if "?" may stand for symbols that were lost on the way, as they are in a pipe that is not
// Unicode. That leaves one symbol at most, which is not 0 or 1, since those are not paired with shapes.
func warnOfLostSymbols(d pattern.Data, symbols []rune, name string, opts Options) {
	if d.Unknown == nil || opts.Format != "" || len(symbols) > 1 || d.Cells.W*d.Cells.H == 1 {
		return
	}
	found := `every cell is "?"`
	if len(symbols) == 1 {
		if symbols[0]|1 == '1' {
			return
		}
		found += fmt.Sprintf(` or "%c"`, symbols[0])
	}
	opts.warnAt(d.FirstLine, `%s, and "?" is a cell that does not matter (%v says so); `+
		`but PowerShell 5 pipes symbols such as □ and ■ as "?", so if the grid had those, give it as a file`,
		found, formatHint(name))
}

// A rowSurvey is what the start of a text shows of rows that may be ragged, and may have blank lines among them.
type rowSurvey struct {
	commented bool // it starts with a comment, as a file that was saved as plaintext does
	ragged    bool
	// secondLine counts from the first line to a second case: a second name, or rows after a blank line. Else it is 0.
	secondLine int
}

// surveyRows looks at rows whose cells are parted by a separator, or by nothing if that is nil.
func surveyRows(head, separator []byte) (seen rowSurvey) {
	if len(head) == bufferSize { // its last line may be cut off
		head = head[:bytes.LastIndexByte(head, '\n')+1]
	}
	seen.commented = bytes.HasPrefix(bytes.TrimSpace(head), []byte{'!'})
	width := 0
	rows := 0       // since the last blank line
	number := -1    // of the line
	parted := false // a blank line has followed some row
	lone := false   // some row between blank lines is too short for a case
	for line := range bytes.Lines(head) {
		line = bytes.TrimSpace(line)
		number++
		cells := utf8.RuneCount(line)
		if separator != nil && cells > 0 {
			cells = 1 + bytes.Count(line, separator)
		}
		switch {
		case width > 0 && bytes.HasPrefix(line, []byte("!Name:")):
			return rowSurvey{commented: true, secondLine: number}
		case cells == 0:
			lone = lone || rows == 1 && squareSide(width) == 0
			parted = width > 0
			rows = 0
		case line[0] != '!':
			if parted && seen.secondLine == 0 {
				seen.secondLine = number
			}
			seen.ragged = seen.ragged || rows > 0 && cells != width
			width = cells
			rows++
		}
	}
	// Those who leave an empty row blank also leave out the dead cells at the ends of the others.
	if seen.commented || seen.ragged || lone {
		seen.secondLine = 0
	}
	return seen
}

// warnOfBlankLine warns if the rows, which start on the given line, may be several grids.
func (seen rowSurvey) warnOfBlankLine(line int, name string, opts Options) {
	if seen.secondLine > 0 && opts.Format == "" {
		opts.warnAt(line+seen.secondLine, "read as further rows of the same pattern (%v says so)"+ifCases,
			formatHint(name), opts.eachHint())
	}
}

// warnOfOtherReadings warns of what else a grid may mean that was read as plaintext because of its symbols.
func (seen rowSurvey) warnOfOtherReadings(d pattern.Data, line int, opts Options) {
	seen.warnOfBlankLine(line, Plaintext, opts)
	if seen.commented || seen.secondLine > 0 {
		return
	}
	if !seen.ragged {
		warnOfFlatCases(d, false, Plaintext, opts)
	}
	switch {
	case d.Unknown == nil:
	case d.Cells.Population() == 0:
		warnOfLostSymbols(d, []rune{'.'}, Plaintext, opts)
	case d.Cells.Population() == d.Specified():
		warnOfLostSymbols(d, []rune{'O'}, Plaintext, opts)
	}
}

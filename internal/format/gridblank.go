package format

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/vida-life/vida/internal/cells/pattern"
)

// In some grids only the live cells are drawn. The dead ones are spaces, or the empty cells of a spreadsheet.

// onSpaces reports whether the text is one live symbol drawn on a background of spaces.
func onSpaces(head []byte, alive rune) (live rune, ok bool) {
	live, _ = utf8.DecodeRune(bytes.TrimSpace(head))
	if alive != 0 && live != alive || alive == 0 && (live == '.' || live == unknownSymbol) || unicode.IsDigit(live) {
		return 0, false
	}
	// The head may end inside a symbol.
	rest := bytes.Trim(bytes.ToValidUTF8(head, nil), " \n?"+string(live))
	if len(rest) > 0 {
		return 0, false
	}
	indent := head[:len(head)-len(bytes.TrimLeft(head, " "))]
	// The same indentation on every line is no background.
	for line := range bytes.Lines(bytes.TrimRight(head, " \n")) {
		if row, indented := bytes.CutPrefix(line, indent); !indented || bytes.Contains(row, []byte(" "+string(live))) {
			return live, bytes.Contains(head, []byte(" "+string(live)))
		}
	}
	return 0, false
}

// readMarked reads a spreadsheet in which the dead cells are empty.
func readMarked(s *source, opts Options, separator, mark []byte) (pattern.Data, error) {
	return readRagged(s, opts, '0', '1', func(line []byte) (row []byte, isRow bool, err error) {
		if len(bytes.TrimSpace(line)) == 0 && !bytes.Contains(line, separator) {
			return nil, true, nil
		}
		for field := range bytes.SplitSeq(line, separator) {
			field = unquoted(bytes.TrimSpace(field))
			switch {
			case len(field) == 0:
				row = append(row, '0')
			case bytes.Equal(field, mark):
				row = append(row, '1')
			default:
				return nil, false, errorAt(s.line, "cell %d is %.20q, in a grid of empty cells and %q", len(row)+1,
					field, mark)
			}
		}
		return row, true, nil
	})
}

// startsWithEmptyCells reports whether a text that starts with tabs is a spreadsheet, so that those are dead cells.
func startsWithEmptyCells(head []byte) bool {
	if !bytes.HasPrefix(head, []byte{'\t'}) {
		return false
	}
	separator, _, ok := onEmptyCells(head, 0)
	return ok && separator[0] == '\t'
}

// onEmptyCells reports whether the text is a spreadsheet in which one mark is alive, and the dead cells are empty.
func onEmptyCells(head []byte, alive rune) (separator, mark []byte, ok bool) {
	i := bytes.IndexAny(head, ",;")
	if i < 0 {
		i = bytes.IndexByte(head, '\t')
	}
	if i < 0 {
		return nil, nil, false
	}
	separator = head[i : i+1]
	if len(head) == bufferSize { // its last line may be cut off
		head = head[:bytes.LastIndexByte(head, '\n')+1]
	}
	firstFrom, firstTo := -1, -1
	hasEmptyRow := false
	hasEmptyColumn := false
	for line := range bytes.Lines(bytes.TrimRight(head, " \n")) {
		from, to := -1, -1 // the first and the last column that has a mark
		marks := 0
		x := 0
		for field := range bytes.SplitSeq(line, separator) {
			field = unquoted(bytes.TrimSpace(field))
			if len(field) > 0 {
				if mark != nil && !bytes.Equal(field, mark) {
					return nil, nil, false
				}
				if marks == 0 {
					from = x
				}
				mark = field
				to = x
				marks++
			}
			x++
		}
		if marks == 0 {
			hasEmptyRow = hasEmptyRow || x > 1
			continue
		}
		hasEmptyColumn = hasEmptyColumn || from > 0 || x > to+2 // one separator may just end the row
		if firstFrom < 0 {
			firstFrom, firstTo = from, to
		}
		ok = ok || marks <= to-from || from != firstFrom || to != firstTo
	}
	// Empty cells at the same places at the ends of all rows are only indentation, unless there are empty rows too.
	ok = ok || hasEmptyRow && hasEmptyColumn
	symbol, size := utf8.DecodeRune(mark)
	live := size == len(mark) && (symbol == alive || alive == 0 && (usuallyAlive(symbol) || symbol == 'x')) ||
		bytes.Equal(wordCell(mark, 1), []byte{'1'})
	return bytes.Clone(separator), bytes.Clone(mark), ok && live
}

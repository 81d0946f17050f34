package format

import (
	"bytes"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"
)

// This file has the tests that tell the labels of a table from its cells.

// areRows reports whether the lines are alike, and have cells from the given field on.
// Only the first must be free of slips, so that the reader can name them.
func areRows(rows []tableLine, from int, opts Options) bool {
	cells := rows[0].fields[from:]
	for _, row := range rows[:min(len(rows), 2)] {
		if len(row.fields) != len(rows[0].fields) && !row.cut {
			return false
		}
	}
	if len(cells) == 1 && isDrawnRow(cells[0]) {
		return !slices.ContainsFunc(rows, func(row tableLine) bool {
			return len(row.fields) <= from || utf8.RuneCount(row.fields[from]) != utf8.RuneCount(cells[0]) &&
				wordCell(row.fields[from], 2) == nil
		})
	}
	return len(cells) > 0 && !slices.ContainsFunc(cells, func(field []byte) bool {
		if len(field) == 1 && field[0] >= '2' && field[0] <= '9' {
			return !unicode.IsDigit(opts.Alive)
		}
		return utf8.RuneCount(field) > 1 && literalCell(field) == nil && wordCell(field, 2) == nil &&
			!isEllipsis(field)
	})
}

// hasThirdSymbol reports whether the lines cannot all be rows of one grid.
func hasThirdSymbol(rows []tableLine, first tableLine) bool {
	var symbols symbolSet
	for _, row := range append([]tableLine{first}, rows...) {
		for _, field := range row.fields {
			if cell := wordCell(field, 2); cell != nil {
				field = cell
			}
			for _, r := range string(field) {
				if r != unknownSymbol && !isSeparator(r) {
					symbols.add(r)
				}
			}
		}
	}
	// Where only one of 0 and 1 occurs, any other symbol is still none of theirs.
	seen := string(symbols.symbols[:symbols.n])
	return symbols.n > 2 || len(seen) == 2 && !isBinary([]byte(seen)) && bytes.ContainsAny([]byte(seen), "01") &&
		string(first.fields[0]) == "1" && len(first.fields) == 2 && string(first.fields[1]) == "2"
}

// countsUp reports whether labels are numbered one after another: from 0 or 1, unless a name stands before the number.
func countsUp(labels [][]byte) bool {
	start := labelNumber(labels[0])
	bare := len(labels[0]) > 0 && unicode.IsDigit(rune(labels[0][0]))
	for i, label := range labels {
		if isEllipsis(label) && i > 1 {
			break
		}
		if start < 0 || labelNumber(label) != start+i || unicode.IsDigit(rune(label[0])) != bare ||
			bare && len(bytes.Trim(label, "0123456789:|)")) > 0 ||
			len(label) > 1 && label[0] == '0' && isBinary(label) {
			return false
		}
	}
	return start <= 1 || !bare
}

func numbersRows(labels [][]byte) bool {
	if i := slices.IndexFunc(labels, func(label []byte) bool { return string(label) == ".." }); i > 0 {
		labels = labels[:i]
	}
	return countsUp(labels)
}

// isRuler reports whether a header is the last digit of each column's number, with nothing between them.
func isRuler(label []byte) bool {
	for i, c := range label {
		if label[0]|1 != '1' || int(c-'0') != (int(label[0]-'0')+i)%10 {
			return false
		}
	}
	return len(label) > 2
}

// areLabels reports whether the first labels are there, and differ.
func areLabels(labels [][]byte) bool {
	labels = labels[:min(len(labels), sampledRows)]
	for i, label := range labels {
		if len(label) == 0 || slices.ContainsFunc(labels[:i],
			func(other []byte) bool { return bytes.Equal(label, other) }) {
			return false
		}
	}
	return countsUp(labels) || !isDrawnRow(labels[0])
}

// withoutZeroFractions returns labels such as 0.0 and 1.0 as 0 and 1. With its point, 0.0 looks like a row of cells.
func withoutZeroFractions(labels [][]byte) (whole [][]byte) {
	for _, label := range labels {
		whole = append(whole, bytes.TrimSuffix(label, []byte(".0")))
	}
	return whole
}

// areNames reports whether labels differ, have letters in them, and are no cells.
func areNames(labels [][]byte) bool {
	return areLabels(labels) && !slices.ContainsFunc(labels, func(label []byte) bool {
		return !bytes.ContainsFunc(label, unicode.IsLetter) || wordCell(label, 2) != nil || label[len(label)-1] == ','
	})
}

func isIndexName(label []byte) bool {
	return slices.Contains([]string{"id", "index", "unnamed: 0"}, string(bytes.ToLower(label)))
}

// isIndex reports whether a column can only be labels. Names are, if the first row's cells are in the usual symbols.
func isIndex(labels [][]byte, first tableLine) bool {
	if numbersRows(labels) {
		return !isBinary(labels[len(labels)-1])
	}
	unusual := func(cell []byte) bool { return len(cell) > 0 && !isDrawnRow(cell) && literalCell(cell) == nil }
	return len(labels) > 1 && areNames(labels) && !slices.ContainsFunc(first.fields[1:], unusual)
}

// labelNumber returns the number in a label such as 7, V7 or [,7], or -1.
func labelNumber(label []byte) int {
	label = bytes.TrimRight(label, "],:|)")
	number := label[len(bytes.TrimRight(label, digits)):]
	if len(number) == 0 || len(number) > 9 {
		return -1
	}
	n, _ := strconv.Atoi(string(number))
	return n
}

package format

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A splitLine is a line of a grid, cut at its spaces, commas and semicolons.
type splitLine struct {
	number int
	fields [][]byte
	spaced bool // nothing but white space parts the fields
	words  bool // they were words such as TRUE, and are now 0 and 1
	indent int  // the empty fields of a spreadsheet before the first
}

var errEmptyCell = errors.New("a cell is empty, between cells that are not; write 0 for a dead one")

func isSeparator(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }

// isInvisible reports whether a character is one that pasting leaves behind, such as an emoji's variation selector.
func isInvisible(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Cf, unicode.Variation_Selector)
}

// isBinary reports whether text is all 0 and 1. It is quick enough for the long lines of large grids.
func isBinary(text []byte) bool {
	return bytes.Count(text, []byte{'0'})+bytes.Count(text, []byte{'1'}) == len(text)
}

// visible returns a copy of text with nothing invisible in it. A non-breaking space may be in Latin-1.
func visible(text []byte) []byte {
	if !utf8.Valid(text) {
		if spaced := bytes.ReplaceAll(text, []byte{0xa0}, []byte{' '}); utf8.Valid(spaced) {
			text = spaced
		}
	}
	if !bytes.ContainsFunc(text, isInvisible) {
		return bytes.Clone(text)
	}
	return bytes.Join(bytes.FieldsFunc(text, isInvisible), nil)
}

// splitRow cuts a line into fields, which do not share its storage.
func splitRow(text []byte) (line splitLine, err error) {
	if text = bytes.TrimSpace(text); isBinary(text) {
		if len(text) > 0 {
			line.fields = [][]byte{bytes.Clone(text)}
		}
		return line, nil
	}
	text = bytes.TrimSpace(visible(text))
	line.fields, line.spaced = bytes.FieldsFunc(text, isSeparator), !bytes.ContainsAny(text, ",;")
	for i, field := range line.fields {
		line.fields[i] = unquoted(field)
	}
	line.fields = slices.DeleteFunc(line.fields, func(field []byte) bool { return len(field) == 0 })
	line.words = !line.isCells() && !slices.ContainsFunc(line.fields, func(field []byte) bool { return wordCell(field, len(line.fields)) == nil })
	for i := 0; line.words && i < len(line.fields); i++ {
		line.fields[i] = wordCell(line.fields[i], len(line.fields))
	}
	if !line.spaced && line.isCells() {
		cells := bytes.TrimLeft(text, ",; ")
		line.indent = len(text) - len(cells) - bytes.Count(text[:len(text)-len(cells)], []byte{' '})
		cells = bytes.TrimRight(cells, ",; \"")
		if bytes.Count(cells, []byte{','})+bytes.Count(cells, []byte{';'}) >= max(1, len(line.fields)) {
			return line, errEmptyCell
		}
	}
	return line, nil
}

// isCells reports whether each field is one cell.
func (l splitLine) isCells() bool {
	return !slices.ContainsFunc(l.fields, func(f []byte) bool { return len(f) > 1 && utf8.RuneCount(f) > 1 })
}

func unquoted(field []byte) []byte {
	if n := len(field); n >= 2 && field[0] == '"' && field[n-1] == '"' && !bytes.Contains(field[1:n-1], []byte{'"'}) {
		return field[1 : n-1]
	}
	return field
}

// wordCell returns 0, 1 or ? for a cell as a spreadsheet writes it, in a row of so many. It returns nil for anything else.
func wordCell(field []byte, cells int) []byte {
	switch {
	case len(field) == 1 && strings.IndexByte("01?", field[0]) >= 0 && cells > 1:
		return field
	case len(field) < 3 || len(field) > 24:
		return nil
	}
	switch word := strings.ToLower(string(field)); word {
	case "true", "verdadeiro", "verdadero", "vrai", "wahr":
		return []byte{'1'}
	case "false", "falso", "faux", "falsch":
		return []byte{'0'}
	default:
		if n, err := strconv.ParseFloat(word, 64); err == nil && cells > 1 && (word[1] == '.' || word[1] == 'e') && (n == 0 || n == 1) {
			return []byte{'0' + byte(n)}
		}
	}
	return nil
}

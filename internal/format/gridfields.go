package format

import (
	"bytes"
	"errors"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A splitLine is a line of a grid, cut at its spaces, commas and semicolons.
// It takes no more memory than the line did, however many fields it has.
type splitLine struct {
	number    int
	text      []byte // the fields, with one space between each two
	count     int    // of fields
	spaced    bool   // nothing but white space parts the fields
	words     bool   // they were words such as TRUE, and are now 0 and 1
	continued bool   // a comma or a semicolon follows the last
	indent    int    // the empty fields of a spreadsheet before the first
}

var errEmptyCell = errors.New("a cell is empty, between cells that are not; write 0 for a dead one")

func isSeparator(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }

func partsFields(r rune) bool { return r != '\n' && isSeparator(r) }

// isInvisible reports whether a character is one that pasting leaves behind, such as an emoji's variation selector.
func isInvisible(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Cf, unicode.Variation_Selector)
}

// isBinary reports whether text is all 0 and 1. It is quick enough for the long lines of large grids.
func isBinary(text []byte) bool {
	return bytes.Count(text, []byte{'0'})+bytes.Count(text, []byte{'1'}) == len(text)
}

// visible returns text, or a copy, with nothing invisible in it.
func visible(text []byte) []byte {
	if !bytes.ContainsFunc(text, isInvisible) {
		return text
	}
	kept := make([]byte, 0, len(text))
	for part := range bytes.FieldsFuncSeq(text, isInvisible) {
		kept = append(kept, part...)
	}
	return kept
}

// splitRow cuts a line into fields, which do not share its storage.
func splitRow(text []byte) (line splitLine, err error) {
	text = bytes.TrimSpace(text)
	if isBinary(text) {
		return splitLine{text: bytes.Clone(text), count: min(1, len(text))}, nil
	}
	if line, ok := splitEvenly(text); ok {
		return line, nil
	}
	text = withDecimalPoints(bytes.TrimSpace(visible(text)))
	text = unquoted(text) // as a CSV holds joined rows
	line.text = make([]byte, 0, len(text))
	for field := range bytes.FieldsFuncSeq(text, isSeparator) {
		line.add(unquoted(field))
	}
	line.spaced = !bytes.ContainsAny(text, ",;")
	line.continued = bytes.HasSuffix(text, []byte{','}) || bytes.HasSuffix(text, []byte{';'})
	line.readWords()
	if !line.spaced && line.isCells() {
		cells := bytes.TrimLeft(text, ",; ")
		line.indent = len(text) - len(cells) - bytes.Count(text[:len(text)-len(cells)], []byte{' '})
		cells = bytes.TrimRight(cells, ",; \"")
		if bytes.Count(cells, []byte{','})+bytes.Count(cells, []byte{';'}) >= max(1, line.count) {
			return line, errEmptyCell
		}
	}
	return line, nil
}

// withDecimalPoints returns a row such as "0,0;1,0", from a spreadsheet with decimal commas, as "0.0;1.0".
// It returns any other as it is.
func withDecimalPoints(text []byte) []byte {
	if !bytes.ContainsAny(text, ";\t") {
		return text
	}
	for field := range bytes.FieldsFuncSeq(text, func(r rune) bool { return r == ';' || r == '\t' }) {
		whole, fraction, _ := bytes.Cut(unquoted(bytes.TrimSpace(field)), []byte{','})
		if len(whole) != 1 || !isBinary(whole) || len(fraction) == 0 || len(bytes.Trim(fraction, "0")) > 0 {
			return text
		}
	}
	if !bytes.ContainsAny(bytes.Trim(text, ";"), ";\t") { // "1,0;" is a row of two cells
		return text
	}
	return bytes.ReplaceAll(text, []byte{','}, []byte{'.'})
}

// splitEvenly is the quick way to split the rows of a large table: 0 and 1, with the same byte between each two.
func splitEvenly(text []byte) (line splitLine, ok bool) {
	if len(text) < 3 || len(text)%2 == 0 || text[0]|1 != '1' || strings.IndexByte(" \t,;", text[1]) < 0 {
		return line, false
	}
	separator := text[1]
	for i := 2; i < len(text); i += 2 {
		if text[i-1] != separator || text[i]|1 != '1' {
			return line, false
		}
	}
	line = splitLine{text: bytes.Clone(text), count: len(text)/2 + 1, spaced: separator == ' ' || separator == '\t'}
	for i := 1; i < len(text) && separator != ' '; i += 2 {
		line.text[i] = ' '
	}
	return line, true
}

// add appends a field, unless it is empty.
func (l *splitLine) add(field []byte) {
	if len(field) == 0 {
		return
	}
	if l.count > 0 {
		l.text = append(l.text, ' ')
	}
	l.text = append(l.text, field...)
	l.count++
}

// readWords turns fields such as TRUE into cells, if all are of that kind.
func (l *splitLine) readWords() {
	if l.isCells() {
		return
	}
	var cells splitLine
	for field := range l.fields() {
		cell := wordCell(field, l.count)
		if cell == nil {
			return
		}
		cells.add(cell)
	}
	l.text = cells.text
	l.words = true
}

func (l splitLine) fields() iter.Seq[[]byte] { return bytes.SplitSeq(l.text, []byte{' '}) }

func (l splitLine) first() []byte {
	field, _, _ := bytes.Cut(l.text, []byte{' '})
	return field
}

func (l splitLine) last() []byte {
	if l.count == 1 { // a long row is not searched
		return l.text
	}
	return l.text[bytes.LastIndexByte(l.text, ' ')+1:]
}

func (l splitLine) withoutFirst() splitLine {
	_, l.text, _ = bytes.Cut(l.text, []byte{' '})
	l.count--
	return l
}

func (l splitLine) withoutLast() splitLine {
	l.text = l.text[:max(0, bytes.LastIndexByte(l.text, ' '))]
	l.count--
	return l
}

// isCells reports whether each field is one cell.
func (l splitLine) isCells() bool {
	even := 2*l.count - 1
	return l.count == 0 || len(l.text) == even || len(l.text) <= utf8.UTFMax*even && utf8.RuneCount(l.text) == even
}

// firstWidth returns the number of cells in the line's first row.
func (l splitLine) firstWidth() int {
	if l.isCells() {
		return l.count
	}
	return utf8.RuneCount(l.first())
}

// joined returns the fields with nothing between them.
func (l splitLine) joined() []byte {
	if l.count <= 1 {
		return l.text
	}
	row := make([]byte, 0, len(l.text)-l.count+1)
	for _, c := range l.text {
		if c != ' ' {
			row = append(row, c)
		}
	}
	return row
}

func unquoted(field []byte) []byte {
	if n := len(field); n >= 2 && field[0] == '"' && field[n-1] == '"' && !bytes.Contains(field[1:n-1], []byte{'"'}) {
		return field[1 : n-1]
	}
	return field
}

// wordCell returns 0, 1 or ? for a cell as a spreadsheet writes it, and nil for anything else.
// Cells is the length of the field's row.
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
		// Alone on its line, "0.0" may be a row in two symbols.
		float := (word[1] == '.' || word[1] == 'e') && (cells > 1 || strings.HasSuffix(word, "e+00"))
		if n, err := strconv.ParseFloat(word, 64); err == nil && float && (n == 0 || n == 1) {
			return []byte{'0' + byte(n)}
		}
	}
	return nil
}

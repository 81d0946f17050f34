package format

import (
	"bytes"
	"iter"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/vida-life/vida/internal/sys/advice"
)

// This file tells, from the first lines of a text, which of its rows and columns are labels. What may as well be
// cells is no label, unless the corner above the index is empty.

type tableLayout struct {
	delimiter byte // ' ' stands for any white space, and '|' for any upright line
	header    bool
	index     bool
	short     bool // the header has no field above the index
	numbered  bool // the index counts up
	whole     bool // the cells of a row are one field
	dashed    bool // it starts with a rule, and dashes are no cells
	wide      bool // no whole row was seen, so whether the header is short is still to be found
	warning   error
}

// sampledRows is how many rows tell a table's layout.
const sampledRows = 6

// A tableLine is a line of the sample.
type tableLine struct {
	text   []byte // with its indentation
	fields [][]byte
	cut    bool // it goes on beyond the head
	ruled  bool // a line is ruled above it
}

// findTable reports whether the text is a table, and how it is laid out.
func findTable(head []byte, opts Options) (layout tableLayout, ok bool) {
	if isPlainGrid(head) {
		return layout, false
	}
	if _, _, marked := onEmptyCells(head, opts.Alive); marked {
		return layout, false
	}
	// Labels are 0 and 1 at the least, but a grid in those may be a table too.
	if seen := gridSymbols(head); seen.n <= 2 && !isBinary([]byte(string(seen.symbols[:seen.n]))) {
		return layout, false
	}
	lines := layout.sample(head)
	if len(lines) == 0 {
		return layout, false
	}
	first, rows := lines[0], lines[1:]
	switch {
	case layout.delimiter == '|' && len(rows) > 0 && !bytes.ContainsFunc(rows[0].text, isUpright):
		return layout, false
	case first.cut || len(rows) > 0 && rows[0].cut: // the header alone must tell
		layout.header = true
		layout.wide = true
		layout.index = len(first.fields[0]) == 0
		return layout, len(first.fields) > 3 && countsUp(first.fields[1:])
	case len(rows) > 0 && layout.takeHeader(first, rows, opts):
		layout.header = true
		return layout, true
	case len(lines) > 1 && layout.takeIndex(lines, opts):
		return layout, true
	case layout.delimiter == '|' || layout.dashed:
		layout.whole = len(first.fields) == 1
		return layout, areRows(lines, 0, opts) && (!isProse(first.text) || literalCell(first.fields[0]) != nil)
	}
	return layout, false
}

// isPlainGrid is the quick answer for most grids: their first three lines have neither a label nor a corner.
func isPlainGrid(head []byte) bool {
	count := 0
	for line := range bytes.Lines(head) {
		if line[0] == ' ' || line[0] == ',' || len(bytes.Trim(line, "01.#*? ,\n")) > 0 {
			return false
		}
		count++
		if count == 3 {
			break
		}
	}
	return true
}

// sample chooses the delimiter, and returns the first lines up to a blank one.
func (l *tableLayout) sample(head []byte) (lines []tableLine) {
	ruled := false
	for text := range bytes.Lines(head) {
		cut := len(head) == bufferSize && text[len(text)-1] != '\n'
		text = withoutContinuation(visible(text))
		trimmed := bytes.TrimSpace(text)
		ended := len(trimmed) == 0 && (len(lines) > 1 || len(lines) == 1 && isProse(lines[0].text))
		if ended || len(lines) > sampledRows {
			break
		}
		if len(lines) == 0 {
			l.delimiter = delimiterOf(trimmed)
			l.dashed = l.dashed || isDashed(trimmed, head)
		}
		if l.isFiller(trimmed) {
			ruled = true
			continue
		}
		fields := slices.Collect(l.fields(trimmed))
		if cut {
			fields = fields[:len(fields)-1]
		}
		if len(fields) > 0 {
			lines = append(lines, tableLine{text, fields, cut, ruled})
		}
		ruled = false
	}
	return lines
}

// withoutContinuation trims the end of a line, and the backslash with which pandas says that more columns follow.
func withoutContinuation(line []byte) []byte {
	line = bytes.TrimSuffix(bytes.TrimRightFunc(line, unicode.IsSpace), []byte(`  \`))
	return bytes.TrimRightFunc(line, unicode.IsSpace)
}

// isDashed reports whether a line is dashes above columns of 0 and 1.
func isDashed(line, head []byte) bool {
	return isRuledLine(line) && bytes.ContainsRune(line, ' ') && bytes.ContainsRune(head, '0') &&
		bytes.ContainsRune(head, '1')
}

func isUpright(r rune) bool { return r == '|' || r == '│' || r == '┃' || r == '║' }

func delimiterOf(line []byte) byte {
	switch {
	case bytes.ContainsFunc(line, isUpright):
		return '|'
	case bytes.HasPrefix(line, []byte{'['}): // R's labels have commas in them
	case bytes.ContainsRune(line, ';'):
		return ';'
	case bytes.ContainsRune(line, ','):
		return ','
	}
	return ' '
}

// isFiller reports whether a line has neither cells nor labels: it is blank, or ruled across the table.
func (l tableLayout) isFiller(line []byte) bool {
	if len(line) == 0 || l.delimiter != '|' && len(bytes.Trim(line, ",; ")) == 0 {
		return true
	}
	// A row of dead cells may be dashes too, but has no two together.
	return isRuledLine(line) && (l.dashed || !bytes.ContainsRune(line, '-') || bytes.Contains(line, []byte("--")) ||
		bytes.ContainsAny(line, ":+") || bytes.Contains(line, []byte("|-|")))
}

// fields yields the fields of a trimmed line, empty ones too, without their quotes.
func (l tableLayout) fields(line []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		if first, size := utf8.DecodeRune(line); l.delimiter == '|' && isUpright(first) {
			line = line[size:]
		}
		for more := true; more; {
			var field []byte
			field, line, more = l.cut(line)
			if !yield(unquoted(bytes.TrimSpace(field))) || len(line) == 0 && l.delimiter == '|' {
				return
			}
		}
	}
}

// cut parts the first field of a line from the rest.
func (l tableLayout) cut(line []byte) (field, rest []byte, more bool) {
	quoted := false
	for i := 0; i < len(line); {
		r, size := utf8.DecodeRune(line[i:])
		switch {
		case r == '"':
			quoted = !quoted
		case quoted:
		case l.delimiter == ' ' && unicode.IsSpace(r):
			return line[:i], bytes.TrimLeftFunc(line[i:], unicode.IsSpace), true
		case r == rune(l.delimiter), l.delimiter == '|' && isUpright(r):
			return line[:i], line[i+size:], true
		}
		i += size
	}
	return line, nil, false
}

// takeHeader reports whether the first line is a header, and records the index if there is one.
func (l *tableLayout) takeHeader(first tableLine, rows []tableLine, opts Options) bool {
	labels := first.fields
	row := rows[0]
	for len(labels) > 1 && len(labels[len(labels)-1]) == 0 && l.delimiter != '|' {
		labels = labels[:len(labels)-1]
	}
	if l.delimiter == '|' && !slices.ContainsFunc(labels, func(label []byte) bool { return len(label) > 0 }) {
		return row.ruled && areRows(rows, 0, opts)
	}
	// Further blocks of columns, or further cases, may follow within the sample.
	for i, other := range rows {
		indented := indentation(other.text) > indentation(row.text)+1 && l.delimiter == ' '
		if i > 0 && (other.cut || indented || len(labels[0]) == 0 && len(other.fields[0]) == 0) {
			rows = rows[:i]
			break
		}
	}
	index := column(rows)
	short := len(row.fields) == len(first.fields)+1
	if len(row.fields) == 2 && len(labels) == 1 && isRuler(labels[0]) && numbersRows(index) {
		l.index = true
		l.numbered = true
		l.whole = true
		l.short = true
		return areRows(rows, 1, opts)
	}
	if !short && len(row.fields) != len(first.fields) {
		return false
	}
	corner := !short && len(labels) > 1 &&
		(len(labels[0]) == 0 || !unicode.IsDigit(rune(labels[0][0])) && !countsUp(labels) && countsUp(labels[1:]))
	names := labels
	if corner {
		names = labels[1:]
	}
	if !countsUp(names) && !areNames(names) {
		return false
	}
	// Such a header can be nothing else, so whatever is wrong below it is for the reader to name.
	sure := countsUp(names) && len(names) > 2 && !isProse(first.text) && !unicode.IsDigit(opts.Alive)
	if sure && corner && len(labels[0]) == 0 {
		l.index = true
		l.numbered = numbersRows(index)
		return true
	}
	// An index is plain to see if the corner is empty, or if the labels stand right above their columns.
	indent := indentation(first.text) - indentation(row.text)
	aligned := indent > 0 && (utf8.RuneCount(first.text) == utf8.RuneCount(row.text) ||
		indent == 1 && first.text[indentation(row.text)] == '\t')
	plain := corner && len(labels[0]) == 0 || short &&
		(aligned || bytes.HasPrefix(bytes.TrimSpace(row.text), []byte{'"'}))
	strong := len(row.fields) > 2 &&
		(isIndex(index, row) || corner && numbersRows(index) && !isBinary(names[len(names)-1]))
	hasIndex := plain && areLabels(withoutZeroFractions(index)) || strong && hasThirdSymbol(rows, first)
	if hasIndex && areRows(rows, 1, opts) {
		l.index = true
		l.short = short
		l.numbered = numbersRows(index)
		return true
	}
	return !short && !corner && (sure || areRows(rows, 0, opts)) && l.takeLoneHeader(first, labels, rows, opts)
}

// takeLoneHeader reports whether labels above rows of cells are a header.
func (l *tableLayout) takeLoneHeader(first tableLine, labels [][]byte, rows []tableLine, opts Options) bool {
	switch {
	case !hasThirdSymbol(rows, first), opts.Alive == '2':
		return false
	case len(labels) == 1 && l.delimiter != '|':
		cell := rows[0].fields[0]
		return (len(cell) == 1 || literalCell(cell) != nil) && len(labels[0]) > 1 && areNames(labels) &&
			!isProse(first.text)
	case areNames(labels) && isIndexName(labels[0]) && numbersRows(column(rows)):
		l.warning = advice.Errorf(
			"the first column is read as cells (%v says so); if it is an index, leave its name out", formatHint(CSV))
		return true
	case areNames(labels):
		return l.delimiter == '|' || !isProse(first.text) // prose is a title, which is dropped as well
	case len(labels) > 2 || !unicode.IsDigit(rune(labels[0][0])):
		return true
	case isBinary(labels[len(labels)-1]):
		return false
	case l.delimiter == '|':
		return true
	}
	// "1 2" may be a size.
	l.warning = advice.Errorf(`"1,2" is taken for a header, since as a size it disagrees with the grid (%v says so)`,
		formatHint(CSV))
	return len(rows) > 1 && len(rows[0].fields) == 2 && (l.delimiter != ' ' || bytes.ContainsRune(first.text, '\t'))
}

// takeIndex reports whether the lines start with labels, though there is no header.
func (l *tableLayout) takeIndex(rows []tableLine, opts Options) bool {
	if rows[len(rows)-1].cut {
		rows = rows[:len(rows)-1]
	}
	index := column(rows)
	fields := rows[0].fields
	if len(fields) < 2 || !isIndex(index, rows[0]) || !hasThirdSymbol(rows, rows[0]) {
		return false
	}
	l.whole = len(fields) == 2
	l.warning = nil
	if l.whole && (utf8.RuneCount(fields[1]) == 1 || !isDrawnRow(fields[1])) ||
		!areRows(rows, 1, opts) || !areRows(rows[min(1, len(rows)-1):], 1, opts) {
		l.whole = false
		return false
	}
	l.index = true
	l.numbered = numbersRows(index)
	if len(rows) == 2 && string(index[1]) == "2" {
		l.warning = advice.Errorf("the first column, 1 and 2, is taken for an index, since 2 is no cell (%v says so)",
			formatHint(Table))
	}
	return true
}

func indentation(line []byte) int { return len(line) - len(bytes.TrimLeftFunc(line, unicode.IsSpace)) }

// column returns the first field of each row.
func column(rows []tableLine) (fields [][]byte) {
	for _, row := range rows {
		fields = append(fields, row.fields[0])
	}
	return fields
}

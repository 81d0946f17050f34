package format

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"math/big"
	"strconv"
	"strings"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/brief"
	"github.com/vida-life/vida/internal/sys/text"
)

// A board table is a CSV with a row for each square board: id,delta,stop_0,stop_1 and so on, in reading order.
// It is the form of Kaggle's "Reverse Game of Life". The answer has the columns id,start_0,start_1 and so on.

// A Board is a row of a board table.
type Board struct {
	ID string
	// Delta is how many generations the board has been run.
	Delta int
	Side  int
	names cellNames
	cells *grid.Grid // nil in a bad row, and in one that has no answer
}

// pattern returns the board at generation Delta.
func (b *Board) pattern() pattern.Data {
	d := pattern.New(b.cells)
	d.Generation = big.NewInt(int64(b.Delta))
	d.Format = Bits
	return d
}

// The columns of the cells have one of these words, and a number.
const (
	stopWord  = "stop"  // in a board table
	startWord = "start" // in a table of answers
)

// cellNames says how the columns of the cells are numbered, after their word: from "_0", or as in older tables.
type cellNames struct {
	joint string
	first int
}

func (n cellNames) of(word string, i int) string { return word + n.joint + strconv.Itoa(n.first+i) }

// cellNamesIn returns the numbering of a header, and false if it has no cells of that word.
func cellNamesIn(header []byte, word string) (cellNames, bool) {
	if !bytes.ContainsAny(header, "sS") || !bytes.ContainsAny(header, ",;\t") {
		return cellNames{}, false
	}
	names := columnName(string(header))
	for _, n := range []cellNames{{"_", 0}, {".", 0}, {"_", 1}, {".", 1}} {
		if strings.Contains(names, n.of(word, 0)) {
			return n, true
		}
	}
	return cellNames{}, false
}

// A boardTable says which columns matter, in a board table or in a table of answers.
type boardTable struct {
	word      string // of the cells' columns
	separator rune
	names     cellNames
	columns   int
	id, delta int // -1 if missing
	cells     []int
	side      int
	rows      int // that have been read
}

func csvFields(line []byte, separator rune) (fields []string, err error) {
	if bytes.IndexByte(line, '"') < 0 { // the usual line, which encoding/csv takes several times as long over
		fields = strings.Split(string(line), string(separator))
	} else {
		r := csv.NewReader(bytes.NewReader(line))
		r.Comma = separator
		r.LazyQuotes = true
		fields, err = r.Read()
	}
	for i, field := range fields {
		fields[i] = strings.TrimSpace(field)
	}
	return fields, err
}

// takeBoardHeader takes the header of a table, with any titles above it, if that is what comes next.
func (l *caseLines) takeBoardHeader(word string) *boardTable {
	titles := 0
	for !isBoardHeader(l.peek(titles), word) {
		line := l.peek(titles)
		isTitle := line.kind == proseLine || line.kind == commentLine || line.kind != endOfInput && line.fields == 0
		if !isTitle || titles == maxTitleLines {
			return nil
		}
		titles++
	}
	for range titles {
		l.take()
	}
	line := l.take()
	t := &boardTable{word: word, separator: rune(line.text[bytes.IndexAny(line.text, ",;\t")]), id: -1, delta: -1}
	t.names, _ = cellNamesIn(line.text, word)
	if err := t.findColumns(line.raw); err != nil {
		l.err = errorAt(line.number, "%w", err)
	}
	return t
}

func isBoardHeader(line *caseLine, word string) bool {
	_, named := cellNamesIn(line.text, word)
	return named && line.kind == proseLine
}

// refuseBoardTable returns an error if a text that should be one pattern starts as a board table.
func refuseBoardTable(head []byte, line int, opts Options) error {
	const looked = 1 << 10 // bytes, which hold any titles and the first columns
	for text := range bytes.Lines(head[:min(len(head), looked)]) {
		isComment := text[0] == '#' || text[0] == '!'
		_, named := cellNamesIn(text, stopWord)
		if named && !isComment && bytes.Contains(bytes.ToLower(text), []byte("delta")) {
			return errorAt(line, "this is a board table, with a case in each row; %v", opts.eachHint())
		}
		line++
	}
	return nil
}

// columnName returns a name such as "Stop 0" as "stop_0".
func columnName(name string) string { return strings.ReplaceAll(strings.ToLower(name), " ", "_") }

func (t *boardTable) findColumns(header []byte) error {
	names, err := csvFields(header, t.separator)
	if err != nil {
		return err
	}
	t.columns = len(names)
	byName := map[string]int{}
	cells := 0
	for i, name := range names {
		name = columnName(name)
		byName[name] = i
		number, isCell := strings.CutPrefix(name, t.word+t.names.joint)
		if isCell && number != "" && strings.Trim(number, digits) == "" {
			cells++
		}
	}
	for i := range cells {
		column, ok := byName[t.names.of(t.word, i)]
		if !ok {
			return fmt.Errorf("the board table has no column %s", t.names.of(t.word, i))
		}
		t.cells = append(t.cells, column)
	}
	t.side = max(1, squareSide(cells))
	if id, ok := byName["id"]; ok {
		t.id = id
	}
	if delta, ok := byName["delta"]; ok {
		t.delta = delta
	}
	switch {
	case t.delta < 0 && t.word == stopWord:
		return fmt.Errorf("the board table has no column %q", "delta")
	case t.side*t.side != cells:
		return fmt.Errorf("the board table has %d cells to a row, which is no square", cells)
	}
	return nil
}

// next returns the next row as a case, or nil at the end of the input.
func (t *boardTable) next(lines *caseLines) *Case {
	lines.skims = true
	for isEmptyRow(lines.peek(0), lines.opts) {
		lines.take()
	}
	line := lines.take()
	if line.kind == endOfInput || lines.err != nil {
		return nil
	}
	found := &Case{Line: line.number, Board: &Board{ID: strconv.Itoa(t.rows), Side: t.side, names: t.names}}
	t.rows++
	if line.tooLong {
		found.err = errorAt(line.number, "%w", caseTooLarge(lines.opts))
	} else if err := t.readRow(line.raw, found.Board); err != nil {
		found.err = errorAt(line.number, "%w", err)
	}
	return found
}

// isEmptyRow reports whether a line, which may have been skimmed, has no fields or only divides others.
func isEmptyRow(line *caseLine, opts Options) bool {
	content := bytes.TrimSpace(line.text)
	hasFields := len(bytes.TrimLeftFunc(content, isSeparator)) > 0
	return line.kind == blankLine || line.text != nil && (!hasFields || isDivider(content, opts))
}

func (t *boardTable) readRow(line []byte, b *Board) error {
	fields, err := csvFields(line, t.separator)
	if err != nil {
		return err
	}
	if t.id >= 0 && t.id < len(fields) {
		b.ID = strings.Clone(fields[t.id]) // or it would keep the whole line in memory
	}
	if len(fields) != t.columns {
		return fmt.Errorf("the row has %s, and the header has %d", plural(len(fields), "field"), t.columns)
	}
	if t.word == startWord && t.hasNoAnswer(fields) {
		return nil
	}
	if t.word == stopWord {
		delta, err := strconv.ParseFloat(fields[t.delta], 64)
		b.Delta = int(delta)
		if err != nil || float64(b.Delta) != delta || b.Delta < 1 {
			return fmt.Errorf("delta is %.20q, and must be a whole number from 1 up", fields[t.delta])
		}
	}
	cells := grid.New(t.side, t.side)
	for i, column := range t.cells {
		switch strings.ToLower(fields[column]) {
		case "1", "1.0", "true":
			cells.Set(i%t.side, i/t.side, true)
		case "0", "0.0", "false":
		default:
			return fmt.Errorf("%s is %.20q, and must be 0 or 1", t.names.of(t.word, i), fields[column])
		}
	}
	b.cells = cells
	return nil
}

// WriteHeader writes the header of a table of answers to boards like this one.
func (b *Board) WriteHeader(w io.Writer) error {
	return b.writeFields(w, "id", func(i int) string { return b.names.of(startWord, i) })
}

// WriteAnswer writes the board's row in a table of answers. Without a start, each cell is "?".
func (b *Board) WriteAnswer(w io.Writer, start *grid.Grid) error {
	id := text.OneLine(b.ID)
	if _, err := strconv.ParseFloat(id, 64); err != nil && strings.IndexAny(id, "=+-@") == 0 {
		id = "'" + id // a spreadsheet would run it as a formula
	}
	return b.writeFields(w, id, func(i int) string {
		switch {
		case start == nil:
			return "?"
		case start.Get(i%b.Side, i/b.Side):
			return "1"
		}
		return "0"
	})
}

func (b *Board) writeFields(w io.Writer, first string, cell func(i int) string) error {
	fields := append(make([]string, 0, 1+b.Side*b.Side), first)
	for i := range b.Side * b.Side {
		fields = append(fields, cell(i))
	}
	return csv.NewWriter(w).WriteAll([][]string{fields})
}

// WritePattern is WriteAnswer for a pattern, whose frame must have the board's size.
func (b *Board) WritePattern(w io.Writer, start pattern.Data) error {
	frame := start.Frame()
	side := big.NewInt(int64(b.Side))
	if frame.W.Cmp(side) != 0 || frame.H.Cmp(side) != 0 {
		return fmt.Errorf("the board is %d x %d, and the answer's frame is %s x %s",
			b.Side, b.Side, brief.Number(frame.W), brief.Number(frame.H))
	}
	if start.Unknown != nil {
		return fmt.Errorf(`a table of answers %w unknown cells ("?")`, ErrCannotHold)
	}
	start, err := densePattern(start, 0)
	if err != nil {
		return err
	}
	return b.WriteAnswer(w, start.Cells)
}

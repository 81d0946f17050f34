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
	cells *grid.Grid // nil in a bad row
}

// pattern returns the board at generation Delta.
func (b *Board) pattern() pattern.Data {
	d := pattern.New(b.cells)
	d.Generation = big.NewInt(int64(b.Delta))
	d.Format = Bits
	return d
}

// cellNames says how the columns of the cells are numbered, after "stop" or "start": from "_0", or as in older tables.
type cellNames struct {
	joint string
	first int
}

func (n cellNames) of(word string, i int) string { return word + n.joint + strconv.Itoa(n.first+i) }

// cellNamesIn returns the numbering of a header, and false if that is not a board table's.
func cellNamesIn(header []byte) (cellNames, bool) {
	if !bytes.ContainsAny(header, "pP") || !bytes.ContainsAny(header, ",;\t") {
		return cellNames{}, false
	}
	names := columnName(string(header))
	for _, n := range []cellNames{{"_", 0}, {".", 0}, {"_", 1}, {".", 1}} {
		if strings.Contains(names, n.of("stop", 0)) {
			return n, true
		}
	}
	return cellNames{}, false
}

// A boardTable says which columns matter.
type boardTable struct {
	separator rune
	names     cellNames
	columns   int
	id, delta int // -1 for a missing id
	cells     []int
	side      int
	rows      int // that have been read
}

func csvFields(line []byte, separator rune) ([]string, error) {
	r := csv.NewReader(bytes.NewReader(line))
	r.Comma = separator
	r.LazyQuotes = true
	fields, err := r.Read()
	for i, field := range fields {
		fields[i] = strings.TrimSpace(field)
	}
	return fields, err
}

// takeBoardHeader takes the header of a board table, with any titles above it, if that is what comes next.
func (c *cutter) takeBoardHeader() *boardTable {
	titles := 0
	for !isBoardHeader(c.peek(titles)) {
		line := c.peek(titles)
		isTitle := line.kind == proseLine || line.kind == commentLine || line.kind != endOfInput && line.fields == 0
		if !isTitle || titles == maxTitleLines {
			return nil
		}
		titles++
	}
	for range titles {
		c.take()
	}
	line := c.take()
	t := &boardTable{separator: rune(line.text[bytes.IndexAny(line.text, ",;\t")]), id: -1, delta: -1}
	t.names, _ = cellNamesIn(line.text)
	if err := t.findColumns(line.raw); err != nil {
		c.err = errorAt(line.number, "%w", err)
	}
	return t
}

func isBoardHeader(line *caseLine) bool {
	_, named := cellNamesIn(line.text)
	return named && line.kind == proseLine
}

// refuseBoardTable returns an error if a text that should be one pattern starts as a board table.
func refuseBoardTable(head []byte, line int, opts Options) error {
	const looked = 1 << 10 // bytes, which hold any titles and the first columns
	for text := range bytes.Lines(head[:min(len(head), looked)]) {
		isComment := text[0] == '#' || text[0] == '!'
		if _, named := cellNamesIn(text); named && !isComment && bytes.Contains(bytes.ToLower(text), []byte("delta")) {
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
	stops := 0
	for i, name := range names {
		name = columnName(name)
		byName[name] = i
		number, isStop := strings.CutPrefix(name, "stop"+t.names.joint)
		if isStop && number != "" && strings.Trim(number, digits) == "" {
			stops++
		}
	}
	for i := range stops {
		column, ok := byName[t.names.of("stop", i)]
		if !ok {
			return fmt.Errorf("the board table has no column %s", t.names.of("stop", i))
		}
		t.cells = append(t.cells, column)
	}
	t.side = max(1, squareSide(stops))
	if id, ok := byName["id"]; ok {
		t.id = id
	}
	delta, ok := byName["delta"]
	switch {
	case !ok:
		return fmt.Errorf("the board table has no column %q", "delta")
	case t.side*t.side != stops:
		return fmt.Errorf("the board table has %d cells to a row, which is no square", stops)
	}
	t.delta = delta
	return nil
}

// next returns the next row as a case, or nil at the end of the input.
func (t *boardTable) next(lines *caseLines) *Case {
	for lines.peek(0).kind == blankLine || lines.peek(0).text != nil && lines.peek(0).fields == 0 {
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

func (t *boardTable) readRow(line []byte, b *Board) error {
	fields, err := csvFields(line, t.separator)
	if err != nil {
		return err
	}
	if t.id >= 0 && t.id < len(fields) {
		b.ID = fields[t.id]
	}
	if len(fields) != t.columns {
		return fmt.Errorf("the row has %s, and the header has %d", plural(len(fields), "field"), t.columns)
	}
	delta, err := strconv.ParseFloat(fields[t.delta], 64)
	b.Delta = int(delta)
	if err != nil || float64(b.Delta) != delta || b.Delta < 1 {
		return fmt.Errorf("delta is %.20q, and must be a whole number from 1 up", fields[t.delta])
	}
	cells := grid.New(t.side, t.side)
	for i, column := range t.cells {
		switch strings.ToLower(fields[column]) {
		case "1", "1.0", "true":
			cells.Set(i%t.side, i/t.side, true)
		case "0", "0.0", "false":
		default:
			return fmt.Errorf("%s is %.20q, and must be 0 or 1", t.names.of("stop", i), fields[column])
		}
	}
	b.cells = cells
	return nil
}

// WriteHeader writes the header of a table of answers to boards like this one.
func (b *Board) WriteHeader(w io.Writer) error {
	return b.writeFields(w, "id", func(i int) string { return b.names.of("start", i) })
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
	fields := []string{first}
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

package cli

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// columnGap is the spaces between two columns.
const columnGap = 2

// A table is lines whose columns line up.
type table struct{ lines []string }

// add adds a line. One with no cells is blank, and the columns after it line up afresh.
func (t *table) add(cells ...any) {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		texts[i] = fmt.Sprint(cell)
	}
	t.lines = append(t.lines, strings.Join(texts, "\t"))
}

// fact adds a line of a label and a value, if there is one.
func (t *table) fact(label, value string) {
	if value != "" {
		t.add(label, value)
	}
}

func (t *table) String() string {
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, columnGap, ' ', 0)
	_, _ = fmt.Fprint(w, strings.Join(t.lines, "\n")) // a Builder cannot fail
	_ = w.Flush()
	lines := strings.Split(b.String(), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n")
}

// A column is the heading of one in a table that is written as it comes, and so cannot wait for its widest cell.
// A cell that is wider than the column pushes the rest of its row along.
type column struct {
	heading string
	width   int
}

// objectsWidth is that of a list of objects, in characters. With more, the RLEs after it would be off the screen.
const objectsWidth = 32

// Rows writes such a table. The headings come with the first row.
type rows struct {
	out     io.Writer
	columns []column
	line    []byte // nil until there is a row
}

func (r *rows) add(cells ...string) error {
	if r.line == nil {
		headings := make([]string, len(r.columns))
		for i, c := range r.columns {
			headings[i] = c.heading
		}
		r.appendLine(headings)
	}
	r.appendLine(cells)
	_, err := r.out.Write(r.line)
	r.line = r.line[:0]
	return err
}

func (r *rows) appendLine(cells []string) {
	last := len(cells) - 1
	for i, cell := range cells[:last] {
		width := max(r.columns[i].width, len(r.columns[i].heading), len(cell)) + columnGap
		r.line = append(r.line, cell...)
		r.line = append(r.line, strings.Repeat(" ", width-len(cell))...)
	}
	r.line = append(append(r.line, cells[last]...), '\n')
}

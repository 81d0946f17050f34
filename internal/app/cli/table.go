package cli

import (
	"fmt"
	"strings"
	"text/tabwriter"
)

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
	const gap = 2 // spaces between columns
	w := tabwriter.NewWriter(&b, 0, 0, gap, ' ', 0)
	_, _ = fmt.Fprint(w, strings.Join(t.lines, "\n")) // a Builder cannot fail
	_ = w.Flush()
	lines := strings.Split(b.String(), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n")
}

package cli

import (
	"context"
	"fmt"
	"math/big"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/sys/brief"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

// A table is lines whose columns line up.
type table struct{ lines []string }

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
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprint(w, strings.Join(t.lines, "\n")) // a Builder cannot fail
	_ = w.Flush()
	lines := strings.Split(b.String(), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n")
}

// decimal returns a number as text, and nil as nothing.
func decimal(n *big.Int) string {
	if n == nil {
		return ""
	}
	return n.String()
}

// study adds the flags of a command that studies one pattern's objects, and returns its task.
func (a *app) study(cmd *cobra.Command, work func(context.Context, *app, *life.Pattern, *object.Options) error) task {
	a.addRule(cmd)
	a.addInput(cmd)
	a.addJSON(cmd)
	return task{solve: func(ctx context.Context, a *app, args []string) error {
		p, err := a.read(ctx, args, life.ReadOptions{})
		if err != nil {
			return err
		}
		opts := &object.Options{Threads: a.threads, MaxMemory: int64(a.memory), Progress: a.showGeneration}
		return inFile(source(args), work(ctx, a, p, opts))
	}}
}

func (a *app) showGeneration(n *big.Int) {
	a.meter.show(func() string { return "generation " + brief.Number(n) })
}

package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

func (a *app) census() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "census [PATTERN]",
		Short: "Run a pattern until it settles, and list what is left",
		Long: `Run a pattern until it settles, and list what is left, escaping ships included.

Objects that merely stand close count apart. Exit code 3 means that the pattern grows
for ever, or had not settled after some seconds of work. --timeout gives it more.`,
		Example: "  vida census r-pentomino",
	}
	a.addRule(cmd)
	a.addInput(cmd)
	a.addJSON(cmd)

	solve := func(ctx context.Context, a *app, p *life.Pattern) error {
		left, err := object.Census(ctx, p, a.objectOptions())
		if err != nil {
			return err
		}
		var t table
		t.addAsh(&left)
		return a.answer(t.String(), answer.NewCensus(&left))
	}
	return a.taskCommand(cmd, task{solve: onPattern(solve)})
}

// addAsh adds the lines of a census. The command collide prints them too.
func (t *table) addAsh(left *object.Ash) {
	t.add("lifespan", left.Lifespan)
	t.add("population", left.Population)
	if len(left.Objects) > 0 {
		t.add()
		t.add("count", "apgcode", "name")
	}
	for _, c := range left.Objects {
		t.add(c.Count, c.Apgcode, c.Name)
	}
}

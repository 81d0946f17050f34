package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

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

func (a *app) census() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "census [PATTERN]",
		Short: "Run a pattern until it settles, and list what is left",
		Long: `Run a pattern until it settles, and list what is left, escaping ships included.

Objects that merely stand close count apart. Exit code 3 means that the pattern grows
for ever, or had not settled after some seconds of work. --timeout gives it more.`,
		Example: "  vida census r-pentomino",
	}
	return a.taskCommand(cmd, a.study(cmd, takeCensus))
}

func takeCensus(ctx context.Context, a *app, p *life.Pattern, opts *object.Options) error {
	left, err := object.Census(ctx, p, opts)
	if err != nil {
		return err
	}
	var t table
	t.addAsh(&left)
	return a.answer(t.String(), answer.NewCensus(&left))
}

package cli

import (
	"cmp"
	"context"
	"strings"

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
		Example: "  vida census r-pentomino\n  vida census --places --json herschel",
	}
	places := cmd.Flags().Bool("places", false, "say where each object is, in the generation of the lifespan")
	a.addRule(cmd)
	a.addInput(cmd)
	a.addJSON(cmd)

	solve := func(ctx context.Context, a *app, p *life.Pattern) error {
		if *places {
			return a.locate(ctx, p)
		}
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

// locate prints a census, and the place of each object.
func (a *app) locate(ctx context.Context, p *life.Pattern) error {
	left, err := object.Locate(ctx, p, a.objectOptions())
	if err != nil {
		return err
	}
	shape := answer.NewCensus(&left.Ash)
	var t table
	t.addAsh(&left.Ash)
	if len(left.Objects) > 0 {
		t.add()
		t.add("x", "y", "object", "rle")
	}
	for i, c := range left.Objects {
		for _, cells := range left.Places[c.Apgcode] {
			if err := ctx.Err(); err != nil {
				return err
			}
			place := answer.NewPlace(cells)
			if a.json {
				shape.Objects[i].Places = append(shape.Objects[i].Places, place)
			} else {
				t.add(place.X, place.Y, cmp.Or(c.Name, c.Apgcode), runsOf(place.RLE))
			}
		}
	}
	return a.answer(t.String(), shape)
}

// runsOf returns the body of an RLE, on one line.
func runsOf(rle string) string {
	var runs strings.Builder
	for line := range strings.Lines(rle) {
		if line[0] != '#' && line[0] != 'x' {
			runs.WriteString(strings.TrimSpace(line))
		}
	}
	return runs.String()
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

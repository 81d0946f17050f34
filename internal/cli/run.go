package cli

import (
	"context"
	"fmt"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/format"
	"github.com/vida-life/vida/life"
)

type runJSON struct {
	Generation string     `json:"generation"`
	Population string     `json:"population"`
	Bounds     boundsJSON `json:"bounds"`
	Engine     string     `json:"engine"`
}

type boundsJSON struct {
	X      string `json:"x"`
	Y      string `json:"y"`
	Width  string `json:"width"`
	Height string `json:"height"`
}

func (a *app) run() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [PATTERN]",
		Short: "Print a pattern after N generations",
		Long: `Print a pattern after N generations.

In a box or on a torus the result keeps the pattern's frame. A pattern that falls
into a cycle takes no longer for any number of further generations.`,
		Example: "  vida run -n 4 glider\n  vida run --world torus -n 1e18 --rule B36/S23 soup.rle -o later.rle",
	}
	generations, engine := countFlag{big.NewInt(1)}, "auto"
	cmd.Flags().VarP(generations, "generations", "n", "how many generations, such as 100, 1e9 or 2^100")
	addChoice(cmd, &engine, "engine", "how to compute", "auto", "dense")
	a.addWorld(cmd, "what lies beyond the frame (default: the rule's bounded grid, else plane)", "plane", "box", "torus")
	a.addRule(cmd)
	a.addInput(cmd)
	a.addOutput(cmd)
	a.addJSON(cmd)
	return a.command(cmd, func(ctx context.Context, args []string) error {
		p, err := a.read(ctx, args, format.Options{})
		if err != nil {
			return err
		}
		if p, err = a.advance(ctx, p, generations.Int, a.world.get()); err != nil {
			return inFile(source(args), err)
		}
		return a.writeRun(p)
	})
}

// writeRun writes the result of a run.
func (a *app) writeRun(p *life.Pattern) error {
	if err := a.writePattern(p); err != nil || !a.json {
		return err
	}
	b := p.Bounds()
	return a.answer("", runJSON{
		Generation: p.Generation().String(),
		Population: p.Population().String(),
		Bounds:     boundsJSON{b.X.String(), b.Y.String(), b.Width.String(), b.Height.String()},
		Engine:     "dense",
	})
}

func (a *app) advance(ctx context.Context, p *life.Pattern, generations *big.Int, world life.World) (*life.Pattern, error) {
	return life.Advance(ctx, p, generations, &life.Options{
		World: world, Threads: a.threads, MaxMemory: int64(a.memory),
		Progress: func(done *big.Int) {
			a.meter.show(func() string { return fmt.Sprintf("generation %.20s of %.20s", done.String(), generations.String()) })
		},
	})
}

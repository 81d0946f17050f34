package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/internal/sys/brief"
	"github.com/vida-life/vida/life"
)

func (a *app) run() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [PATTERN]",
		Short: "Print a pattern after N generations",
		Long: `Print a pattern after N generations.

On a bounded grid the result keeps the frame. With -o, Ctrl-C or a time-out saves
the last whole generation that was reached.`,
		Example: "  vida run -n 4 glider\n  vida run -n 2^100 --json gosper-gun\n  vida run --world torus -n 1e18 --rule B36/S23 soup.rle -o later.rle",
	}
	generations, engine := countFlag{big.NewInt(1)}, "auto"
	cmd.Flags().VarP(generations, "generations", "n", "how many generations, such as 100, 1e9 or 2^100")
	addChoice(cmd, &engine, "engine", "how to compute; auto watches the run and switches", "auto", "dense", "tiles", "hash")
	a.addWorld(cmd, "what lies beyond the frame (default: the rule's bounded grid, else plane)", "plane", "box", "torus")
	a.addRule(cmd)
	a.addInput(cmd)
	a.addOutput(cmd)
	a.addJSON(cmd)
	solve := func(ctx context.Context, a *app, args []string) error {
		p, err := a.read(ctx, args, life.ReadOptions{})
		if err != nil {
			return err
		}
		return a.advance(ctx, source(args), p, generations.Int, life.Options{World: a.world.get(), Engine: life.Engine(engine)})
	}
	return a.taskCommand(cmd, task{solve: solve, isOneLine: a.writesOneLine})
}

// worthSaving is the time after which a finished run is written to -o even past the time limit.
// A shorter one is cheaper to run again than to wait for, since its result may take minutes to write.
const worthSaving = 10 * time.Second

// advance runs p and writes the result. If the run is cut short, -o gets the last whole generation.
func (a *app) advance(ctx context.Context, path string, p *life.Pattern, generations *big.Int, opts life.Options) error {
	opts.Threads, opts.MaxMemory = a.threads, int64(a.memory)
	opts.Progress = func(done *big.Int) {
		a.meter.show(func() string {
			return fmt.Sprintf("generation %s of %s", brief.Number(done), brief.Number(generations))
		})
	}
	u, err := life.NewUniverse(p, &opts)
	if err != nil {
		return inFile(path, err)
	}
	defer u.Close()
	began := time.Now()
	saves := a.file != "" && !a.each
	a.hasWorkToSave.Store(saves)
	stopped := u.Advance(ctx, generations)
	switch {
	case stopped != nil && (!saves || !isCutShort(stopped)):
		return inFile(path, stopped)
	case saves && (stopped != nil || time.Since(began) > worthSaving):
		ctx = a.saving
	default:
		a.hasWorkToSave.Store(false)
	}
	if p, err = u.Pattern(); err != nil {
		return inFile(path, err)
	}
	engine := u.Engine()
	u.Close()
	switch err := a.writePattern(ctx, p); {
	case stopped != nil && errors.Is(err, life.ErrCannotHold):
		return sequel{stopped, "nothing is saved, since " + hints.Say(err)}
	case err != nil:
		return err
	case stopped != nil:
		stopped = sequel{stopped, fmt.Sprintf("%s holds generation %s", a.file, brief.Number(p.Generation()))}
	}
	if a.json {
		object := answer.NewPattern(p)
		object.Engine = engine
		err = a.answer("", object)
	}
	return cmp.Or(stopped, err)
}

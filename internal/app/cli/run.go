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
		Example: `  vida run -n 4 glider
  vida run -n 2^100 --json gosper-gun
  vida run --world torus -n 1e18 --rule B36/S23 soup.rle -o later.rle`,
	}
	generations := countFlag{big.NewInt(1)}
	cmd.Flags().VarP(generations, "generations", "n", "how many generations, such as 100, 1e9 or 2^100")
	engine := "auto"
	addChoice(cmd, &engine, "engine", "how to compute; auto watches the run and switches",
		"auto", "dense", "tiles", "hash")
	world := addWorld(cmd, theRulesWorld)
	a.addRule(cmd)
	a.addInput(cmd)
	a.addOutput(cmd)
	a.addJSON(cmd)

	solve := func(ctx context.Context, a *app, path string) error {
		p, err := a.read(ctx, path, life.ReadOptions{})
		if err != nil {
			return err
		}
		opts := life.Options{World: world.get(), Engine: life.Engine(engine)}
		return a.advance(ctx, path, p, generations.Int, opts)
	}
	return a.taskCommand(cmd, task{solve: solve, isOneLine: a.writesOneLine})
}

// worthSaving is the time after which a finished run is written to -o even past the time limit.
// With less, the limit is overrun by a result that takes minutes to write and moments to compute again.
// With more, long work is thrown away.
const worthSaving = 10 * time.Second

// advance runs p for n generations, and writes the result.
// If the run is cut short, -o gets the last whole generation.
func (a *app) advance(ctx context.Context, path string, p *life.Pattern, n *big.Int, opts life.Options) error {
	opts.Threads = a.threads
	opts.MaxMemory = int64(a.memory)
	opts.Progress = func(done *big.Int) {
		a.meter.show(func() string {
			return fmt.Sprintf("generation %s of %s", brief.Number(done), brief.Number(n))
		})
	}
	u, err := life.NewUniverse(p, &opts)
	if err != nil {
		return inFile(path, err)
	}
	defer u.Close()

	saves := a.file != "" && !a.each
	a.hasWorkToSave.Store(saves)
	began := time.Now()
	stopped := u.Advance(ctx, n)
	switch {
	case saves && isCutShort(stopped):
		ctx = a.saving
	case stopped != nil:
		return inFile(path, stopped)
	case saves && time.Since(began) > worthSaving:
		ctx = a.saving
	default:
		a.hasWorkToSave.Store(false)
	}

	reached, err := u.Pattern()
	if err != nil {
		return inFile(path, err)
	}
	engine := u.Engine()
	u.Close() // the writer may need its memory
	return a.writeRun(ctx, reached, engine, stopped)
}

// writeRun writes the pattern that a run reached. Stopped is what cut the run short, if anything did.
func (a *app) writeRun(ctx context.Context, p *life.Pattern, engine life.Engine, stopped error) error {
	err := a.writePattern(ctx, p)
	switch {
	case stopped != nil && errors.Is(err, life.ErrCannotHold):
		return partialResult{stopped, "nothing is saved, since " + a.say(err)}
	case err != nil:
		return err
	case stopped != nil:
		stopped = partialResult{stopped, fmt.Sprintf("%s holds generation %s", a.file, brief.Number(p.Generation()))}
	}
	if a.json { // else the figures are not worth counting
		figures := answer.NewPattern(p)
		figures.Engine = engine
		err = a.answer("", figures)
	}
	return cmp.Or(stopped, err)
}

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
the last whole generation that was reached.

With --every, it prints the population and the bounds over time, as CSV. The pattern
then goes only to -o.`,
		Example: `  vida run -n 4 glider
  vida run -n 2^100 --json gosper-gun
  vida run --world torus -n 1e18 --rule B36/S23 soup.rle -o later.rle
  vida run -n 1200 --every 10 r-pentomino --picture growth.png`,
	}
	generations := countFlag{big.NewInt(1)}
	cmd.Flags().VarP(generations, "generations", "n", "how many generations, such as 100, 1e9 or 2^100")
	every := countFlag{new(big.Int)}
	cmd.Flags().Var(every, "every", "print the population and the bounds every N generations")
	a.addPicture(cmd, "a plot of the figures of --every")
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
		return a.advance(ctx, path, p, runLength{generations.Int, every.Int}, opts)
	}
	prepare := func(context.Context, []string) error {
		switch isSampled := cmd.Flags().Changed("every"); {
		case !isSampled && a.picture != "":
			return errors.New(`--picture plots the figures of --every; "vida render" draws the pattern`)
		case isSampled && every.Sign() == 0:
			return errors.New("--every takes a number from 1 up")
		case isSampled && !cmd.Flags().Changed("generations"):
			return errors.New("--every needs -n, to say how many generations to run")
		case isSampled && a.to != "" && a.file == "":
			return errors.New("with --every the pattern goes only to -o, so --to needs that")
		}
		return excludes(cmd, "every", "each")
	}
	return a.taskCommand(cmd, task{prepare: prepare, solve: solve, isOneLine: a.writesOneLine})
}

// worthSaving is the time after which a finished run is written to -o even past the time limit.
// With less, the limit is overrun by a result that takes minutes to write and moments to compute again.
// With more, long work is thrown away.
const worthSaving = 10 * time.Second

// A runLength is the generations of a run, and those between two samples, which are 0 if none is wanted.
type runLength struct{ n, every *big.Int }

// advance runs p, and writes the result.
// If the run is cut short, -o gets the last whole generation.
func (a *app) advance(ctx context.Context, path string, p *life.Pattern, length runLength, opts life.Options) error {
	n, isSampled := length.n, length.every.Sign() > 0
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
	var stopped error
	if isSampled {
		a.hasWorkToSave.Store(saves || a.picture != "")
		stopped, err = a.printSamples(ctx, u, n, length.every)
		a.json = false // the samples were the answer
	} else {
		stopped = u.Advance(ctx, n)
	}
	switch {
	case err != nil:
		return err
	case isSampled && !saves:
		return inFile(path, stopped)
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

package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/find"
	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/internal/sys/files"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

func (a *app) check() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PATTERN PROOF",
		Short: "Say whether a proof shows that there is no parent, or no pattern to find",
		Long: `Say whether a DRAT proof shows that a pattern has no parent: Verified, or Rejected with exit code 1.

Give the flags that stated the problem. Without --world, the proof may be one of eden, in
the free world, or one of parent, in its default world; standard error then names that.
The checker shares the problem, its rule and its geometry with the search, but none of the
solver. It also takes another solver's proof of the CNF that "vida cnf" prints.

With --find, the proof is one of "vida find", and PATTERN is left out unless that had one.`,
		Example: `  vida eden --proof grid.drat grid.txt && vida check --world free grid.txt grid.drat
  vida check --find --period 3 --box 6x6 p3.drat`,
	}
	stated := a.addProblem(cmd, "free, or else that of parent")
	recurring := addFindSwitch(cmd)
	a.addJSON(cmd)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if recurring.isOn {
			return cobra.RangeArgs(1, 2)(cmd, args)
		}
		return cmp.Or(recurring.checkSwitch(), cobra.ExactArgs(2)(cmd, args))
	}

	return a.command(cmd, func(ctx context.Context, args []string) error {
		if recurring.isOn {
			return a.checkFind(ctx, recurring, args)
		}
		problem, err := a.readProblem(ctx, stated, args...)
		if err != nil {
			return err
		}
		return a.printTrial(a.checkInLikelyWorlds(ctx, claim{problem: problem, target: args[0], proof: args[1]}))
	})
}

// checkFind checks the proof that the last argument names, against a problem of find.
func (a *app) checkFind(ctx context.Context, stated *findFlags, args []string) error {
	if err := cmp.Or(stated.checkSwitch(), checkStandardInput(args...)); err != nil {
		return err
	}
	last := len(args) - 1
	problem, err := a.readFindProblem(ctx, stated, args[:last])
	if err != nil {
		return err
	}
	opts := a.findOptions()
	err = a.open(ctx, args[last], func(proof io.Reader) error { return find.Check(ctx, proof, problem, opts) })
	return a.printTrial(&trial{err: err})
}

// A claim says that a proof is about a target, each named by its argument.
type claim struct {
	problem       parent.Options
	target, proof string
}

// A trial is the check of a proof in one world.
type trial struct {
	err error
	// warnings is held back, since only one trial is reported.
	warnings bytes.Buffer
	// world names the default world of parent, if the trial was in that: "plane", or a bounded grid such as "T8,8".
	world string
}

func (t *trial) isRejected() bool { return errors.Is(t.err, parent.ErrRejected) }

// checkInLikelyWorlds returns the trial to report. A proof does not say which command wrote it, and
// eden and parent have different default worlds. So without --world, both are tried.
func (a *app) checkInLikelyWorlds(ctx context.Context, c claim) *trial {
	if c.problem.World != defaultWorld {
		return a.checkIn(ctx, c, c.problem.World)
	}
	a.replays = map[string]*files.Replay{}
	free := a.checkIn(ctx, c, life.Free)
	if free.err == nil || ctx.Err() != nil {
		return free
	}
	other := a.checkIn(ctx, c, defaultWorld)
	switch {
	case other.err == nil:
		return other
	// Where either trial could not finish, the proof may be good, and so it is not called rejected.
	case isCutShort(other.err), errors.Is(other.err, errNoReplay):
		return other
	case isCutShort(free.err):
		return free
	// A rejection says more than bad input does. Of two, that in a bounded grid is the likelier to be meant.
	case other.isRejected() && (!free.isRejected() || other.world != life.Plane.String()):
		return other
	}
	return free
}

func (a *app) checkIn(ctx context.Context, c claim, world life.World) *trial {
	t := &trial{}
	quiet := *a
	quiet.stderr = &t.warnings
	target, err := quiet.read(ctx, c.target, life.ReadOptions{Square: world == life.Free})
	if err != nil {
		t.err = err
		return t
	}
	if world == defaultWorld {
		t.world = cmp.Or(target.Rule().BoundedGrid(), life.Plane.String())
	}
	opts := quiet.searchOptions(c.problem)
	opts.World = world
	t.err = a.open(ctx, c.proof, func(proof io.Reader) error { return parent.Check(ctx, target, proof, opts) })
	return t
}

func (a *app) printTrial(t *trial) error {
	a.meter.stop()
	_, _ = t.warnings.WriteTo(a.stderr) // there is nowhere to report a failure
	switch {
	case t.isRejected():
		return cmp.Or[error](a.answer("Rejected", answer.Check{}), status{exitNo, a.say(t.err)})
	case t.err != nil:
		return t.err
	case t.world != "":
		a.note("the proof is about the world %q; for a Garden of Eden in the free world, say --world free", t.world)
	}
	return a.answer("Verified", answer.Check{Verified: true, World: t.world})
}

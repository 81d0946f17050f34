package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/internal/sys/files"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

func (a *app) check() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PATTERN PROOF",
		Short: "Say whether a proof shows that a pattern has no parent",
		Long: `Say whether a DRAT proof shows that a pattern has no parent: Verified, or Rejected with exit code 1.

Give the flags that stated the problem. Without --world, the proof may be one of eden, in
the free world, or one of parent, in its default world; standard error then names that.
The checker shares no code with the search, and also takes another solver's proof of the
CNF that "vida cnf" prints.`,
		Example: "  vida eden --proof grid.drat grid.txt && vida check --world free grid.txt grid.drat",
		Args:    cobra.ExactArgs(2),
	}
	stated := a.addProblem(cmd, "free, or else that of parent")
	a.addJSON(cmd)
	return a.command(cmd, func(ctx context.Context, args []string) error {
		opts, err := a.problem(ctx, stated, args...)
		if err != nil {
			return err
		}
		t := a.checkInLikelyWorlds(ctx, args, *opts)
		a.meter.stop()
		_, _ = t.warnings.WriteTo(a.stderr) // there is nowhere to report a failure
		switch {
		case errors.Is(t.err, parent.ErrRejected):
			return cmp.Or(a.answer("Rejected", answer.Check{}), error(outcome{exitNo, t.err.Error()}))
		case t.err != nil:
			return t.err
		case t.world != "":
			a.note("the proof is about the world %q; for a Garden of Eden in the free world, say --world free", t.world)
		}
		return a.answer("Verified", answer.Check{Verified: true, World: t.world})
	})
}

// A trial is the check of a proof in one world.
type trial struct {
	err      error
	warnings bytes.Buffer
	// world names the default world of parent, if the trial was in that: "plane", or a bounded grid such as "T8,8".
	world string
}

// checkInLikelyWorlds returns the trial to report. A proof does not say which command wrote it, and
// eden and parent have different default worlds. So without --world, both are tried.
func (a *app) checkInLikelyWorlds(ctx context.Context, args []string, opts parent.Options) *trial {
	if opts.World != 0 {
		return a.checkIn(ctx, args, opts, opts.World)
	}
	a.replays = map[string]*files.Replay{}
	free := a.checkIn(ctx, args, opts, life.Free)
	if free.err == nil || ctx.Err() != nil {
		return free
	}
	other := a.checkIn(ctx, args, opts, 0)
	switch rejected := errors.Is(other.err, parent.ErrRejected); {
	case other.err == nil, isCutShort(other.err), errors.Is(other.err, errNoReplay):
		return other
	case isCutShort(free.err): // the proof may be good
		return free
	case rejected && (other.world != life.Plane.String() || !errors.Is(free.err, parent.ErrRejected)):
		return other
	}
	return free
}

func (a *app) checkIn(ctx context.Context, args []string, opts parent.Options, world life.World) *trial {
	t := &trial{}
	quiet := *a
	quiet.stderr = &t.warnings
	opts.World, opts.OnWarning = world, quiet.warn
	target, err := quiet.read(ctx, args, life.ReadOptions{Square: world == life.Free})
	if err != nil {
		t.err = err
		return t
	}
	if world == 0 {
		t.world = cmp.Or(target.Rule().BoundedGrid(), life.Plane.String())
	}
	t.err = a.open(ctx, args[1], func(proof io.Reader) error { return parent.Check(ctx, target, proof, &opts) })
	return t
}

package cli

import (
	"cmp"
	"context"
	"errors"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/internal/sys/signals"
)

const (
	// smallTask is how long a task runs before it pays for what only long ones need: catching signals starts two
	// threads, and the system's memory is in files. Start-up is most of a small task's time.
	smallTask = 5 * time.Millisecond
	// grace is how long work may take to return once its context has ended. With less, a loaded machine loses
	// messages about partial results. With more, the exit is not within half a second.
	grace = 250 * time.Millisecond
)

// command finishes a command that takes an optional file: it adds the budget flags, and runs work within them.
func (a *app) command(cmd *cobra.Command, work func(ctx context.Context, args []string) error) *cobra.Command {
	flags := cmd.Flags()
	flags.IntVar(&a.threads, "threads", 0, "use at most `N` threads (default: all cores)")
	flags.DurationVar(&a.timeout, "timeout", 0, "give up after this `time`, such as 30s, with exit code 3")
	flags.Var(&a.memory, "max-memory", "use at most this much memory, such as 2GB (default: half of the system's)")
	if cmd.Args == nil {
		cmd.Args = cobra.MaximumNArgs(1)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if a.threads < 0 || a.timeout < 0 {
			return errors.New("--threads and --timeout cannot be negative")
		}
		inputs, err := a.settleFiles(cmd, args)
		if err != nil {
			return err
		}
		ctx, stop := a.startBudgets(cmd.Context())
		defer stop()
		err = a.guard(ctx, func() error {
			if err := cmp.Or(a.takeInputFlags(cmd), a.checkClashes(inputs)); err != nil {
				return err
			}
			if err := a.probeOutputs(); err != nil {
				return err
			}
			return work(ctx, args)
		})
		if a.givesVerdict && !a.each && isCutShort(err) {
			return cmp.Or(a.answer("", answer.Undecided()), err)
		}
		return err
	}
	return cmd
}

// startBudgets returns the context of the work, and what to call when that is over.
func (a *app) startBudgets(parent context.Context) (context.Context, func()) {
	interruption := signals.New(parent)
	a.saving = interruption.Saving
	if a.memory > 0 {
		debug.SetMemoryLimit(int64(a.memory))
	}
	mayLeaveFiles := len(a.destinations()) > 0 || a.each
	if mayLeaveFiles {
		interruption.Catch()
	}
	longTask := time.AfterFunc(smallTask, func() {
		if !mayLeaveFiles {
			interruption.Catch()
		}
		// A lower limit may have come from GOMEMLIMIT. A negative argument only asks.
		debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), budget.Memory(a.memory).Bytes()))
	})
	ctx, cancel := interruption.Work, func() {}
	if !a.each { // else each case has the time
		ctx, cancel = a.withTimeout(ctx)
	}
	a.meter.start(a.stderr)
	return ctx, func() {
		a.meter.stop()
		a.drafts.Close()
		longTask.Stop()
		cancel()
		interruption.Close()
	}
}

func (a *app) withTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	if a.timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, a.timeout)
}

// guard runs work, and leaves it behind if it does not return soon after ctx ends. The library returns by itself,
// but a read from a stalled pipe, or a write to one, does not. Work that has something to save is waited for.
func (a *app) guard(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(grace):
	}
	if !a.hasWorkToSave.Load() {
		return ctx.Err()
	}
	select {
	case err := <-done:
		return err
	case <-a.saving.Done():
		return a.saving.Err()
	}
}

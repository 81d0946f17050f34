package cli

import (
	"context"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/collide"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/internal/sys/signals"
	"github.com/vida-life/vida/object"
	"github.com/vida-life/vida/render"
)

const (
	// smallTask is how long a task runs before it pays for what only long ones need: catching signals starts two
	// threads, and the system's memory is in files. With less, the many tasks that take little more than start-up pay
	// too. With more, an early Ctrl-C kills the process without a message.
	smallTask = 5 * time.Millisecond
	// grace is how long work may take to return once its context has ended. With less, a loaded machine loses
	// messages about partial results. With more, the exit is not within half a second.
	grace = 250 * time.Millisecond
)

// budgets holds the limits of a run.
type budgets struct {
	threads int
	timeout time.Duration
	memory  memoryFlag

	// hasWorkToSave is set by a command that writes what it has reached if it is cut short. Then it is waited for.
	hasWorkToSave *atomic.Bool
	// saving is the context of that writing. It has no time limit, and ends at the second signal.
	saving context.Context
}

func (b *budgets) addBudgets(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.IntVar(&b.threads, "threads", 0, "use at most `N` threads (default: all cores)")
	flags.DurationVar(&b.timeout, "timeout", 0, "give up after this `time`, such as 30s, with exit code 3")
	flags.Var(&b.memory, "max-memory",
		"use at most this much memory, such as 2GB (default: half of the system's on Linux, else 4GiB)")
}

// maxWork returns what a pattern gets to settle: the default, or no limit but that of --timeout if that is given.
func (b *budgets) maxWork() time.Duration {
	if b.timeout == 0 {
		return 0
	}
	return -1
}

func (a *app) objectOptions() *object.Options {
	return &object.Options{
		Threads: a.threads, MaxMemory: int64(a.memory), MaxWork: a.maxWork(), Progress: a.showGeneration,
	}
}

func (a *app) collideOptions() *collide.Options {
	return &collide.Options{Threads: a.threads, MaxMemory: int64(a.memory), MaxWork: a.maxWork()}
}

func (a *app) renderOptions() *render.Options {
	return &render.Options{Threads: a.threads, MaxMemory: int64(a.memory)}
}

// startBudgets returns the context of the work, and what to call when that is over.
func (a *app) startBudgets(parent context.Context) (context.Context, func()) {
	interruption := signals.New(parent)
	a.saving = interruption.Saving
	if a.memory > 0 {
		debug.SetMemoryLimit(int64(a.memory))
	}
	// A signal that kills the process would leave temporary files behind, so then it is caught from the start.
	mayLeaveFiles := len(a.destinations()) > 0 || a.each
	if mayLeaveFiles {
		interruption.Catch()
	}
	longTask := time.AfterFunc(smallTask, func() {
		if !mayLeaveFiles {
			interruption.Catch()
		}
		// A lower limit may have come from GOMEMLIMIT. A negative argument only asks.
		present := debug.SetMemoryLimit(-1)
		debug.SetMemoryLimit(min(present, budget.Memory(a.memory).Bytes()))
	})
	timeout := a.timeout
	if a.each || a.remote != nil { // the time is for each case, or is kept by whoever does the work
		timeout = 0
	}
	ctx, cancel := withTimeout(interruption.Work, timeout)
	a.meter.start(a.stderr)
	return ctx, func() {
		a.meter.stop()
		a.drafts.Close()
		longTask.Stop()
		cancel()
		interruption.Close()
	}
}

// withTimeout is context.WithTimeout, but for a timeout of 0, which is no limit.
func withTimeout(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	if timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, timeout)
}

// waitFor runs work, and leaves it behind if it does not return soon after ctx ends. The library returns by itself,
// but a write to a stalled pipe does not, nor the opening of a named one. Work with something to save is waited for.
func (a *app) waitFor(ctx context.Context, work func() error) error {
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

// Package signals turns Ctrl-C and its like into the ends of contexts.
package signals

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// echoTime is how soon after a signal another counts as the same one. timeout(1) and a closing terminal send theirs
// twice within a millisecond or so. A person who presses Ctrl-C again takes longer.
const echoTime = 200 * time.Millisecond

// An Interruption has two contexts, so that work which is interrupted can still be saved.
type Interruption struct {
	// Work ends at the first Ctrl-C, SIGTERM or SIGHUP.
	Work context.Context
	// Saving ends at the second. It is for writing down what the work had reached.
	Saving context.Context

	endWork, endSaving context.CancelFunc
}

// New returns an Interruption that catches nothing yet. It must be closed.
func New(parent context.Context) *Interruption {
	i := &Interruption{}
	i.Saving, i.endSaving = context.WithCancel(parent)
	i.Work, i.endWork = context.WithCancel(i.Saving)
	return i
}

// Close ends both contexts, and gives the signals back.
func (i *Interruption) Close() { i.endSaving() }

// Catch takes the signals until Saving ends. It starts two threads, which a short task may not want to pay for.
func (i *Interruption) Catch() {
	caught := make(chan os.Signal, 1)
	// With SIGPIPE caught, a closed pipe is a failed write, and so there is time to clean up.
	signal.Notify(caught, os.Interrupt, syscall.SIGTERM, syscall.SIGPIPE)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(caught, syscall.SIGHUP)
	}
	context.AfterFunc(i.Saving, func() { signal.Stop(caught) })
	go i.watch(caught)
}

func (i *Interruption) watch(caught <-chan os.Signal) {
	var first time.Time // of the signal that ended the work
	for {
		select {
		case <-i.Saving.Done():
			return
		case s := <-caught:
			switch {
			case s == syscall.SIGPIPE: // the write that failed reports it
			case first.IsZero():
				first = time.Now()
				i.endWork()
			case s != syscall.SIGHUP && time.Since(first) > echoTime: // a hang-up never asks to give up saving
				i.endSaving()
			}
		}
	}
}

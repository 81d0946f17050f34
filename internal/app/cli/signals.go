package cli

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

// An interruption turns signals into the ends of two contexts.
type interruption struct {
	// work ends at the first Ctrl-C, SIGTERM or SIGHUP.
	work context.Context
	// saving ends at the second. It is for writing down what the work had reached.
	saving context.Context

	endWork, endSaving context.CancelFunc
}

func newInterruption(parent context.Context) *interruption {
	i := &interruption{}
	i.saving, i.endSaving = context.WithCancel(parent)
	i.work, i.endWork = context.WithCancel(i.saving)
	return i
}

// catch takes the signals until endSaving is called.
func (i *interruption) catch() {
	caught := make(chan os.Signal, 1)
	// With SIGPIPE caught, a closed pipe is a failed write, and so there is time to clean up.
	signal.Notify(caught, os.Interrupt, syscall.SIGTERM, syscall.SIGPIPE)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(caught, syscall.SIGHUP)
	}
	context.AfterFunc(i.saving, func() { signal.Stop(caught) })
	go i.watch(caught)
}

func (i *interruption) watch(caught <-chan os.Signal) {
	var first time.Time
	for {
		select {
		case <-i.saving.Done():
			return
		case s := <-caught:
			switch {
			case s == syscall.SIGPIPE:
			case first.IsZero():
				first = time.Now()
				i.endWork()
			case s != syscall.SIGHUP && time.Since(first) > echoTime:
				i.endSaving()
			}
		}
	}
}

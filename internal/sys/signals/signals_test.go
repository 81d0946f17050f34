package signals

import (
	"os"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyADeliberateSecondSignalEndsTheSaving(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		i := New(t.Context())
		defer i.Close()
		caught := make(chan os.Signal)
		go i.watch(caught)
		for n, step := range []struct {
			after           time.Duration
			signal          os.Signal
			working, saving bool
		}{
			{0, syscall.SIGPIPE, true, true},
			{0, syscall.SIGTERM, false, true},
			{time.Millisecond, syscall.SIGTERM, false, true},
			{time.Second, syscall.SIGHUP, false, true},
			{0, os.Interrupt, false, false},
		} {
			time.Sleep(step.after)
			caught <- step.signal
			synctest.Wait()
			if (i.Work.Err() == nil) != step.working || (i.Saving.Err() == nil) != step.saving {
				t.Fatalf("after signal %d, %v: work %v, saving %v", n, step.signal, i.Work.Err(), i.Saving.Err())
			}
		}
	})
}

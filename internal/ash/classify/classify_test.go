package classify

import (
	"context"
	"math"
	"testing"
	"time"

	"github.com/vida-life/vida/internal/ash/meter"
)

func TestADeadlineCountsOnlyWhereMaxWorkIsNotSet(t *testing.T) {
	timed, cancel := context.WithTimeout(t.Context(), time.Hour)
	defer cancel()
	for _, c := range []struct {
		maxWork       time.Duration
		without, with int64 // a deadline
	}{
		{time.Millisecond, 1e6, 1e6},
		{DefaultMaxWork, defaultWork, defaultWork},
		{math.MaxInt64, meter.Unlimited, meter.Unlimited},
		{-1, meter.Unlimited, meter.Unlimited},
		{0, defaultWork, meter.Unlimited},
	} {
		without, with := Work(t.Context(), c.maxWork), Work(timed, c.maxWork)
		if without != c.without || with != c.with {
			t.Errorf("%v: got %d and %d", c, without, with)
		}
	}
}

package life

import (
	"context"
	"iter"
	"math/big"

	"github.com/vida-life/vida/internal/forward"
)

// A Sample is the figures of one generation.
type Sample struct {
	Generation, Population *big.Int
	// Bounds is as for [Pattern.Bounds].
	Bounds Rect
}

// Samples runs the given number of generations, and yields the present one, one after each interval, and the last.
// That is quicker than calling Advance, Population and Bounds in turn.
//
// If the run is cut short, the last thing yielded is the error, and the universe is as Advance would leave it.
// The universe must not be used until the loop has ended.
func (u *Universe) Samples(ctx context.Context, generations, interval *big.Int) iter.Seq2[Sample, error] {
	return func(yield func(Sample, error) bool) {
		err := u.run(generations, func() error {
			return u.inner.Sample(ctx, generations, interval, func(s forward.Sample) bool {
				return yield(Sample{s.Generation, s.Population, rect(s.Bounds)}, nil)
			})
		})
		if err != nil {
			yield(Sample{}, err)
		}
	}
}

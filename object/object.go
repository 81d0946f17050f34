// Package object says what a pattern is, and what it leaves behind.
//
// An object is a still life, an oscillator or a spaceship. Each is known by its
// apgcode, as on Catagolue. Patterns run on the plane, under any isotropic rule
// without B0, and [Describe] takes a bounded grid too. Every answer comes from comparing cells.
package object

import (
	"context"
	"math/big"
	"time"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/classify"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

// ErrUnsettled is wrapped by the error for a pattern that has not settled within
// its budget. That is Options.MaxWork, and growth to about a million cells.
var ErrUnsettled = ash.ErrUnsettled

// Options holds the budgets. The zero value is the default.
type Options struct {
	// Threads is the most threads to use. The default is one for each core.
	Threads int
	// MaxMemory is the most bytes to use. The default is half of the system's memory on Linux, and else 4 GiB.
	MaxMemory int64
	// Progress, if set, is called often, and on the caller's goroutine, with the number of generations run.
	Progress func(generations *big.Int)
	// MaxWork is roughly how long one thread may work on a pattern before it counts as unsettled; a large pattern gets
	// more. The work is counted and not timed, so the answer depends neither on the machine nor on a deadline that is
	// not reached. A negative value sets no limit. Zero leaves the choice to the context: 6 s if it has no deadline,
	// and no limit but the deadline if it has one.
	MaxWork time.Duration
}

// A study is a pattern, its fate once that is certain, and what is needed to say more about it.
type study struct {
	classify.Fate
	pattern    pattern.Data
	cells      ash.Cells // they count from the top-left cell of the pattern's frame
	meter      *meter.Meter
	recogniser *ash.Recogniser
	classifier *classify.Classifier
	work       int64 // the limit on each further step
}

// studyPattern runs a pattern until its fate is certain, and returns what describe makes of that.
func studyPattern[T any](
	ctx context.Context, p *life.Pattern, opts *Options, describe func(*study) (T, error),
) (result T, err error) {
	if err := ash.Check(open(p)); err != nil {
		return result, err
	}
	err = withStudy(ctx, open(p), opts, func(s *study) (err error) {
		s.Fate, err = s.classifier.Settle(s.cells, s.work)
		if err == nil {
			result, err = describe(s)
		}
		return err
	})
	return result, err
}

// withStudy calls work with the study of a checked pattern, which has no fate yet.
func withStudy(ctx context.Context, d pattern.Data, opts *Options, work func(*study) error) error {
	if opts == nil {
		opts = &Options{}
	}
	return meter.Run(ctx, budget.Memory(opts.MaxMemory), func(m *meter.Meter) error {
		s := &study{pattern: d, cells: ash.FromPattern(m, d), meter: m, work: classify.Work(ctx, opts.MaxWork)}
		s.recogniser = ash.NewRecogniser(m, d.Rule)
		s.classifier = classify.New(s.recogniser, opts.Threads)
		if opts.Progress != nil {
			s.classifier.Progress = func(generation int) { opts.Progress(number(generation)) }
		}
		return work(s)
	})
}

func open(p *life.Pattern) pattern.Data { return pattern.Open((*pattern.Opaque)(p)) }

func hide(d pattern.Data) *life.Pattern { return (*life.Pattern)(pattern.Hide(d)) }

// openRule returns an empty pattern that has the rule, and its bounded grid if any.
func openRule(r life.Rule) pattern.Data { return open(new(life.Pattern).WithRule(r)) }

func number(n int) *big.Int { return big.NewInt(int64(n)) }

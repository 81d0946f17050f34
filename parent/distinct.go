package parent

import (
	"context"
	"errors"
	"image"
	"iter"
	"math/big"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/distinct"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

// Distinct yields Found results for parents that really differ: none contains another, and none after the first has a
// live cell that could be removed. If there is no parent, it yields one result whose verdict says so.
// An error is the last thing yielded. Opts may be nil.
//
// The first is the parent that Find gives. Of the others, those come early that are lean, and share few cells with any
// before them. If the list ends with no error, each parent that contains no other is in it, or lies within one that is.
// On the plane that is said of those within Result.Margin.
//
// With Options.Minimal it yields just the parents that contain no other, fewest cells first. LowerBound then holds for
// a parent and all that are still to come. If time or memory runs out, the best that it has found come before the
// error. Those that are not Optimal may have cells to spare.
func Distinct(ctx context.Context, target *life.Pattern, opts *Options) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		var given Options
		if opts != nil {
			given = *opts
		}
		out := &listing{yield: yield}
		var err error
		switch {
		case given.Near || given.Core || given.Proof != nil:
			err = errors.New("listing does not go with the options Near, Core and Proof")
		case given.Minimal:
			err = out.leanest(ctx, target, given)
		default:
			err = out.varied(ctx, target, given)
		}
		if err != nil && !out.ended {
			yield(Result{}, err)
		}
	}
}

// A listing is the results of Distinct on their way to its caller.
type listing struct {
	yield func(Result, error) bool
	ended bool // the caller has left its loop, or has had an error
}

// send yields a result or an error, and reports whether more may follow.
func (l *listing) send(result Result, err error) bool {
	if err != nil {
		result = Result{}
	}
	l.ended = !l.yield(result, err) || err != nil
	return !l.ended
}

// varied lists the parent of Find, and then the others.
func (l *listing) varied(ctx context.Context, target *life.Pattern, opts Options) error {
	first, err := Find(ctx, target, &opts)
	if !l.send(first, err) || first.Verdict != Found {
		return nil
	}
	opts.Warn, opts.OnWarning = nil, nil // Find has given the warnings
	j, err := newJob(target, &opts)
	if err != nil {
		return err
	}
	cells, err := j.centred(first.Parent)
	if err != nil {
		return err
	}
	return j.search(ctx, func(ctx context.Context, task search.Task) error {
		return distinct.After(ctx, task, cells, func(cells *grid.Grid) bool {
			p, err := j.parent(cells)
			return l.send(Result{Verdict: Found, Parent: p, Margin: j.problem.Margin}, err)
		})
	})
}

// leanest lists the parents by population.
func (l *listing) leanest(ctx context.Context, target *life.Pattern, opts Options) error {
	j, err := newJob(target, &opts)
	if err != nil {
		return err
	}
	return j.search(ctx, func(ctx context.Context, task search.Task) error {
		verdict, err := distinct.Leanest(ctx, task, func(cells *grid.Grid, bound int) bool {
			p, err := j.parent(cells)
			return l.send(Result{
				Verdict: Found, Parent: p, Margin: j.problem.Margin,
				LowerBound: big.NewInt(int64(bound)), Optimal: bound == cells.Population(),
			}, err)
		})
		if err == nil && verdict != search.Found {
			l.send(Result{Verdict: Verdict(verdict), Margin: j.problem.Margin}, nil)
		}
		return err
	})
}

// centred returns the cells of a parent in a grid that has the same centre as the target's frame.
func (j *job) centred(p *life.Pattern) (*grid.Grid, error) {
	d, err := open(p).Dense(budget.Memory(j.MaxMemory))
	if err != nil {
		return nil, err
	}
	// This is the target's frame, as seen from the corner of the parent's.
	left := int(new(big.Int).Sub(j.target.X, d.X).Int64())
	top := int(new(big.Int).Sub(j.target.Y, d.Y).Int64())
	frame := j.problem.Frame().Add(image.Pt(left, top))
	margin := max(0, left, top, d.Cells.W-frame.Max.X, d.Cells.H-frame.Max.Y)
	return d.Cells.Crop(rect.Grow(frame, margin)), nil
}

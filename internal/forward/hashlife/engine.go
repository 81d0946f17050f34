// Package hashlife advances the plane by Gosper's method: the future of a square is worked out once, and kept
// in its node.
//
// A leap advances a pattern by 2^e generations. The result of a square of level L is its middle half,
// 2^min(e, L-2) generations on. A result of the whole 2^(L-2) generations holds for every leap.
// The others are short, and are dropped when e changes.
//
//	batch.go    the recursion
//	worker.go   one thread's part in it, and when it halts
//	share.go    how threads hand work to one another
//	tags.go     which results hold
//	scratch.go  the size of batches
package hashlife

import (
	"cmp"
	"context"
	"math/big"

	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/budget"
)

type id = quadtree.ID

// An Engine advances squares of one store under one rule.
//
// It uses as many threads as the store's Threads says. The invariants are:
//
//  1. Every short result belongs to the present exponent and parity.
//  2. A node is pending only while one worker has claimed it. A worker has one batch of a level under way at a time.
//  3. No result is kept that was made while the worker's maker was full, since that then gives empty squares.
type Engine struct {
	*quadtree.Store
	stepper *step.Stepper
	// Work counts what has been done, in rough nanoseconds of one thread.
	Work int64

	// The leap under way, or else the last one.
	exponent  int
	parity    uint
	batchSize int
	planned   int // how many workers may take part
	workLimit int64

	// workers has first the one that runs on the caller's thread.
	workers []*worker
	crew

	counts counts
}

// New returns an engine.
func New(store *quadtree.Store, stepper *step.Stepper) *Engine {
	store.Limit = budget.Memory(store.Limit).Bytes() // batches are sized by it, so the default must be a number
	e := &Engine{Store: store, stepper: stepper}
	e.addWorker()
	return e
}

// Leap advances *sq by 2^exponent generations. Parity is that of its generation,
// for a rule whose phases differ, and may be odd only for a leap of one.
//
// Leap gives up, with done false, on an error or once Work passes workLimit. The square
// then holds the same cells as before, and a second try goes on where this one stopped.
func (e *Engine) Leap(
	ctx context.Context, sq *quadtree.Square, exponent int, parity uint, workLimit int64,
) (done bool, err error) {
	e.setLeap(exponent, parity)
	e.workLimit = workLimit
	stopped := e.Until(ctx.Err, func() { done, err = e.leap(sq) })
	if done {
		return true, nil
	}
	return false, cmp.Or(stopped, err)
}

// leap tries the leap, and collects garbage and tries again each time that the store fills up.
func (e *Engine) leap(sq *quadtree.Square) (done bool, err error) {
	limit := e.Limit
	defer func() { e.Limit = limit }()
	if err := e.planScratch(sq, e.Threads); err != nil {
		return false, err
	}
	for {
		done, wasShared := e.tryLeap(sq)
		if done {
			return true, nil
		}
		full := e.Err()
		if e.Stopped() || full == nil && e.Work > e.workLimit {
			return false, nil
		}
		if full == nil { // the workers halted so that a table could grow
			continue
		}
		root, roomy := e.Collect(sq.Root, e.busySquares())
		sq.Root = root
		switch {
		case roomy:
		case wasShared: // one worker has less scratch, and fewer squares in hand
			e.Limit = limit
			if err := e.planScratch(sq, 1); err != nil {
				return false, err
			}
		default:
			return false, full
		}
	}
}

// tryLeap makes the leap, unless work halts. It also reports whether several workers took part.
func (e *Engine) tryLeap(sq *quadtree.Square) (done, wasShared bool) {
	// Pad until the cells lie in the middle quarter and the leap is at most an eighth of the side.
	// Then they cannot leave the middle half, which is all that the result has.
	padded := e.Pad(*sq, max(2, e.exponent+3-sq.Level))
	result, done, wasShared := e.resultOf(padded.Root, padded.Level)
	if !done {
		return false, wasShared
	}

	quarter := new(big.Int).Lsh(big.NewInt(1), uint(padded.Level-2))
	next := padded.Moved(quarter, quarter)
	next.Root = result
	next.Level--
	next = e.Trim(next)
	if e.Full() {
		return false, wasShared
	}
	*sq = next
	return true, wasShared
}

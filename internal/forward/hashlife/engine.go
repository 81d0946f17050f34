// Package hashlife advances the plane by Gosper's method: the future of a square is worked out once, and kept
// in its node.
//
// A leap advances a pattern by 2^e generations. The result of a square of level L is its middle half,
// 2^min(e, L-2) generations on. A result of the whole 2^(L-2) generations holds for every leap.
// The others are short, and are dropped when e changes.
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
// The invariants are:
//
//  1. Every short result belongs to the present exponent and parity.
//  2. Only one batch of a level is under way at a time, and a node is pending only while its level has one.
//  3. No result is kept that was made while the store was full, since a full store gives empty squares.
type Engine struct {
	*quadtree.Store
	stepper *step.Stepper
	// Work counts what has been done, in rough nanoseconds.
	Work int64

	// The leap under way, or else the last one.
	exponent int
	parity   uint
	shorts   shortList

	// Work halts, and the calls unwind, once it passes workLimit, or the store is full or stops.
	workLimit int64
	pollAt    int64 // the Work at which the context is next looked at
	// busy gets the squares of each call as it unwinds, so that a collection spares the results that they have.
	busy []id

	batchSize int
	levels    []*levelScratch // from baseLevel up
	// These are scratch for all levels, so nothing in them outlasts a call for the level below.
	kids   []quadtree.Kids
	leaves []quadtree.Leaf
}

// New returns an engine.
func New(store *quadtree.Store, stepper *step.Stepper) *Engine {
	store.Limit = budget.Memory(store.Limit).Bytes() // batches are sized by it, so the default must be a number
	return &Engine{Store: store, stepper: stepper}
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
	e.pollAt = 0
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
	if err := e.planScratch(sq); err != nil {
		return false, err
	}
	for !e.tryLeap(sq) {
		full := e.Err()
		if full == nil || e.Stopped() { // it is work or time that has run out
			return false, nil
		}
		root, roomy := e.Collect(sq.Root, e.busy)
		sq.Root = root
		if !roomy {
			return false, full
		}
	}
	return true, nil
}

// tryLeap makes the leap, or returns false if work halts.
func (e *Engine) tryLeap(sq *quadtree.Square) bool {
	// Pad until the cells lie in the middle quarter and the leap is at most an eighth of the side.
	// Then they cannot leave the middle half, which is all that the result has.
	padded := e.Pad(*sq, max(2, e.exponent+3-sq.Level))
	e.busy = append(e.busy[:0], padded.Root)
	result := []id{0}
	if !e.results(result, []id{padded.Root}, padded.Level) {
		return false
	}
	quarter := new(big.Int).Lsh(big.NewInt(1), uint(padded.Level-2))
	next := padded.Moved(quarter, quarter)
	next.Root = result[0]
	next.Level--
	next = e.Trim(next)
	if e.Full() {
		return false
	}
	*sq = next
	return true
}

// halted reports whether the calls are to unwind.
func (e *Engine) halted() bool {
	const pollWork = 2_000_000 // between two looks at the context: about two milliseconds
	if e.Work >= e.pollAt {
		e.pollAt = e.Work + pollWork
		e.Stopped() // if it has, the store counts as full
	}
	return e.Work > e.workLimit || e.Full()
}

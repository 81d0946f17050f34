// Package hashlife advances the plane by Gosper's method: the future of a square is worked out once, and kept in its node.
//
// The result of a square of level L is its middle half, 2^min(e, L-2)
// generations on, where 2^e is the leap being made. A result of the whole 2^(L-2)
// generations holds for every leap. The others are short, and go when the leap changes.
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

// The tags of a node's result.
const (
	whole   = 1 << 30
	short   = 2 << 30
	pending = 3 << 30 // the node is in some batch
)

// An Engine advances squares of one store under one rule.
type Engine struct {
	*quadtree.Store
	stepper *step.Stepper
	// Work counts what has been done, in rough nanoseconds.
	Work int64

	// The leap that short results belong to. They are in the nodes of shortened, unless a collection has
	// moved those or they were too many to list. Then moves is not the number of collections.
	exponent  int
	parity    uint
	shortened []id
	moves     int

	// Work halts, and the calls unwind, once it passes until, or the store is full or stops. On their
	// way out they note their squares in busy, so that a collection spares the results that they had so far.
	until, look int64
	busy        []id

	batchSize int
	frames    []*frame // by level, from baseLevel up
	kids      []quadtree.Kids
	leaves    []quadtree.Leaf
}

// New returns an engine.
func New(store *quadtree.Store, stepper *step.Stepper) *Engine {
	store.Limit = budget.Memory(store.Limit).Bytes() // batches are sized by it, so the default must be a number
	return &Engine{Store: store, stepper: stepper}
}

// Leap advances *sq by 2^exponent generations. Parity is that of its generation,
// for a rule whose phases differ, and may be odd only for a leap of one.
//
// Leap gives up, with done false, on an error or once Work passes until. The square
// then holds the same cells as before, and a second try goes on where this one stopped.
func (e *Engine) Leap(ctx context.Context, sq *quadtree.Square, exponent int, parity uint, until int64) (done bool, err error) {
	e.setLeap(exponent, parity)
	e.until, e.look = until, 0
	stopped := e.Until(ctx.Err, func() { done, err = e.leap(sq) })
	if done {
		return true, nil
	}
	return false, cmp.Or(stopped, err)
}

func (e *Engine) leap(sq *quadtree.Square) (done bool, err error) {
	limit := e.Limit
	defer func() { e.Limit = limit }()
	if err := e.planScratch(sq); err != nil {
		return false, err
	}
	for {
		// The cells lie in the middle quarter, and cannot leave the middle half in an eighth of the side.
		padded := e.Pad(*sq, max(2, e.exponent+3-sq.Level))
		root, result := []id{padded.Root}, []id{0}
		e.busy = append(e.busy[:0], padded.Root)
		if e.results(result, root, padded.Level) {
			quarter := new(big.Int).Lsh(big.NewInt(1), uint(padded.Level-2))
			padded.Root, padded.Level = result[0], padded.Level-1
			if next := e.Trim(padded.Moved(quarter, quarter)); !e.Full() {
				*sq = next
				return true, nil
			}
		}
		full := e.Err()
		if full == nil || e.Stopped() {
			return false, nil
		}
		var roomy bool
		if sq.Root, roomy = e.Collect(sq.Root, e.busy); !roomy {
			return false, full
		}
	}
}

const (
	// The recursion takes levelBytes of scratch and stack for each level,
	// and batchBytes more for each square of a batch.
	levelBytes, batchBytes = 1500, 400
	// freeScratch is the bytes of that which are not counted against the limit: enough for some thousands of levels.
	freeScratch = 8 << 20
	// levelStep is how many levels are planned for at a time, so that not every deeper leap has to shrink the store.
	levelStep = 512
)

// planScratch sets the size of batches for a leap, and takes their scratch off the store's limit.
func (e *Engine) planScratch(sq *quadtree.Square) error {
	levels := max(sq.Level+2, e.exponent+3)
	if levels > levelStep {
		levels += levelStep - levels%levelStep
	}
	least := int64(levels) * (levelBytes + batchBytes)
	if least > freeScratch+max(0, e.Limit-e.Bytes()) {
		sq.Root = e.Shrink(sq.Root)
	}
	spare := freeScratch + max(0, e.Limit-e.Bytes())
	if least > spare {
		return e.Exceeded()
	}
	// A batch's squares must all stay while it runs, so under a small limit batches are small anyway.
	perLevel := min(spare, freeScratch+e.Limit/16)/int64(levels) - levelBytes
	size := int(max(1, min(largestBatch, e.Limit>>18, perLevel/batchBytes)))
	if size < e.batchSize {
		e.frames, e.busy = nil, nil
	}
	e.batchSize = size
	e.Limit -= min(e.Limit-1, max(0, int64(levels)*(levelBytes+batchBytes*int64(size))-freeScratch))
	return nil
}

func (e *Engine) setLeap(exponent int, parity uint) {
	if exponent == e.exponent && parity == e.parity {
		return
	}
	forget := func(n *quadtree.Node) {
		if n.Result&quadtree.TagMask == short {
			n.Result = 0
		}
	}
	if e.moves != e.Collections() {
		for i := range e.Nodes {
			forget(&e.Nodes[i])
		}
		e.shortened = nil
	}
	for _, square := range e.shortened {
		forget(&e.Nodes[square])
	}
	e.exponent, e.parity, e.shortened, e.moves = exponent, parity, e.shortened[:0], e.Collections()
}

// halted looks at the context every two milliseconds or so.
func (e *Engine) halted() bool {
	if e.Work >= e.look {
		e.look = e.Work + 2_000_000
		e.Stopped() // that makes the store full
	}
	return e.Work > e.until || e.Full()
}

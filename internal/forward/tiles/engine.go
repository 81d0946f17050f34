// Package tiles advances the plane by computing only the tiles in which something changes.
//
// Each tile has two layers, and a step writes one from the other, two
// generations on. Stepping forward, a tile reads the rims of its neighbours to the east,
// the south and the south-east, and its new cells lie two cells further that way.
// The next step goes backward, and mirrors that. So a tile has three neighbours at a time, and not eight.
//
// A step replaces cells that are four generations old. If they stay the same,
// the tile sleeps until a neighbour's rim changes: still lifes and blinkers cost nothing.
// A tile that does not exist is empty and asleep.
package tiles

import (
	"context"
	"math/big"
	"math/bits"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/arena"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/internal/sys/pool"
)

const (
	// leastShared is the fewest tiles in a step that are worth a thread.
	leastShared = 384
	// idsAtOnce is about how many tiles go to the kernel in one call.
	idsAtOnce = 256
	// stepCost is that of a tile's step without its arithmetic, in rough nanoseconds.
	stepCost = 16
	// countCost is that of counting a tile's cells.
	countCost = 6
	// pollEvery is how many tiles or cells are placed between two looks at the context: some milliseconds' worth.
	pollEvery = 1 << 14
	// Period is what the period of a pattern divides once all its tiles sleep.
	Period = 4
)

// A place is a tile's column and row.
type place struct{ x, y int64 }

// An Engine holds a pattern as tiles. It must be closed.
type Engine struct {
	stepper *step.Stepper
	memory  budget.Memory
	// Work counts what has been done, in rough nanoseconds of one thread.
	Work int64
	// Hold keeps every tile until Shed, so that the tiles show where live cells have been. Reset clears it.
	Hold bool

	// layers[0] is read by a forward step, which follows links[0]. Layer is the one that holds the present.
	layers [2]arena.Array[step.Tile]
	links  [2]arena.Array[step.Links]
	passes [2]step.TilePass
	layer  int
	places []place
	index  grid.Index
	tidyAt int // the number of tiles at which the empty ones are dropped
	tidied int // how often that has been done
	// beforeStep, if set, is called once due has all the tiles of a step.
	beforeStep func()

	// The top-left cell of tile (0, 0) is (x+dx, y+dy).
	x, y   *big.Int
	dx, dy int64
	parity uint
	// unsettled is the number of steps for which the other layer is not yet the past of this one, so that all tiles must run.
	unsettled int

	threads []thread
	// due has a bit for each tile that the next step must run, but for those that threads have not handed in.
	due  []uint32
	cuts []int // the words of due at which the parts of a step begin
}

// A thread notes what its share of a step wakes.
type thread struct {
	woken  []uint32 // a bit for each tile
	wanted []uint32 // see step.Stepper.Tiles
	ids    []uint32 // scratch
	_      [128]byte
}

// Close gives the engine's memory back.
func (e *Engine) Close() {
	for i := range e.layers {
		e.layers[i].Free()
		e.links[i].Free()
	}
}

// Asleep reports whether the pattern repeats every Period generations.
func (e *Engine) Asleep() bool {
	return e.unsettled == 0 && e.gather() == 0
}

// Advance runs n generations, and returns how many it has run. Those are fewer if ctx ends or memory runs out.
func (e *Engine) Advance(ctx context.Context, n int64) (done int64, err error) {
	var helpers *pool.Pool
	defer func() {
		if helpers != nil {
			helpers.Stop()
		}
	}()
	for look := e.Work; done < n; {
		if e.Work >= look {
			if err := ctx.Err(); err != nil {
				return done, err
			}
			look = e.Work + 1_000_000
		}
		generations := int(min(2, n-done))
		if err := e.prepare(ctx, generations); err != nil {
			return done, err
		}
		awake := e.gather()
		if awake == 0 && n-done >= Period {
			done = n - (n-done)%Period
			continue
		}
		if threads := min(len(e.threads), awake/leastShared); threads > 1 && helpers == nil {
			helpers = pool.Start(threads)
		} else if threads == 0 && helpers != nil {
			helpers.Stop()
			helpers = nil
		}
		if e.beforeStep != nil {
			e.beforeStep()
		}
		e.step(generations, awake, helpers)
		done += int64(generations)
	}
	return done, nil
}

// makeWanted makes and wakes the missing tiles that the last step asked for.
func (e *Engine) makeWanted(ctx context.Context) error {
	for i := range e.threads {
		t := &e.threads[i]
		for ; len(t.wanted) > 0; t.wanted = t.wanted[:len(t.wanted)-1] {
			if len(t.wanted)%pollEvery == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			entry := t.wanted[len(t.wanted)-1]
			if err := e.spread(entry>>3, entry&7); err != nil {
				return err
			}
		}
	}
	return nil
}

// prepare makes the tiles that the next step needs, and wakes them. If it fails, the cells are intact.
func (e *Engine) prepare(ctx context.Context, generations int) error {
	if err := e.makeWanted(ctx); err != nil {
		return err
	}
	if len(e.places) >= e.tidyAt && !e.Hold {
		e.tidy()
	}
	if e.unsettled > 0 || generations == 1 {
		for id := uint32(step.VoidTile + 1); int(id) < len(e.places); id++ {
			if id%pollEvery == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			e.wake(id)
			if err := e.spread(id, e.layers[e.layer].Items[id].Rims(e.layer == 0)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *Engine) wake(id uint32) { e.due[id/32] |= 1 << (id % 32) }

func (e *Engine) isDue(id uint32) bool { return e.due[id/32]>>(id%32)&1 != 0 }

func (e *Engine) words() int { return (len(e.places) + 31) / 32 }

// gather hands in what the threads have woken, and returns the number of tiles that are due.
func (e *Engine) gather() (awake int) {
	due := e.due[:e.words()]
	for t := range e.threads {
		woken := e.threads[t].woken[:len(due)]
		for i, w := range woken {
			due[i], woken[i] = due[i]|w, 0
		}
	}
	due[0] &^= 1 << step.VoidTile
	for _, w := range due {
		awake += bits.OnesCount32(w)
	}
	return awake
}

// lowest returns the place of the lowest bit. Where Go may not assume TZCNT, counting the bits below it is the quicker way.
func lowest(w uint32) uint32 { return uint32(bits.OnesCount32((w - 1) &^ w)) }

// run steps the tiles that are due in some words, in the order that they have in memory.
func (e *Engine) run(t *thread, pass *step.TilePass, from, to int) {
	ids, n := (*[idsAtOnce + 32]uint32)(t.ids), 0
	for i := from; i < to; i++ {
		// Writing more ids than there are saves a branch on each.
		w, end := e.due[i], n+bits.OnesCount32(e.due[i])
		for first := uint32(32 * i); n < end; n += 4 {
			four := (*[4]uint32)(ids[n:])
			four[0], w = first+lowest(w), w&(w-1)
			four[1], w = first+lowest(w), w&(w-1)
			four[2], w = first+lowest(w), w&(w-1)
			four[3], w = first+lowest(w), w&(w-1)
		}
		if e.due[i], n = 0, end; n > idsAtOnce || i+1 == to {
			t.wanted, n = e.stepper.Tiles(pass, ids[:n], t.woken, t.wanted), 0
		}
	}
}

func (e *Engine) step(generations, awake int, helpers *pool.Pool) {
	pass := &e.passes[e.layer&1]
	pass.Generations, pass.Parity = generations, e.parity
	if helpers == nil {
		e.run(&e.threads[0], pass, 0, e.words())
	} else {
		e.share(pass, awake, helpers)
	}
	e.Work += int64(awake)*(stepCost+2*e.stepper.Cost()) + int64(e.words())*3 + 80

	drift := int64(generations - e.layer*step.TileRim)
	e.dx, e.dy, e.layer, e.parity = e.dx+drift, e.dy+drift, 1-e.layer, e.parity+uint(generations)
	if e.unsettled = max(0, e.unsettled-1); generations == 1 {
		e.unsettled = 2
	}
}

// share cuts a step into parts with about as many tiles each.
func (e *Engine) share(pass *step.TilePass, awake int, helpers *pool.Pool) {
	parts := helpers.Threads() * min(16, 1+awake/helpers.Threads()/128)
	e.cuts = append(e.cuts[:0], 0)
	seen := 0
	for i, w := range e.due[:e.words()] {
		for seen += bits.OnesCount32(w); len(e.cuts) <= parts && seen*parts >= len(e.cuts)*awake; {
			e.cuts = append(e.cuts, i+1)
		}
	}
	helpers.Do(parts, func(thread, part int) { e.run(&e.threads[thread], pass, e.cuts[part], e.cuts[part+1]) })
}

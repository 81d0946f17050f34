package tiles

import (
	"context"
	"math/bits"

	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/invariant"
	"github.com/vida-life/vida/internal/sys/pool"
)

const (
	// pollWork is the work between two looks at the context: about a millisecond.
	pollWork = 1_000_000
	// minTilesPerThread is the fewest tiles that a thread gets in a step. With fewer, handing them over
	// takes longer than stepping them. With more, a pattern of middling size leaves cores idle.
	minTilesPerThread = 384
	// A thread's share of a step is cut into parts of about tilesPerPart, up to maxPartsPerThread. With larger parts,
	// a thread that is done has nothing to take over from a slow one. With smaller, more time goes on taking them.
	tilesPerPart, maxPartsPerThread = 128, 16
)

// Asleep reports whether the pattern repeats every Period generations.
func (e *Engine) Asleep() bool {
	return e.fullSteps == 0 && e.mergeWoken() == 0
}

// Advance runs n generations, and returns how many it has run. Those are fewer if ctx ends or memory runs out.
func (e *Engine) Advance(ctx context.Context, n int64) (done int64, err error) {
	var workers *pool.Pool // nil while one thread is enough
	defer func() {
		if workers != nil {
			workers.Stop()
		}
	}()
	pollAt := e.Work
	for done < n {
		if e.Work >= pollAt {
			if err := ctx.Err(); err != nil {
				return done, err
			}
			pollAt = e.Work + pollWork
		}

		// Find the tiles to run.
		generations := int(min(2, n-done))
		if err := e.prepare(ctx, generations); err != nil {
			return done, err
		}
		awake := e.mergeWoken()
		if awake == 0 && n-done >= Period {
			// All sleep, so skip the whole periods.
			done = n - (n-done)%Period
			continue
		}

		// Workers start at two threads' worth of tiles and stop below one's, so that they do not come and go.
		threads := min(len(e.threads), awake/minTilesPerThread)
		switch {
		case threads > 1 && workers == nil:
			workers = pool.Start(threads)
		case threads == 0 && workers != nil:
			workers.Stop()
			workers = nil
		}

		if e.beforeStep != nil {
			e.beforeStep()
		}
		e.gauges[1-e.layer].noteStep(e.awake[:e.words()])
		e.step(generations, awake, workers)
		done += int64(generations)
	}
	return done, nil
}

// prepare makes the tiles that the next step needs, and wakes them. If it fails, the cells are intact.
func (e *Engine) prepare(ctx context.Context, generations int) error {
	if err := e.makeWanted(ctx); err != nil {
		return err
	}
	if len(e.places) >= e.compactAt && !e.Hold {
		e.compact()
	}
	if e.fullSteps > 0 || generations == 1 {
		return e.wakeAll(ctx)
	}
	return nil
}

// makeWanted makes and wakes the missing tiles that the last step asked for.
func (e *Engine) makeWanted(ctx context.Context) error {
	for i := range e.threads {
		t := &e.threads[i]
		for n := len(t.wanted); n > 0; n-- {
			if n%pollEvery == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			id, rims := step.Wanted(t.wanted[n-1])
			if err := e.wakeNeighbours(id, rims); err != nil {
				return err
			}
			// The entry goes only once it is met, so that a call after an error finds it.
			t.wanted = t.wanted[:n-1]
		}
	}
	return nil
}

// wakeAll wakes every tile, and makes the missing ones that would read a live cell in the next step.
func (e *Engine) wakeAll(ctx context.Context) error {
	// The step that wrote the present layer went the other way, and it is that step's rims that are read next.
	wentBackward := e.layer == 0
	for id := uint32(firstTile); int(id) < len(e.places); id++ {
		if id%pollEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		e.awake.add(id)
		rims := e.layers[e.layer].Items[id].Rims(wentBackward)
		if err := e.wakeNeighbours(id, rims); err != nil {
			return err
		}
	}
	return nil
}

// wakeNeighbours wakes the tiles that read the given rims of a tile in the next step. It makes those that are missing.
func (e *Engine) wakeNeighbours(id, rims uint32) error {
	back := 1 - e.layer // these links lead to the tiles whose links lead here
	for i := range 3 {
		if rims>>i&1 == 0 {
			continue
		}
		next := e.links[back].Items[id].To[i]
		if next == step.VoidTile {
			var err error
			next, err = e.add(e.places[id].beside(back, i))
			if err != nil {
				return err
			}
		}
		e.awake.add(next)
	}
	return nil
}

// mergeWoken moves what the threads have woken into e.awake, and returns the number of tiles there.
func (e *Engine) mergeWoken() (count int) {
	awake := e.awake[:e.words()]
	for t := range e.threads {
		woken := e.threads[t].woken[:len(awake)]
		for i, w := range woken {
			awake[i] |= w
			woken[i] = 0
		}
	}
	awake.remove(step.VoidTile) // the kernel wakes it in place of each missing tile
	for _, w := range awake {
		count += bits.OnesCount32(w)
	}
	return count
}

// step runs the tiles that are awake for 1 or 2 generations, and makes the other layer the present one.
func (e *Engine) step(generations, awake int, workers *pool.Pool) {
	s := &e.directions[e.layer&1]
	s.Generations = generations
	s.Parity = e.parity
	if workers == nil {
		e.stepWords(&e.threads[0], s, 0, e.words())
	} else {
		e.stepInParts(s, awake, workers)
	}
	e.Work += e.costOfStep(awake)

	// The kernel's results drift by a cell each generation. Going backward, its window starts a rim before the tile.
	drift := int64(generations - e.layer*step.TileRim)
	e.dx += drift
	e.dy += drift
	e.layer = 1 - e.layer
	e.parity += uint(generations)
	e.fullSteps = max(0, e.fullSteps-1)
	if generations == 1 {
		e.fullSteps = 2
	}
}

// stepInParts cuts a step into parts with about the same number of tiles, and has the workers run them.
func (e *Engine) stepInParts(s *step.TileStep, awake int, workers *pool.Pool) {
	threads := workers.Threads()
	parts := threads * min(maxPartsPerThread, 1+awake/threads/tilesPerPart)
	e.cuts = append(e.cuts[:0], 0)
	seen := 0
	for i, w := range e.awake[:e.words()] {
		// Cut k follows the word that brings the tiles seen to k/parts of all.
		seen += bits.OnesCount32(w)
		for len(e.cuts) <= parts && seen*parts >= len(e.cuts)*awake {
			e.cuts = append(e.cuts, i+1)
		}
	}
	if invariant.Checked {
		invariant.Assert(seen == awake && len(e.cuts) == parts+1, "the parts of a step do not cover its tiles")
	}
	workers.Do(parts, func(thread, part int) {
		e.stepWords(&e.threads[thread], s, e.cuts[part], e.cuts[part+1])
	})
}

// stepWords steps the tiles in some words of e.awake, in the order that they have in memory, and clears those words.
func (e *Engine) stepWords(t *thread, s *step.TileStep, from, to int) {
	t.wanted = e.stepper.Tiles(s, e.awake, from, to, t.woken, t.wanted)
}

package search

import (
	"cmp"
	"context"
	"errors"
	"image"
	"math/rand/v2"

	"github.com/vida-life/vida/internal/search/frontier"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A thinner lowers the population of a solved space. It frees a strip at
// random, holds the rest, and fills the strip in the best possible way.
//
// A little noise on each cell's cost breaks ties, so the solution wanders among
// equally good ones. Strips get thicker when that stops paying.
type thinner struct {
	sp         *space
	population int
	mostWork   int         // for one strip
	room       budget.Room // for a strip's circuit

	random    *rand.Rand
	minimiser frontier.Minimiser
	circuit   circuit
	costs     []uint32

	thickness, thickest int
	idle                int // cells freed since the last gain
}

const (
	thinnest    = 3
	longestSide = 32
	// patience is how many times over the cells are freed, with no gain, before the strips get thicker.
	patience = 4
	// A live cell costs unit, and the noise of a whole strip adds up to less.
	unit  = 1 << 14
	noise = 16
	// setupWork is what a cell of a circuit costs to set up, in states.
	setupWork = 50
)

// newThinner returns a thinner for a space that is counted already. Work is the most states for a strip.
func newThinner(sp *space, work int, room budget.Room, seed uint64) *thinner {
	return &thinner{
		sp: sp, population: sp.ancestor().Population(), mostWork: mostWork(work, room.Share(2)), room: room.Share(2),
		random: rand.New(rand.NewPCG(seed, 1)), thickness: thinnest, thickest: 30,
	}
}

// run goes on for about so many states.
func (t *thinner) run(ctx context.Context, work int) error {
	for work > 0 && t.population > 0 {
		before, strip := t.population, t.strip()
		switch err := t.refill(ctx, strip); {
		case errors.Is(err, frontier.ErrTooWide):
			t.thickest, t.thickness = max(1, t.thickness-1), 1
		case err != nil:
			return err
		}
		work -= t.minimiser.Work + setupWork*area(strip)
		if t.idle += area(strip); t.population < before {
			t.idle = 0
		} else if t.idle > patience*t.sp.size {
			t.idle, t.thickness = 0, t.thickness%t.thickest+1
		}
	}
	return ctx.Err()
}

func (t *thinner) strip() image.Rectangle {
	size, room := image.Pt(longestSide, t.thickness), t.sp.area.Size()
	if t.random.IntN(2) == 0 {
		size.X, size.Y = size.Y, size.X
	}
	place := func(size, room int) (from, to int) {
		if t.sp.wraps() { // a strip that met itself would have to remember its start
			from = t.random.IntN(room)
			return from, from + max(1, min(size, room-2))
		}
		// A strip may start outside and be pushed in, so that the edges get their share.
		from = max(0, min(t.random.IntN(max(1, room-size/2+1))-size/4, room-size))
		return from, min(from+size, room)
	}
	var r image.Rectangle
	r.Min.X, r.Max.X = place(size.X, room.X)
	r.Min.Y, r.Max.Y = place(size.Y, room.Y)
	return r.Add(t.sp.area.Min)
}

func (t *thinner) refill(ctx context.Context, strip image.Rectangle) error {
	t.minimiser.Work = 0
	c, w := &t.circuit, window{loose: strip, byColumn: strip.Dx() > strip.Dy()}
	if !t.room.Fits(t.sp.circuitBytes(t.sp.positions(w))) {
		return cmp.Or(ctx.Err(), frontier.ErrTooWide)
	}
	if err := t.sp.build(ctx, c, w); err != nil {
		return err
	}
	t.costs = append(t.costs[:0], 0)
	before := 0
	for _, id := range c.ids[1:] {
		weight := t.sp.weight(id)
		t.costs = append(t.costs, uint32(weight*unit+min(weight, 1)*t.random.IntN(noise)))
		if t.sp.cell[id].isAlive() {
			before += weight
		}
	}
	if before == 0 {
		return nil
	}
	values, cost, err := t.minimiser.Least(ctx, t.sp.forFrontier(c), t.costs, uint32(before+1)*unit, t.mostWork)
	if values != nil {
		t.sp.guess(c, func(l sat.Lit) bool { return values[l.Var()] })
		t.population += int(cost/unit) - before
	}
	return err
}

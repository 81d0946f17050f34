package ash

import (
	"errors"
	"image"
	"iter"
	"slices"
)

// Much of the work on a soup would go on ships that have left it. So a ship that has
// all tiles behind it is set aside, and is put back whenever the cells are looked at.
// That is a bet, and it is checked after every stride: if a tile has come near such a
// ship, the run starts again without setting any aside.

var errOvertaken = errors.New("something came near a ship that was set aside")

const (
	// shedEvery is how many generations pass between searches for ships.
	shedEvery = 8 * stride
	// mostEscaped bounds the ships that are set aside, since each is checked after every stride.
	mostEscaped = 64
	// headStart is how far behind a ship all tiles must be. Any value is safe.
	headStart = 28
	// tileReach is how far beyond its tile a cell can have had an effect: 2 for the drift
	// of the tiles, 1 for the generation in the middle of a step, and 2 for a shared neighbour.
	tileReach = 5
)

// later returns the body with its generations counted from t on. T must be a multiple of its period.
func (b Body) later(t int) Body { return Body{b.Cycle, b.At.Add(b.Move.Mul(t / b.Period()))} }

// setAside takes an island's cells out of the run, if they are ships that are on their way out.
func (r *run) setAside(cells []image.Point, others iter.Seq[image.Rectangle]) bool {
	if len(r.escaped) >= mostEscaped {
		return false
	}
	ships, loose := r.sortOut(r.Sorted(cells), 4) // each period up to 4 divides the stride
	if len(loose) > 0 || slices.ContainsFunc(ships, func(b Body) bool { return !b.Moves() }) {
		return false
	}
	tile := Cycle{Phases: []Cells{nil}}
	for area := range others {
		r.Spend(10)
		tile.box = area.Inset(-headStart)
		for _, ship := range ships {
			if !parting(ship, Body{Cycle: &tile}) {
				return false
			}
		}
	}
	all, apart := slices.Concat(r.escaped, ships), true
	r.companions(all, func(_, _ int) { apart = false })
	if !apart || !r.neverMeet(all) {
		return false
	}
	r.escaped = all
	return true
}

// follow moves the ships that are set aside on by a stride, and checks that nothing came near them.
func (r *run) follow() error {
	for i, ship := range r.escaped {
		r.escaped[i] = ship.later(stride)
		if r.engine.Touches(ship.Box().Union(r.escaped[i].Box()).Inset(-tileReach)) {
			return errOvertaken
		}
	}
	if r.eager && r.age()%shedEvery == 0 {
		r.mustFit(r.engine.Shed(r.ctx, r.setAside))
	}
	return nil
}

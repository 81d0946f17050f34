package stride

import (
	"errors"
	"image"
	"iter"
	"slices"

	"github.com/vida-life/vida/internal/ash"
)

// Much of the work on a soup would go on ships that have left it. So a ship that has
// all tiles behind it is set aside, and is put back whenever the cells are asked for.
// That is a bet, and it is checked after every stride: if a tile has come near such a
// ship, the caller must start again without setting any aside.

// ErrOvertaken says that the bet is lost.
var ErrOvertaken = errors.New("something came near a ship that was set aside")

const (
	// shedEvery is the generations between two searches for ships. Each search goes through all tiles.
	shedEvery = 8 * Length
	// maxEscaped bounds the ships that are set aside, since each is checked after every stride.
	maxEscaped = 64
	// maxEscapedPeriod is the longest period of such a ship. Each period up to it divides Length.
	maxEscapedPeriod = 4
	// headStart is how many cells behind a ship all tiles must be. Any value is safe: less loses the bet more often,
	// and more steps the ship for longer.
	headStart = 28
	// tileReach is how many cells beyond its tile a cell can have had an effect: 2 for the drift
	// of the tiles, 1 for the generation in the middle of a step, and 2 for a shared neighbour.
	tileReach = 5
)

// FollowShips moves the ships that are set aside on by a stride, and checks that nothing came near them.
// Now and then it sets more aside.
func (r *Run) FollowShips() error {
	engine, m := r.Tiles.engine, r.Tiles.meter
	for i, ship := range r.Escaped {
		r.Escaped[i] = ship.Later(Length)
		path := ship.Box().Union(r.Escaped[i].Box())
		if engine.Touches(path.Inset(-tileReach)) {
			return ErrOvertaken
		}
	}
	if r.SetsAside && r.Age()%shedEvery == 0 {
		m.Must(engine.Shed(m.Context(), r.setAside))
	}
	return nil
}

// setAside takes some cells out of the run, if they are ships on their way out from the other tiles.
func (r *Run) setAside(cells []image.Point, others iter.Seq[image.Rectangle]) bool {
	if len(r.Escaped) >= maxEscaped {
		return false
	}
	m := r.Tiles.meter
	ships, loose := r.Recogniser.SortOut(ash.Sorted(m, cells), maxEscapedPeriod)
	if len(loose) > 0 || slices.ContainsFunc(ships, func(b ash.Body) bool { return !b.Moves() }) {
		return false
	}
	for tile := range others {
		m.Spend(10)
		for _, ship := range ships {
			if !ship.Leaves(tile.Inset(-headStart)) {
				return false
			}
		}
	}
	all := slices.Concat(r.Escaped, ships)
	if ash.AnyAdjoin(m, all) || !ash.NeverMeet(m, all) {
		return false
	}
	r.Escaped = all
	return true
}

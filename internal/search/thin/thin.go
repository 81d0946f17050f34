// Package thin lowers the population of a solved draft by large neighbourhood search.
//
// It frees a strip at random, holds the rest, and fills the strip in the best possible way by dynamic programming,
// whose cost is exponential only in the strip's thickness. The old cells are always one way to fill it, so the draft
// stays solved and its population never rises.
//
// A little noise on each cell's cost breaks ties, so the solution wanders among equally good ones.
// Strips get thicker when that stops paying.
package thin

import (
	"cmp"
	"context"
	"errors"
	"image"
	"math/rand/v2"

	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/frontier"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/internal/sys/invariant"
)

const (
	// StripLength is in cells. Shorter strips are mostly ends, which are held.
	// Longer ones gain no more for each cell.
	StripLength = 32
	// SetupStates is how many states take about as long as setting up one cell of a circuit takes.
	SetupStates = 50
	// StatesPerCell is the work for each cell of the area that takes most of the easy gains.
	StatesPerCell = 2000

	// firstThickness is in cells. Thinner strips can seldom change at all. Each further cell multiplies the states.
	firstThickness = 3
	// mostThickness is in cells. Two rows of a thicker strip would not fit in the word that is a state.
	mostThickness = 30
	// patience is how many times over the cells are freed, with no gain, before the strips get thicker.
	// With less, cheap gains are bought with dear strips. With more, thin strips go on when they have nothing left.
	patience = 4

	// A live cell costs cellCost, and less than noise on top. The noise of a whole strip must add up to less than
	// one cell, or else a strip with more cells could be the cheaper.
	cellCost = 1 << 14
	noise    = 16
)

// A Thinner works on one solved draft.
type Thinner struct {
	Draft *draft.Draft
	// Population is that of the draft's ancestor. Whoever else changes the draft must set it.
	Population int

	stripStates int         // the most for one strip
	room        budget.Room // for a strip's circuit
	random      *rand.Rand

	thickness int
	thickest  int // that has not proved too wide
	idleCells int // freed since the last gain

	minimiser frontier.Minimiser
	circuit   draft.Circuit
	costs     []uint32
}

// New returns a thinner for a draft whose memory is counted already. It gives up on a strip after stripStates.
func New(d *draft.Draft, stripStates int, room budget.Room, seed uint64) *Thinner {
	half := room.Share(2) // one for the states, and one for the circuit
	return &Thinner{
		Draft:       d,
		Population:  d.Ancestor().Population(),
		stripStates: search.MostStates(stripStates, half),
		room:        half,
		random:      rand.New(rand.NewPCG(seed, 1)),
		thickness:   firstThickness,
		thickest:    mostThickness,
	}
}

// Run refills strips until it has gone through about the given number of states.
func (t *Thinner) Run(ctx context.Context, states int) error {
	for states > 0 && t.Population > 0 {
		before := t.Population
		strip := t.chooseStrip()
		err := t.refill(ctx, strip)
		if errors.Is(err, frontier.ErrTooWide) {
			t.thickest = max(1, t.thickness-1)
			t.thickness = 1
		} else if err != nil {
			return err
		}
		states -= t.minimiser.Work + SetupStates*rect.Area(strip)

		t.idleCells += rect.Area(strip)
		switch {
		case t.Population < before:
			t.idleCells = 0
		case t.idleCells > patience*t.Draft.Size:
			t.idleCells = 0
			t.thickness = t.thickness%t.thickest + 1
		}
	}
	if invariant.Checked {
		invariant.Assert(t.Population == t.Draft.Ancestor().Population(), "a thinner has lost count of its cells")
	}
	return ctx.Err()
}

func (t *Thinner) chooseStrip() image.Rectangle {
	size := image.Pt(StripLength, t.thickness)
	if t.random.IntN(2) == 0 {
		size = image.Pt(t.thickness, StripLength)
	}
	area := t.Draft.Area
	var strip image.Rectangle
	strip.Min.X, strip.Max.X = t.chooseSpan(size.X, area.Dx())
	strip.Min.Y, strip.Max.Y = t.chooseSpan(size.Y, area.Dy())
	return strip.Add(area.Min)
}

// chooseSpan places a length at random along one side of the area, and shortens it if it must.
func (t *Thinner) chooseSpan(length, side int) (from, to int) {
	if t.Draft.JoinsEdges() {
		from = t.random.IntN(side)
		return from, from + max(1, min(length, side-2)) // a strip that met itself would have to remember its start
	}
	// A strip may start outside and be pushed in, so that the edges get their share.
	from = t.random.IntN(max(1, side-length/2+1)) - length/4
	from = max(0, min(from, side-length))
	return from, min(from+length, side)
}

// refill gives a strip the fewest live cells that the cells around it allow.
func (t *Thinner) refill(ctx context.Context, strip image.Rectangle) error {
	t.minimiser.Work = 0
	d := t.Draft
	c := &t.circuit
	window := draft.Window{Loose: strip, ByColumn: strip.Dx() > strip.Dy()}
	if !t.room.Fits(d.CircuitBytes(d.Positions(window))) {
		return cmp.Or(ctx.Err(), frontier.ErrTooWide)
	}
	if err := d.Build(ctx, c, window); err != nil {
		return err
	}

	t.costs = append(t.costs[:0], 0)
	before := 0 // the strip's live cells
	for _, id := range c.IDs[1:] {
		weight := d.Weight(id)
		tieBreak := min(weight, 1) * t.random.IntN(noise)
		t.costs = append(t.costs, uint32(weight*cellCost+tieBreak))
		if d.IsAlive(id) {
			before += weight
		}
	}
	if before == 0 {
		return nil
	}

	bound := uint32(before+1) * cellCost
	values, cost, err := t.minimiser.Least(ctx, d.ForFrontier(c), t.costs, bound, t.stripStates)
	if values != nil {
		d.Guess(c, func(l sat.Lit) bool { return values[l.Var()] })
		t.Population += int(cost/cellCost) - before
	}
	return err
}

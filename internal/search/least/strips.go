package least

// Strips give a lower bound by decomposition. The constraints are cut into strips, and a cell that lies in several
// strips shares its cost evenly among them. Any ancestor solves every strip, and its costs in them add up to its
// population. So the least costs of the strips, each solved apart, add up to no more than that.

import (
	"context"
	"image"
	"iter"

	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/frontier"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/thin"
)

const (
	// firstThickness is in cells. A strip of one row shares all of its cells, and gives a poor bound.
	firstThickness = 2
	// stripLength is in cells. Each cut loses a little of the bound, and a longer strip takes more states in one run.
	stripLength = 2 * thin.StripLength
	// cellCost is the cost of a whole cell. Each number from 1 to 12 divides it, so that most shares are exact.
	// The others are rounded down, which keeps the bound true.
	cellCost = 55_440
)

// byStrips cuts the draft into ever thicker strips, across and down, for about the given number of states.
func (p *prover) byStrips(ctx context.Context, states int) error {
	d := p.draft
	best, _ := p.bounds.incumbent()
	if err := d.Adopt(ctx, best); err != nil {
		return err
	}
	for ; states > 0 && p.thickness < min(d.Area.Dx(), d.Area.Dy()); p.thickness++ {
		for _, size := range []image.Point{{stripLength, p.thickness}, {p.thickness, stripLength}} {
			bound, spent, err := p.stripBound(ctx, size, search.MostStates(states, p.half))
			if err != nil {
				return err
			}
			if err := p.bounds.raise(p.known + bound); err != nil {
				return err
			}
			states -= spent
		}
	}
	return nil
}

// stripBound returns the bound that strips of one size give, beside the known cells, and the states that it took.
// It gives up if one strip takes more than stripStates.
func (p *prover) stripBound(ctx context.Context, size image.Point, stripStates int) (bound, spent int, err error) {
	d := p.draft
	if !p.half.Fits(d.CircuitBytes(min(d.Size, (size.X+2)*(size.Y+2)))) {
		return 0, 0, frontier.ErrTooWide
	}
	circuits := strips(ctx, d, size)
	shares := make([]uint8, p.cells()) // by ID: how many strips have the cell
	for c := range circuits {
		for _, id := range c.IDs[1:] {
			shares[id]++
		}
	}

	total := 0
	for c := range circuits {
		costs := make([]uint32, len(c.IDs))
		costOfBest := uint32(0)
		for v := 1; v <= c.Vars(); v++ {
			id := c.IDs[v]
			costs[v] = uint32(d.Weight(id) * cellCost / int(shares[id]))
			if d.IsAlive(id) {
				costOfBest += costs[v]
			}
		}
		// The best ancestor solves the strip, so only cheaper solutions need a look.
		_, cost, err := p.minimiser.Least(ctx, d.ForFrontier(c), costs, costOfBest, stripStates)
		if err != nil {
			return 0, 0, err
		}
		total += int(cost)
		spent += p.minimiser.Work + thin.SetupStates*c.Vars()
	}
	return (total + cellCost - 1) / cellCost, spent, ctx.Err()
}

// strips yields the circuit of each strip of a size, until ctx ends. Each is valid until the next.
func strips(ctx context.Context, d *draft.Draft, size image.Point) iter.Seq[*draft.Circuit] {
	c := new(draft.Circuit)
	counts := image.Pt((d.Area.Dx()-1)/size.X+1, (d.Area.Dy()-1)/size.Y+1)
	return func(yield func(*draft.Circuit) bool) {
		for at := range rect.Points(image.Rectangle{Max: counts}) {
			corner := d.Area.Min.Add(image.Pt(at.X*size.X, at.Y*size.Y))
			strip := image.Rectangle{Max: size}.Add(corner).Intersect(d.Area)
			if d.Build(ctx, c, draft.Window{Ahead: strip, Alone: true, ByColumn: size.X > size.Y}) != nil {
				return
			}
			if !yield(c) {
				return
			}
		}
	}
}

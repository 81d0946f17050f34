package distinct

// To vary an ancestor is to refill strips of it in the cheapest way, as package thin does, but at other prices: a cell
// costs more the more of the listed ancestors have it. So the ancestor moves away from them, and stays lean.

import (
	"context"
	"errors"
	"image"

	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/frontier"
	"github.com/vida-life/vida/internal/search/sat"
)

const (
	// A live cell costs cellCost, and less than noise on top, which breaks ties.
	cellCost = 1 << 14
	noise    = 32
	// These are the surcharges on a cell that every listed ancestor has. The first trades cells for novelty as the pool
	// does. The second is too small to buy a cell.
	noveltyCost  = overlapCost * cellCost
	tieBreakCost = 8 * noise

	// A strip is stripLength cells long, and starts stripThickness thick. A smaller one seldom holds another parent of
	// even a small object. Each further cell of thickness multiplies the states.
	stripLength    = 12
	stripThickness = 5
	// stripStates is the most states for one strip, after which they get thinner. With fewer they are thin wherever
	// cells are crowded. With more, a few strips take all the time.
	stripStates = 1 << 18
	// There is a strip for each cellsPerStrip live cells. With fewer strips, parts stay as they were. More find little.
	cellsPerStrip = 3
)

// vary offers the pool a variation of an ancestor, with a surcharge on the cells of those listed.
func (l *lister) vary(ctx context.Context, from liveCells, surcharge int) error {
	st := l.Problem
	start := from.framed(st)
	if !st.Solves(start) {
		return nil // the caller's first ancestor may lie beyond the margin
	}
	d, err := draft.New(ctx, st, draft.Confine(st, max(st.MarginOf(start), st.Back+1)), l.Room)
	if err != nil {
		return err
	}
	if err := d.Adopt(ctx, start); err != nil {
		return err
	}
	v := variation{lister: l, draft: d, surcharge: surcharge, uses: make([]uint8, d.Size)}
	for _, listed := range l.pool.head() {
		for _, p := range listed {
			if p.In(d.Area) {
				v.uses[d.Offset(p)]++
			}
		}
	}

	thickness := stripThickness
	for strips := 1 + len(from)/cellsPerStrip; strips > 0 && thickness > 1 && len(from) > 0; strips-- {
		err := v.refill(ctx, v.stripAround(from[l.random.IntN(len(from))], thickness))
		if errors.Is(err, frontier.ErrTooWide) {
			thickness--
		} else if err != nil {
			return err
		}
	}
	return l.offer(ctx, d.Ancestor())
}

// A variation is an ancestor that is being varied.
type variation struct {
	*lister
	draft     *draft.Draft
	surcharge int
	uses      []uint8 // by offset: how many ancestors at the head of the list have the cell
	circuit   draft.Circuit
}

// stripAround returns a strip, across or down, whose middle is at p or beside it.
func (v *variation) stripAround(p image.Point, thickness int) image.Rectangle {
	size := image.Pt(stripLength, thickness)
	if v.random.IntN(2) == 0 {
		size = image.Pt(thickness, stripLength)
	}
	beside := image.Pt(v.random.IntN(3)-1, v.random.IntN(3)-1)
	corner := p.Add(beside).Sub(size.Div(2))
	return image.Rectangle{Max: size}.Add(corner).Intersect(v.draft.Area)
}

// refill gives a strip the cheapest cells that those around it allow.
func (v *variation) refill(ctx context.Context, strip image.Rectangle) error {
	d := v.draft
	c := &v.circuit
	half := v.Room.After(d.Bytes() + float64(len(v.uses))).Share(2) // one for the states, and one for the circuit
	window := draft.Window{Loose: strip, ByColumn: strip.Dx() > strip.Dy()}
	if !half.Fits(d.CircuitBytes(d.Positions(window))) {
		return frontier.ErrTooWide
	}
	if err := d.Build(ctx, c, window); err != nil {
		return err
	}
	costs := make([]uint32, len(c.IDs))
	present := uint32(0)
	for i := 1; i <= c.Vars(); i++ {
		costs[i] = v.cost(c.IDs[i])
		if d.IsAlive(c.IDs[i]) {
			present += costs[i]
		}
	}
	if present == 0 {
		return nil
	}
	values, _, err := v.minimiser.Least(ctx, d.ForFrontier(c), costs, present, search.MostStates(stripStates, half))
	if values != nil {
		d.Guess(c, func(l sat.Lit) bool { return values[l.Var()] })
	}
	return err
}

// cost returns the price of a cell's being alive.
func (v *variation) cost(id int32) uint32 {
	weight := v.draft.Weight(id)
	if weight == 0 {
		return 0
	}
	surcharge := v.surcharge * int(v.uses[id]) / max(1, len(v.pool.head()))
	return uint32(weight*(cellCost+surcharge) + v.random.IntN(noise))
}

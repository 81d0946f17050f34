package ash

import (
	"fmt"
	"image"
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/forward/tiles"
)

// A Giant is a pattern that recurs, but whose phases are too many to hold.
type Giant struct {
	Period int
	// Move is how far it travels in a period.
	Move image.Point
	// Population is that of the first generation that recurs.
	Population int

	cells Cells
}

// Code returns Catagolue's prefix for an object that is too large for an apgcode.
func (g *Giant) Code() string {
	switch {
	case g.Move != image.Point{}:
		return fmt.Sprint("ov_q", g.Period)
	case g.Period == 1:
		return fmt.Sprint("ov_s", len(g.cells))
	}
	return fmt.Sprint("ov_p", g.Period)
}

// tour runs a giant through all its phases, in no order, and calls visit in each. It gives up after the given work.
func (l *Lab) tour(g *Giant, work int64, visit func(t, population int, counter *tiles.Counter)) bool {
	const leastWork = 200 // of a generation
	if int64(g.Period) > work/leastWork {
		return false
	}
	began := l.work + l.engineWork()
	// Tiles sleep only in steps of two generations, so the even ones and the odd ones get a run each.
	for first := range 2 {
		l.load(g.cells)
		l.advance(first)
		counter := tiles.NewCounter(l.engine)
		for t := first + 2; t < g.Period+2; t += 2 {
			if l.work+l.engineWork()-began > work {
				return false
			}
			population, err := counter.Step(l.ctx)
			l.mustFit(err)
			visit(t, population, counter)
		}
	}
	return true
}

// GiantRange returns a giant's least and greatest population, unless that takes over a few seconds.
func (l *Lab) GiantRange(g *Giant) (least, most int, ok bool) {
	least = len(g.cells)
	ok = l.tour(g, usualWork/2, func(_, population int, _ *tiles.Counter) {
		least, most = min(least, population), max(most, population)
	})
	return least, most, ok
}

// Parts cuts a giant where its cells never come within 2 of one another. A part is a body, or a giant again.
func (l *Lab) Parts(g *Giant, work int64) (bodies []Body, giants []*Giant, err error) {
	envelope, ok := l.envelope(g, work)
	if !ok {
		return nil, nil, fmt.Errorf("%w into objects that can be counted: it recurs, but only after %d generations",
			ErrUnsettled, g.Period)
	}
	regions := l.clusters(envelope, 2)
	if len(regions) == 1 {
		return nil, []*Giant{g}, nil
	}
	for _, region := range regions {
		var cells Cells
		for _, p := range region {
			l.Spend(100)
			if g.cells.has(p) {
				cells = append(cells, p)
			}
		}
		l.fresh = 0
		if len(cells) == 0 {
			continue
		}
		if b, ok := l.Body(cells, g.Period); ok {
			bodies = append(bodies, b)
			continue
		}
		period, move, _ := l.leastPeriod(cells, g.Period, g.Period > longLag)
		giants = append(giants, &Giant{Period: period, Move: move, cells: cells})
	}
	return bodies, giants, nil
}

// envelope returns all cells that are ever alive, as seen by somebody who travels along with the giant.
func (l *Lab) envelope(g *Giant, work int64) (_ Cells, ok bool) {
	const bytesPerSquare = 64
	squares := map[image.Point]uint64{} // of 8 x 8 cells
	add := func(points []image.Point, shift image.Point) {
		l.Spend(20 + 8*len(points))
		var square image.Point
		var cells uint64
		for _, p := range points {
			p = p.Sub(shift)
			if at := image.Pt(p.X>>3, p.Y>>3); at != square {
				if cells != 0 {
					squares[square] |= cells
				}
				square, cells = at, 0
			}
			cells |= 1 << (p.Y&7<<3 | p.X&7)
		}
		squares[square] |= cells
		l.Keep(bytesPerSquare*len(squares), "telling the objects apart")
	}
	ok = l.tour(g, work, func(t, _ int, counter *tiles.Counter) {
		if g.Move == (image.Point{}) {
			for cells := range counter.Changed {
				add(cells, g.Move)
			}
			return
		}
		for cells := range slices.Chunk(l.unordered(nil), sortedAtOnce) {
			add(cells, g.Move.Mul(t).Div(g.Period))
		}
	})
	var points []image.Point
	for square, cells := range squares {
		l.Spend(200)
		l.need(bytesPerCell*len(points), "telling the objects apart")
		for ; cells != 0; cells &= cells - 1 {
			i := bits.TrailingZeros64(cells)
			points = append(points, square.Mul(8).Add(image.Pt(i&7, i>>3)))
		}
	}
	return l.Sorted(points), ok
}

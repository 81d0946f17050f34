package classify

import (
	"fmt"
	"image"
	"math/big"
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/apgcode"
	"github.com/vida-life/vida/internal/forward/tiles"
)

// An Oversized pattern recurs, but its phases are too many to hold.
type Oversized struct {
	Period int
	// Move is how far it travels in a period.
	Move image.Point
	// Population is that of the first generation that recurs.
	Population int

	cells ash.Cells
}

func (o *Oversized) moves() bool { return o.Move != image.Point{} }

// Code returns what Catagolue has in place of its apgcode, such as ov_p960.
func (o *Oversized) Code() string {
	return apgcode.Oversized(apgcode.Prefix(big.NewInt(int64(o.Period)), o.moves(), len(o.cells)))
}

// CellsOf returns some generation of an oversized pattern, which may lie in the past.
func (c *Classifier) CellsOf(o *Oversized, t int) ash.Cells {
	periods, phase := ash.FloorDiv(t, o.Period)
	return c.after(o.cells, phase, phase > farLag).Moved(o.Move.Mul(periods))
}

// visitPhases has the tiles hold each phase in turn, in no order, and calls visit. It gives up after the given work.
func (c *Classifier) visitPhases(o *Oversized, work int64, visit func(t, population int, counter *tiles.Counter)) bool {
	const minWorkPerPhase = 200
	if int64(o.Period) > work/minWorkPerPhase {
		return false
	}
	allWork := func() int64 { return c.meter.Work() + c.steppingWork() }
	began := allWork()
	// Tiles sleep only in steps of two generations, so the even ones and the odd ones get a run each.
	for first := range 2 {
		c.tiles.Load(o.cells)
		c.tiles.Advance(first)
		counter := c.tiles.NewCounter()
		for t := first + 2; t < o.Period+2; t += 2 {
			if allWork()-began > work {
				return false
			}
			population, err := counter.Step(c.meter.Context())
			c.meter.Must(err)
			visit(t, population, counter)
		}
	}
	return true
}

// PopulationRange returns the least and greatest population, unless that takes over a few seconds.
func (c *Classifier) PopulationRange(o *Oversized) (least, most int, ok bool) {
	least = len(o.cells)
	ok = c.visitPhases(o, defaultWork/2, func(_, population int, _ *tiles.Counter) {
		least, most = min(least, population), max(most, population)
	})
	return least, most, ok
}

// parts cuts an oversized pattern where its cells never come within 2 of one another.
// A part is a body, or is oversized again. If that takes more than the given work, the error wraps ash.ErrUnsettled.
func (c *Classifier) parts(o *Oversized, work int64) (bodies []ash.Body, oversized []*Oversized, err error) {
	envelope, ok := c.envelope(o, work)
	if !ok {
		const text = "%w into objects that can be counted: it recurs, but only after %d generations"
		return nil, nil, fmt.Errorf(text, ash.ErrUnsettled, o.Period)
	}
	regions := ash.Clusters(c.meter, envelope)
	if len(regions) == 1 {
		return nil, []*Oversized{o}, nil
	}
	for _, region := range regions {
		var cells ash.Cells
		for _, p := range region {
			c.meter.Spend(100)
			if o.cells.Has(p) {
				cells = append(cells, p)
			}
		}
		c.rec.NextGeneration()
		if len(cells) == 0 {
			continue
		}
		if b, ok := c.rec.Body(cells, o.Period); ok {
			bodies = append(bodies, b)
			continue
		}
		period, move, _ := c.leastPeriod(cells, o.Period, o.Period > farLag) // a part recurs when the whole does
		oversized = append(oversized, &Oversized{Period: period, Move: move, cells: cells})
	}
	return bodies, oversized, nil
}

// envelope returns all cells that are ever alive, as seen by somebody who travels along with the pattern.
func (c *Classifier) envelope(o *Oversized, work int64) (_ ash.Cells, ok bool) {
	const bytesPerSquare = 64
	all := cellSet{}
	add := func(points []image.Point, travelled image.Point) {
		c.meter.Spend(20 + 8*len(points))
		all.add(points, travelled.Mul(-1))
		c.meter.Keep(bytesPerSquare*len(all), "telling the objects apart")
	}
	ok = c.visitPhases(o, work, func(t, _ int, counter *tiles.Counter) {
		if !o.moves() { // the tiles that sleep have been added before
			for cells := range counter.Changed {
				add(cells, image.Point{})
			}
			return
		}
		for cells := range slices.Chunk(c.tiles.Unordered(), ash.SortedAtOnce) {
			add(cells, o.Move.Mul(t).Div(o.Period))
		}
	})
	var points []image.Point
	for square, cells := range all {
		c.meter.Spend(200)
		c.meter.Need(ash.BytesPerCell*len(points), "telling the objects apart")
		for ; cells != 0; cells &= cells - 1 {
			i := bits.TrailingZeros64(cells)
			points = append(points, square.Mul(8).Add(image.Pt(i&7, i>>3)))
		}
	}
	return ash.Sorted(c.meter, points), ok
}

// A cellSet has a word for each square of 8 x 8 cells, with a byte for each row.
type cellSet map[image.Point]uint64

// add adds some points, moved. It goes to the map only when they pass into another square.
func (s cellSet) add(points []image.Point, by image.Point) {
	var square image.Point
	var cells uint64
	for _, p := range points {
		p = p.Add(by)
		if at := image.Pt(p.X>>3, p.Y>>3); at != square {
			if cells != 0 {
				s[square] |= cells
			}
			square = at
			cells = 0
		}
		cells |= 1 << (p.Y&7<<3 | p.X&7)
	}
	s[square] |= cells
}

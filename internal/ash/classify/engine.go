package classify

import (
	"image"
	"maps"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/cells/geom"
)

// An engine is told from its output by three generations, each a period after the last. A shape that does not recur
// by itself, and is in all three equally often, belongs to an engine. Output recurs by itself, or is ever more common.

// A fragment is a piece of a pattern that does not recur by itself.
type fragment struct {
	cells ash.Cells
	// wick numbers the long cluster that it comes from, from 1 up, or is 0.
	wick int
	// move is how far it goes from one of the three generations to the next.
	move image.Point
}

// A snapshot is a generation, taken apart.
type snapshot struct {
	cells  ash.Cells
	bodies []ash.Body
	// fragments has those of each shape, in the order in which they were met.
	fragments map[string][]fragment
}

// An engine is the fragments that have one move, and the bodies that travel along with them.
type engine struct {
	move      image.Point
	fragments []fragment
	escorts   []ash.Body
}

const (
	// maxEngineSide is the side, in cells, above which a cluster is taken for a wick or a dense stream.
	// Less would cut large engines up, and more would wait longer for a wick to outgrow it.
	maxEngineSide = 256
	// wickEnd is how many cells of each end of a wick are compared.
	wickEnd = 64
	// engineReach is how many cells from an engine's fragments its other objects are sought. More takes in more output.
	engineReach = 32
	// maxEscortedPeriod is the longest period that escorts may raise an engine's to. It is run a dozen times or so.
	maxEscortedPeriod = 1 << 15
)

func (c *Classifier) snapshot(cells ash.Cells) snapshot {
	s := snapshot{cells: cells, fragments: map[string][]fragment{}}
	addFragment := func(cells ash.Cells, wick int) {
		shape := ash.Shape(c.meter, cells)
		s.fragments[shape] = append(s.fragments[shape], fragment{cells: cells, wick: wick})
	}
	add := func(cells ash.Cells, wick int) {
		if b, ok := c.rec.Body(cells, ash.ShortPeriod); ok {
			s.bodies = append(s.bodies, b)
		} else {
			addFragment(cells, wick)
		}
	}
	c.rec.NextGeneration()
	for i, cluster := range ash.Clusters(c.meter, cells) {
		if cluster.Side() <= maxEngineSide {
			add(cluster, 0)
			continue
		}
		wick := i + 1
		for _, island := range ash.Islands(c.meter, cluster) {
			if island.Side() <= maxEngineSide {
				add(island, wick)
				continue
			}
			for _, end := range island.Ends(wickEnd) {
				addFragment(end, wick)
			}
		}
	}
	return s
}

// growthOfEngines returns the growth, but for its gain, of cells whose engines all recur after the given generations.
// Otherwise it returns nil.
func (c *Classifier) growthOfEngines(cells ash.Cells, generations int) *Growth {
	// An engine may be nothing but objects in one phase, as a loop of stable reflectors is. So others are tried.
	const phases = 8
	for try := range phases {
		if try > 0 {
			cells = c.tiles.After(cells, generations/phases+1)
		}
		var shots [3]snapshot
		shots[0] = c.snapshot(cells)
		for i := 1; i < len(shots); i++ {
			shots[i] = c.snapshot(c.tiles.After(shots[i-1].cells, generations))
		}
		fragments, ok := c.lastingFragments(shots)
		gain := len(shots[1].cells) - len(shots[0].cells)
		if !ok || gain <= 0 || len(shots[2].cells)-len(shots[1].cells) != gain {
			return nil
		}
		engines := c.enginesAmong(fragments, shots[0].bodies, generations)
		if len(engines) == 0 {
			continue
		}
		switch common := c.periodWithEscorts(shots, engines, generations); {
		case common == generations:
			return c.leastGrowth(shots, engines, generations)
		case common <= maxEscortedPeriod:
			return c.growthOfEngines(cells, common)
		}
		return nil
	}
	return nil
}

// lastingFragments returns the fragments of the first snapshot that move on evenly through the others.
// It reports whether all others are output.
func (c *Classifier) lastingFragments(shots [3]snapshot) (lasting []fragment, ok bool) {
	for _, later := range shots[1:] {
		if len(later.fragments) != len(shots[0].fragments) {
			return nil, false
		}
	}
	for _, shape := range slices.Sorted(maps.Keys(shots[0].fragments)) {
		first, second, third := shots[0].fragments[shape], shots[1].fragments[shape], shots[2].fragments[shape]
		c.meter.Spend(100 + 10*len(first))
		added := len(second) - len(first)
		if added < 0 || len(third)-len(second) != added {
			return nil, false
		}
		if added > 0 { // it is output
			continue
		}
		for i, f := range first {
			f.move = second[i].cells[0].Sub(f.cells[0])
			if third[i].cells[0].Sub(second[i].cells[0]) != f.move {
				return nil, false
			}
			lasting = append(lasting, f)
		}
	}
	return lasting, true
}

// enginesAmong sorts fragments into engines. It leaves out debris that recurs
// once it is put together, and the fencepost that a stretched wick hangs from.
func (c *Classifier) enginesAmong(fragments []fragment, bodies []ash.Body, generations int) (engines []*engine) {
	byMove := map[image.Point]*engine{}
	stretched := map[int]bool{} // by wick
	for _, f := range fragments {
		c.meter.Spend(100)
		if byMove[f.move] == nil {
			byMove[f.move] = &engine{move: f.move}
			engines = append(engines, byMove[f.move])
		}
		byMove[f.move].fragments = append(byMove[f.move].fragments, f)
		if f.wick > 0 && f.move != (image.Point{}) {
			stretched[f.wick] = true
		}
	}
	for _, b := range bodies {
		c.meter.Spend(40)
		move := b.Move.Mul(generations).Div(b.Period())
		if e := byMove[move]; e != nil && move.Mul(b.Period()) == b.Move.Mul(generations) {
			e.escorts = append(e.escorts, b)
		}
	}
	return slices.DeleteFunc(engines, func(e *engine) bool {
		holdsWick := slices.ContainsFunc(e.fragments, func(f fragment) bool { return stretched[f.wick] })
		fencepost := holdsWick && e.move == image.Point{}
		return fencepost || c.isDebris(e, generations)
	})
}

// surroundings returns the places within engineReach of some fragments and bodies.
func (c *Classifier) surroundings(fragments []fragment, bodies []ash.Body) ash.Region {
	var boxes []image.Rectangle
	for _, f := range fragments {
		boxes = append(boxes, f.cells.Bounds().Inset(-engineReach))
	}
	for _, b := range bodies {
		boxes = append(boxes, b.Box().Inset(-engineReach))
	}
	return ash.NewRegion(c.meter, boxes)
}

// isDebris reports whether an engine's fragments and the escorts beside them recur without any output.
func (c *Classifier) isDebris(e *engine, generations int) bool {
	var points []image.Point
	for _, f := range e.fragments {
		points = append(points, f.cells...)
	}
	beside := c.surroundings(e.fragments, nil)
	for _, b := range e.escorts {
		if beside.Overlaps(b.Box()) {
			points = b.AppendAt(points, 0)
		}
	}
	cells := ash.Sorted(c.meter, points)
	move, same := cells.OffsetTo(c.tiles.After(cells, generations))
	return same && move == e.move
}

// leastGrowth returns the growth, with its least period, of engines that recur after the given generations.
func (c *Classifier) leastGrowth(shots [3]snapshot, engines []*engine, generations int) *Growth {
	g := &Growth{Period: 1, Parting: len(engines) > 1, Generations: generations}
	for _, e := range engines {
		view := c.surroundings(e.fragments, e.escorts)
		least := leastDivisor(c.meter, generations, func(period int) bool {
			times := generations / period
			shift := e.move.Div(times)
			return shift.Mul(times) == e.move && c.recursInView(shots, view, e.move, period, shift)
		})
		g.Period = geom.LCM(g.Period, least)
	}
	if !g.Parting {
		g.Move = engines[0].move.Div(generations / g.Period)
	}
	return g
}

// periodWithEscorts returns the least multiple of some generations after which the escorts of the engines recur too.
// A gun's oscillators are part of it, but those with a constant population do not show in the population's period.
func (c *Classifier) periodWithEscorts(shots [3]snapshot, engines []*engine, generations int) int {
	common := generations
	for _, e := range engines {
		for _, b := range e.escorts {
			c.meter.Spend(20)
			// What recurs by itself may yet be a passing stage of the engine.
			isIn := func(shot int) bool {
				return shots[shot].cells.HasAll(b.AppendAt(nil, shot*generations), image.Point{})
			}
			if common%b.Period() != 0 && common < maxCommonPeriod && isIn(1) && isIn(2) {
				common = geom.LCM(common, b.Period())
			}
		}
	}
	return common
}

// recursInView reports whether a pattern recurs after a period and a shift, within a view that makes the given move
// between snapshots. A far end of the output never does, but it does not stay in the same part of the view.
// So the pattern recurs unless some cell differs in all snapshots.
func (c *Classifier) recursInView(
	shots [3]snapshot, view ash.Region, move image.Point, period int, shift image.Point,
) bool {
	differs := map[image.Point]int{} // in how many snapshots, by the place in the view
	for i, s := range shots {
		later := c.tiles.After(s.cells, period).Moved(shift.Mul(-1))
		for _, pair := range [2][2]ash.Cells{{s.cells, later}, {later, s.cells}} {
			for _, p := range pair[0] {
				c.meter.Spend(100)
				at := p.Sub(move.Mul(i))
				if pair[1].Has(p) || !view.Overlaps(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))}) {
					continue
				}
				differs[at]++
				if differs[at] == len(shots) {
					return false
				}
			}
		}
	}
	return true
}

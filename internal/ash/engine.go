package ash

import (
	"image"
	"maps"
	"slices"
)

// An engine is told from its output by three generations, each a period after the last. A shape that does not recur
// by itself, and is in all three equally often, belongs to an engine. Output recurs by itself, or is ever more common.

// A scrap is a piece of a pattern that does not recur by itself.
type scrap struct {
	cells Cells
	// wick numbers the long cluster that it comes from, from 1 up, or is 0.
	wick int
	// move is how far it goes from one of the three generations to the next.
	move image.Point
}

// A snapshot is a generation, taken apart.
type snapshot struct {
	cells  Cells
	bodies []Body
	// scraps has those of each shape, in the order in which they were met.
	scraps map[string][]scrap
}

const (
	// longCluster is the side from which a cluster is taken for a wick or a dense stream, and not for part of an engine.
	longCluster = 256
	// wickEnd is how much of each end of a wick is looked at, in cells.
	wickEnd = 64
	// engineReach is how far from an engine's scraps its other objects are sought, in cells.
	engineReach = 32
	// longestEscorted is the longest period that escorts may raise an engine's to. It is run a dozen times or so.
	longestEscorted = 1 << 15
)

func (l *Lab) snapshot(cells Cells) snapshot {
	s := snapshot{cells: cells, scraps: map[string][]scrap{}}
	addScrap := func(cells Cells, wick int) {
		shape := l.Shape(cells)
		s.scraps[shape] = append(s.scraps[shape], scrap{cells: cells, wick: wick})
	}
	add := func(cells Cells, wick int) {
		if b, ok := l.Body(cells, shortPeriod); ok {
			s.bodies = append(s.bodies, b)
		} else {
			addScrap(cells, wick)
		}
	}
	long := func(cells Cells) bool {
		size := cells.Bounds().Size()
		return max(size.X, size.Y) > longCluster
	}
	l.fresh = 0
	for i, cluster := range l.clusters(cells, 2) {
		if !long(cluster) {
			add(cluster, 0)
			continue
		}
		for _, island := range l.clusters(cluster, 1) {
			if !long(island) {
				add(island, i+1)
				continue
			}
			for _, end := range ends(island) {
				addScrap(end, i+1)
			}
		}
	}
	return s
}

// ends returns the two ends of a wick.
func ends(wick Cells) (both [2]Cells) {
	r := wick.Bounds()
	head, tail := r, r
	if r.Dy() > r.Dx()*2 {
		head.Max.Y, tail.Min.Y = r.Min.Y+wickEnd, r.Max.Y-wickEnd
	} else {
		head.Max.X, tail.Min.X = r.Min.X+wickEnd, r.Max.X-wickEnd
	}
	for i, end := range []image.Rectangle{head, tail} {
		for _, p := range wick {
			if p.In(end) {
				both[i] = append(both[i], p)
			}
		}
	}
	return both
}

// engines returns the growth, but for its gain, of cells whose engines all recur after the given generations.
// Otherwise it returns nil.
func (l *Lab) engines(cells Cells, generations int) *Growth {
	// An engine may be nothing but objects at some moment, as a loop of stable reflectors is. So others are tried.
	const tries = 8
	for try := range tries {
		if try > 0 {
			cells = l.after(cells, generations/tries+1, false)
		}
		var shots [3]snapshot
		shots[0] = l.snapshot(cells)
		for i := 1; i < len(shots); i++ {
			shots[i] = l.snapshot(l.after(shots[i-1].cells, generations, false))
		}
		scraps, ok := l.lastingScraps(shots)
		gain := len(shots[1].cells) - len(shots[0].cells)
		if !ok || gain <= 0 || len(shots[2].cells)-len(shots[1].cells) != gain {
			return nil
		}
		engines := l.enginesAmong(scraps, shots[0].bodies, generations)
		if len(engines) == 0 {
			continue
		}
		switch all := l.withEscorts(shots, engines, generations); {
		case all == generations:
			return l.leastGrowth(shots, engines, generations)
		case all <= longestEscorted:
			return l.engines(cells, all)
		}
		return nil
	}
	return nil
}

// lastingScraps returns the scraps of the first snapshot that move on evenly through the others.
// It reports whether all others are output.
func (l *Lab) lastingScraps(shots [3]snapshot) (lasting []scrap, ok bool) {
	for _, later := range shots[1:] {
		if len(later.scraps) != len(shots[0].scraps) {
			return nil, false
		}
	}
	for _, shape := range slices.Sorted(maps.Keys(shots[0].scraps)) {
		first, second, third := shots[0].scraps[shape], shots[1].scraps[shape], shots[2].scraps[shape]
		l.Spend(100 + 10*len(first))
		more := len(second) - len(first)
		if more < 0 || len(third)-len(second) != more {
			return nil, false
		}
		if more > 0 {
			continue
		}
		for i, s := range first {
			s.move = second[i].cells[0].Sub(s.cells[0])
			if third[i].cells[0].Sub(second[i].cells[0]) != s.move {
				return nil, false
			}
			lasting = append(lasting, s)
		}
	}
	return lasting, true
}

// An engine is the scraps that have one move, and the bodies that travel along with them.
type engine struct {
	move    image.Point
	scraps  []scrap
	escorts []Body
}

// enginesAmong sorts scraps into engines. It leaves out debris that recurs
// once it is put together, and the post that a stretched wick hangs from.
func (l *Lab) enginesAmong(scraps []scrap, bodies []Body, generations int) (engines []*engine) {
	byMove := map[image.Point]*engine{}
	stretched := map[int]bool{}
	for _, s := range scraps {
		l.Spend(100)
		if byMove[s.move] == nil {
			byMove[s.move] = &engine{move: s.move}
			engines = append(engines, byMove[s.move])
		}
		byMove[s.move].scraps = append(byMove[s.move].scraps, s)
		if s.wick > 0 && s.move != (image.Point{}) {
			stretched[s.wick] = true
		}
	}
	for _, b := range bodies {
		l.Spend(40)
		move := b.Move.Mul(generations).Div(b.Period())
		if e := byMove[move]; e != nil && move.Mul(b.Period()) == b.Move.Mul(generations) {
			e.escorts = append(e.escorts, b)
		}
	}
	return slices.DeleteFunc(engines, func(e *engine) bool {
		holdsWick := slices.ContainsFunc(e.scraps, func(s scrap) bool { return stretched[s.wick] })
		post := holdsWick && e.move == image.Point{}
		return post || l.isDebris(e, generations)
	})
}

// surroundings returns an index of the places within engineReach of some scraps and bodies.
func (l *Lab) surroundings(scraps []scrap, bodies []Body) *index {
	var entries []entry
	for _, s := range scraps {
		entries = append(entries, entry{extent: extentOf(s.cells.Bounds().Inset(-engineReach), always)})
	}
	for _, b := range bodies {
		entries = append(entries, entry{extent: extentOf(b.Box().Inset(-engineReach), always)})
	}
	return l.newIndex(entries)
}

// isDebris reports whether an engine's scraps and the escorts beside them recur without any output.
func (l *Lab) isDebris(e *engine, generations int) bool {
	var points []image.Point
	for _, s := range e.scraps {
		points = append(points, s.cells...)
	}
	beside := l.surroundings(e.scraps, nil)
	for _, b := range e.escorts {
		if beside.any(extentOf(b.Box(), always)) {
			points = b.AppendAt(points, 0)
		}
	}
	cells := l.Sorted(points)
	move, same := cells.offsetTo(l.after(cells, generations, false))
	return same && move == e.move
}

// leastGrowth returns the least period of engines that recur after the given generations.
func (l *Lab) leastGrowth(shots [3]snapshot, engines []*engine, generations int) *Growth {
	g := &Growth{Period: 1, Parting: len(engines) > 1, Generations: generations}
	for _, e := range engines {
		view := l.surroundings(e.scraps, e.escorts)
		least := l.leastDivisor(generations, func(period int) bool {
			times := generations / period
			shift := e.move.Div(times)
			return shift.Mul(times) == e.move && l.recursInView(shots, view, e.move, period, shift)
		})
		g.Period = lcm(g.Period, least)
	}
	if !g.Parting {
		g.Move = engines[0].move.Div(generations / g.Period)
	}
	return g
}

// withEscorts returns the least multiple of some generations after which the escorts of the engines recur too.
// A gun's oscillators are part of it, but those with a constant population have had no say in the period so far.
func (l *Lab) withEscorts(shots [3]snapshot, engines []*engine, generations int) int {
	all := generations
	for _, e := range engines {
		for _, b := range e.escorts {
			l.Spend(20)
			// What recurs by itself may yet be a passing stage of the engine.
			lasts := func(shot int) bool {
				return !slices.ContainsFunc(b.AppendAt(nil, shot*generations), func(p image.Point) bool {
					return !shots[shot].cells.has(p)
				})
			}
			if all%b.Period() != 0 && all < forever>>20 && lasts(1) && lasts(2) {
				all = lcm(all, b.Period())
			}
		}
	}
	return all
}

// recursInView reports whether a pattern recurs after a period and a shift, within a view that makes the given move
// between snapshots. A far end of the output never does, but it does not stay in the same part of the view.
// So the pattern recurs unless some cell differs in all snapshots.
func (l *Lab) recursInView(shots [3]snapshot, view *index, move image.Point, period int, shift image.Point) bool {
	differs := map[image.Point]int{}
	for i, s := range shots {
		later := l.after(s.cells, period, false).Moved(shift.Mul(-1))
		for _, pair := range [2][2]Cells{{s.cells, later}, {later, s.cells}} {
			for _, p := range pair[0] {
				l.Spend(100)
				at := p.Sub(move.Mul(i))
				if pair[1].has(p) || !view.any(extentOf(image.Rectangle{at, at.Add(image.Pt(1, 1))}, always)) {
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

package soup

import (
	"image"
	"math"
	"slices"

	"github.com/vida-life/vida/internal/ash"
)

// A replicator is cells that become nothing but copies of themselves. Where two copies would meet, both vanish, so
// after twice the time there are as many copies, twice as far apart. Those at the front have nothing in their way.
// Those that come back stir the ash for ever, so it has no final state: the census is of what stands at this time.

const (
	// minLead is how many cells beyond the ash a replicator must be. One that is nearer may yet be wrecked.
	minLead = 128
	// pieceReach joins the clusters of a replicator into one piece, in cells. More would join more copies.
	pieceReach = 4
	// maxPieceSide is that of the largest piece that is tried, in cells, and maxCopyTime the generations that it gets.
	// A piece of several copies takes longer the wider it is. What is missed is tried at the next deep inspection.
	maxPieceSide = 512
	maxCopyTime  = 512
	// phases is how many generations of a piece are tried. In some it has sparks, which are not copied.
	phases = 16
	// doublings is how often the time is doubled, to see that copies vanish where they meet.
	doublings = 3
	// laneWidth is how many cells apart, across their line, two pieces may be and yet come from one replicator.
	laneWidth = 4
	// mustLast is the generations for which a body must last to be counted.
	mustLast = 256
)

// A lineage is all the copies that come from one replicator.
type lineage struct {
	// through is a cell among them, and along is what lineOf gives.
	through, along image.Point
}

// lineOf returns the step between two copies. If there are more, they may not stay on a line, and it returns zero.
func lineOf(offsets []image.Point) (along image.Point) {
	if len(offsets) == 2 {
		along = offsets[1].Sub(offsets[0])
	}
	return along
}

func middleOf(cells ash.Cells) image.Point {
	bounds := cells.Bounds()
	return bounds.Min.Add(bounds.Size().Div(2))
}

// has reports whether a piece lies among the copies.
func (l lineage) has(piece ash.Cells) bool {
	across := lane(middleOf(piece).Sub(l.through), l.along)
	return max(across, -across) <= laneWidth*length(l.along)
}

// replicators returns the fate of the present cells if a replicator has left the ash behind, and otherwise nil.
// The bodies and the loose clusters make up the cells.
func (s *run) replicators(cells ash.Cells, bodies []ash.Body, loose []ash.Cells) *fate {
	pieces, others := ash.GroupWithin(s.Recogniser.Meter, bodies, loose, pieceReach)
	nearAsh := image.Rect(0, 0, 1, 1) // where the soup began
	for _, b := range others {
		if !b.Moves() {
			nearAsh = nearAsh.Union(b.Box())
		}
	}
	nearAsh = nearAsh.Inset(-minLead)

	f := &fate{bodies: slices.Clone(bodies)}
	var found []lineage
	isFound := func(piece ash.Cells) bool {
		return slices.ContainsFunc(found, func(l lineage) bool { return l.has(piece) })
	}
	known := map[string][]image.Point{} // by shape
	copiesOf := func(piece ash.Cells) []image.Point {
		shape := ash.Shape(s.Recogniser.Meter, piece)
		if _, ok := known[shape]; !ok {
			known[shape] = s.copiesOf(piece)
		}
		return known[shape]
	}
	replicates := func(piece ash.Cells) bool { return len(copiesOf(piece)) > 1 }
	for _, piece := range pieces {
		bounds := piece.Bounds()
		if isFound(piece) || bounds.Overlaps(nearAsh) || piece.Side() > maxPieceSide {
			continue
		}
		switch offsets := copiesOf(piece); len(offsets) {
		case 0:
		case 1: // it may have a long period, and then takes the place of the bodies in it
			if whole, ok := s.Recogniser.Body(piece, maxCopyTime); ok {
				f.bodies = slices.DeleteFunc(f.bodies, func(b ash.Body) bool { return piece.Has(b.At) })
				f.bodies = append(f.bodies, whole)
			}
		default:
			// Each doubling of the time adds, to the running sum of the population, that sum again for each copy.
			code, _ := powerCode(math.Log2(float64(1 + len(offsets))))
			along := lineOf(offsets)
			for _, engine := range s.sideBySide(piece, []image.Point{along}, maxCopyTime, replicates) {
				if !isFound(engine) {
					found = append(found, lineage{middleOf(engine), along})
					f.engines = append(f.engines, code)
				}
			}
		}
	}
	if len(found) == 0 {
		return nil
	}
	f.bodies = lasting(f.bodies, mustLast, s.Tiles.After(cells, mustLast))
	return f
}

// copiesOf returns where the copies are that a piece becomes, and goes on becoming. There may be one, or none.
func (s *run) copiesOf(piece ash.Cells) []image.Point {
	for phase := 0; phase < phases && len(piece) > 0; phase++ {
		s.Tiles.Load(piece)
		for time := 1; time <= maxCopyTime; time++ {
			s.Tiles.Advance(1)
			if s.Tiles.Population()%len(piece) != 0 {
				continue
			}
			offsets := copiesIn(s.Tiles.Cells(), piece)
			if len(offsets) == 0 {
				continue
			}
			if s.keepsCopying(piece, time, offsets) {
				return offsets
			}
			s.Tiles.Load(piece) // that test has used the tiles
			s.Tiles.Advance(time)
		}
		piece = s.Tiles.After(piece, 1)
	}
	return nil
}

// keepsCopying reports whether the copies of a piece are twice as far out at each doubling of their time.
func (s *run) keepsCopying(piece ash.Cells, time int, offsets []image.Point) bool {
	for doubling := 1; doubling <= doublings; doubling++ {
		later := copiesIn(s.Tiles.After(piece, time<<doubling), piece)
		if !slices.EqualFunc(offsets, later, func(a, b image.Point) bool { return a.Mul(1<<doubling) == b }) {
			return false
		}
	}
	return true
}

// copiesIn returns how far each copy of a piece is moved, if some cells are only a few copies. It overwrites them.
func copiesIn(cells, piece ash.Cells) (offsets []image.Point) {
	const maxCopies = 9
	for len(cells) > 0 {
		// The first cell that is left must be the first of a copy.
		offset := cells[0].Sub(piece[0])
		if len(offsets) == maxCopies || !cells.HasAll(piece, offset) {
			return nil
		}
		cells = slices.DeleteFunc(cells, func(p image.Point) bool { return piece.Has(p.Sub(offset)) })
		offsets = append(offsets, offset)
	}
	return offsets
}

package backward

import (
	"image"
	"slices"

	"github.com/vida-life/vida/internal/ash"
)

// An island is live cells of the target that go back together. On a torus it may reach beyond the frame.
type island struct {
	cells ash.Cells
	box   image.Rectangle // the bounds of cells

	// hasPast says that past is an ancestor of the cells, or with Near a guess at one.
	hasPast bool
	past    ash.Cells
	pastBox image.Rectangle
	// distance is the number of cells that the guess gets wrong.
	distance int

	// isRewound says that the past is a phase of the island itself, which travels by move in each period.
	isRewound bool
	period    int
	move      image.Point
	// isWaiting says that it is to be searched.
	isWaiting bool
	// clashes counts the rounds in which its cells have clashed.
	clashes int
}

const (
	// clusterGap is the distance, in cells, up to which two cells have a neighbour in common.
	clusterGap = 2
	// largeArea is the most cells in the bounds of a loose island that leaves the objects inside them alone. Those
	// seldom clash with it, and their own past is the leanest. But if they do, a larger search is much to repeat.
	largeArea = 4096
	// mostDoublings is how often the gap around an island doubles as it keeps clashing, and mostGap how wide it gets,
	// in cells. Both only keep it well within widestGap.
	mostDoublings, mostGap = 16, widestGap / 8
)

func newIsland(cells ash.Cells) *island {
	return &island{cells: cells, box: cells.Bounds(), isWaiting: true}
}

// isLoose reports whether the island needs a search, or has had one.
func (i *island) isLoose() bool { return !i.isRewound }

func hasLoose(islands []*island) bool { return slices.ContainsFunc(islands, (*island).isLoose) }

func (i *island) isShip() bool { return i.move != image.Point{} }

func (i *island) setPast(past ash.Cells) {
	i.past, i.pastBox = past, past.Bounds()
	i.hasPast, i.isWaiting = true, false
}

// loosened returns the island as it was before it was rewound.
func (i *island) loosened() *island {
	return &island{cells: i.cells, box: i.box, isWaiting: true, clashes: i.clashes}
}

// keepInside loosens the objects that would have come from beyond a wall or the margin.
func (s *scene) keepInside(islands []*island) {
	if s.isTorus() || !s.isBounded() && !s.st.Confined {
		return
	}
	allowed := s.frame.Inset(-s.st.Margin)
	for n, i := range islands {
		if i.isRewound && !i.pastBox.In(allowed) {
			islands[n] = i.loosened()
		}
	}
}

// gapAround returns the distance, in cells, within which the past of a loose island is likely to clash with an object.
// A wider one would leave more to search, and a narrower one would have more searches repeated.
func (s *scene) gapAround(i *island) int {
	doublings := i.clashes
	if s.Near { // there may be no time for another round
		doublings++
	}
	return min((s.st.Back+clusterGap)<<min(doublings, mostDoublings), mostGap)
}

// spaceOut merges the islands that are about to be searched with what is too near them.
func (s *scene) spaceOut(islands []*island) []*island {
	within := func(extra int) func(*island) (image.Rectangle, bool) {
		return func(i *island) (image.Rectangle, bool) { return i.box.Inset(-s.gapAround(i) - extra), !i.hasPast }
	}
	if len(islands) < 2 || !hasLoose(islands) {
		return islands
	}
	// Objects widen an island only once. Else it would grow from each to the next, over a whole field of ash.
	islands = s.mergeGroups(s.groups(islands, within(0), func(_, _ *island) bool { return true }))
	for before := 0; before != len(islands); {
		before = len(islands)
		islands = s.mergeGroups(s.groups(islands, within(s.st.Back), func(i, other *island) bool {
			return other.isLoose() || other.box.In(i.box) && (s.Near || areaOf(i.box) > largeArea)
		}))
	}
	return islands
}

// mergeAt merges the islands whose cells or pasts reach into each of some rectangles, and reports whether that has
// changed any. An object that is alone in one has met a wall, or itself around a torus, and is loosened.
func (s *scene) mergeAt(islands []*island, clashes []image.Rectangle) (_ []*island, hasChanged bool) {
	if len(clashes) == 0 {
		return islands, false
	}
	isBlamed := map[*island]bool{}
	index := s.newIndex(islands, func(i *island) image.Rectangle { return i.box.Union(i.pastBox) })
	groups := ash.Groups(s.m, islands, func(join func(i, j int)) {
		for _, clash := range clashes {
			first := -1
			index.each(clash, func(i int) {
				if first < 0 {
					first = i
				}
				join(first, i)
				isBlamed[islands[i]] = true
			})
		}
	})
	merged := make([]*island, 0, len(groups))
	for _, group := range groups {
		i := group[0]
		switch {
		case len(group) > 1:
			i = s.merged(group)
			i.clashes++
			if !hasLoose(group) { // they may be one oscillator, such as a glider shuttle
				s.cycles.rewindPatiently(i)
			}
			hasChanged = true
		case isBlamed[i] && i.isRewound:
			i = i.loosened()
			hasChanged = true
		}
		merged = append(merged, i)
	}
	return merged, hasChanged
}

// groups links each island that has a reach with the wanted ones in that reach, and returns the groups that this makes.
func (s *scene) groups(
	islands []*island, reach func(*island) (image.Rectangle, bool), isWanted func(i, other *island) bool,
) [][]*island {
	index := s.newIndex(islands, func(i *island) image.Rectangle { return i.box })
	return ash.Groups(s.m, islands, func(join func(i, j int)) {
		for n, i := range islands {
			if box, ok := reach(i); ok {
				index.each(box, func(other int) {
					if isWanted(i, islands[other]) {
						join(n, other)
					}
				})
			}
		}
	})
}

func (s *scene) mergeGroups(groups [][]*island) []*island {
	islands := make([]*island, len(groups))
	for n, group := range groups {
		islands[n] = group[0]
		if len(group) > 1 {
			islands[n] = s.merged(group)
		}
	}
	return islands
}

// merged returns a loose island that has the cells of several.
func (s *scene) merged(group []*island) *island {
	var cells []image.Point
	clashes := 0
	for _, i := range group {
		cells = ash.Append(s.m, cells, i.cells)
		clashes = max(clashes, i.clashes)
	}
	if s.isTorus() {
		s.unwrap(cells, s.frame.Dx(), func(p *image.Point) *int { return &p.X })
		s.unwrap(cells, s.frame.Dy(), func(p *image.Point) *int { return &p.Y })
	}
	whole := newIsland(ash.Sorted(s.m, cells))
	whole.clashes = clashes
	return whole
}

// unwrap moves cells by whole turns along one axis of a torus, so that the widest gap between them is outside them.
func (s *scene) unwrap(cells []image.Point, side int, coordinate func(*image.Point) *int) {
	places := make([]int, len(cells))
	for n := range cells {
		s.m.Spend(50)
		_, places[n] = ash.FloorDiv(*coordinate(&cells[n]), side)
	}
	slices.Sort(places)
	start, widest := places[0], places[0]+side-places[len(places)-1]
	for n, place := range places[1:] {
		if gap := place - places[n]; gap > widest {
			start, widest = place, gap
		}
	}
	for n := range cells {
		at := coordinate(&cells[n])
		_, offset := ash.FloorDiv(*at-start, side)
		*at = start + offset
	}
}

// An index finds islands by their place.
type index struct {
	region ash.Region
	// turn is the size of the torus, or zero.
	turn image.Point
}

func (s *scene) newIndex(islands []*island, boxOf func(*island) image.Rectangle) index {
	var ix index
	if s.isTorus() {
		ix.turn = s.frame.Size()
	}
	boxes := make([]image.Rectangle, len(islands))
	for n, i := range islands {
		boxes[n] = ix.wrapped(boxOf(i))
	}
	ix.region = ash.NewRegion(s.m, boxes)
	return ix
}

// wrapped moves a rectangle by whole turns, so that it starts on the torus.
func (ix index) wrapped(box image.Rectangle) image.Rectangle {
	if ix.turn == (image.Point{}) {
		return box
	}
	return box.Add(box.Min.Mod(image.Rectangle{Max: ix.turn}).Sub(box.Min))
}

// each calls visit, at least once, with the number of each island that has a cell in common with a rectangle.
func (ix index) each(box image.Rectangle, visit func(int)) {
	if ix.turn == (image.Point{}) {
		ix.region.Each(box, visit)
		return
	}
	box = ix.wrapped(box)
	for y := -1; y <= 1; y++ {
		for x := -1; x <= 1; x++ {
			ix.region.Each(box.Add(image.Pt(x*ix.turn.X, y*ix.turn.Y)), visit)
		}
	}
}

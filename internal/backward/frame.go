package backward

import (
	"image"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A layout is how an island is searched. Its rectangles count from the top-left cell of the island's bounds.
type layout struct {
	// shape is the plane, unless the island is at the edge of a box or of the free world.
	shape geom.Shape
	frame image.Rectangle
	// margin and isConfined are as in the statement.
	margin     int
	isConfined bool
	// allowed, unless it is empty, is where the ancestor may be alive. Nothing gets from there to a side of the frame
	// that is no edge of the world, so it does not matter what lies beyond such a side.
	allowed image.Rectangle
	// window holds the cells of the target that a verdict of None is about.
	window image.Rectangle
}

// searchableShare is the share of the whole frame that the islands may add up to, over all rounds.
// Beyond it they save little, and the search of the whole can neither clash nor fail.
const searchableShare = 2.0 / 3

// reach returns the least room, in cells on each side, that the past of an island gets where there is that much.
// With less, more searches would fail. With more, more islands would count as at an edge.
// A verdict of None relies on its being at least problem.Padding: see windowOf.
func (s *scene) reach() int { return max(2*s.st.Back+2, problem.Padding) }

// extent returns where an island's past, and all generations since, are likely to lie.
func (s *scene) extent(box image.Rectangle) image.Rectangle { return box.Inset(-s.reach() - s.st.Back) }

// searchableArea returns how many cells the extents of the searched islands may add up to.
func (s *scene) searchableArea() float64 {
	if s.st.Topology.Shape == geom.Plane {
		return searchableShare * areaOf(s.extent(s.frame))
	}
	return searchableShare * areaOf(s.frame)
}

// layOut returns the layout of an island. It fails for one that goes all around a torus, or is at a twisted edge.
// It also fails at the edge of a small frame, which is simpler to search whole.
func (s *scene) layOut(box image.Rectangle) (l layout, ok bool) {
	shape, back := s.st.Topology.Shape, s.st.Back
	l = layout{shape: geom.Plane, frame: box, margin: s.Margin}
	room := clearance(box, s.frame)
	switch {
	case shape == geom.Plane && !s.st.Confined: // nothing is in the way
	case shape == geom.Plane && room+s.st.Margin >= s.reach(): // the margin leaves it room
		l.margin = min(l.margin, room+s.st.Margin)
	case shape == geom.Plane: // the margin is narrow, so the frame makes up for it where it can
		l.frame = box.Inset(-s.reach()).Intersect(s.frame)
		l.margin, l.isConfined = s.st.Margin, true
	case s.isTorus(): // it is as on the plane, while its past cannot reach round to itself
		spare := s.frame.Size().Sub(box.Size())
		l.margin = min(l.margin, min(spare.X, spare.Y)/2-back)
		if l.margin < s.reach() {
			return layout{}, false
		}
	case room-back >= s.reach(): // it is as on the plane, while its past cannot reach an edge
		l.margin = min(l.margin, room-back)
	case (shape == geom.Box || shape == geom.Free) && areaOf(s.frame) > largeArea: // it keeps the edge that it is at
		l = layout{shape: shape, frame: s.extent(box).Intersect(s.frame), allowed: box.Inset(-s.reach()).Sub(box.Min)}
	default:
		return layout{}, false
	}
	l.window = s.windowOf(l.frame, box, l.shape).Sub(box.Min)
	l.frame = l.frame.Sub(box.Min)
	return l, true
}

// windowOf returns the cells around an island that can be an orphan: they have no ancestor whatever lies around them.
//
// On the plane, None says just that of the frame and its padding. The reach keeps those, and all that they depend on,
// clear of any edge. At an edge None says less, so the window gets a search of its own, in the free world.
func (s *scene) windowOf(frame, box image.Rectangle, shape geom.Shape) image.Rectangle {
	switch shape {
	case geom.Plane:
		return frame.Inset(-problem.Padding)
	case geom.Box: // beyond a wall, the generations between do not follow the rule
		return box.Inset(-problem.Padding).Intersect(s.frame.Inset(s.st.Back - 1))
	}
	return box.Inset(-problem.Padding).Intersect(s.frame)
}

// statement returns the problem of an island in a layout.
func (s *scene) statement(i *island, l layout, room budget.Room) (*problem.Statement, error) {
	const layers = 2 // at the least: the target and its parent
	size := l.frame.Size()
	err := room.Check(layers*draft.BytesPerCell*areaOf(l.frame), "a search over %d x %d cells", size.X, size.Y)
	if err != nil {
		return nil, err
	}
	st := *s.st
	st.Topology = geom.Topology{Shape: l.shape}
	st.Margin, st.Confined = l.margin, l.isConfined
	st.Target = problem.Cells{Alive: gridOf(i.cells, l.frame.Add(i.box.Min))}
	if l.allowed.Empty() {
		return &st, nil
	}
	frame := l.frame
	if l.shape == geom.Free {
		frame = frame.Inset(-st.Back)
	}
	isOpen := func(x, y int) bool { return image.Pt(x, y).Add(frame.Min).In(l.allowed) }
	w, h := frame.Dx(), frame.Dy()
	st.Known = problem.Cells{Alive: grid.New(w, h), Open: grid.FromFunc(w, h, isOpen)}
	return &st, nil
}

// gridOf returns the cells that lie in a frame.
func gridOf(cells ash.Cells, frame image.Rectangle) *grid.Grid {
	g := grid.New(frame.Dx(), frame.Dy())
	for _, p := range cells {
		if p.In(frame) {
			g.Set(p.X-frame.Min.X, p.Y-frame.Min.Y, true)
		}
	}
	return g
}

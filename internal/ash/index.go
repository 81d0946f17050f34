package ash

import (
	"cmp"
	"image"
	"slices"

	"github.com/vida-life/vida/internal/ash/meter"
)

// An extent is a rectangle, edges included, that exists for a span of generations.
type extent struct {
	x0, x1, y0, y1 float64
	Span
}

func extentOf(r image.Rectangle, s Span) extent {
	return extent{float64(r.Min.X), float64(r.Max.X - 1), float64(r.Min.Y), float64(r.Max.Y - 1), s}
}

func (e *extent) add(o *extent) {
	e.x0, e.x1 = min(e.x0, o.x0), max(e.x1, o.x1)
	e.y0, e.y1 = min(e.y0, o.y0), max(e.y1, o.y1)
	e.From, e.To = min(e.From, o.From), max(e.To, o.To)
}

func (e *extent) overlaps(o *extent) bool {
	return e.x0 <= o.x1 && o.x0 <= e.x1 && e.y0 <= o.y1 && o.y0 <= e.y1 && e.From <= o.To && o.From <= e.To
}

// An index is a bounding volume hierarchy. It cuts its entries into columns about as wide
// as they are, and only then along y. So a search along a column takes logarithmic time.
type index struct {
	meter   *meter.Meter
	entries []entry
	// nodes[1] covers all entries, and nodes[2i] and nodes[2i+1] cover the halves of nodes[i].
	nodes []extent
}

type entry struct {
	extent
	id int
}

// leafEntries is the most entries under a node that is not cut. Fewer take more memory, and more take longer.
const leafEntries = 8

func newIndex(m *meter.Meter, entries []entry) *index {
	leaves := 1
	for leaves*leafEntries < len(entries) {
		leaves *= 2
	}
	ix := &index{meter: m, entries: entries, nodes: make([]extent, 2*leaves)}
	slices.SortFunc(entries, func(a, b entry) int {
		m.Spend(15)
		return cmp.Compare(a.x0+a.x1, b.x0+b.x1)
	})
	if len(entries) > 0 {
		ix.build(1, entries, false)
	}
	return ix
}

// build fills in a node and those below it. The entries are in the order of x, or else of y.
func (ix *index) build(node int, entries []entry, byY bool) {
	if len(entries) <= leafEntries {
		ix.nodes[node] = entries[0].extent
		for i := range entries {
			ix.nodes[node].add(&entries[i].extent)
		}
		ix.meter.Spend(100)
		return
	}
	if !byY && oneColumn(entries) {
		byY = true
		slices.SortFunc(entries, func(a, b entry) int {
			ix.meter.Spend(15)
			return cmp.Compare(a.y0, b.y0)
		})
	}
	half := len(entries) / 2
	ix.build(2*node, entries[:half], byY)
	ix.build(2*node+1, entries[half:], byY)
	ix.nodes[node] = ix.nodes[2*node]
	ix.nodes[node].add(&ix.nodes[2*node+1])
}

// oneColumn reports whether entries, in the order of x, are spread along it by little more than their width.
func oneColumn(entries []entry) bool {
	widths := 0.0
	for i := range entries {
		widths += entries[i].x1 - entries[i].x0
	}
	const leastWidth = 16 // cells: a search is about as wide
	first, last := &entries[0], &entries[len(entries)-1]
	spread := (last.x0 + last.x1 - first.x0 - first.x1) / 2
	return spread <= leastWidth+2*widths/float64(len(entries))
}

// search calls visit with each entry that is wanted. Within a column they come in the order of y.
// Wanted must hold for whatever contains a wanted extent, and may grow stricter as the search goes on.
func (ix *index) search(wanted func(*extent) bool, visit func(id int)) {
	if len(ix.entries) > 0 {
		ix.searchBelow(1, ix.entries, wanted, visit)
	}
}

func (ix *index) searchBelow(node int, entries []entry, wanted func(*extent) bool, visit func(id int)) {
	ix.meter.Spend(15)
	if !wanted(&ix.nodes[node]) {
		return
	}
	if len(entries) <= leafEntries {
		for i := range entries {
			if wanted(&entries[i].extent) {
				visit(entries[i].id)
			}
		}
		return
	}
	half := len(entries) / 2
	// The half that starts sooner goes first, since what is found there may rule the other out.
	if ix.nodes[2*node].y0 <= ix.nodes[2*node+1].y0 {
		ix.searchBelow(2*node, entries[:half], wanted, visit)
		ix.searchBelow(2*node+1, entries[half:], wanted, visit)
	} else {
		ix.searchBelow(2*node+1, entries[half:], wanted, visit)
		ix.searchBelow(2*node, entries[:half], wanted, visit)
	}
}

// A Region is a union of rectangles.
type Region struct{ index *index }

// NewRegion returns the union of some rectangles.
func NewRegion(m *meter.Meter, boxes []image.Rectangle) Region {
	entries := make([]entry, len(boxes))
	for i, box := range boxes {
		entries[i] = entry{extentOf(box, Always()), i}
	}
	return Region{newIndex(m, entries)}
}

// Overlaps reports whether the region has a cell in common with a rectangle.
func (r Region) Overlaps(box image.Rectangle) (found bool) {
	e := extentOf(box, Always())
	r.index.search(func(o *extent) bool { return !found && e.overlaps(o) }, func(int) { found = true })
	return found
}

// Each calls visit with the number of each of the region's rectangles that has a cell in common with box.
func (r Region) Each(box image.Rectangle, visit func(i int)) {
	e := extentOf(box, Always())
	r.index.search(e.overlaps, visit)
}

package catalyst

import (
	"cmp"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/touch"
	"github.com/vida-life/vida/internal/cells/geom"
)

// A Solution is some catalysts that solve a problem.
type Solution struct {
	// Catalysts are in the order of their first contacts.
	Catalysts []Catalyst
	// Recovered is the first of the generations for which all stand intact.
	Recovered int
}

// A Catalyst is a body of one of the problem's kinds, and the generation of its first contact.
type Catalyst struct {
	ash.Body
	Kind, Contact int
}

// A checker runs a set from generation 0, and holds it to the problem.
type checker struct {
	*Problem
	// layout has a frame with room for the longest run, and ofWalk has that of the sets that are given.
	layout, ofWalk *touch.Layout
	scene          *touch.Scene
	isContact      touch.Test
}

// check returns the solution that a set is, if it is one. No two of its catalysts may have an effect on each other.
func (c *checker) check(s set) (Solution, bool) {
	defer c.scene.Undo(touch.Mark{})
	n := node{set: s}
	catalysts := make([]Catalyst, s.size)
	for i, p := range s.list() {
		n.placements[i].At = c.layout.Cell(c.ofWalk.Point(p.At))
		c.scene.Add(c.layout.Cells(n.placements[i], 0))
		catalysts[i] = Catalyst{Body: c.ofWalk.Body(p), Kind: c.layout.List[p.Variant].Kind}
	}
	if !c.standTogether(n) {
		return Solution{}, false
	}
	c.scene.AddPoints(c.Reaction)

	untouched, stable := len(catalysts), 0 // stable counts the generations in a row, up to the present one
	for now := 1; stable < c.Stable; now++ {
		for i, p := range n.list() {
			if catalysts[i].Contact == 0 && c.touches(p) {
				catalysts[i].Contact = now
				untouched--
			}
		}
		lost := n.step(c.scene, c.layout, c.Absent)
		stable++
		if untouched > 0 || n.hasAbsent() {
			stable = 0
		}
		if lost >= 0 || untouched > 0 && now >= c.By || now-stable >= c.By+MaxSettling {
			return Solution{}, false
		}
	}
	slices.SortFunc(catalysts, func(a, b Catalyst) int { return cmp.Or(a.Contact-b.Contact, geom.Compare(a.At, b.At)) })
	return Solution{catalysts, c.scene.Now() - c.Stable + 1}, catalysts[0].Contact <= c.FirstBy
}

// standTogether reports whether some catalysts, which are all that the scene has, stay intact. Three may give birth
// to a cell though no two of them do.
func (c *checker) standTogether(n node) bool {
	shared, period := c.layout.Rectangle, 1
	for _, p := range n.list() {
		shared = shared.Intersect(c.layout.Box(p).Inset(-1))
		period = geom.LCM(period, c.layout.List[p.Variant].Period())
	}
	if n.size < 3 || shared.Empty() {
		return true
	}
	defer c.scene.Undo(c.scene.Mark())
	for range period {
		if lost := n.step(c.scene, c.layout, 0); lost >= 0 {
			return false
		}
	}
	return true
}

// touches reports whether the step from the present generation makes contact with a catalyst that has had none.
func (c *checker) touches(p touch.Placement) bool {
	halo, from := c.layout.Halo(p, c.scene.Now())
	return slices.ContainsFunc(halo, func(h touch.HaloCell) bool {
		own := int(h.Neighbourhood)
		rest := c.scene.Neighbourhood(from+h.Offset) &^ own
		return rest != 0 && c.isContact(rest, own)
	})
}

package proof

import (
	"image"
	"sort"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/search/problem"
)

// Version is that of the CNF. Proofs that users keep rely on the numbering, and on every clause staying.
const Version = 1

// A Numbering gives each cell its variable. Layer 0 is the ancestor, and layer Back the target.
//
// The layers come one after another, each in reading order. On the plane these
// are the layers of the free world, and the rings around them follow, nearest
// first. So a variable keeps its number at any margin, and in the free world.
type Numbering struct {
	w, h, back int
	growth     int   // 1 if each layer is a ring larger than the next, else 0
	starts     []int // the number of variables before each layer, and after the last
	sides      []int // the sum of the widths and heights of the same layers
}

// NewNumbering returns the numbering for a problem.
func NewNumbering(st *problem.Statement) *Numbering {
	n := &Numbering{w: st.Frame().Dx(), h: st.Frame().Dy(), back: st.Back, starts: []int{0}, sides: []int{0}}
	if st.Topology.Shape == geom.Free || st.Topology.Shape == geom.Plane {
		n.growth = 1
	}
	for layer := range n.back {
		r := n.rect(layer, 0)
		n.starts = append(n.starts, n.starts[layer]+r.Dx()*r.Dy())
		n.sides = append(n.sides, n.sides[layer]+r.Dx()+r.Dy())
	}
	return n
}

// rect returns a layer's cells, with a number of rings around them.
func (n *Numbering) rect(layer, rings int) image.Rectangle {
	margin := n.growth*(n.back-layer) + rings
	return image.Rectangle{Min: image.Pt(-margin, -margin), Max: image.Pt(n.w+margin, n.h+margin)}
}

// before returns the number of variables that come before a ring of a layer. Rings count from 1.
func (n *Numbering) before(layer, ring int) int {
	nearer := n.cells(n.back, ring-1)                        // in all layers
	earlier := n.cells(layer, ring) - n.cells(layer, ring-1) // in this ring of the layers before
	return nearer + earlier
}

// cells returns the number of cells in the given number of layers, from the first, with rings around each.
func (n *Numbering) cells(layers, rings int) int {
	return n.starts[layers] + 2*rings*n.sides[layers] + 4*rings*rings*layers
}

// Var returns the variable of a cell, from 1 up.
func (n *Numbering) Var(layer int, p image.Point) int {
	r := n.rect(layer, 0)
	ring := max(r.Min.X-p.X, r.Min.Y-p.Y, p.X-r.Max.X+1, p.Y-r.Max.Y+1)
	if ring <= 0 {
		return n.starts[layer] + (p.Y-r.Min.Y)*r.Dx() + p.X - r.Min.X + 1
	}
	r = n.rect(layer, ring)
	x, y := p.X-r.Min.X, p.Y-r.Min.Y
	first := n.before(layer, ring) + 1
	if y == 0 { // the top row
		return first + x
	}
	above := r.Dx() + 2*(y-1) // the top row, and two cells in each row below it
	if y < r.Dy()-1 {         // the left or the right side
		return first + above + min(x, 1)
	}
	return first + above + x // the bottom row
}

// Fixed returns the cells of a cube. It fails unless each is in the frame.
func (n *Numbering) Fixed(c Cube) (map[problem.Site]bool, error) {
	if err := c.Within(n.cells(n.back, 0)); err != nil {
		return nil, err
	}
	fixed := map[problem.Site]bool{}
	for _, lit := range c {
		s := n.site(int(abs(lit)), 0)
		if !s.In(n.rect(n.back, 0)) {
			return nil, c.foreign()
		}
		fixed[problem.Site{Back: n.back - s.layer, Point: s.Point}] = lit > 0
	}
	return fixed, nil
}

// site is the inverse of Var, for a variable that lies within the given number of rings.
func (n *Numbering) site(variable, rings int) site {
	ring := sort.Search(rings, func(ring int) bool { return variable <= n.cells(n.back, ring) })
	if ring == 0 {
		layer := sort.SearchInts(n.starts, variable) - 1
		r := n.rect(layer, 0)
		i := variable - n.starts[layer] - 1
		return site{layer, r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx()))}
	}
	layer := sort.Search(n.back, func(layer int) bool { return variable <= n.before(layer+1, ring) })
	return site{layer, onRim(n.rect(layer, ring), variable-n.before(layer, ring)-1)}
}

// onRim returns point i, in reading order, of the outermost ring of r.
func onRim(r image.Rectangle, i int) image.Point {
	if i < r.Dx() { // the top row
		return r.Min.Add(image.Pt(i, 0))
	}
	i -= r.Dx()
	onSides := 2 * (r.Dy() - 2)
	if i < onSides { // left and right by turns
		return r.Min.Add(image.Pt(i%2*(r.Dx()-1), 1+i/2))
	}
	return r.Min.Add(image.Pt(i-onSides, r.Dy()-1)) // the bottom row
}

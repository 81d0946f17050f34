package lineage

import (
	"context"
	"image"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/forward/dense"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/spacetime"
)

// smallArea is the most cells that are stepped one by one. For more, it pays to set up the dense engine.
const smallArea = 10_000

// A history has a grid over the area for each layer, from the ancestor to the target. Histories share their grids, so
// one is cloned before it is changed. A layer need not lead to the next: each cell in which it does not is a flaw.
type history []*grid.Grid

// own gives a history grids of its own, for the layers from first to last.
func (h history) own(first, last int) {
	for layer := first; layer <= last; layer++ {
		h[layer] = h[layer].Clone()
	}
}

// A world is the layout of a problem. Its methods take any points, and unroll the area where its edges are joined.
type world struct {
	*draft.Draft
	// needed has, by layer, the cells that have a bearing on the target. Nothing is asked of the others.
	needed []*grid.Grid
}

func newWorld(ctx context.Context, d *draft.Draft) world {
	w := world{Draft: d}
	for layer := 0; layer <= d.Layers && ctx.Err() == nil; layer++ {
		w.needed = append(w.needed, d.Needed(ctx, layer))
	}
	return w
}

// ruleOf returns the rule that takes a layer to the next.
func (w *world) ruleOf(layer int) rule.Rule { return w.Problem.Phases()[layer%2] }

// locate returns where a point is in a grid over the area. That is outside the grid, if it is outside the world.
func (w *world) locate(p image.Point) image.Point {
	if !p.In(w.Area) && w.JoinsEdges() {
		p = w.Point(w.Position(p))
	}
	return p.Sub(w.Area.Min)
}

// get returns a cell of a grid over the area.
func (w *world) get(g *grid.Grid, p image.Point) bool {
	at := w.locate(p)
	return g.Get(at.X, at.Y)
}

// set changes a cell of a grid over the area, and its images under the symmetry. The point must be in the world.
func (w *world) set(g *grid.Grid, p image.Point, alive bool) {
	at := w.locate(p)
	g.Set(at.X, at.Y, alive)
	if w.Symmetry != geom.C1 {
		for _, q := range w.Symmetry.Images(make([]image.Point, 0, geom.MaxImages), at, w.Area.Size()) {
			g.Set(q.X, q.Y, alive)
		}
	}
}

// isFixed reports whether the problem settles a cell: it is known, or beyond the margin or the world.
func (w *world) isFixed(layer int, p image.Point) bool {
	position := w.Position(p)
	if position == spacetime.Outside {
		return true
	}
	_, fixed := w.Constant(w.ID(layer, position))
	return fixed
}

// fit returns the part of r that is in the world, with no point twice where it goes right round.
func (w *world) fit(r image.Rectangle) image.Rectangle {
	if !w.JoinsEdges() {
		return r.Intersect(w.Area)
	}
	wide, tall := r.Dx() >= w.Area.Dx(), r.Dy() >= w.Area.Dy()
	if !w.Topology.Straight() && (wide || tall) {
		return w.Area
	}
	if wide {
		r.Min.X, r.Max.X = w.Area.Min.X, w.Area.Max.X
	}
	if tall {
		r.Min.Y, r.Max.Y = w.Area.Min.Y, w.Area.Max.Y
	}
	return r
}

// within returns the point of r that stands for p, if r goes right round the world. If not, it returns p.
func (w *world) within(r image.Rectangle, p image.Point) image.Point {
	switch {
	case p.In(r) || !w.JoinsEdges():
		return p
	case w.Topology.Straight():
		return p.Mod(w.Area.Sub(w.Area.Min).Add(r.Min))
	case w.fit(r) == w.Area:
		return w.locate(p).Add(w.Area.Min)
	}
	return p
}

// holds reports whether r has a point, or one that stands for it.
func (w *world) holds(r image.Rectangle, p image.Point) bool {
	r = w.fit(r)
	return w.within(r, p).In(r)
}

// view returns the cells of r, from a grid over the area.
func (w *world) view(g *grid.Grid, r image.Rectangle) *grid.Grid {
	if r.In(w.Area) || !w.JoinsEdges() {
		return g.Crop(r.Sub(w.Area.Min))
	}
	return grid.FromFunc(r.Dx(), r.Dy(), func(x, y int) bool { return w.get(g, r.Min.Add(image.Pt(x, y))) })
}

// neighbourhoods returns that of each point of r in reading order, from a grid over the area.
func (w *world) neighbourhoods(g *grid.Grid, r image.Rectangle) []uint16 {
	v := w.view(g, rect.Grow(r, 1))
	all := make([]uint16, 0, rect.Area(r))
	for y := range r.Dy() {
		top, middle, bottom := v.Row(y), v.Row(y+1), v.Row(y+2)
		cells := uint64(0)
		for x := range v.W {
			word, bit := x>>6, x&63
			column := top[word]>>bit&1 | middle[word]>>bit&1<<3 | bottom[word]>>bit&1<<6
			cells = cells>>1&0o333 | column<<2
			if x >= 2 {
				all = append(all, uint16(cells))
			}
		}
	}
	return all
}

// child returns the cells of r in the generation after a grid, which is of a layer.
func (w *world) child(g *grid.Grid, layer int, r image.Rectangle) *grid.Grid {
	next := w.ruleOf(layer)
	if r == w.Area && w.Size > smallArea {
		edges := w.Problem.Edges()
		edges.Width, edges.Height = g.W, g.H
		return dense.Step(g, 1, next.Plain(), edges)
	}
	around := w.neighbourhoods(g, r)
	return grid.FromFunc(r.Dx(), r.Dy(), func(x, y int) bool { return next.Next(int(around[y*r.Dx()+x])) })
}

// flawGrid returns the cells of r at which a layer does not lead to the next.
func (w *world) flawGrid(h history, layer int, r image.Rectangle) *grid.Grid {
	flaws := w.child(h[layer], layer, r)
	wanted, needed := w.view(h[layer+1], r), w.view(w.needed[layer+1], r)
	for y := range flaws.H {
		row, want, mask := flaws.Row(y), wanted.Row(y), needed.Row(y)
		for word := range row {
			row[word] = (row[word] ^ want[word]) & mask[word]
		}
	}
	return flaws
}

// flaws returns those cells as points.
func (w *world) flaws(h history, layer int, r image.Rectangle) (flaws []image.Point) {
	for p := range w.flawGrid(h, layer, r).Live() {
		flaws = append(flaws, p.Add(r.Min))
	}
	return flaws
}

// replay makes each layer after one follow from the last, starting in r and spreading at the speed of light.
// It returns how far that reaches in the target, which stays as it is. It stops early if ctx ends.
func (w *world) replay(ctx context.Context, h history, layer int, r image.Rectangle) image.Rectangle {
	for ; layer+1 < w.Layers && ctx.Err() == nil; layer++ {
		child := w.child(h[layer], layer, r)
		if r == w.Area {
			h[layer+1] = child
		} else {
			h.own(layer+1, layer+1)
			for p := range rect.Points(r) {
				w.set(h[layer+1], p, child.Get(p.X-r.Min.X, p.Y-r.Min.Y))
			}
		}
		r = w.fit(rect.Grow(r, 1))
	}
	return r
}

// dilate returns the cells that are at most some steps of a king from a live one.
func dilate(g *grid.Grid, steps int) *grid.Grid {
	for range steps {
		grown := grid.New(g.W+2, g.H+2)
		for y := range g.H {
			for word, cells := range g.Row(y) {
				for _, row := range [3]grid.Row{grown.Row(y), grown.Row(y + 1), grown.Row(y + 2)} {
					row[word] |= cells | cells<<1 | cells<<2
					if carry := cells>>63 | cells>>62; carry != 0 {
						row[word+1] |= carry
					}
				}
			}
		}
		g = grown.Crop(g.Rect().Add(image.Pt(1, 1)))
	}
	return g
}

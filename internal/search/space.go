package search

import (
	"context"
	"fmt"
	"image"
	"math"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A space lays a problem out as layers of cells over one rectangle: layer 0 is
// the ancestor, each further layer is one generation later, and the last is the
// target. A position is a place in that rectangle. Its constraints, one for each
// layer but the first, say that its cell follows from the nine in the layer before.
//
// Positions that a symmetry makes the same have one number, the least of theirs,
// and so share their cells. Only the target keeps a cell for each of them.
type space struct {
	*problem.Statement
	border
	area image.Rectangle
	size int     // positions in the area
	cell []flags // by layer, then by position
	// clash says that the known cells contradict the symmetry.
	clash bool

	// While a circuit is built, local has the variable of each of its cells. It is 0 otherwise.
	local []int32
	marks []mark // by position
	// doubts ranks, by position, how unsure the last annealing was of the cell.
	doubts []uint8
}

// A border turns the infinite plane into a finite problem. Other worlds have the zero border.
type border struct {
	// If confined, the ancestor is dead beyond so many rings around the frame, and
	// any solution is an ancestor. If not, the target is dead for so many rings and
	// free beyond them, and if there is no solution there is no ancestor.
	rings    int
	confined bool
}

// flags is what is known of a cell.
type flags uint8

const (
	// alive is the cell's state, if it is given or guessed.
	alive flags = 1 << iota
	// given cells have their state from the problem.
	given
	// needed cells have a bearing on some given cell of the target.
	needed
	// guessed cells have their state from the last solution that had them.
	guessed
	// pinned cells are guessed, and some position that is done relies on them.
	pinned

	allFlags = 2*pinned - 1
)

// A mark is what is known of a position.
type mark uint8

const (
	// done positions have their constraints met by pinned cells.
	done mark = 1 << iota
	// loose and built hold only while a circuit is built.
	loose
	built
)

func stated(isAlive bool) flags {
	if isAlive {
		return given | alive
	}
	return given
}

// MostCells is the most cells in a target, since those of all layers are numbered in 31 bits.
const MostCells = 1 << 30

// BytesPerCell is the memory that a space takes for each cell of each layer. The target's
// layer needs less, and the rest of its share is for the ancestor and the check of it.
const BytesPerCell = 5

// areaOf returns the positions of the space that has a border.
func areaOf(st *problem.Statement, b border) image.Rectangle {
	if st.Topology.Shape == geom.Free || st.Topology.Shape == geom.Plane {
		return grow(st.Frame(), b.rings+st.Back)
	}
	return st.Frame()
}

// spaceCells returns the number of cells in all layers of that space. It is a float so that no size overflows.
func spaceCells(st *problem.Statement, b border) float64 {
	r := areaOf(st, b)
	return float64(r.Dx()) * float64(r.Dy()) * float64(st.Back+1)
}

func (sp *space) bytes() float64 { return float64(len(sp.cell)) * BytesPerCell }

func newSpace(ctx context.Context, st *problem.Statement, b border, room budget.Room) (*space, error) {
	sp := &space{Statement: st, border: b, area: areaOf(st, b)}
	cells := spaceCells(st, b)
	if err := room.Claim(cells*BytesPerCell, "a search over %d x %d cells", sp.area.Dx(), sp.area.Dy()); err != nil {
		return nil, err
	}
	if cells > math.MaxInt32 {
		return nil, fmt.Errorf("a search over %d x %d cells and %d generations passes the limit of 2^31 cells",
			sp.area.Dx(), sp.area.Dy(), st.Back+1)
	}
	sp.size = sp.area.Dx() * sp.area.Dy()
	sp.cell, sp.local = make([]flags, sp.size*(st.Back+1)), make([]int32, sp.size*st.Back)
	sp.marks = make([]mark, sp.size)

	sp.stateTarget(ctx)
	for layer := st.Back; layer > 0 && ctx.Err() == nil; layer-- {
		sp.spreadNeed(ctx, layer)
	}
	for layer := 0; layer < st.Back && ctx.Err() == nil; layer++ {
		sp.stateLayer(ctx, layer)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return sp, nil
}

func (sp *space) layer(n int) []flags { return sp.cell[n*sp.size:][:sp.size] }

func (sp *space) stateTarget(ctx context.Context) {
	target, frame := sp.layer(sp.Back), sp.Frame()
	padded := grow(frame, sp.rings)
	if sp.confined {
		padded = sp.area
	}
	for p := range pointsUntil(ctx, padded) {
		if isAlive, ok := sp.Target.At(p); ok || !p.In(frame) {
			target[sp.place(p)] = stated(isAlive) | needed
		}
	}
}

// spreadNeed marks the cells that the needed cells of a layer follow from.
func (sp *space) spreadNeed(ctx context.Context, layer int) {
	before, after := sp.layer(layer-1), sp.layer(layer)
	for p := range pointsUntil(ctx, sp.area) {
		if after[sp.place(p)]&needed == 0 {
			continue
		}
		for _, i := range sp.around(p) {
			if i >= 0 {
				before[i] |= needed
			}
		}
	}
}

// stateLayer gives the known cells their states, and kills the cells that a confined ancestor cannot reach.
func (sp *space) stateLayer(ctx context.Context, layer int) {
	if !sp.confined && (layer > 0 || sp.Known.Alive == nil) {
		return
	}
	cells, reached := sp.layer(layer), grow(sp.Frame(), sp.rings+layer)
	for p := range pointsUntil(ctx, sp.area) {
		f := &cells[sp.index(p)]
		if sp.confined && !p.In(reached) {
			*f |= given
		} else if isAlive, ok := sp.KnownAt(p); ok && layer == 0 {
			sp.clash = sp.clash || *f&given != 0 && (*f&alive != 0) != isAlive
			*f |= stated(isAlive)
		}
	}
}

// place returns where a point of the area stands in a layer, whatever the symmetry.
func (sp *space) place(p image.Point) int {
	return (p.Y-sp.area.Min.Y)*sp.area.Dx() + p.X - sp.area.Min.X
}

// point is the inverse of place.
func (sp *space) point(i int) image.Point {
	return sp.area.Min.Add(image.Pt(i%sp.area.Dx(), i/sp.area.Dx()))
}

// index returns the number of a position, or -1 if it is outside the world.
func (sp *space) index(p image.Point) int {
	if !p.In(sp.area) {
		if !sp.Topology.Shape.Wraps() {
			return -1
		}
		if sp.Topology.Straight() {
			p = p.Mod(sp.area)
		} else {
			p, _ = sp.Topology.Wrap(p)
		}
	}
	i := sp.place(p)
	if sp.Symmetry != geom.C1 {
		for _, q := range sp.Symmetry.Images(make([]image.Point, 0, geom.MaxImages), p, sp.Frame().Max) {
			i = min(i, sp.place(q))
		}
	}
	return i
}

// around returns the numbers of a position's eight neighbours, and then its own.
func (sp *space) around(p image.Point) (indexes [9]int) {
	if sp.Symmetry == geom.C1 && p.In(grow(sp.area, -1)) {
		i, w := sp.place(p), sp.area.Dx()
		return [9]int{i - w - 1, i - w, i - w + 1, i - 1, i + 1, i + w - 1, i + w, i + w + 1, i}
	}
	for i, d := range [9]image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}, {0, 0}} {
		indexes[i] = sp.index(p.Add(d))
	}
	return indexes
}

// isAlive reports whether a cell is alive in the solution so far. One that nothing has settled is dead.
func (f flags) isAlive() bool { return f&alive != 0 && f&(given|pinned) != 0 }

// ancestor returns layer 0 of the solution.
func (sp *space) ancestor() *grid.Grid { return sp.cellsThat(flags.isAlive) }

// cellsThat returns the cells of layer 0 whose flags pass a test, which no flags at all must fail.
// It takes about a nanosecond a cell, since a search that has run out of time still calls it.
func (sp *space) cellsThat(test func(flags) bool) *grid.Grid {
	var passes [allFlags + 1]uint64
	for f := range allFlags + 1 {
		if test(f) {
			passes[f] = 1
		}
	}
	g := grid.New(sp.area.Dx(), sp.area.Dy())
	for y := range g.H {
		row := g.Row(y)
		for x, f := range sp.cell[y*g.W:][:g.W] {
			row[x>>6] |= passes[f&allFlags] << (x & 63)
		}
	}
	if sp.Symmetry == geom.C1 {
		return g
	}
	// Of the cells that are the same, only the one with the least number has flags.
	images := make([]image.Point, 0, geom.MaxImages)
	for p := range g.Clone().Live() {
		for _, q := range sp.Symmetry.Images(images, p, g.Rect().Max) {
			g.Set(q.X, q.Y, true)
		}
	}
	return g
}

package search

import (
	"image"

	"github.com/vida-life/vida/internal/budget"
	"github.com/vida-life/vida/internal/grid"
	"github.com/vida-life/vida/internal/pattern"
	"github.com/vida-life/vida/internal/problem"
)

// A space lays a problem out as layers of cells over one rectangle: layer 0 is
// the ancestor, each further layer is one generation later, and the last is the
// target. A position is a place in that rectangle. Its constraints, one for each
// layer but the first, say that its cell follows from the nine in the layer before.
type space struct {
	*problem.Statement
	area image.Rectangle
	size int     // positions in the area
	cell []flags // by layer, then by position

	// local is the variable of a cell in the circuit being built, and otherwise 0.
	local []int32
}

// flags is what is known of a cell.
type flags uint8

const (
	// alive is the cell's state, if it is given or pinned.
	alive flags = 1 << iota
	// given cells have their state from the problem.
	given
	// needed cells have a bearing on some given cell of the target.
	needed
	// pinned cells have their state from the search.
	pinned
)

func stated(isAlive bool) flags {
	if isAlive {
		return given | alive
	}
	return given
}

func newSpace(st *problem.Statement, memory budget.Memory) (*space, error) {
	sp := &space{Statement: st, area: st.Frame()}
	if st.World == pattern.Free {
		sp.area = grow(sp.area, st.Back)
	}
	const bytesPerCell = 5
	cells := float64(sp.area.Dx()) * float64(sp.area.Dy()) * float64(st.Back+1)
	if err := memory.Check(cells*bytesPerCell, "a search over %d x %d cells", sp.area.Dx(), sp.area.Dy()); err != nil {
		return nil, err
	}
	sp.size = sp.area.Dx() * sp.area.Dy()
	sp.cell, sp.local = make([]flags, sp.size*(st.Back+1)), make([]int32, sp.size*st.Back)

	target := sp.layer(st.Back)
	for p := range points(st.Frame()) {
		if isAlive, ok := st.Target.At(p); ok {
			target[sp.index(p)] = stated(isAlive) | needed
		}
	}
	for layer := st.Back; layer > 0; layer-- {
		sp.spreadNeed(layer)
	}
	return sp, nil
}

func (sp *space) layer(n int) []flags { return sp.cell[n*sp.size:][:sp.size] }

// spreadNeed marks the cells that the needed cells of a layer follow from.
func (sp *space) spreadNeed(layer int) {
	before, after := sp.layer(layer-1), sp.layer(layer)
	for p := range points(sp.area) {
		if after[sp.index(p)]&needed == 0 {
			continue
		}
		for _, i := range sp.around(p) {
			if i >= 0 {
				before[i] |= needed
			}
		}
	}
}

// index returns the number of a position, or -1 if it is outside the world.
func (sp *space) index(p image.Point) int {
	if !p.In(sp.area) {
		if sp.World != pattern.Torus {
			return -1
		}
		p = p.Mod(sp.area)
	}
	return (p.Y-sp.area.Min.Y)*sp.area.Dx() + p.X - sp.area.Min.X
}

// around returns the numbers of a position's eight neighbours, and then its own.
func (sp *space) around(p image.Point) (indexes [9]int) {
	if p.In(sp.area.Inset(1)) {
		i, w := sp.index(p), sp.area.Dx()
		return [9]int{i - w - 1, i - w, i - w + 1, i - 1, i + 1, i + w - 1, i + w, i + w + 1, i}
	}
	for i, d := range [9]image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}, {0, 0}} {
		indexes[i] = sp.index(p.Add(d))
	}
	return indexes
}

// ancestor returns layer 0, in which a cell that nothing has settled is dead.
func (sp *space) ancestor() *grid.Grid {
	return grid.FromFunc(sp.area.Dx(), sp.area.Dy(), func(x, y int) bool {
		f := sp.cell[sp.index(sp.area.Min.Add(image.Pt(x, y)))]
		return f&alive != 0 && f&(given|pinned) != 0
	})
}

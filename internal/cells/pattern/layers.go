package pattern

import (
	"math/big"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/budget"
)

// Besides its live cells, a pattern may have two more layers: unknown cells, and the marks of a LifeHistory file.
// Either can be taken out as the live cells of a bare pattern, so that one algebra serves all three.

// layer returns a bare pattern in d's place.
func (d Data) layer(cells *grid.Grid, sparse *Sparse) Data {
	bare := New(cells)
	bare.Sparse = sparse
	return bare.PlacedAt(d.X, d.Y)
}

// mapGrids returns a dense d with what f makes of each of its layers.
func (d Data) mapGrids(f func(*grid.Grid) *grid.Grid) Data {
	d.Cells = f(d.Cells)
	if d.Unknown != nil {
		d.Unknown = f(d.Unknown)
	}
	if d.Unmarked != nil {
		d.Unmarked = f(d.Unmarked)
	}
	return d
}

// Unknowns returns a bare pattern with d's frame, whose live cells are the unknown cells of d.
func (d Data) Unknowns() Data {
	if d.Unknown != nil {
		return d.layer(d.Unknown, nil)
	}
	frame := d.Frame()
	return d.layer(nil, &Sparse{W: frame.W, H: frame.H, Alive: quadtree.EmptyTree()})
}

// withUnknowns returns d, which has no unknown cells, with those of a tree. They lie in its frame. T may be nil.
func (d Data) withUnknowns(t *quadtree.Tree, memory budget.Memory) (Data, error) {
	if t == nil || t.Root == 0 {
		return d, nil
	}
	err := checkDense(2, d.Frame(), memory)
	if err == nil {
		d, err = d.Dense(memory)
	}
	if err != nil {
		return d, err
	}
	d.Unknown = grid.New(d.Cells.W, d.Cells.H)
	d.fromCorner(t).Draw(d.Unknown)
	return d, nil
}

// withoutEmptyUnknowns restores the rule that Unknown is nil unless some cell is unknown.
func (d Data) withoutEmptyUnknowns() Data {
	if d.Unknown != nil && d.Unknown.Population() == 0 {
		d.Unknown = nil
	}
	return d
}

func (d Data) withoutMarks() Data {
	d.Unmarked = nil
	d.History = false
	if d.Sparse != nil {
		d.Sparse = &Sparse{W: d.Sparse.W, H: d.Sparse.H, Alive: d.Sparse.Alive}
	}
	return d
}

// Marks returns a bare pattern whose live cells are the dead cells that d marks, if d has that layer.
func (d Data) Marks() (marks Data, ok bool) {
	switch {
	case d.Sparse != nil && d.Sparse.Marked != nil:
		return d.layer(nil, &Sparse{W: d.Sparse.W, H: d.Sparse.H, Alive: d.Sparse.Marked}), true
	case d.Unmarked != nil:
		marked := d.Unmarked.Clone()
		marked.Invert()
		marked.Remove(d.Cells)
		return d.layer(marked, nil), true
	}
	return Data{}, false
}

// WithMarks is the inverse of Marks. The marks must lie in d's frame.
func (d Data) WithMarks(marks Data, memory budget.Memory) (Data, error) {
	t, err := marks.Tree(memory)
	if err != nil {
		return d, err
	}
	t = d.fromCorner(t)
	if d.Sparse != nil {
		d.Sparse = &Sparse{W: d.Sparse.W, H: d.Sparse.H, Alive: d.Sparse.Alive, Marked: t}
	} else {
		d.Unmarked = unmarked(d.Cells, t)
	}
	return d, nil
}

// unmarked returns the cells that are neither alive nor marked.
func unmarked(alive *grid.Grid, marked *quadtree.Tree) *grid.Grid {
	g := alive.Clone()
	marked.Draw(g)
	g.Invert()
	return g
}

// fromCorner returns a tree that is given in its place as counted from d's top-left cell.
func (d Data) fromCorner(t *quadtree.Tree) *quadtree.Tree {
	return t.Moved(new(big.Int).Neg(d.X), new(big.Int).Neg(d.Y))
}

// Used returns the least rectangle that holds the live and the unknown cells.
func (d Data) Used() quadtree.Rect {
	if d.Unknown == nil {
		return d.Live()
	}
	return d.Live().Union(d.Unknowns().Live())
}

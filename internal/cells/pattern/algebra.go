package pattern

import (
	"cmp"
	"context"
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/budget"
)

// Turned returns d after a transform. The frame keeps its top-left cell.
func (d Data) Turned(turn geom.Transform, memory budget.Memory) (Data, error) {
	d.FirstLine = 0
	if d.Sparse == nil {
		return d.mapGrids(func(g *grid.Grid) *grid.Grid { return g.Turned(turn) }), nil
	}
	s := quadtree.NewStore(memory)
	defer s.Close()
	frame := quadtree.Rect{X: new(big.Int), Y: new(big.Int), W: d.Sparse.W, H: d.Sparse.H}.Turned(turn)
	turned := func(t *quadtree.Tree) (*quadtree.Tree, error) {
		return s.Export(s.Turn(s.Import(t), turn).Moved(new(big.Int).Neg(frame.X), new(big.Int).Neg(frame.Y)))
	}
	alive, err := turned(d.Sparse.Alive)
	sparse := &Sparse{W: frame.W, H: frame.H, Alive: alive}
	if err == nil && d.Sparse.Marked != nil {
		sparse.Marked, err = turned(d.Sparse.Marked)
	}
	if err != nil {
		return d, err
	}
	d.Sparse = sparse
	return d, nil
}

// An operand is a pattern's cells in a store. An unknown cell may be alive or dead, so a result is unknown just where
// that choice would change it, as in Kleene's logic.
type operand struct {
	alive    quadtree.Square
	possible quadtree.Square // the cells that are alive or unknown
}

func (d Data) operand(s *quadtree.Store) operand {
	alive := d.Square(s)
	return operand{alive: alive, possible: s.Union(alive, d.Unknowns().Square(s))}
}

// A setOperation is a method of quadtree.Store, such as Union.
type setOperation func(s *quadtree.Store, a, b quadtree.Square) quadtree.Square

// Union returns d with the cells of o too, in a frame that holds both.
func (d Data) Union(ctx context.Context, o Data, memory budget.Memory) (Data, error) {
	return d.combined(ctx, o, (*quadtree.Store).Union, false, d.Frame().Union(o.Frame()), memory)
}

// Intersection returns d with only the cells that o has too.
func (d Data) Intersection(ctx context.Context, o Data, memory budget.Memory) (Data, error) {
	op := (*quadtree.Store).Intersection
	if d.Bytes() < o.Bytes() { // the second square is the one that costs
		op = func(s *quadtree.Store, a, b quadtree.Square) quadtree.Square { return s.Intersection(b, a) }
	}
	return d.combined(ctx, o, op, false, d.Frame(), memory)
}

// Difference returns d without the cells of o.
func (d Data) Difference(ctx context.Context, o Data, memory budget.Memory) (Data, error) {
	return d.combined(ctx, o, (*quadtree.Store).Difference, true, d.Frame(), memory)
}

// combined returns d with what op makes of its cells and those of o, in a frame that holds that.
// Subtracts says that a live cell of o makes for a dead one.
func (d Data) combined(
	ctx context.Context, o Data, op setOperation, subtracts bool, frame quadtree.Rect, memory budget.Memory,
) (Data, error) {
	if err := ctx.Err(); err != nil {
		return d, err
	}
	s := quadtree.NewStore(memory)
	defer s.Close()
	var alive, unknown *quadtree.Tree
	var err error
	stopped := s.Until(ctx.Err, func() {
		a, b := d.operand(s), o.operand(s)
		if subtracts {
			b.alive, b.possible = b.possible, b.alive
		}
		certain := op(s, a.alive, b.alive)
		alive, err = s.Export(certain)
		if err == nil && (d.Unknown != nil || o.Unknown != nil) {
			unknown, err = s.Export(s.Difference(op(s, a.possible, b.possible), certain))
		}
	})
	if err := cmp.Or(stopped, err); err != nil {
		return d, err
	}
	return d.WithTree(alive, frame).Successor().withUnknowns(unknown, memory)
}

// Cropped returns d with another frame, and without the cells that lie outside it.
func (d Data) Cropped(frame quadtree.Rect, memory budget.Memory) (Data, error) {
	d = d.withoutMarks()
	d.FirstLine = 0
	d.Placed = true
	if d.Sparse == nil {
		return d.croppedGrids(frame, memory)
	}
	t, err := d.Tree(memory)
	if err == nil && !t.Bounds().In(frame) {
		s := quadtree.NewStore(memory)
		defer s.Close()
		t, err = s.Export(s.Clip(s.Import(t), frame))
	}
	if err != nil {
		return d, err
	}
	return d.WithTree(t, frame), nil
}

// croppedGrids is Cropped for a dense d. It cuts first, since the frame that it pads to may be too large for a grid.
func (d Data) croppedGrids(frame quadtree.Rect, memory budget.Memory) (Data, error) {
	left, top := clamp(frame.X, d.X, 0, d.Cells.W), clamp(frame.Y, d.Y, 0, d.Cells.H)
	right, bottom := clamp(frame.EndX(), d.X, 0, d.Cells.W), clamp(frame.EndY(), d.Y, 0, d.Cells.H)
	return d.Reframed(image.Rect(left, top, right, bottom)).withoutEmptyUnknowns().InFrame(frame, memory)
}

// SameCells reports whether the same cells are alive in d and o, and the same are unknown.
func (d Data) SameCells(o Data) bool {
	if !d.sameLive(o) {
		return false
	}
	return d.Unknown == nil && o.Unknown == nil || d.Unknowns().sameLive(o.Unknowns())
}

func (d Data) sameLive(o Data) bool {
	switch live := d.Live(); {
	case !live.Equal(o.Live()) || d.Population().Cmp(o.Population()) != 0:
		return false
	case live.Empty():
		return true
	case d.Sparse == nil && o.Sparse == nil:
		return d.Cells.Crop(d.Cells.Bounds()).Equal(o.Cells.Crop(o.Cells.Bounds()))
	}
	s := quadtree.NewStore(budget.Unlimited) // the two patterns bound what this takes
	defer s.Close()
	a, b := d.Square(s), o.Square(s)
	return s.Window(b, a.X, a.Y, a.Level).Root == a.Root
}

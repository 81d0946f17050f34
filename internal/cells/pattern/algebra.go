package pattern

import (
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
		for _, g := range []**grid.Grid{&d.Cells, &d.Unknown, &d.Unmarked} {
			if *g != nil {
				*g = (*g).Turned(turn)
			}
		}
		return d, nil
	}
	s := quadtree.NewStore(memory)
	defer s.Close()
	frame := quadtree.Rect{X: new(big.Int), Y: new(big.Int), W: d.Sparse.W, H: d.Sparse.H}.Turned(turn)
	turned := &Sparse{W: frame.W, H: frame.H, Alive: d.Sparse.Alive, Marked: d.Sparse.Marked}
	for _, t := range []**quadtree.Tree{&turned.Alive, &turned.Marked} {
		if *t == nil {
			continue
		}
		var err error
		if *t, err = s.Export(s.Turn(s.Import(*t), turn).Moved(new(big.Int).Neg(frame.X), new(big.Int).Neg(frame.Y))); err != nil {
			return d, err
		}
	}
	d.Sparse = turned
	return d, nil
}

// Union returns d with the cells of o too, in a frame that holds both. A cell that is alive in neither, and unknown in one, is unknown.
func (d Data) Union(o Data, memory budget.Memory) (_ Data, err error) {
	frame, unknown := d.Frame().Union(o.Frame()), []Data{d, o}
	s := quadtree.NewStore(memory)
	defer s.Close()
	t, err := s.Export(s.Union(d.Square(s), o.Square(s)))
	if err != nil {
		return d, err
	}
	d = d.WithTree(t, frame).Successor()
	for _, part := range unknown {
		if part.Unknown == nil {
			continue
		}
		if d, err = d.Dense(memory); err != nil {
			return d, err
		}
		if d.Unknown == nil {
			d.Unknown = grid.New(d.Cells.W, d.Cells.H)
		}
		x, y := int(new(big.Int).Sub(part.X, d.X).Int64()), int(new(big.Int).Sub(part.Y, d.Y).Int64())
		for p := range part.Unknown.Live() {
			d.Unknown.Set(x+p.X, y+p.Y, !d.Cells.Get(x+p.X, y+p.Y))
		}
	}
	if d.Unknown != nil && d.Unknown.Population() == 0 {
		d.Unknown = nil
	}
	return d, nil
}

// Painted returns d with some cells made alive or dead. Its frame grows to hold them, unless it is fixed: then those outside are left out.
// Unknown cells become dead.
func (d Data) Painted(cells *quadtree.Tree, alive, fixed bool, memory budget.Memory) (Data, error) {
	s := quadtree.NewStore(memory)
	defer s.Close()
	frame, sq := d.Frame(), s.Import(cells)
	switch {
	case !alive:
		sq = s.Without(d.Square(s), sq)
	case fixed:
		sq = s.Union(d.Square(s), s.Clip(sq, frame))
	default:
		sq, frame = s.Union(d.Square(s), sq), frame.Union(cells.Bounds())
	}
	t, err := s.Export(sq)
	if err != nil {
		return d, err
	}
	return d.WithTree(t, frame).Successor(), nil
}

// SameCells reports whether the same cells are alive in d and o, and the same are unknown.
func (d Data) SameCells(o Data) bool {
	unknowns := func(d Data) Data {
		if d.Cells, d.Sparse = d.Unknown, nil; d.Cells == nil {
			d.Cells = grid.New(0, 0)
		}
		return d
	}
	return d.sameLive(o) && unknowns(d).sameLive(unknowns(o))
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

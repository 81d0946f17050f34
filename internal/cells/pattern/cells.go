package pattern

import (
	"image"
	"math"
	"math/big"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/brief"
	"github.com/vida-life/vida/internal/sys/budget"
)

// Sparse is a frame that is too large or too empty for a bit a cell. It has no unknown cells.
type Sparse struct {
	W, H *big.Int
	// Alive counts from the frame's top-left cell.
	Alive *quadtree.Tree
	// Marked, which may be nil, has the dead cells that a LifeHistory file draws. It counts as Alive does.
	Marked *quadtree.Tree
}

const (
	// alwaysDenseBytes is the largest grid that is used however empty it is: 1024 x 1024 cells. With more, each copy
	// of a few cells in a wide frame would be slow. With fewer, small patterns would pay for building quadtrees.
	alwaysDenseBytes = 1 << 17
	// denseGrowth is the factor by which a larger grid may grow at once. Beyond it, the new frame is mostly empty.
	denseGrowth = 4
)

// Frame returns the frame.
func (d Data) Frame() quadtree.Rect {
	if d.Sparse != nil {
		return quadtree.Rect{X: d.X, Y: d.Y, W: d.Sparse.W, H: d.Sparse.H}
	}
	return quadtree.RectOf(d.Cells.Rect()).Moved(d.X, d.Y)
}

// Live returns the least rectangle that holds the live cells. All of it is zero if there are none.
func (d Data) Live() (r quadtree.Rect) {
	if d.Sparse != nil {
		r = d.Sparse.Alive.Bounds()
	} else {
		r = quadtree.RectOf(d.Cells.Bounds())
	}
	if r.Empty() {
		return r
	}
	return r.Moved(d.X, d.Y)
}

// Population returns the number of live cells, as a new number.
func (d Data) Population() *big.Int {
	if d.Sparse != nil {
		return new(big.Int).Set(d.Sparse.Alive.Population())
	}
	return big.NewInt(int64(d.Cells.Population()))
}

// DenseBytes returns the memory that a frame takes at a bit a cell.
func DenseBytes(frame quadtree.Rect) float64 {
	w, _ := frame.W.Float64()
	h, _ := frame.H.Float64()
	return 8 * max(1, math.Ceil(w/64)) * max(1, h)
}

// checkDense returns an error unless some grids of a frame's size fit in memory.
func checkDense(grids float64, frame quadtree.Rect, memory budget.Memory) error {
	w, h := brief.Number(frame.W), brief.Number(frame.H)
	return memory.Check(grids*DenseBytes(frame), "a frame of %s x %s cells", w, h)
}

// Dense returns d with Cells set.
func (d Data) Dense(memory budget.Memory) (Data, error) {
	s := d.Sparse
	if s == nil {
		return d, nil
	}
	if err := checkDense(1, d.Frame(), memory); err != nil {
		return d, err
	}
	d.Cells = grid.New(int(s.W.Int64()), int(s.H.Int64()))
	d.Sparse = nil
	s.Alive.Draw(d.Cells)
	if s.Marked != nil {
		d.Unmarked = unmarked(d.Cells, s.Marked)
	}
	return d, nil
}

// Bytes returns the memory that the cells take.
func (d Data) Bytes() int64 {
	if d.Sparse != nil {
		return d.Sparse.Alive.Bytes() + d.Sparse.Marked.Bytes()
	}
	return int64(d.Cells.Bytes() + d.Unknown.Bytes() + d.Unmarked.Bytes())
}

// Square puts the live cells in a store, in their place.
func (d Data) Square(s *quadtree.Store) quadtree.Square {
	if d.Sparse != nil {
		return s.Import(d.Sparse.Alive).Moved(d.X, d.Y)
	}
	return s.Trim(s.FromGrid(d.Cells)).Moved(d.X, d.Y)
}

// Tree returns the live cells, in their place.
func (d Data) Tree(memory budget.Memory) (*quadtree.Tree, error) {
	if d.Sparse != nil {
		return d.Sparse.Alive.Moved(d.X, d.Y), nil
	}
	s := quadtree.NewStore(memory)
	defer s.Close()
	return s.Export(d.Square(s))
}

// WithTree returns d with other cells, which are given in their place, and a frame that holds them.
func (d Data) WithTree(t *quadtree.Tree, frame quadtree.Rect) Data {
	d.Cells, d.Unknown, d.Unmarked = nil, nil, nil
	d = d.PlacedAt(frame.X, frame.Y)
	d.RowPerLine = false
	d.Sparse = &Sparse{W: frame.W, H: frame.H, Alive: d.fromCorner(t)}
	if DenseBytes(frame) <= alwaysDenseBytes {
		d, _ = d.Dense(budget.Unlimited)
	}
	return d
}

// Reframed returns a dense d with the frame r, which is counted from the old frame's top-left cell.
func (d Data) Reframed(r image.Rectangle) Data {
	if r == d.Cells.Rect() {
		return d
	}
	d = d.mapGrids(func(g *grid.Grid) *grid.Grid { return g.Crop(r) })
	d.RowPerLine = false
	return d.Moved(r.Min.X, r.Min.Y)
}

// InFrame returns d with another frame, which holds its live and unknown cells.
func (d Data) InFrame(frame quadtree.Rect, memory budget.Memory) (Data, error) {
	if d.Frame().Equal(frame) {
		return d, nil
	}
	if d.isDenseIn(frame, memory) {
		return d.inDenseFrame(frame, memory)
	}
	t, err := d.Tree(memory)
	if err != nil {
		return d, err
	}
	return d.WithTree(t, frame), nil
}

// isDenseIn reports whether d is to be a grid in another frame.
func (d Data) isDenseIn(frame quadtree.Rect, memory budget.Memory) bool {
	if d.Unknown != nil {
		return true
	}
	// LifeHistory's marks are kept while three grids fit. A larger frame cannot be searched, so has no use for them.
	before, after := DenseBytes(d.Frame()), DenseBytes(frame)
	hasMarks := d.Unmarked != nil || d.Sparse != nil && d.Sparse.Marked != nil
	if hasMarks && memory.Fits(3*max(before, after)) {
		return true
	}
	return d.Sparse == nil && after <= max(alwaysDenseBytes, denseGrowth*before)
}

func (d Data) inDenseFrame(frame quadtree.Rect, memory budget.Memory) (Data, error) {
	if err := checkDense(1, frame, memory); err != nil {
		return d, err
	}
	d, err := d.Dense(memory)
	if err != nil {
		return d, err
	}
	// A frame that is far from the old one has none of its cells, just as one that only touches it.
	w, h := int(frame.W.Int64()), int(frame.H.Int64())
	corner := image.Pt(clamp(frame.X, d.X, -w, d.Cells.W), clamp(frame.Y, d.Y, -h, d.Cells.H))
	return d.Reframed(image.Rect(0, 0, w, h).Add(corner)).PlacedAt(frame.X, frame.Y), nil
}

// clamp returns at - origin, limited to the range from least to most.
func clamp(at, origin *big.Int, least, most int) int {
	offset := new(big.Int).Sub(at, origin)
	switch {
	case offset.IsInt64():
		return int(max(int64(least), min(offset.Int64(), int64(most))))
	case offset.Sign() < 0:
		return least
	}
	return most
}

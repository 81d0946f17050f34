package format

import (
	"image"
	"math/big"
	"math/bits"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A canvas takes cells at coordinates from 0 up. It is a grid that grows as it
// is drawn on, while its size is in proportion to the writes, and then becomes a
// quadtree. So its time and memory follow the content, and not the frame.
type canvas struct {
	memory budget.Memory
	// expected is the size that a header gave, if any.
	expected image.Point
	// layers is the canvases that share the memory, if there are others. It may include this one.
	layers []*canvas

	cells  *grid.Grid // nil until a cell is drawn, and once sparse is set
	sparse *treeBuilder
	writes int
	err    error
	// kept is the bytes of what the canvas has been turned into.
	kept float64
}

// A canvas stays a grid while that takes at most freeBytes, and bytesPerWrite more for each word or run that is drawn.
// With less, ordinary patterns become trees, which are slower. With more, a short file can claim a vast frame.
const (
	freeBytes     = 1 << 20
	bytesPerWrite = 128
)

// affords reports whether a grid of w x h cells is in proportion to what has been drawn.
func (c *canvas) affords(w, h int) bool {
	return c.sparse == nil && grid.Bytes(w, h) <= freeBytes+bytesPerWrite*float64(c.writes)
}

func (c *canvas) used() bool { return c != nil && (c.cells != nil || c.sparse != nil) }

// taken returns the bytes that this canvas and the other layers hold, or have set aside.
func (c *canvas) taken() float64 {
	sum := c.footprint()
	for _, layer := range c.layers {
		if layer != c {
			sum += layer.footprint()
		}
	}
	return sum
}

func (c *canvas) footprint() float64 {
	if c.sparse != nil {
		return c.kept + float64(c.sparse.Memory)
	}
	return c.kept + c.cells.Bytes()
}

// or makes cell (x+i, y) alive for each bit i of word.
func (c *canvas) or(x, y int, word uint64) {
	c.writes++
	if word == 0 {
		return
	}
	end := x + bits.Len64(word)
	fits := c.cells != nil && end <= c.cells.W && y < c.cells.H
	if fits || c.reserve(end, y+1) {
		c.cells.Row(y).Or(x, word)
	} else if c.sparse != nil {
		c.sparse.Or(int64(x), int64(y), word)
		if c.sparse.Err() != nil { // this test is inlined, and failure is not
			c.err = c.sparse.failure()
		}
	}
}

// fill makes n cells alive, from (x, y) on.
func (c *canvas) fill(x, y, n int) {
	c.writes += 1 + min(n, 4096)/64 // a long run is a few bytes of input, so it counts for at most 65 words
	if c.reserve(x+n, y+1) {
		c.cells.Row(y).Fill(x, n)
	} else if c.sparse != nil {
		c.sparse.Fill(int64(x), int64(y), int64(n))
		c.err = c.sparse.failure()
	}
}

// reserve makes room for w x h cells, and reports whether the canvas is still a grid.
func (c *canvas) reserve(w, h int) bool {
	switch {
	case c.sparse != nil || c.err != nil:
		return false
	case c.cells == nil:
		c.cells = grid.New(0, 0)
	}
	if w <= c.cells.W && h <= c.cells.H {
		return true
	}
	// Doubling keeps the copying linear. Near the limit, smaller steps use the room that is left.
	doubled := image.Pt(grown(c.cells.W, w, 1), grown(c.cells.H, h, 1))
	for _, room := range [...]image.Point{
		c.expected, {c.expected.X, doubled.Y}, doubled, {grown(c.cells.W, w, 16), grown(c.cells.H, h, 16)},
	} {
		if room.X >= max(w, c.cells.W) && room.Y >= max(h, c.cells.H) && c.affords(room.X, room.Y) &&
			c.memory.Fits(grid.Bytes(room.X, room.Y)+c.taken()) {
			c.cells = c.cells.Crop(image.Rectangle{Max: room})
			return true
		}
	}
	c.becomeTree()
	return false
}

// grown returns a side of at least need. If that is more than it has, it grows by at least 1/share.
func grown(have, need, share int) int {
	if need <= have {
		return have
	}
	return max(need, have+have/share)
}

// becomeTree turns the grid into a quadtree.
func (c *canvas) becomeTree() {
	c.sparse = newTreeBuilder(roomBeside(c.memory, c.taken()))
	for y := 0; c.cells != nil && y < c.cells.H && c.sparse.Err() == nil; y++ {
		for i, word := range c.cells.Row(y) {
			c.sparse.Or(int64(64*i), int64(y), word)
		}
	}
	c.cells = nil
	c.err = c.sparse.failure()
}

// manyWrites is the number from which a canvas may have left megabytes of garbage.
const manyWrites = 1 << 15

// tree returns the cells, and uses the canvas up.
func (c *canvas) tree() (*quadtree.Tree, error) {
	if c.sparse == nil {
		c.becomeTree()
	}
	c.sparse.room = roomBeside(c.memory, c.taken()-c.footprint())
	t, err := c.sparse.tree(c.writes > manyWrites)
	c.kept = treeBytes(t)
	return t, err
}

// grid returns the w x h cells, and uses the canvas up. Nothing may have been drawn outside them.
func (c *canvas) grid(w, h int) (*grid.Grid, error) {
	if c.cells != nil && w <= c.cells.W && h <= c.cells.H {
		return c.cells.Shrink(w, h), nil
	}
	size := grid.Bytes(max(w, 1), h)
	check := func(taken float64) error { return c.memory.Check(size+taken, "a frame of %d x %d cells", w, h) }
	if err := check(0); err != nil {
		return nil, err
	}
	var t *quadtree.Tree
	if c.sparse != nil {
		var err error
		t, err = c.tree()
		if err != nil {
			return nil, err
		}
	}
	if err := check(c.taken()); err != nil {
		return nil, err
	}
	switch {
	case c.cells != nil:
		c.cells = c.cells.Crop(image.Rect(0, 0, w, h))
	case t != nil:
		c.cells = grid.New(w, h)
		t.Draw(c.cells)
	default:
		c.cells = grid.New(w, h)
	}
	c.sparse = nil
	c.kept = 0
	return c.cells, nil
}

// fillFrame gives d a w x h frame of what was drawn. Unknown and marked may be nil.
func fillFrame(d *pattern.Data, w, h int, alive, unknown, marked *canvas) (err error) {
	if !alive.affords(max(w, 1), h) && !unknown.used() {
		d.Cells = nil
		d.Sparse = &pattern.Sparse{W: big.NewInt(int64(w)), H: big.NewInt(int64(h))}
		d.Sparse.Alive, err = alive.tree()
		if err == nil && marked.used() {
			d.Sparse.Marked, err = marked.tree()
		}
		return err
	}
	d.Cells, err = alive.grid(w, h)
	if err == nil && unknown.used() {
		d.Unknown, err = unknown.grid(w, h)
	}
	if err != nil || !marked.used() {
		return err
	}
	d.Unmarked, err = marked.grid(w, h)
	if err != nil {
		return err
	}
	d.Unmarked.Invert()
	d.Unmarked.Remove(d.Cells)
	return nil
}

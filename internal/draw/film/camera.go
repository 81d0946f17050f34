package film

import (
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/draw/picture"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A camera moves the view by (dx, dy) cells in some generations.
//
// It keeps to one velocity, and moves by pixels and not by whole cells. One that went by a ship's bounds would shake
// with each of its phases.
type camera struct{ dx, dy, generations *big.Int }

func fixedCamera() camera { return cameraOf(image.Point{}, 1) }

func cameraOf(move image.Point, generations int) camera {
	return camera{number(move.X), number(move.Y), number(generations)}
}

// cameraBetween returns the camera that goes from the middle of one rectangle to that of another in n generations.
func cameraBetween(from, to quadtree.Rect, n *big.Int) camera {
	if from.Empty() || to.Empty() || n.Sign() == 0 {
		return fixedCamera()
	}
	move := func(fromStart, fromEnd, toStart, toEnd *big.Int) *big.Int {
		twice := new(big.Int).Add(toStart, toEnd)
		twice.Sub(twice, fromStart)
		twice.Sub(twice, fromEnd)
		return twice.Quo(twice, number(2))
	}
	return camera{move(from.X, from.EndX(), to.X, to.EndX()), move(from.Y, from.EndY(), to.Y, to.EndY()), n}
}

func number(n int) *big.Int { return big.NewInt(int64(n)) }

func (c camera) moves() bool { return c.dx.Sign() != 0 || c.dy.Sign() != 0 }

// along returns how far a camera that makes a move has come at some age: whole cells, rounded down, and the rest in
// parts of a cell, of which there are c.generations.
func (c camera) along(move, age *big.Int) (cells, rest *big.Int) {
	return new(big.Int).DivMod(new(big.Int).Mul(move, age), c.generations, new(big.Int))
}

// cell returns the whole cells by which the view has moved at some age.
func (c camera) cell(age *big.Int) (x, y *big.Int) {
	x, _ = c.along(c.dx, age)
	y, _ = c.along(c.dy, age)
	return x, y
}

// pixels returns how much further than that it has moved, in the pixels of a scale.
func (c camera) pixels(age *big.Int, scale int) image.Point {
	along := func(move *big.Int) int {
		_, rest := c.along(move, age)
		rest.Mul(rest, number(scale))
		return int(rest.Div(rest, c.generations).Int64())
	}
	return image.Pt(along(c.dx), along(c.dy))
}

// isOnCell reports whether the view has moved by whole cells at some age.
func (c camera) isOnCell(age *big.Int) bool {
	_, restX := c.along(c.dx, age)
	_, restY := c.along(c.dy, age)
	return restX.Sign() == 0 && restY.Sign() == 0
}

// sees returns what the first frame must show, so that r is in view at some age.
func (c camera) sees(r quadtree.Rect, age *big.Int) quadtree.Rect {
	if r.Empty() {
		return r
	}
	along := func(start, length, move *big.Int) (*big.Int, *big.Int) {
		cells, rest := c.along(move, age)
		between := rest.Sign() // 1 if the view lies between two cells
		return pattern.Plus(cells.Sub(start, cells), -between), pattern.Plus(length, between)
	}
	r.X, r.W = along(r.X, r.W, c.dx)
	r.Y, r.H = along(r.Y, r.H, c.dy)
	return r
}

// compare returns what a room holds of one generation, and reports whether the camera sees the same in a later one,
// which is n generations on.
func (c camera) compare(
	early, late pattern.Data, room quadtree.Rect, n *big.Int, memory budget.Memory,
) (seen pattern.Data, isAlike bool, err error) {
	dx, dy := c.cell(n)
	late = late.PlacedAt(dx.Sub(late.X, dx), dy.Sub(late.Y, dy))
	if early.Frame().In(room) && late.Frame().In(room) { // this spares two copies
		return early, early.SameCells(late), nil
	}
	seen, err = early.Cropped(room, memory)
	if err != nil {
		return seen, false, err
	}
	late, err = late.Cropped(room, memory)
	return seen, err == nil && seen.SameCells(late), err
}

// frame returns the picture of a generation, as the camera sees it.
func (f *film) frame(d pattern.Data, age *big.Int) (*picture.Picture, error) {
	v := picture.Fit(f.room.Moved(f.camera.cell(age)), f.MaxSide)
	if !f.camera.moves() || v.Shift > 0 {
		return picture.Of(d, v, f.Style, f.Run.Memory)
	}

	// One more column and row are drawn, and the frame is cut out of that.
	style := f.Style
	style.Scale = style.ScaleFor(v, 1)
	window := image.Rect(0, 0, v.W*style.Scale, v.H*style.Scale).Add(f.camera.pixels(age, style.Scale))
	v.W++
	v.H++
	p, err := picture.Of(d, v, style, f.Run.Memory)
	if err != nil {
		return nil, err
	}
	p.Window = window
	return p, nil
}

package collide

import (
	"image"
	"slices"

	"github.com/vida-life/vida/internal/grid"
	"github.com/vida-life/vida/internal/pattern"
)

// A ship is a few live cells in reading order, evolving by themselves.
type ship []image.Point

func (s ship) has(p image.Point) bool { return slices.Contains(s, p) }

func (s ship) rect() image.Rectangle {
	var r image.Rectangle
	for _, p := range s {
		r = r.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
	}
	return r
}

// within returns the cells of r that pass a test.
func within(r image.Rectangle, keep func(image.Point) bool) ship {
	var s ship
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if p := image.Pt(x, y); keep(p) {
				s = append(s, p)
			}
		}
	}
	return s
}

func (s ship) step() ship {
	return within(s.rect().Inset(-1), func(p image.Point) bool { return lives(s.has, p) })
}

// velocity returns how far the ship moves in four generations: zero unless it
// is then the same shape. Of all shapes of five cells, only a glider moves.
func (s ship) velocity() image.Point {
	later := s.step().step().step().step()
	move := later.rect().Min.Sub(s.rect().Min)
	if !slices.EqualFunc(s, later, func(a, b image.Point) bool { return a.Add(move) == b }) {
		return image.Point{}
	}
	return move
}

// split takes a scene apart into its glider and its wall.
func split(d pattern.Data) (ship, *grid.Grid, error) {
	bounds := d.Cells.Bounds()
	if bounds.Empty() {
		return nil, nil, d.Errorf(0, "there is no glider and no wall: every cell is dead")
	}
	where := func(p image.Point) string {
		return "(" + pattern.Plus(d.X, p.X).String() + "," + pattern.Plus(d.Y, p.Y).String() + ")"
	}
	first := firstCell(d.Cells)
	glider := gliderFrom(d.Cells, first)
	if glider == nil {
		if _, stray := strayCell(d.Cells); !stray {
			return nil, nil, d.Errorf(first.Y, "there is no glider above the wall")
		}
		return nil, nil, d.Errorf(first.Y, "there is no glider at the top: the cells from %s on are not one", where(first))
	}
	wall := d.Cells.Clone()
	for _, p := range glider {
		wall.Set(p.X, p.Y, false)
	}
	if wall.Population() == 0 {
		return nil, nil, d.Errorf(glider.rect().Max.Y-1, "there is no wall below the glider")
	}
	if p, stray := strayCell(wall); stray {
		return nil, nil, d.Errorf(p.Y, "there is no wall, or not only a wall: cell %s is not part of one row of separate blocks", where(p))
	}
	return glider, wall, nil
}

func firstCell(g *grid.Grid) image.Point {
	top := g.Bounds().Min.Y
	return image.Pt(g.Row(top).Next(0, true), top)
}

// gliderFrom returns the glider whose first cell is given, or nil.
func gliderFrom(cells *grid.Grid, first image.Point) ship {
	for left := first.X - 2; left <= first.X; left++ {
		s := within(image.Rect(left, first.Y, left+3, first.Y+3), func(p image.Point) bool { return cells.Get(p.X, p.Y) })
		if len(s) == 5 && s.velocity() != (image.Point{}) {
			return s
		}
	}
	return nil
}

// strayCell returns a live cell that keeps g from being one row of separate blocks.
func strayCell(g *grid.Grid) (image.Point, bool) {
	top := g.Bounds().Max.Y - 2
	column := func(x int) bool { return g.Get(x, top) && g.Get(x, top+1) }
	for p := range g.Live() {
		opens := column(p.X+1) && !column(p.X-1) && !column(p.X+2)
		closes := column(p.X-1) && !column(p.X+1) && !column(p.X-2)
		if p.Y < top || !column(p.X) || !opens && !closes {
			return p, true
		}
	}
	return image.Point{}, false
}

package collide

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/pattern"
	"github.com/vida-life/vida/life"
)

// A Flight is what becomes of a glider.
type Flight struct {
	// Passes is true if the universe is, in every generation, just the glider and the intact wall.
	Passes bool
	// Contact is nil if the glider passes.
	Contact *Contact
	// Away is true if the glider flies north, and so never has to get through.
	Away bool
}

// Arrowslit says whether a glider gets past a wall, on the infinite plane under Conway's rule.
//
// The scene must be one glider, in any phase, above one row of blocks.
// Otherwise the error says which of the two is missing.
func Arrowslit(ctx context.Context, scene *life.Pattern) (Flight, error) {
	d := open(scene)
	if scene.Rule() != (life.Rule{}) {
		return Flight{}, fmt.Errorf("the arrowslit is set in B3/S23 on the plane, but the scene's rule is %v", scene.Rule())
	}
	cells, err := ash.FromPattern(d, 0)
	if err != nil {
		return Flight{}, err
	}
	lab := ash.NewLab(ctx, d.Rule, 1, 0)
	defer lab.Close()
	glider, wall, err := gliderAndWall(lab, d, cells)
	if err != nil {
		return Flight{}, err
	}
	c, err := lab.FirstContact([]ash.Body{glider, wall}, nil, math.MaxInt)
	return Flight{Passes: c == nil && err == nil, Contact: placed(c, d), Away: glider.Move.Y < 0}, err
}

func gliderAndWall(lab *ash.Lab, d pattern.Data, cells ash.Cells) (glider, wall ash.Body, err error) {
	if len(cells) == 0 {
		return glider, wall, d.Errorf(0, "there is no glider and no wall: every cell is dead")
	}
	where := func(p image.Point) string {
		return fmt.Sprintf("(%v,%v)", pattern.Plus(d.X, p.X), pattern.Plus(d.Y, p.Y))
	}
	first := cells[0]
	for left := first.X - 2; left <= first.X; left++ {
		inside := func(p image.Point) bool { return p.In(image.Rect(left, first.Y, left+3, first.Y+3)) }
		top := slices.DeleteFunc(slices.Clone(cells), func(p image.Point) bool { return !inside(p) })
		if glider, _ = lab.Body(top, 4); len(top) != 5 || glider.Cycle == nil || !glider.Moves() { // of all shapes of five cells, only a glider moves
			continue
		}
		rest := slices.DeleteFunc(slices.Clone(cells), inside)
		if len(rest) == 0 {
			return glider, wall, d.Errorf(top[4].Y, "there is no wall below the glider")
		}
		if p, stray := strayCell(rest); stray {
			return glider, wall, d.Errorf(p.Y, "there is no wall, or not only a wall: cell %s is not part of one row of separate blocks", where(p))
		}
		return glider, ash.Body{Cycle: ash.NewCycle([]ash.Cells{rest}, image.Point{})}, nil
	}
	if _, stray := strayCell(cells); !stray {
		return glider, wall, d.Errorf(first.Y, "there is no glider above the wall")
	}
	return glider, wall, d.Errorf(first.Y, "there is no glider at the top: the cells from %s on are not one", where(first))
}

// strayCell returns a cell that keeps some cells from being one row of separate blocks.
func strayCell(cells ash.Cells) (image.Point, bool) {
	top := cells[len(cells)-1].Y - 1
	column := func(x int) bool { return cells.Has(image.Pt(x, top)) && cells.Has(image.Pt(x, top+1)) }
	for _, p := range cells {
		opens := column(p.X+1) && !column(p.X-1) && !column(p.X+2)
		closes := column(p.X-1) && !column(p.X+1) && !column(p.X-2)
		if p.Y < top || !column(p.X) || !opens && !closes {
			return p, true
		}
	}
	return image.Point{}, false
}

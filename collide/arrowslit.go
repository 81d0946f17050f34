package collide

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/contact"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/budget"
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
	return ArrowslitWith(ctx, scene, nil)
}

// ArrowslitWith is [Arrowslit] within budgets. Opts may be nil.
func ArrowslitWith(ctx context.Context, scene *life.Pattern, opts *Options) (Flight, error) {
	d := open(scene)
	if scene.Rule() != (life.Rule{}) {
		const text = "the arrowslit is set in B3/S23 on the plane, but the scene's rule is %v"
		return Flight{}, fmt.Errorf(text, scene.Rule())
	}
	if err := ash.Check(d); err != nil {
		return Flight{}, err
	}
	budgets := opts.orDefault()
	var flight Flight
	err := budgets.metered(ctx, func(m *meter.Meter) error {
		s := slit{rec: ash.NewRecogniser(m, d.Rule), scene: d, memory: budget.Memory(budgets.MaxMemory)}
		glider, wall, err := s.gliderAndWall()
		if err != nil {
			return err
		}
		c, err := contact.First(s.rec, s.inTheWay(glider, wall), nil, math.MaxInt)
		flight = Flight{Passes: c == nil, Contact: placed(c, d), Away: glider.Move.Y < 0}
		return err
	})
	if err != nil {
		return Flight{}, err
	}
	return flight, nil
}

const (
	gliderCells  = 5
	gliderPeriod = 4
)

// A slit is a scene that is read as a glider and a wall.
type slit struct {
	rec    *ash.Recogniser
	scene  pattern.Data
	memory budget.Memory
}

// A wall is one row of separate blocks.
type wall struct {
	top int
	// lefts has the left column of each block, in order.
	lefts []int
}

func (s *slit) where(p image.Point) string {
	return fmt.Sprintf("(%v,%v)", pattern.Plus(s.scene.X, p.X), pattern.Plus(s.scene.Y, p.Y))
}

func (s *slit) gliderAndWall() (glider ash.Body, w wall, err error) {
	population := s.scene.Population().Int64()
	if population == 0 {
		return glider, w, s.scene.Errorf(0, "there is no glider and no wall: every cell is dead")
	}
	const bytesPerCell = 3 // a word for each block, and the pattern's own lists while it is walked
	if err := s.memory.Check(bytesPerCell*float64(population), "the wall"); err != nil {
		return glider, w, err
	}
	head, last := s.ends()
	first := head[0]
	// A glider fits in 3 x 3 cells, and the scene's first cell is in its top row.
	for left := first.X - 2; left <= first.X; left++ {
		box := image.Rect(left, first.Y, left+3, first.Y+3)
		top := slices.DeleteFunc(slices.Clone(head), func(p image.Point) bool { return !p.In(box) })
		if len(top) != gliderCells {
			continue
		}
		glider, ok := s.rec.Body(top, gliderPeriod)
		if !ok || !glider.Moves() { // of all shapes of five cells, only a glider moves
			continue
		}
		if population == gliderCells {
			return glider, w, s.scene.Errorf(top[gliderCells-1].Y, "there is no wall below the glider")
		}
		// The last cell outside the glider is in the wall's lower row.
		for last[len(last)-1].In(box) {
			last = last[:len(last)-1]
		}
		w, stray, ok := s.readWall(last[len(last)-1].Y-1, box)
		if !ok {
			const text = "there is no wall, or not only a wall: cell %s is not part of one row of separate blocks"
			err = s.scene.Errorf(stray.Y, text, s.where(stray))
		}
		return glider, w, err
	}
	if _, _, ok := s.readWall(last[len(last)-1].Y-1, image.Rectangle{}); ok {
		return glider, w, s.scene.Errorf(first.Y, "there is no glider above the wall")
	}
	return glider, w, s.scene.Errorf(first.Y,
		"there is no glider at the top: the cells from %s on are not one", s.where(first))
}

// ends returns the cells that could be in a glider with the first one, and the last six: one more than a glider has.
func (s *slit) ends() (head, last ash.Cells) {
	var ring [gliderCells + 1]image.Point
	count := 0
	for p := range ash.Live(s.rec.Meter, s.scene) {
		if count == 0 || p.Y <= head[0].Y+2 && max(p.X-head[0].X, head[0].X-p.X) <= 2 {
			head = append(head, p)
		}
		ring[count%len(ring)] = p
		count++
	}
	for i := max(0, count-len(ring)); i < count; i++ {
		last = append(last, ring[i%len(ring)])
	}
	return head, last
}

// readWall reads the cells outside a box as a wall with the given top row.
// If they are not one, it returns a stray cell.
func (s *slit) readWall(top int, without image.Rectangle) (w wall, stray image.Point, ok bool) {
	w = wall{top: top, lefts: make([]int, 0, s.scene.Population().Int64()/4+1)}
	upper, lower := 0, 0 // the cells that have been read in each row
	// upperCell returns a cell of the upper row by its number.
	upperCell := func(i int) image.Point { return image.Pt(w.lefts[i/2]+i%2, top) }
	for p := range ash.Live(s.rec.Meter, s.scene) {
		switch {
		case p.In(without):
		case p.Y < top:
			return w, p, false
		case upper%2 == 1 && p != upperCell(upper): // a block has only its left half
			return w, upperCell(upper - 1), false
		case upper%2 == 1: // a block's right half
			upper++
		case p.Y == top && upper > 0 && p.X == upperCell(upper-1).X+1: // a block is too wide
			return w, upperCell(upper - 2), false
		case p.Y == top: // a block's left half
			w.lefts = append(w.lefts, p.X)
			upper++
		case lower == upper || p.X < upperCell(lower).X: // a cell has none above it
			return w, p, false
		case p.X > upperCell(lower).X: // a block lacks a lower cell
			return w, upperCell(lower &^ 1), false
		default:
			lower++
		}
	}
	if lower < upper {
		return w, upperCell(lower &^ 1), false
	}
	return w, stray, true
}

// inTheWay returns the glider, and as one body the blocks that it passes near, if there are any.
func (s *slit) inTheWay(glider ash.Body, w wall) []ash.Body {
	// reach is in cells. A glider drifts under 10 sideways while it is within 2 rows of a wall.
	const reach = 16
	crossing := glider.At.X
	if glider.Move.Y > 0 {
		crossing += glider.Move.X * (w.top - glider.At.Y)
	}
	from, _ := slices.BinarySearch(w.lefts, crossing-reach)
	to, _ := slices.BinarySearch(w.lefts, crossing+reach)
	var cells ash.Cells
	for y := w.top; y <= w.top+1; y++ {
		for _, x := range w.lefts[from:to] {
			cells = append(cells, image.Pt(x, y), image.Pt(x+1, y))
		}
	}
	if len(cells) == 0 {
		return []ash.Body{glider}
	}
	return []ash.Body{glider, {Cycle: ash.NewCycle(s.rec.Meter, []ash.Cells{cells}, image.Point{})}}
}

package find

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/search/periodic"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/sys/brief"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// A Problem says what is to be found, and where. Give just one of a box, Strip and Partial.
type Problem struct {
	// Rule may be any rule without B0 or a bounded grid. With Partial it is left out, since that has its own.
	Rule life.Rule
	// Period is the least period of the pattern as a whole. The default is 1: a still life.
	Period int
	// DX and DY are how far the pattern has moved after its period. Y grows downward.
	DX, DY int

	// Width and Height are those of a box. Each generation before Period lies in it.
	Width, Height int
	// Strip is the width of a strip without ends, in which all generations of an orthogonal ship lie.
	Strip int
	// Partial has the box as its frame, and is generation 0 but for its cells that are [life.Unknown].
	Partial *life.Pattern

	// Symmetry is one that the pattern must have, about the centre of the box or the strip.
	Symmetry parent.Symmetry
	// Glide says that half way through the period, the pattern is its own mirror image. The mirror may lie anywhere.
	Glide bool
}

// mostPeriod is far beyond what can be searched, and low enough that no size overflows.
const mostPeriod = 1 << 10

// A statement is a problem that has been checked.
type statement struct {
	problem.Periodic
	// like has the rule, the place and the format of what is found.
	like pattern.Data
}

func (p Problem) state(memory budget.Memory) (*statement, error) {
	st := new(statement)
	st.Period = cmp.Or(p.Period, 1)
	st.Move = image.Pt(p.DX, p.DY)
	st.Glide = p.Glide
	var err error
	st.Symmetry, err = geom.ParseSymmetry(string(p.Symmetry))
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(st.checkSpeed(), p.checkPlace(), st.takeRule(p)); err != nil {
		return nil, err
	}
	switch {
	case p.Partial != nil:
		err = st.takePartial(memory)
	case p.Strip != 0:
		err = st.takeStrip(p.Strip)
	default:
		err = st.takeBox(big.NewInt(int64(p.Width)), big.NewInt(int64(p.Height)))
	}
	if err != nil {
		return nil, err
	}
	return st, cmp.Or(st.checkSymmetry(), st.checkGlide())
}

func (st *statement) checkSpeed() error {
	if st.Period < 1 || st.Period > mostPeriod {
		return fmt.Errorf("a period cannot be %d; the range is 1 to %d", st.Period, mostPeriod)
	}
	if !st.Move.In(image.Rect(-st.Period, -st.Period, st.Period+1, st.Period+1)) {
		return fmt.Errorf("a move of %v in a period of %d is faster than light, which goes one cell in a generation",
			st.Move, st.Period)
	}
	return nil
}

func (p Problem) checkPlace() error {
	hasBox := p.Width != 0 || p.Height != 0
	switch {
	case hasBox && p.Strip != 0:
		return errors.New("give a box or a width, not both: a width is for a ship of any length")
	case p.Partial != nil && (hasBox || p.Strip != 0):
		return errors.New("a partial pattern has its frame as the box, so give no other box and no width")
	case p.Partial == nil && !hasBox && p.Strip == 0:
		return errors.New("say where to search: give a box, a width or a partial pattern")
	}
	return nil
}

func (st *statement) takeRule(p Problem) error {
	source := new(life.Pattern).WithRule(p.Rule)
	if p.Partial != nil {
		source = p.Partial
	}
	st.like = pattern.Open((*pattern.Opaque)(source))
	st.Rule = st.like.Rule
	switch {
	case p.Rule != (life.Rule{}) && p.Rule != source.Rule():
		return fmt.Errorf("the rule is %.30v, but the partial pattern's is %.30v", p.Rule, source.Rule())
	case st.like.Topology.Shape != geom.Plane:
		return fmt.Errorf("the search is on the plane, but the rule names the bounded grid %v", st.like.Topology)
	case st.Rule.HasB0():
		return fmt.Errorf("rule %.30v has B0, so that empty space comes alive; there is no search under it", st.Rule)
	}
	return nil
}

func (st *statement) takeBox(width, height *big.Int) error {
	size := brief.Number(width) + " x " + brief.Number(height)
	if width.Sign() <= 0 || height.Sign() <= 0 {
		return fmt.Errorf("a box of %s has no cells", size)
	}
	cells := new(big.Int).Mul(pattern.Plus(width, 2), pattern.Plus(height, 2))
	if cells.Cmp(big.NewInt(int64(periodic.MostCells/st.Period))) > 0 {
		return fmt.Errorf("a box of %s is too large for period %d: with a ring of cells around it, "+
			"its area times the period may be at most %d", size, st.Period, periodic.MostCells)
	}
	st.Size = image.Pt(int(width.Int64()), int(height.Int64()))
	return nil
}

func (st *statement) takePartial(memory budget.Memory) error {
	if err := st.takeBox(st.like.Frame().W, st.like.Frame().H); err != nil {
		return err
	}
	d, err := st.like.Dense(memory)
	if err != nil {
		return err
	}
	given := problem.Cells{Alive: d.Cells, Open: cmp.Or(d.Unknown, grid.New(st.Size.X, st.Size.Y))}
	if given.Open.Population() < st.Size.X*st.Size.Y { // else it is a plain box, which is quicker
		st.Given = given
	}
	return nil
}

func (st *statement) takeStrip(width int) error {
	switch {
	case !st.Moves():
		return errors.New("a width is for a ship, which needs a move; for a pattern that stays in place, give a box")
	case st.Move.X != 0 && st.Move.Y != 0:
		return fmt.Errorf("a width is for an orthogonal ship; for the move %v, give a box", st.Move)
	case st.Move.X == 0:
		st.Size.X = width
	default:
		st.Size.Y = width
	}
	most := periodic.MostWidth
	if st.Symmetry != geom.C1 {
		most *= 2
	}
	if width < 1 || width > most {
		return fmt.Errorf("a width cannot be %d; the range is 1 to %d, and to %d for a ship with a mirror symmetry",
			width, periodic.MostWidth, 2*periodic.MostWidth)
	}
	return nil
}

func (st *statement) checkSymmetry() error {
	keepsMove := func(t geom.Transform) bool { return t.Apply(st.Move) == st.Move }
	switch {
	case !st.Symmetry.All(keepsMove):
		return fmt.Errorf("a ship that moves by %v cannot have symmetry %v, which would turn its move; %s",
			st.Move, st.Symmetry, st.describeSymmetries(keepsMove))
	case !st.Symmetry.All(st.Rule.Keeps):
		return fmt.Errorf("rule %.30v does not have symmetry %v, so it would not keep a pattern symmetric",
			st.Rule, st.Symmetry)
	case st.Symmetry.NeedsSquare() && st.Size.X != st.Size.Y:
		return fmt.Errorf("symmetry %v needs a square box, and this is %d x %d", st.Symmetry, st.Size.X, st.Size.Y)
	}
	return nil
}

// describeSymmetries says which symmetry a ship can have. There is at most one.
func (st *statement) describeSymmetries(keepsMove func(geom.Transform) bool) string {
	for _, s := range geom.Symmetries() {
		if s != geom.C1 && s.All(keepsMove) {
			return "it can have " + s.String()
		}
	}
	return "an oblique ship has none"
}

func (st *statement) checkGlide() error {
	dx, dy := st.Move.X, st.Move.Y
	switch {
	case !st.Glide:
	case st.Period%2 != 0:
		return fmt.Errorf("a glide takes half of the period, and %d is odd", st.Period)
	case dx != 0 && dy != 0 && dx != dy && dx != -dy:
		return fmt.Errorf("a ship that moves by %v cannot glide: no mirror keeps an oblique move", st.Move)
	case (dx == 0 || dy == 0) && (dx+dy)%2 != 0:
		return fmt.Errorf("a glide makes half of the move, and %v is odd; double the period and the move", st.Move)
	case st.Mirrors() == nil:
		return fmt.Errorf("rule %.30v does not have the mirror symmetry that the glide needs", st.Rule)
	case st.Moves() && st.Symmetry != geom.C1 || st.Symmetry == geom.D8:
		return fmt.Errorf("a pattern with symmetry %v is its own mirror image in every generation, "+
			"so with a glide it would have half of the period", st.Symmetry)
	}
	return nil
}

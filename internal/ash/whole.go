package ash

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/budget"
	"github.com/vida-life/vida/internal/pattern"
	"github.com/vida-life/vida/internal/quadtree"
	"github.com/vida-life/vida/internal/rule"
)

const usualPopulation = 1 << 20

// Usual returns the budget for one pattern that somebody asks about: some seconds, or else until the deadline of ctx.
func Usual(ctx context.Context, cells Cells) Budget {
	b := Budget{Work: 6e9, Population: max(usualPopulation, 2*len(cells)), DeepFrom: 2048, Lifespan: true}
	if _, ok := ctx.Deadline(); ok {
		b.Work = 1 << 62
	}
	return b
}

// CheckRule returns an error unless objects under the rule can be named.
func CheckRule(r rule.Rule, b rule.Bounds) error {
	switch {
	case r.HasB0():
		return fmt.Errorf("rule %.30v has B0, so it has no objects on an empty background", r)
	case !r.Isotropic():
		return fmt.Errorf("rule %.30v is not isotropic, so its objects have no apgcodes", r)
	case b.Shape != 0:
		return fmt.Errorf("objects are studied on the plane, but the rule names the grid %v; give --rule without it", b)
	}
	return nil
}

// FromPattern returns the live cells, counted from the frame's top-left cell.
func FromPattern(d pattern.Data, memory budget.Memory) (Cells, error) {
	if err := cmp.Or(CheckRule(d.Rule, d.Bounds), d.CheckKnown()); err != nil {
		return nil, err
	}
	if frame := d.Frame(); max(frame.W.BitLen(), frame.H.BitLen()) > 41 {
		return nil, fmt.Errorf("%w: it is over 2^40 cells across, which is the limit for objects", ErrUnsettled)
	}
	population := d.Population()
	if population.Cmp(big.NewInt(32*usualPopulation)) > 0 {
		return nil, fmt.Errorf("%w: its %s cells are too many to take apart", ErrUnsettled, pattern.Brief(population))
	}
	if err := memory.Check(100*float64(population.Int64()), "taking %v cells apart", population); err != nil {
		return nil, err
	}
	cells := make(Cells, 0, population.Int64())
	if d.Sparse == nil {
		for p := range d.Cells.Live() {
			cells = append(cells, p)
		}
		return cells, nil
	}
	t := d.Sparse.Alive
	for x, y := range t.Cells(t.Square) {
		cells = append(cells, image.Pt(int(x+t.X.Int64()), int(y+t.Y.Int64())))
	}
	return Sorted(cells), nil
}

// ToPattern returns cells as a pattern whose frame is their bounds.
func ToPattern(cells Cells, r rule.Rule) pattern.Data {
	b := quadtree.Builder{Memory: budget.Unlimited} // the cells take more than their tree will
	for _, p := range cells {
		b.Or(int64(p.X), int64(p.Y), 1)
	}
	t, _ := b.Tree()
	d := pattern.New(nil).WithTree(t, t.Bounds())
	d.Rule = r
	return d
}

// Together returns some bodies as one, if they all have the same velocity and their common period is of a size to hold.
func Together(bodies []Body) (whole Body, period int, ok bool) {
	period, population := 1, 0
	for _, b := range bodies {
		if !abreast(b.Cycle, bodies[0].Cycle) || period > 1<<40 {
			return whole, 0, false
		}
		period, population = lcm(period, b.Period()), population+len(b.Phases[0])
	}
	if len(bodies) == 0 || period > mostHeld/population {
		return whole, period, false
	}
	whole.At = At(bodies, 0)[0]
	phases := make([]Cells, period)
	for t := range phases {
		phases[t] = At(bodies, t).Moved(image.Point{}.Sub(whole.At))
	}
	whole.Cycle = NewCycle(phases, bodies[0].Move.Mul(period/bodies[0].Period()))
	return whole, period, true
}

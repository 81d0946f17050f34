package ash

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"iter"
	"math/big"
	"math/bits"
	"slices"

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
	case r != rule.Life() && !r.Isotropic(): // the test takes longer than a small pattern does to settle
		return fmt.Errorf("rule %.30v is not isotropic, so its objects have no apgcodes", r)
	case b.Shape != 0:
		return fmt.Errorf("objects are studied on the plane, but the rule names the grid %v; give --rule without it", b)
	}
	return nil
}

// Check returns an error unless a pattern's objects can be studied.
func Check(d pattern.Data) error {
	if err := cmp.Or(CheckRule(d.Rule, d.Bounds), d.CheckKnown()); err != nil {
		return err
	}
	if frame := d.Frame(); max(frame.W.BitLen(), frame.H.BitLen()) > 41 {
		return fmt.Errorf("%w: it is over 2^40 cells across, which is the limit for objects", ErrUnsettled)
	}
	if population := d.Population(); population.Cmp(big.NewInt(32*usualPopulation)) > 0 {
		return fmt.Errorf("%w: its %s cells are too many to take apart", ErrUnsettled, pattern.Brief(population))
	}
	return nil
}

// Live yields the live cells of a checked pattern in reading order, counted from the frame's top-left cell.
func (l *Lab) Live(d pattern.Data) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		if d.Sparse == nil {
			for p := range d.Cells.Live() {
				l.Spend(8)
				if !yield(p) {
					return
				}
			}
			return
		}
		t := d.Sparse.Alive
		corner := image.Pt(int(t.X.Int64()), int(t.Y.Int64()))
		for top, leaves := range t.Bands(t.Square) {
			for y := range len(quadtree.Leaf{}) {
				for _, leaf := range leaves {
					l.Spend(20)
					for row := t.Leaf(leaf.ID)[y]; row != 0; row &= row - 1 {
						if !yield(corner.Add(image.Pt(int(leaf.X)+bits.TrailingZeros16(row), int(top)+y))) {
							return
						}
					}
				}
			}
		}
	}
}

// FromPattern returns what Live yields.
func (l *Lab) FromPattern(d pattern.Data) Cells {
	population := int(d.Population().Int64())
	if !l.memory.Fits(float64(bytesPerCell * population)) {
		l.need(bytesPerCell*population, fmt.Sprintf("taking %d cells apart", population))
	}
	return slices.AppendSeq(make(Cells, 0, population), l.Live(d))
}

// ToPattern returns cells as a pattern whose frame is their bounds.
func (l *Lab) ToPattern(cells Cells) pattern.Data {
	b := quadtree.Builder{Memory: budget.Unlimited} // the cells take more than their tree will
	for _, p := range cells {
		l.Spend(20)
		b.Or(int64(p.X), int64(p.Y), 1)
	}
	t, _ := b.Tree()
	d := pattern.New(nil).WithTree(t, t.Bounds())
	d.Rule = l.rule
	return d
}

// Together returns some bodies as one, if they all have the same velocity and their common period is of a size to hold.
func (l *Lab) Together(bodies []Body) (whole Body, period int, ok bool) {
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
	l.need(bytesPerPhaseCell*period*population, "holding the phases of the pattern")
	whole.At = l.At(bodies, 0)[0]
	phases := make([]Cells, period)
	for t := range phases {
		phases[t] = l.At(bodies, t).Moved(image.Point{}.Sub(whole.At))
	}
	whole.Cycle = l.NewCycle(phases, bodies[0].Move.Mul(period/bodies[0].Period()))
	return whole, period, true
}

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
	"time"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/internal/sys/budget"
)

const (
	usualPopulation = 1 << 20
	// usualWork is some seconds, in rough nanoseconds. A large pattern gets workPerCell more for each cell.
	usualWork   = 6e9
	workPerCell = 10_000
)

// DefaultMaxWork is a MaxWork of some seconds, whatever the context.
const DefaultMaxWork = time.Duration(usualWork)

// Work returns the work that the option object.Options.MaxWork stands for.
// Nothing else in these packages asks whether a context has a deadline.
func Work(ctx context.Context, maxWork time.Duration) int64 {
	_, hasDeadline := ctx.Deadline()
	switch {
	case maxWork > 0:
		return min(maxWork.Nanoseconds(), forever)
	case maxWork < 0 || hasDeadline:
		return forever
	}
	return usualWork
}

// Usual returns the budget for one pattern that somebody asks about.
func (l *Lab) Usual(cells Cells, work int64) Budget {
	return Budget{
		Work:       work + workPerCell*int64(len(cells)),
		Population: max(usualPopulation, 8*len(cells)),
		DeepFrom:   2048,
		Thorough:   true,
	}
}

// CheckRule returns an error unless objects under the rule can be named.
func CheckRule(r rule.Rule, b geom.Topology) error {
	switch {
	case r.HasB0():
		return fmt.Errorf("rule %.30v has B0, so it has no objects on an empty background", r)
	case r != rule.Life() && !r.Isotropic(): // the test takes longer than a small pattern does to settle
		return fmt.Errorf("rule %.30v is not isotropic, so its objects have no apgcodes", r)
	case b.Shape != geom.Plane:
		return advice.Errorf("objects are studied on the plane, but the rule names the grid %v; %v", b, advice.DropGrid)
	}
	return nil
}

// Check returns an error unless a pattern's objects can be studied.
func Check(d pattern.Data) error {
	if err := cmp.Or(CheckRule(d.Rule, d.Topology), d.CheckKnown()); err != nil {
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
		l.walk(d.Sparse.Alive, yield)
	}
}

// walk yields the live cells of a tree in reading order.
func (l *Lab) walk(t *quadtree.Tree, yield func(image.Point) bool) {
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

// FromPattern returns what Live yields.
func (l *Lab) FromPattern(d pattern.Data) Cells {
	population := int(d.Population().Int64())
	if !l.fits(bytesPerCell * population) {
		l.need(bytesPerCell*population, fmt.Sprintf("taking %d cells apart", population))
	}
	return slices.AppendSeq(make(Cells, 0, population), l.Live(d))
}

func (l *Lab) builder(cells Cells) *quadtree.Builder {
	b := &quadtree.Builder{Memory: budget.Unlimited} // the cells are counted at more than their tree will take
	for _, p := range cells {
		l.Spend(20)
		b.Or(int64(p.X), int64(p.Y), 1)
	}
	return b
}

// ToPattern returns cells as a pattern whose frame is their bounds.
func (l *Lab) ToPattern(cells Cells) pattern.Data {
	t, _ := l.builder(cells).Tree()
	d := pattern.New(nil).WithTree(t, t.Bounds())
	d.Rule = l.rule
	return d
}

// CommonPeriod returns the period of some bodies as a whole, or nil unless they all have the same velocity.
func (l *Lab) CommonPeriod(bodies []Body) *big.Int {
	common, seen := big.NewInt(1), map[int]bool{}
	for _, b := range bodies {
		l.Spend(20)
		if !abreast(b.Cycle, bodies[0].Cycle) {
			return nil
		}
		if !seen[b.Period()] {
			seen[b.Period()] = true
			period := big.NewInt(int64(b.Period()))
			common.Mul(common, period.Div(period, new(big.Int).GCD(nil, nil, common, period)))
		}
	}
	return common
}

// WholeCode returns the apgcode of some bodies of one velocity, taken as one object. Period is their common one.
func (l *Lab) WholeCode(bodies []Body, period *big.Int) string {
	population := Population(bodies, 0)
	switch {
	case period.Cmp(big.NewInt(int64(codeCells/population))) <= 0:
		whole, _ := l.Together(bodies)
		return l.Code(whole.Cycle)
	case bodies[0].Moves():
		return "ov_q" + period.String()
	case period.Cmp(big.NewInt(1)) > 0:
		return "ov_p" + period.String()
	}
	return fmt.Sprint("ov_s", population)
}

// PopulationRange returns the least and greatest population of some bodies over
// their common period, unless that takes over a second or so.
func (l *Lab) PopulationRange(bodies []Body, period *big.Int) (least, most int, ok bool) {
	// sums has, for each period, the cells of all its bodies in each phase.
	var sums [][]int
	for _, b := range bodies {
		l.Spend(len(sums) + 2*b.Period())
		at := slices.IndexFunc(sums, func(s []int) bool { return len(s) == b.Period() })
		if at < 0 {
			at, sums = len(sums), append(sums, make([]int, b.Period()))
		}
		for phase, cells := range b.Phases {
			sums[at][phase] += len(cells)
		}
	}
	const mostTerms = 100_000_000
	if period.Cmp(big.NewInt(int64(mostTerms/len(sums)))) > 0 {
		return 0, 0, false
	}
	least = forever
	for t := range int(period.Int64()) {
		l.Spend(5 * len(sums))
		population := 0
		for _, s := range sums {
			population += s[t%len(s)]
		}
		least, most = min(least, population), max(most, population)
	}
	return least, most, true
}

// Together returns some bodies as one, if they all have the same velocity and their common period is of a size to hold.
func (l *Lab) Together(bodies []Body) (whole Body, ok bool) {
	common, population := l.CommonPeriod(bodies), Population(bodies, 0)
	switch {
	case len(bodies) == 1:
		return bodies[0], true
	case len(bodies) == 0 || common == nil || common.Cmp(big.NewInt(int64(mostHeld/population))) > 0:
		return whole, false
	}
	period := int(common.Int64())
	l.need(bytesPerPhaseCell*period*population, "holding the phases of the pattern")
	phases := make([]Cells, period)
	for t := range phases {
		phases[t] = l.At(bodies, t)
		if t == 0 {
			whole.At = phases[0][0]
		}
		for i, p := range phases[t] {
			phases[t][i] = p.Sub(whole.At)
		}
	}
	whole.Cycle = l.NewCycle(phases, bodies[0].Move.Mul(period/bodies[0].Period()))
	return whole, true
}

// Recurs reports whether a short run shows that cells are only objects which never meet, such as a glider loop.
func (l *Lab) Recurs(cells Cells) bool {
	// The work is enough for a period of some 100,000. There is no deep look, since nothing later is of interest.
	limit := Budget{Work: usualWork / 20, Population: 2*len(cells) + 1000, DeepFrom: forever, Thorough: true}
	fate, err := (&run{Lab: l, Budget: limit, forecastAt: forever}).settle(cells)
	return err == nil && fate.Lifespan == 0
}

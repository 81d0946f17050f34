package ash

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"iter"
	"math/big"
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/internal/sys/brief"
	"github.com/vida-life/vida/internal/sys/budget"
)

// ErrUnsettled is wrapped by the error for a pattern whose fate is not found within its limits.
var ErrUnsettled = errors.New("it has not settled")

const (
	// maxSideBits bounds the bits of a pattern's side. Meetings are worked out in float64, which needs some to spare.
	maxSideBits = 41
	// maxPopulation is the most cells that are taken apart. They need some 7 GB.
	maxPopulation = 32 << 20
)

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
	if frame := d.Frame(); max(frame.W.BitLen(), frame.H.BitLen()) > maxSideBits {
		return fmt.Errorf("%w: it is over 2^40 cells across, which is the limit for objects", ErrUnsettled)
	}
	if population := d.Population(); population.Cmp(big.NewInt(maxPopulation)) > 0 {
		return fmt.Errorf("%w: its %s cells are too many to take apart", ErrUnsettled, brief.Number(population))
	}
	return nil
}

// Live yields the live cells of a checked pattern in reading order, counted from the frame's top-left cell.
func Live(m *meter.Meter, d pattern.Data) iter.Seq[image.Point] {
	if d.Sparse != nil {
		return LiveInTree(m, d.Sparse.Alive)
	}
	return func(yield func(image.Point) bool) {
		for p := range d.Cells.Live() {
			m.Spend(8)
			if !yield(p) {
				return
			}
		}
	}
}

// LiveInTree yields the live cells of a tree in reading order.
func LiveInTree(m *meter.Meter, t *quadtree.Tree) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		corner := image.Pt(int(t.X.Int64()), int(t.Y.Int64()))
		for top, leaves := range t.Bands(t.Square) {
			for y := range len(quadtree.Leaf{}) {
				for _, leaf := range leaves {
					m.Spend(20)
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
func FromPattern(m *meter.Meter, d pattern.Data) Cells {
	population := int(d.Population().Int64())
	if !m.Fits(BytesPerCell * population) {
		m.Need(BytesPerCell*population, fmt.Sprintf("taking %d cells apart", population))
	}
	return slices.AppendSeq(make(Cells, 0, population), Live(m, d))
}

// TreeBuilder returns a builder that holds the cells.
func TreeBuilder(m *meter.Meter, cells Cells) *quadtree.Builder {
	b := &quadtree.Builder{Memory: budget.Unlimited} // the cells are counted at more than their tree will take
	for _, p := range cells {
		m.Spend(20)
		b.Or(int64(p.X), int64(p.Y), 1)
	}
	return b
}

// ToPattern returns cells as a pattern whose frame is their bounds.
func ToPattern(m *meter.Meter, cells Cells, r rule.Rule) pattern.Data {
	// maxGridBytes is the largest grid that is filled directly. A tree takes longer to build, but may be far smaller.
	const maxGridBytes = 4096
	var d pattern.Data
	if bounds := cells.Bounds(); grid.Bytes(bounds.Dx(), bounds.Dy()) <= maxGridBytes {
		g := grid.New(bounds.Dx(), bounds.Dy())
		for _, p := range cells {
			g.Set(p.X-bounds.Min.X, p.Y-bounds.Min.Y, true)
		}
		d = pattern.New(g).PlacedAt(big.NewInt(int64(bounds.Min.X)), big.NewInt(int64(bounds.Min.Y)))
	} else {
		t, _ := TreeBuilder(m, cells).Tree() // it can fail only for want of memory
		d = pattern.New(nil).WithTree(t, t.Bounds())
	}
	d.Rule = r
	return d
}

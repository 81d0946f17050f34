package spacetime_test

import (
	"context"
	"image"
	"maps"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/search/spacetime"
)

func TestMain(m *testing.M) { oracle.Main(m) }

// A set holds first layers of at most 64 cells, each with a bit for each cell in reading order.
type set map[uint64]bool

func gridOf(bits uint64, size image.Point) *grid.Grid {
	return grid.FromFunc(size.X, size.Y, func(x, y int) bool { return bits>>(y*size.X+x)&1 != 0 })
}

// solve lists the first layers that the solver finds, with the rule enforced at the points of constrained.
func solve(m *spacetime.Map, constrained image.Rectangle, hold spacetime.Hold) set {
	steps := m.Layers - 1
	if m.Wrap != nil {
		steps++
	}
	var c spacetime.Circuit
	b := m.Begin(&c, 0, hold)
	var first []sat.Lit
	for p := range rect.Points(m.Area) {
		first = append(first, b.At(p, 0))
	}
	for t := range steps {
		for p := range rect.Points(constrained) {
			b.Constrain(p, t)
		}
	}
	b.End()

	solver := sat.New(sat.NewTable(m.Rule), c.Vars())
	solver.AddCells(c.Constraints...)
	found := set{}
	for solver.Solve(context.Background(), sat.Forever) == sat.Satisfiable {
		var bits uint64
		var another []sat.Lit
		for i, l := range first {
			if solver.Value(l) {
				bits |= 1 << i
			}
			another = append(another, l.Is(!solver.Value(l)))
		}
		found[bits] = true
		solver.AddClause(another...)
	}
	return found
}

// A fixed cell is one that a test makes a constant.
type fixed struct {
	at    image.Point // from the area's top-left cell
	t     int
	alive bool
}

// bruteForce lists the first layers that meet a layout and its fixed cells, by running each one with the oracle.
func bruteForce(layout spacetime.Layout, cells []fixed) set {
	found := set{}
	for bits := range uint64(1) << rect.Area(layout.Area) {
		if meets(gridOf(bits, layout.Area.Size()), layout, cells) {
			found[bits] = true
		}
	}
	return found
}

func meets(first *grid.Grid, layout spacetime.Layout, cells []fixed) bool {
	size := layout.Area.Size()
	for p := range first.Live() {
		for _, q := range layout.Symmetry.Images(nil, p, size) {
			if !first.Get(q.X, q.Y) {
				return false
			}
		}
	}
	phases := layout.Rule.Plain()
	if layout.Strobes {
		phases[1] = layout.Rule.Dual()
	}
	for _, cell := range cells {
		if oracle.RunOn(first, phases, layout.Topology, cell.t).Get(cell.at.X, cell.at.Y) != cell.alive {
			return false
		}
	}
	if layout.Wrap == nil {
		return true
	}
	last := oracle.RunOn(first, phases, layout.Topology, layout.Layers)
	for p := range rect.Points(last.Rect()) {
		source := layout.Wrap.Transform.Apply(p.Add(layout.Area.Min).Sub(layout.Wrap.Shift))
		from, inside := layout.Topology.Wrap(source.Sub(layout.Area.Min))
		if last.Get(p.X, p.Y) != (inside && first.Get(from.X, from.Y)) {
			return false
		}
	}
	return true
}

func drawPoint(t *rapid.T, r image.Rectangle) image.Point {
	x := rapid.IntRange(r.Min.X, r.Max.X-1).Draw(t, "x")
	y := rapid.IntRange(r.Min.Y, r.Max.Y-1).Draw(t, "y")
	return image.Pt(x, y)
}

func drawLayout(t *rapid.T) spacetime.Layout {
	layout := spacetime.Layout{
		Topology: oracle.DrawTopology(t, 3, 3),
		Layers:   rapid.IntRange(1, 3).Draw(t, "layers"),
		Rule:     oracle.DrawRule(t),
		Strobes:  rapid.Bool().Draw(t, "strobes"),
	}
	size := image.Pt(layout.Topology.Width, layout.Topology.Height)
	layout.Area = image.Rectangle{Max: size}.Add(drawPoint(t, image.Rect(-5, -5, 5, 5)))

	symmetries := []geom.Symmetry{geom.C1, geom.C2, geom.D2Vertical, geom.D4Plus}
	transforms := geom.FlipDiagonal // those before it keep the axes
	if size.X == size.Y {
		symmetries = append(symmetries, geom.C4, geom.D2Diagonal, geom.D8)
		transforms = geom.Transforms
	}
	if layout.Topology.Straight() && layout.Rule.Isotropic() {
		layout.Symmetry = rapid.SampledFrom(symmetries).Draw(t, "symmetry")
	}
	if rapid.Bool().Draw(t, "wraps") {
		layout.Wrap = &spacetime.Wrap{}
		if layout.Topology.Straight() {
			layout.Wrap.Shift = drawPoint(t, image.Rect(-1, -1, 2, 2))
			layout.Wrap.Transform = geom.Transform(rapid.IntRange(0, int(transforms)-1).Draw(t, "transform"))
		}
	}
	return layout
}

func TestTheSolutionsAreThoseOfBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		layout := drawLayout(t)
		m := spacetime.New(layout)
		var cells []fixed
		consistent := true
		for range rapid.IntRange(0, 3).Draw(t, "fixed cells") {
			cell := fixed{
				at:    drawPoint(t, image.Rectangle{Max: layout.Area.Size()}),
				t:     rapid.IntRange(0, layout.Layers-1).Draw(t, "t"),
				alive: rapid.Bool().Draw(t, "alive"),
			}
			cells = append(cells, cell)
			if !m.Fix(m.ID(m.Locate(cell.at.Add(layout.Area.Min), cell.t)), cell.alive) {
				consistent = false
			}
		}
		want := bruteForce(layout, cells)
		if !consistent {
			if len(want) > 0 {
				t.Fatalf("Fix found a contradiction, but there are %d solutions", len(want))
			}
			return
		}
		for range 2 { // a builder must leave the map as it found it
			if got := solve(m, layout.Area, nil); !maps.Equal(got, want) {
				t.Fatalf("the solver found %v, and brute force %v", got, want)
			}
		}
	})
}

// onPlane lists the Life patterns that stay within a square and come back after a period, the empty one included.
func onPlane(side, period int, wrap spacetime.Wrap) set {
	area := image.Rect(0, 0, side, side)
	m := spacetime.New(spacetime.Layout{Area: area, Layers: period, Rule: rule.Life(), Wrap: &wrap})
	return solve(m, rect.Grow(area, 1), nil)
}

func TestKnownCountsOfStillLifesAndOscillators(t *testing.T) {
	stillLifes := []int{1, 2, 12, 83, 417} // OEIS A136278
	periodTwo := []int{0, 0, 2, 24, 86}    // OEIS A136280
	for i := range stillLifes {
		side := i + 1
		if got := len(onPlane(side, 1, spacetime.Wrap{})); got != stillLifes[i] {
			t.Errorf("%d still lifes in %d x %[2]d, want %d", got, side, stillLifes[i])
		}
		if got := len(onPlane(side, 2, spacetime.Wrap{})) - stillLifes[i]; got != periodTwo[i] {
			t.Errorf("%d oscillators of period 2 in %d x %[2]d, want %d", got, side, periodTwo[i])
		}
	}
}

func TestAWrapWithAShiftFindsTheGlider(t *testing.T) {
	const side, border = 4, 4
	for period, wrap := range map[int]spacetime.Wrap{
		4: {Shift: image.Pt(1, 1)},
		2: {Shift: image.Pt(0, 1), Transform: geom.FlipDiagonal}, // half way, it is its own mirror image
	} {
		found := onPlane(side, period, wrap)
		delete(found, 0)
		if len(found) == 0 {
			t.Errorf("period %d: no ship", period)
		}
		for bits := range found {
			ship := gridOf(bits, image.Pt(side, side))
			start := ship.Crop(rect.Grow(ship.Rect(), border))
			movedBack := oracle.Run(start, rule.Life(), false, 4).Crop(start.Rect().Add(image.Pt(1, 1)))
			if ship.Population() != 5 || !movedBack.Equal(start) {
				t.Errorf("period %d: %016b is no glider", period, bits)
			}
		}
	}
}

func TestAHeldCellIsAConstantInOneCircuitOnly(t *testing.T) {
	area := image.Rect(0, 0, 2, 2)
	m := spacetime.New(spacetime.Layout{Area: area, Layers: 1, Rule: rule.Life(), Wrap: &spacetime.Wrap{}})
	cornerIsAlive := func(_, position int) (alive, held bool) { return true, position == 0 }
	const block = 0b1111
	if got := solve(m, area, cornerIsAlive); !maps.Equal(got, set{block: true}) {
		t.Errorf("with a corner held alive, the still lifes are %v", got)
	}
	if got := solve(m, area, nil); !maps.Equal(got, set{0: true, block: true}) {
		t.Errorf("afterward they are %v", got)
	}
}

func TestMultiplicityCountsThePointsOfAPosition(t *testing.T) {
	for _, symmetry := range []geom.Symmetry{geom.C1, geom.C2, geom.C4, geom.D2Antidiagonal, geom.D4Cross, geom.D8} {
		for side := 4; side <= 5; side++ {
			area := image.Rect(0, 0, side, side).Add(image.Pt(-2, 3))
			m := spacetime.New(spacetime.Layout{Area: area, Layers: 1, Symmetry: symmetry})
			points := map[int]int{}
			for p := range rect.Points(area) {
				points[m.Position(p)]++
			}
			for position, want := range points {
				if got := m.Multiplicity(position); got != want {
					t.Errorf("symmetry %d, side %d: position %d has %d, want %d", symmetry, side, position, got, want)
				}
			}
		}
	}
}

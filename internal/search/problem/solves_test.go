package problem

import (
	"image"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) { oracle.Main(m) }

// cells reads rows that are parted by spaces, with ? for an open cell.
func cells(text string) Cells {
	rows := strings.Fields(text)
	marked := func(symbol byte) *grid.Grid {
		return grid.FromFunc(len(rows[0]), len(rows), func(x, y int) bool { return rows[y][x] == symbol })
	}
	return Cells{Alive: marked('o'), Open: marked('?')}
}

// Each case changes one thing in a problem that a horizontal blinker solves, or in that blinker.
func TestEachKindOfWrongParent(t *testing.T) {
	const (
		across = "... ooo ..."
		down   = ".o. .o. .o."
		padded = "..... ..... .ooo. ..... ....."
	)
	highLife, _, err := rule.Parse("B36/S23")
	if err != nil {
		t.Fatal(err)
	}
	same := func(*Statement) {}
	target := func(text string) func(*Statement) { return func(s *Statement) { s.Target = cells(text) } }
	known := func(text string) func(*Statement) { return func(s *Statement) { s.Known = cells(text) } }
	back := func(n int) func(*Statement) { return func(s *Statement) { s.Back = n } }
	symmetry := func(sym geom.Symmetry) func(*Statement) { return func(s *Statement) { s.Symmetry = sym } }

	for _, c := range []struct {
		name     string
		world    geom.Shape
		change   func(*Statement)
		ancestor string
		want     int
	}{
		{"right in a box", geom.Box, same, across, 0},
		{"right on the plane", geom.Plane, same, across, 0},
		{"right with a margin", geom.Plane, same, padded, 0},
		{"right in the free world", geom.Free, same, padded, 0},

		{"a child too many", geom.Box, target(".o. .o. ..."), across, 1},
		{"a child too few", geom.Box, target("oo. .o. .o."), across, 1},
		{"one of each", geom.Box, target("oo. .o. ..."), across, 2},
		{"wrong only where it is open", geom.Box, target("?o. .o. .?."), across, 0},
		{"empty", geom.Box, same, "... ... ...", 3},
		{"the target itself", geom.Box, same, down, 4},
		{"a generation too late", geom.Box, back(2), across, 4},
		{"right for three generations", geom.Box, back(3), across, 0},

		{"right for its rule", geom.Box, target(".o. ... .o."), "ooo ... ooo", 0},
		{"right for another rule", geom.Box, func(s *Statement) {
			s.Rule = highLife
			s.Target = cells(".o. ... .o.")
		}, "ooo ... ooo", 1},

		{"no birth beyond a box", geom.Box, target(".o. .o. ..."), "ooo ... ...", 0},
		{"a birth beyond the frame", geom.Plane, target(".o. .o. ..."), "ooo ... ...", 1},
		{"the same, where that is free", geom.Free, target(".o. .o. ..."), "..... .ooo. ..... ..... .....", 0},
		{"right in a box, but on a torus", geom.Torus, same, across, 6},

		{"beyond the margin", geom.Plane, func(s *Statement) { s.Margin = 0 }, padded, Invalid},
		{"a margin in a box", geom.Box, same, padded, Invalid},
		{"a margin on a torus", geom.Torus, same, padded, Invalid},
		{"no margin in the free world", geom.Free, same, across, Invalid},
		{"smaller than the frame", geom.Plane, target("... ... ..."), ".", Invalid},
		{"a row too many", geom.Box, same, "... ooo ... ...", Invalid},
		{"a column too many", geom.Plane, same, ".... ooo. ....", Invalid},

		{"has the known cells", geom.Box, known(".?? o?? ???"), across, 0},
		{"lacks a known live cell", geom.Box, known("o?? ??? ???"), across, Invalid},
		{"has a known dead cell", geom.Box, known("??? .?? ???"), across, Invalid},
		{"has the known cells, inside its margin", geom.Plane, known(".?? o?? ???"), padded, 0},
		{"too small for a known cell", geom.Plane, known("o???? ????? ????? ????? ?????"), across, Invalid},

		{"has the mirrors", geom.Box, symmetry(geom.D4Plus), across, 0},
		{"lacks the quarter turn", geom.Box, symmetry(geom.C4), across, Invalid},
		{"lacks the diagonal", geom.Plane, symmetry(geom.D2Diagonal), padded, Invalid},
	} {
		st := &Statement{Target: cells(down), Rule: rule.Life(), Topology: geom.Topology{Shape: c.world}, Back: 1}
		st.Margin = 1
		c.change(st)
		ancestor := cells(c.ancestor).Alive
		if got := st.Distance(ancestor); got != c.want || st.Solves(ancestor) != (c.want == 0) {
			t.Errorf("%s: the distance is %d, want %d; Solves says %v", c.name, got, c.want, st.Solves(ancestor))
		}
	}
}

// drawStatement returns a problem in any world with no target yet, its frame, and the margin of an ancestor.
func drawStatement(t *rapid.T) (st *Statement, frame image.Rectangle, margin int) {
	st = &Statement{Rule: oracle.DrawRule(t), Topology: oracle.DrawTopology(t, 70, 8), Back: oracle.DrawSide(t, 3)}
	frame = image.Rect(0, 0, st.Topology.Width, st.Topology.Height)
	if st.Rule.HasB0() { // it reaches a statement only as the rules that show it
		st.Rule = rule.Life()
	}
	st.Strobes = !st.Rule.Dual().HasB0() && rapid.Bool().Draw(t, "strobes")
	switch rapid.IntRange(0, 3).Draw(t, "world") {
	case 0:
		st.Topology = geom.Topology{Shape: geom.Plane}
		st.Margin = 2
		margin = rapid.IntRange(0, st.Margin).Draw(t, "margin")
	case 1:
		st.Topology = geom.Topology{Shape: geom.Free}
		margin = st.Back
	}
	return st, frame, margin
}

// naiveOutcome returns what an ancestor makes in a frame, and how many live cells it makes around it on the plane.
func naiveOutcome(st *Statement, frame image.Rectangle, margin int, ancestor *grid.Grid) (*grid.Grid, int) {
	if st.Topology.Shape != geom.Plane && st.Topology.Shape != geom.Free {
		return oracle.RunOn(ancestor, st.Phases(), st.Topology, st.Back), 0
	}
	wide := ancestor.Crop(ancestor.Rect().Inset(-st.Back))
	wide = oracle.RunOn(wide, st.Phases(), geom.Topology{Shape: geom.Box, Width: wide.W, Height: wide.H}, st.Back)
	inside := wide.Crop(frame.Add(image.Pt(margin+st.Back, margin+st.Back)))
	if st.Topology.Shape == geom.Free {
		return inside, 0
	}
	return inside, wide.Population() - inside.Population()
}

// The target is the outcome of one grid, and the grid that is checked has some of that one's cells flipped.
func TestDistanceAgainstTheOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		st, frame, margin := drawStatement(t)
		ancestor := oracle.DrawSoup(t, frame.Dx()+2*margin, frame.Dy()+2*margin)
		st.Target.Alive, _ = naiveOutcome(st, frame, margin, ancestor)
		if rapid.Bool().Draw(t, "has open cells") {
			st.Target.Open = oracle.DrawSoup(t, frame.Dx(), frame.Dy())
			st.Target.Alive.Remove(st.Target.Open)
		}
		for range rapid.IntRange(0, 3).Draw(t, "flips") {
			x, y := oracle.DrawSide(t, ancestor.W)-1, oracle.DrawSide(t, ancestor.H)-1
			ancestor.Set(x, y, !ancestor.Get(x, y))
		}

		outcome, want := naiveOutcome(st, frame, margin, ancestor)
		for y := range frame.Dy() {
			for x := range frame.Dx() {
				if !st.Target.Open.Get(x, y) && outcome.Get(x, y) != st.Target.Alive.Get(x, y) {
					want++
				}
			}
		}
		if got := st.Distance(ancestor); got != want {
			t.Fatalf("the distance is %d, want %d", got, want)
		}
	})
}

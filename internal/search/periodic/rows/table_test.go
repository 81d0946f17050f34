package rows

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
)

func TestMain(m *testing.M) { oracle.Main(m) }

// becomes returns what a row becomes between two others, and false if a cell is born beside it.
func becomes(r rule.Rule, s shape, three [3]row) (next row, ok bool) {
	width := int(s.width)
	g := grid.FromFunc(width+2, 3, func(x, y int) bool {
		if x == width+1 && s.mirrored != 0 {
			x -= int(s.mirrored)
		}
		return three[y]<<1>>x&1 != 0
	})
	cells := oracle.Step(g, r, false).Row(1)[0]
	return row(cells >> 1 & (1<<width - 1)), cells&1 == 0 && (s.mirrored != 0 || cells>>(width+1) == 0)
}

func TestTheRowsBelowAreThoseThatTheRuleAllows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := oracle.DrawRule(t)
		s := shape{width: uint(1 + oracle.DrawSide(t, MostWidth-1))}
		s.mirrored = rapid.UintRange(0, 2).Draw(t, "mirrored")
		drawRow := func() row { return row(oracle.DrawSoup(t, int(s.width), 1).Row(0)[0]) &^ 1 }
		above, centre, below := drawRow(), drawRow(), drawRow()
		next, fits := becomes(r, s, [3]row{above, centre, below})

		table := newTable(r, s, s.mirror)
		q := table.ask(above, centre) | table.next[next]
		got := table.appendBelow(nil, q)
		if !slices.IsSorted(got) || slices.Contains(got, below) != fits || (table.joints(q) != 0) != (got != nil) {
			t.Fatalf("%b, %b and %b give %b (%v); the table has %b", above, centre, below, next, fits, got)
		}
		for _, other := range got[:min(len(got), 50)] {
			if same, ok := becomes(r, s, [3]row{above, centre, other}); !ok || same != next {
				t.Fatalf("%b below %b and %b does not give %b", other, above, centre, next)
			}
		}
	})
}

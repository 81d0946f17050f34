package lineage

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
)

// naiveFlaws counts the wrong children of a strip with the oracle.
func naiveFlaws(strip []column, r rule.Rule, isUpright bool) (flaws int) {
	cell := func(x, row int) bool { return strip[x].cells>>row&1 != 0 }
	parent := grid.FromFunc(len(strip), columnRows, cell)
	if isUpright {
		parent = grid.FromFunc(columnRows, len(strip), func(row, x int) bool { return cell(x, row) })
	}
	child := oracle.Step(parent, r, false)
	for x := 1; x+1 < len(strip); x++ {
		for row := range childRows {
			isAlive := child.Get(x, row+1)
			if isUpright {
				isAlive = child.Get(row+1, x)
			}
			if strip[x].needed>>row&1 != 0 && isAlive != (strip[x].wanted>>row&1 != 0) {
				flaws++
			}
		}
	}
	return flaws
}

// fewestFlaws tries every state of the loose cells, from a column on.
func fewestFlaws(f *filler, strip []column, x int) int {
	if x == len(strip) {
		return f.allFlaws(strip)
	}
	own := strip[x]
	fewest := len(strip) * childRows
	for state := range columnStates {
		if (own.with(state)^own.cells)&^own.loose == 0 {
			strip[x].cells = own.with(state)
			fewest = min(fewest, fewestFlaws(f, strip, x+1))
		}
	}
	strip[x] = own
	return fewest
}

func TestAStripGetsItsBestFilling(t *testing.T) {
	t.Parallel()
	const length, mostAsked, surelyKept = 3, 12, 3
	rapid.Check(t, func(t *rapid.T) {
		r, isUpright := oracle.DrawRule(t), rapid.Bool().Draw(t, "upright")
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "strip"), 0))
		strip := make([]column, length+2*rim)
		for x := range strip {
			strip[x] = column{cells: uint16(random.IntN(1 << columnRows)), wanted: uint8(random.Uint32())}
			if x >= rim && x < rim+length {
				strip[x].loose = uint16(random.Uint32()|random.Uint32()) & freeBits
			}
		}
		for range mostAsked {
			strip[random.IntN(len(strip))].needed |= 1 << random.IntN(childRows)
		}

		f, before := newFiller(r, isUpright), slices.Clone(strip)
		fewest := fewestFlaws(f, strip, 0)
		isFilled := f.fill(strip, random)
		flaws := naiveFlaws(strip, r, isUpright)
		if flaws != f.allFlaws(strip) || fewest <= surelyKept && (!isFilled || flaws != fewest) {
			t.Fatalf("filled is %v, with %d flaws that it counts as %d; the fewest are %d",
				isFilled, flaws, f.allFlaws(strip), fewest)
		}
		for x, c := range strip {
			if (c.cells^before[x].cells)&^c.loose != 0 {
				t.Fatalf("column %d has a changed cell that is not loose", x)
			}
		}
	})
}

package parent_test

import (
	"io"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// loneHole returns a square with no parent in any world: under its rule, a live cell needs all of its neighbours.
func loneHole(side int) *life.Pattern {
	cells := grid.FromFunc(side, side, func(x, y int) bool { return x != 2 || y != 2 })
	return toPattern(cells, nil, rule.Counts{Birth: 1 << 8, Survival: 1 << 8}.Rule())
}

// All generations together do not fit in the memory, so only a search of the last one can answer.
func TestNoParentMeansNoAncestor(t *testing.T) {
	for _, side := range []int{6, 40} { // the second is for the window search
		for _, world := range []life.World{life.Free, life.Plane, life.Box, life.Torus} {
			opts := parent.Options{World: world, Back: 500, Threads: 1, MaxMemory: 6_000_000}
			find(t, loneHole(side), opts, parent.None)

			counting := opts
			if world == life.Plane {
				counting.Margin = new(3)
			}
			if n, err := parent.Count(t.Context(), loneHole(side), &counting); err != nil || n.Sign() != 0 {
				t.Errorf("side %d in %v: counted %v, %v", side, world, n, err)
			}

			prove(t, loneHole(side), parent.Options{World: world, Back: 7, Threads: 2})
		}
	}
}

func TestNoParentIsProvedInAsManyLemmasAtAnyDepth(t *testing.T) {
	lemmas := func(back int) int {
		return strings.Count(prove(t, read(t, orphan), parent.Options{World: life.Box, Back: back, Threads: 1}), "\n")
	}
	if one, many := lemmas(1), lemmas(20); many > 2*one {
		t.Errorf("the proof has %d lines for one generation, and %d for twenty", one, many)
	}
}

func TestAProofNeedsACNF(t *testing.T) {
	_, err := parent.Find(t.Context(), loneHole(6), &parent.Options{World: life.Free, Back: 5000, Proof: io.Discard})
	if err == nil || !strings.Contains(err.Error(), "no ancestor even at a depth of 1") {
		t.Errorf("got %v", err)
	}
}

package parent_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// A claim is a problem that often has no ancestor, and is too large for brute force.
type claim struct {
	cells, unknown *grid.Grid
	rule           rule.Rule
	grid           geom.Topology // that the rule names, if any
	opts           parent.Options
}

func (c *claim) target(t rapid.TB) *life.Pattern {
	named, err := life.ParseRule(c.rule.String() + c.grid.String())
	if err != nil {
		t.Fatal(err)
	}
	return toPattern(c.cells, c.unknown, c.rule).WithRule(named)
}

// drawClaim draws any world or bounded grid, rule, depth, margin, symmetry, unknown and known cells.
func drawClaim(t *rapid.T) *claim {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "claim"), 4))
	c := &claim{rule: oracle.DrawRule(t)}
	c.opts = parent.Options{Back: 1 + random.IntN(5)/3 + random.IntN(8)/7, Threads: 1 + random.IntN(3)}
	most := []int{2, 6, 6, 7}[random.IntN(4)] - c.opts.Back/3
	w, h := 1+random.IntN(most), 1+random.IntN(most)
	if random.IntN(3) == 0 {
		c.opts.World = life.World(1 + random.IntN(4))
	} else {
		c.grid = oracle.DrawTopology(t, most, most)
		w, h = c.grid.Width, c.grid.Height
	}
	if c.grid.Straight() && c.rule.Isotropic() && random.IntN(3) == 0 {
		classes := []parent.Symmetry{"C2", "D2-", "D2|", "D4+", "C4", "D2\\", "D2/", "D4x", "D8"}
		if w != h {
			classes = classes[:4]
		}
		c.opts.Symmetry = classes[random.IntN(len(classes))]
	}
	c.cells = oracle.Soup(random.Uint64(), w, h, 20+random.IntN(60))
	c.unknown = oracle.Soup(random.Uint64(), w, h, 20*random.IntN(2))

	margin := 0
	switch c.opts.World {
	case life.Free:
		margin = c.opts.Back
	case life.Plane:
		margin = random.IntN(9)
		if random.IntN(2) == 0 {
			c.opts.Margin = &margin
		}
	}
	if random.IntN(3) == 0 || margin > 0 {
		w, h := w+2*margin, h+2*margin
		open := oracle.Soup(random.Uint64(), w, h, 50+random.IntN(45))
		c.opts.Known = toPattern(oracle.Soup(random.Uint64(), w, h, 40), open, c.rule)
	}
	return c
}

func TestEveryProofVerifies(t *testing.T) {
	t.Parallel()
	proved, claims := map[string]int{}, 4
	if testing.Short() {
		claims = 1
	}
	rapid.Check(t, func(t *rapid.T) {
		for range claims {
			c := drawClaim(t)
			if c.verify(t) {
				proved[fmt.Sprint(c.opts.World, c.grid.Shape)]++
			}
		}
	})
	if worlds, shapes := 4, 5; len(proved) != worlds+shapes && !testing.Short() {
		t.Errorf("some world or grid had no proof: %v", proved)
	}
}

// verify reports whether there was a proof to verify.
func (c *claim) verify(t *rapid.T) bool {
	var proof bytes.Buffer
	target, opts := c.target(t), c.opts
	opts.Proof = &proof
	// The plane can be very hard to settle. What is undecided has no proof.
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	if c.opts.World == life.Plane || c.opts.World == life.Free {
		defer time.AfterFunc(200*time.Millisecond, cancel).Stop()
	}
	opts.Minimal = c.grid.Shape != geom.Plane && c.grid.Width*c.grid.Height <= 12
	result, err := parent.Find(ctx, target, &opts)
	if err != nil && !errors.Is(err, context.Canceled) {
		t.Fatalf("%v\n%+v\n%v", target, c.opts, err)
	}
	if result.Verdict != parent.None {
		return false
	}
	if err := parent.Check(context.Background(), target, bytes.NewReader(proof.Bytes()), &c.opts); err != nil {
		t.Fatalf("%v on %v\n%+v\n%v", target, c.grid, c.opts, err)
	}

	// The same proof must fail for a target that has an ancestor.
	if c.grid.Shape != geom.Plane && c.opts.Known == nil && c.opts.Symmetry == "" {
		phases := c.rule.OnDeadBackground().From(uint(c.opts.Back))
		c.cells = oracle.RunOn(c.cells, phases, c.grid, c.opts.Back)
		err := parent.Check(context.Background(), c.target(t), &proof, &c.opts)
		if !errors.Is(err, parent.ErrRejected) {
			t.Fatalf("%v on %v has an ancestor, and the check gave %v", c.cells, c.grid, err)
		}
	}
	return true
}

func TestAProofHoldsOnlyOnItsOwnGrid(t *testing.T) {
	target := read(t, "x = 5, y = 5, rule = B3/S23:C5,5\nbo2bo$3b2o$2b3o$2b3o$4bo!")
	proof := prove(t, target, parent.Options{})
	err := parent.Check(t.Context(), target, strings.NewReader(proof), &parent.Options{World: life.Free})
	if !errors.Is(err, parent.ErrRejected) {
		t.Errorf("in the free world the proof gave %v", err)
	}
}

func TestKnownCellsBreakTheSymmetryFarFromTheTarget(t *testing.T) {
	const side = 1 + 2*9
	known := read(t, "x = 19, y = 19\no"+strings.Repeat("?", side-2)+"b$"+strings.Repeat("19?$", side-1)+"!")
	prove(t, read(t, "1"), parent.Options{Known: known, Symmetry: parent.D2Vertical})
}

// A large target is solved in windows, which here reach across the joined edges.
func TestProofsFromAWindowOnEachGrid(t *testing.T) {
	t.Parallel()
	for i, shape := range strings.Fields("P28,28 T28,28 T28+7,28 K28*,28 K28*+1,28 K28,28*+1 C28,28 S28") {
		// Under this rule a live cell needs all of its neighbours, so a lone dead cell among live ones is an orphan.
		text := "x = 28, y = 28, rule = B8/S8:" + shape + "\n28o$4ob23o$" + strings.Repeat("28o$", 26) + "!"
		prove(t, read(t, text), parent.Options{Threads: 1 + i%3})
	}
}

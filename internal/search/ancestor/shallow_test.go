package ancestor

import (
	"bytes"
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/proof"
)

// drawShortLine draws a problem on a tiny bounded grid, whose target goes back some generations but perhaps not all.
func drawShortLine(t *rapid.T) *problem.Statement {
	back := rapid.IntRange(2, 4).Draw(t, "back")
	phases := oracle.DrawRule(t).OnDeadBackground().From(uint(back))
	st := &problem.Statement{
		Rule: phases[0], Strobes: phases.Alternate(), Topology: oracle.DrawTopology(t, 3, 3), Back: back,
	}
	start := rapid.IntRange(0, back).Draw(t, "first layer")
	soup := oracle.Soup(rapid.Uint64().Draw(t, "soup"), st.Topology.Width, st.Topology.Height, 50)
	st.Target.Alive = oracle.RunOn(soup, phases.From(uint(start)), st.Topology, back-start)
	return st
}

// naiveAncestors returns, for each number of generations, all patterns that become the target after that many.
func naiveAncestors(st *problem.Statement) [][]*grid.Grid {
	w, h := st.Topology.Width, st.Topology.Height
	ancestors := [][]*grid.Grid{{st.Target.Alive}}
	for back := 1; back <= st.Back; back++ {
		later := map[int]bool{}
		for _, g := range ancestors[back-1] {
			later[cellBits(g)] = true
		}
		var found []*grid.Grid
		for bits := range 1 << (w * h) {
			g := grid.FromFunc(w, h, func(x, y int) bool { return bits>>(y*w+x)&1 != 0 })
			if later[cellBits(oracle.StepOn(g, st.Phases()[(st.Back-back)%2], st.Topology))] {
				found = append(found, g)
			}
		}
		ancestors = append(ancestors, found)
	}
	return ancestors
}

func cellBits(g *grid.Grid) (bits int) {
	for p := range g.Live() {
		bits |= 1 << (p.Y*g.W + p.X)
	}
	return bits
}

// refuteAllLayers runs the searches that can say "none", with the effort of a late round.
func refuteAllLayers(ctx context.Context, f *finder) (search.Result, error) {
	f.openShallow()
	result, err := f.refuteParent(ctx, parentEffort)
	if err == nil && result.Verdict == search.Unknown {
		result, _, err = f.tryLayers(ctx, bordersFor(f.Problem), 0, parentEffort)
	}
	return result, err
}

func TestShallowSearchesAgainstBruteForce(t *testing.T) {
	ctx := t.Context()
	depths := map[int]bool{}
	rapid.Check(t, func(t *rapid.T) {
		for range 3 {
			st := drawShortLine(t)
			ancestors := naiveAncestors(st)
			var lemmas bytes.Buffer
			writer := proof.NewWriter(&lemmas, st, nil, func() {})
			threads := rapid.IntRange(1, 2).Draw(t, "threads")
			f := &finder{Task: search.NewTask(st, search.Options{Threads: threads, Proof: writer})}
			result, err := refuteAllLayers(ctx, f)
			if err != nil || writer.Flush() != nil {
				t.Fatal(err)
			}
			if len(ancestors[st.Back]) > 0 {
				if result.Verdict != search.Found || !st.Solves(result.Ancestor) {
					t.Fatalf("there is an ancestor, and the result is %+v", result)
				}
				continue
			}
			least := slices.IndexFunc(ancestors, func(all []*grid.Grid) bool { return len(all) == 0 })
			if result.Verdict != search.None || result.Depth != least {
				t.Fatalf("there is no ancestor, and the result is %+v", result)
			}
			if err := proof.Check(ctx, st, &lemmas, 0, func() {}); err != nil {
				t.Fatal(err)
			}
			depths[result.Depth] = true
		}
	})
	if !depths[1] || !depths[2] {
		t.Errorf("the refutations were at the depths %v only", depths)
	}
}

package step

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
)

func drawPhases(t *rapid.T) rule.Phases {
	if r := oracle.DrawRule(t); rapid.Bool().Draw(t, "plain") {
		return r.Plain()
	}
	return rule.Phases{oracle.DrawRule(t), oracle.DrawRule(t)}
}

func drawStepper(t *rapid.T) *Stepper {
	phases := drawPhases(t)
	return NewStepper(phases[0], phases[1])
}

func TestARuleGetsTheCheapestCircuitThatFits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		phases := drawPhases(t)
		_, even := phases[0].Counts()
		_, odd := phases[1].Counts()
		want := tableCircuit
		if phases == rule.Life().Plain() {
			want = lifeCircuit
		} else if even && odd {
			want = countsCircuit
		}
		if got := NewStepper(phases[0], phases[1]).circuit; got != want {
			t.Fatalf("got circuit %d, want %d", got, want)
		}
	})
}

func TestLeavesMatchTheOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		phases, g := drawPhases(t), oracle.DrawSoup(t, 32, 32)
		leafAt := func(g *grid.Grid, x, y int) (l Leaf) {
			for i := range l {
				l[i] = uint16(g.Row(y+i).Bits(x, 16))
			}
			return l
		}
		s := NewStepper(phases[0], phases[1])
		nw, ne, sw, se := leafAt(g, 0, 0), leafAt(g, 16, 0), leafAt(g, 0, 16), leafAt(g, 16, 16)
		after := func(n int, parity uint) Leaf {
			return leafAt(oracle.RunOn(g, phases.From(parity), geom.Topology{Shape: geom.Box}, n), 8, 8)
		}
		var got, twin Leaf
		s.Leap(&got, &nw, &ne, &sw, &se)
		s.leapGo(&twin, &nw, &ne, &sw, &se, &s.programs[0], &s.programs[1])
		if want := after(8, 0); got != want || twin != want {
			t.Fatalf("a leap gave %x, and its twin %x; want %x", got, twin, want)
		}
		n, parity := rapid.IntRange(1, 8).Draw(t, "generations"), rapid.UintRange(0, 1).Draw(t, "parity")
		s.ShortLeap(&got, &nw, &ne, &sw, &se, parity, n)
		if got != after(n, parity) {
			t.Fatalf("%d generations gave %x", n, got)
		}
	})
}

func TestStripMatchesItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, n := drawStepper(t), StripUnit*oracle.DrawSide(t, 5)
		g, src := oracle.DrawSoup(t, 32, n+2), make([]uint32, n+2)
		for y := range src {
			src[y] = uint32(g.Row(y)[0])
		}
		got, twin := make([]uint32, n), make([]uint32, n)
		s.Strip(got, src, 1)
		s.stripGo(twin, src, &s.programs[1])
		if !slices.EqualFunc(got, twin, func(a, b uint32) bool { return (a^b)<<2 == 0 }) {
			t.Fatalf("got %x, and the twin %x", got, twin)
		}
	})
}

func TestTilesMatchTheirTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const count = 70
		s, random := drawStepper(t), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		tiles := TileStep{
			From: make([]Tile, count), To: make([]Tile, count), Links: make([]Links, count),
			Backward: random.IntN(2) == 0, Generations: 1 + random.IntN(2), Parity: random.UintN(2),
		}
		var ids []uint32
		for id := uint32(VoidTile + 1); id < count; id++ {
			for range 1 << random.IntN(10) {
				*tiles.From[id].Row(random.IntN(TileSide)) |= 1 << random.IntN(TileSide)
			}
			for i := range 3 {
				tiles.Links[id].To[i] = max(VoidTile, random.Uint32N(2*count)%count*random.Uint32N(2))
				if tiles.Links[id].To[i] == VoidTile {
					tiles.Links[id].Missing |= 1 << i
				}
			}
			ids = append(ids, id)
		}
		// After one step, a few changed cells are all that a second one has to report.
		s.tilesGo(&tiles, ids, make([]uint32, 3), make([]uint32, count))
		for range 60 {
			*tiles.To[ids[random.IntN(len(ids))]].Row(random.IntN(TileSide)) ^= 1 << random.IntN(TileSide)
		}
		twin := tiles
		twin.To = slices.Clone(tiles.To)
		awake, twinAwake, twinWanted := make([]uint32, 3), make([]uint32, 3), make([]uint32, count)
		wanted := s.Tiles(&tiles, ids, awake, make([]uint32, 0, count))
		twinWanted = twinWanted[:s.tilesGo(&twin, ids, twinAwake, twinWanted)]
		if !slices.Equal(tiles.To, twin.To) || !slices.Equal(awake, twinAwake) || !slices.Equal(wanted, twinWanted) {
			t.Fatalf("woke %x and wanted %v; the twin %x and %v", awake, wanted, twinAwake, twinWanted)
		}
	})
}

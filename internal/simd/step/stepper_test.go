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
	"github.com/vida-life/vida/internal/simd"
)

func drawPhases(t *rapid.T) rule.Phases {
	if r := oracle.DrawRule(t); rapid.Bool().Draw(t, "plain") {
		return r.Plain()
	}
	return rule.Phases{oracle.DrawRule(t), oracle.DrawRule(t)}
}

// steppers returns a stepper for each set. The last is the twin.
func steppers(phases rule.Phases) (all []*Stepper) {
	for _, set := range simd.Available() {
		all = append(all, makeStepper(set, phases[0], phases[1]))
	}
	return all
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
		nw, ne, sw, se := leafAt(g, 0, 0), leafAt(g, 16, 0), leafAt(g, 0, 16), leafAt(g, 16, 16)
		after := func(n int, parity uint) Leaf {
			return leafAt(oracle.RunOn(g, phases.From(parity), geom.Topology{Shape: geom.Box}, n), 8, 8)
		}
		n, parity := rapid.IntRange(1, 8).Draw(t, "generations"), rapid.UintRange(0, 1).Draw(t, "parity")
		whole, short := after(8, 0), after(n, parity)
		for _, s := range steppers(phases) {
			var got Leaf
			s.Leap(&got, &nw, &ne, &sw, &se)
			if got != whole {
				t.Fatalf("%v: a leap gave %x, want %x", s.set, got, whole)
			}
			s.ShortLeap(&got, &nw, &ne, &sw, &se, parity, n)
			if got != short {
				t.Fatalf("%v: %d generations gave %x, want %x", s.set, n, got, short)
			}
		}
	})
}

func TestStripMatchesItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all, n := steppers(drawPhases(t)), StripUnit*oracle.DrawSide(t, 5)
		g, width := oracle.DrawSoup(t, 96, n+2), oracle.DrawSide(t, StripWidth)
		var strips [3][]uint32
		for i := range strips {
			for y := range g.H {
				strips[i] = append(strips[i], uint32(g.Row(y).Bits(32*i, 32)))
			}
		}
		stepped := func(s *Stepper) []uint32 {
			out := make([]uint32, n)
			s.Strip(out, strips[0], strips[1], strips[2], width, 1)
			return out
		}
		twin := stepped(all[len(all)-1])
		for _, s := range all {
			if got := stepped(s); !slices.EqualFunc(got, twin, func(a, b uint32) bool { return (a^b)<<2 == 0 }) {
				t.Fatalf("%v: got %x, and the twin %x", s.set, got, twin)
			}
		}
	})
}

func TestTilesMatchTheirTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const count = 70
		all, random := steppers(drawPhases(t)), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		tiles := TileStep{
			From: make([]Tile, count), To: make([]Tile, count), Links: make([]Links, count),
			Backward: random.IntN(2) == 0, Generations: 1 + random.IntN(2), Parity: random.UintN(2),
		}
		some := []uint32{random.Uint32() &^ 3, random.Uint32() * random.Uint32N(2), random.Uint32N(1 << (count - 64))}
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
		}
		// After one step, a few changed cells are all that a second one has to report.
		twin := all[len(all)-1]
		twin.Tiles(&tiles, slices.Clone(some), 0, 3, make([]uint32, 3), make([]uint32, 0, count))
		for range 60 {
			*tiles.To[2+random.IntN(count-2)].Row(random.IntN(TileSide)) ^= 1 << random.IntN(TileSide)
		}
		word := random.IntN(2)
		// Sets has awake, and then woken.
		stepped := func(s *Stepper) (to []Tile, sets, wanted []uint32) {
			own := tiles
			own.To = slices.Clone(tiles.To)
			sets = slices.Concat(some, make([]uint32, 3))
			return own.To, sets, s.Tiles(&own, sets[:3], word, word+2, sets[3:], make([]uint32, 0, count))
		}
		twinTo, twinSets, twinWanted := stepped(twin)
		for _, s := range all {
			to, sets, wanted := stepped(s)
			if !slices.Equal(to, twinTo) || !slices.Equal(sets, twinSets) || !slices.Equal(wanted, twinWanted) {
				t.Fatalf("%v woke %x and wanted %v; the twin %x and %v", s.set, sets, wanted, twinSets, twinWanted)
			}
		}
	})
}

// forEachCircuit runs a benchmark under a rule for each circuit.
func forEachCircuit(b *testing.B, body func(b *testing.B, s *Stepper)) {
	counts := rule.Counts{Birth: 0b1001000, Survival: 0b1100}.Rule()
	table := rule.Life()
	table[0] ^= 1 << 7 // no birth from three cells in the top row
	for i, r := range []Rule{lifeCircuit: life, countsCircuit: counts, tableCircuit: table} {
		b.Run([]string{"life", "counts", "table"}[i], func(b *testing.B) { body(b, NewStepper(r, r)) })
	}
}

func BenchmarkStrip(b *testing.B) {
	forEachCircuit(b, func(b *testing.B, s *Stepper) {
		const rows = 16 * StripUnit
		out, in := make([]uint32, rows), make([]uint32, rows+2)
		for y := range in {
			in[y] = 0x9e3779b9 * uint32(y+1) % (1 << StripWidth)
		}
		for b.Loop() {
			s.Strip(out, in, in, in, StripWidth, 0)
		}
		b.ReportMetric(rows*StripWidth, "cells")
	})
}

func BenchmarkTiles(b *testing.B) {
	forEachCircuit(b, func(b *testing.B, s *Stepper) {
		const count = 32 - VoidTile - 1
		p := TileStep{From: make([]Tile, 32), To: make([]Tile, 32), Links: make([]Links, 32), Generations: 2}
		random := rand.New(rand.NewPCG(1, 0))
		for id := uint32(32 - count); id < 32; id++ {
			p.Links[id].To = [3]uint32{id, id, id}
			for y := range TileSide {
				*p.From[id].Row(y) = random.Uint32N(1 << TileSide)
			}
		}
		awake, woken, wanted := []uint32{0}, []uint32{0}, make([]uint32, 0, count)
		for b.Loop() {
			awake[0] = 1<<32 - 1<<(32-count)
			s.Tiles(&p, awake, 0, 1, woken, wanted)
		}
		b.ReportMetric(count*TileSide*TileSide*2, "cells")
	})
}

func BenchmarkLeap(b *testing.B) {
	forEachCircuit(b, func(b *testing.B, s *Stepper) {
		var in, out Leaf
		for y := range in {
			in[y] = uint16(0x9e37 * (y + 1))
		}
		for b.Loop() {
			s.Leap(&out, &in, &in, &in, &in)
		}
		b.ReportMetric(16*16*LeafGenerations, "cells")
	})
}

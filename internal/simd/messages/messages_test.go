package messages

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/simd"
)

func TestMain(m *testing.M) { oracle.Main(m) }

func randomBeliefs(seed uint64) ([]Belief, *Weights) {
	random := rand.New(rand.NewPCG(seed, 0))
	fill := func(values []float32) {
		for i := range values {
			values[i] = float32(math.Exp(4 * random.NormFloat64() / 3))
		}
	}
	cells, w := make([]Belief, 6), new(Weights)
	for i := range cells {
		fill(cells[i].Corner[:])
		for side := range 4 {
			fill(cells[i].Sent[side][:])
		}
	}
	fill(w[:])
	for i := range w {
		w[i] *= float32(1 - 2*random.IntN(2))
	}
	return cells, w
}

// around returns all cells but the first as its neighbours.
func around(cells []Belief) *Neighbours {
	return &Neighbours{&cells[1], &cells[2], &cells[3], &cells[4], &cells[5]}
}

func drawFactors(t *rapid.T) *Factors {
	factor := func() float32 { return rapid.Float32Range(0.1, 10).Draw(t, "factor") }
	return &Factors{Centre: [2]float32{factor(), factor()}, Child: [2]float32{factor(), factor()}}
}

func TestBelieveMatchesItsTwinToTheBit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start, w := randomBeliefs(rapid.Uint64().Draw(t, "seed"))
		f, power := drawFactors(t), rapid.Float32Range(-0.3, 0).Draw(t, "power")
		isAlone := rapid.Bool().Draw(t, "its own neighbour")
		after := func(set simd.Set) []Belief {
			cells := slices.Clone(start)
			neighbours := around(cells)
			if isAlone {
				neighbours = &Neighbours{&cells[0], &cells[0], &cells[0], &cells[0], &cells[0]}
			}
			believe(set, &cells[0], neighbours, w, f, power)
			return cells
		}
		want := after(simd.Portable)
		for _, set := range simd.Available() {
			if got := after(set); !slices.Equal(got, want) {
				t.Fatalf("%v: got %v, want %v", set, got[0], want[0])
			}
		}
	})
}

// The oracle works in states of the whole neighbourhood, with none of the twin's numberings.
func TestBelieveMatchesTheDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cells, w := randomBeliefs(rapid.Uint64().Draw(t, "seed"))
		old, neighbours, f := cells[0], around(cells), drawFactors(t)
		Believe(&cells[0], neighbours, w, f, -0.25)

		corner := func(b *Belief, state int) float64 { return float64(b.Corner[numberIn(cornerOrder, state)]) }
		told := func(state int) [4]float64 {
			said := func(side, theirs int) float64 { return float64(*neighbours[side].SentFor(side^1, theirs)) }
			nw, ne := corner(&old, state), corner(neighbours[Right], state>>1)
			sw, se := corner(neighbours[Down], state>>3), corner(neighbours[DownRight], state>>4)
			return [4]float64{
				Up: said(Up, state<<3) * nw * ne, Down: said(Down, state>>3) * sw * se,
				Left: said(Left, state<<1) * nw * sw, Right: said(Right, state>>1) * ne * se,
			}
		}
		var news [4]map[*float32]float64
		var totals [4]float64
		var centres [2]float64
		for side := range news {
			news[side] = map[*float32]float64{}
		}
		for state := range 512 {
			in, weight := told(state), *w.Of(state)
			weight = max(weight*f.Child[0], -weight*f.Child[1]) * f.Centre[state>>centre&1]
			p := float64(weight) * in[0] * in[1] * in[2] * in[3]
			centres[state>>centre&1] += p
			for side := range news {
				news[side][cells[0].SentFor(side, state)] += p / in[side]
				totals[side] += p / in[side]
			}
		}

		near := func(what string, got float32, want float64) {
			if !(math.Abs(float64(got)-want) <= 1e-4*want) {
				t.Fatalf("%s: got %v, want %v", what, got, want)
			}
		}
		dead, alive := cells[0].Centre()
		near("dead", dead, centres[0])
		near("alive", alive, centres[1])
		for state := range 512 {
			for side := range news {
				sent := cells[0].SentFor(side, state)
				kept := float64(*old.SentFor(side, state))*damping + floor
				near("a message", *sent, kept+news[side][sent]*newShare/totals[side])
			}
		}
	})
}

func TestRoughPower(t *testing.T) {
	for x := 1e-5; x < 16; x *= 1.1 {
		if got, want := float64(RoughPower(float32(x), -0.25)), math.Pow(x, -0.25); math.Abs(got/want-1) > 0.005 {
			t.Errorf("%v: got %v, want %v", x, got, want)
		}
	}
}

func BenchmarkBelieve(b *testing.B) {
	cells, w := randomBeliefs(1)
	neighbours := around(cells)
	f := &Factors{Centre: [2]float32{1, 1}, Child: [2]float32{1, 1e-7}}
	for b.Loop() {
		Believe(&cells[0], neighbours, w, f, -0.25)
	}
	b.ReportMetric(1, "cells")
}

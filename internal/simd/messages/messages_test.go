package messages

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/oracle"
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
	for i := range 64 {
		row := &w[i/8][i%8]
		fill(row[:])
		for bottom := range row {
			row[bottom] *= float32(1 - 2*random.IntN(2))
		}
	}
	return cells, w
}

// around returns all cells but the first as its neighbours.
func around(cells []Belief) *Neighbours {
	return &Neighbours{&cells[1], &cells[2], &cells[3], &cells[4], &cells[5]}
}

func TestBelieveMatchesItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		got, w := randomBeliefs(rapid.Uint64().Draw(t, "seed"))
		want, power := slices.Clone(got), rapid.Float32Range(-0.3, 0).Draw(t, "power")
		factor := func() float32 { return rapid.Float32Range(0.1, 10).Draw(t, "factor") }
		f := &Factors{Centre: [2]float32{factor(), factor()}, Child: [2]float32{factor(), factor()}}
		Believe(&got[0], around(got), w, f, power)
		believeGo(&want[0], around(want), w, f, power)
		flat := func(b *Belief) []float32 {
			return slices.Concat(b.Sent[0][:], b.Sent[1][:], b.Sent[2][:], b.Sent[3][:], b.Corner[:], b.Middle[:])
		}
		// The signed sums may nearly cancel, so they are judged against the weight of all states.
		for lane, value := range got[0].Signed {
			if !(math.Abs(float64(value-want[0].Signed[lane])) <= 1e-3*float64(slices.Max(want[0].Middle[:]))) {
				t.Fatalf("signed sum %d: got %v, want %v", lane, value, want[0].Signed[lane])
			}
		}
		for i := range got {
			wanted := flat(&want[i])
			for j, value := range flat(&got[i]) {
				if !(math.Abs(float64(value-wanted[j])) <= 1e-4*float64(wanted[j])) {
					t.Fatalf("cell %d, value %d: got %v, want %v", i, j, value, wanted[j])
				}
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
}

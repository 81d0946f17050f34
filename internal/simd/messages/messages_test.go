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
	cells, w := make([]Belief, 12), new(Weights)
	for i := range cells {
		fill(cells[i].Corner[:])
		for side := range 4 {
			fill(cells[i].Sent[side][:])
		}
	}
	for i := range 64 {
		fill(w[i/8][i%8][:])
	}
	return cells, w
}

func TestBelieveMatchesItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		got, w := randomBeliefs(rapid.Uint64().Draw(t, "seed"))
		want, power := slices.Clone(got), rapid.Float32Range(-0.3, 0).Draw(t, "power")
		Believe(got, 5, 4, w, power)
		believeGo(want, 5, 4, w, power)
		flat := func(b *Belief) []float32 {
			return slices.Concat(b.Sent[0][:], b.Sent[1][:], b.Sent[2][:], b.Sent[3][:], b.Corner[:], b.Middle[:])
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
		if got, want := float64(roughPower(float32(x), -0.25)), math.Pow(x, -0.25); math.Abs(got/want-1) > 0.005 {
			t.Errorf("%v: got %v, want %v", x, got, want)
		}
	}
}

func BenchmarkBelieve(b *testing.B) {
	cells, w := randomBeliefs(1)
	for b.Loop() {
		Believe(cells, 5, 4, w, -0.25)
	}
}

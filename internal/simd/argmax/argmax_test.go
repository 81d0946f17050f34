package argmax

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/simd"
)

func TestMain(m *testing.M) { oracle.Main(m) }

func TestArgMaxMatchesItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		keys := make([]int32, Multiple*oracle.DrawSide(t, 20))
		shift := oracle.DrawSide(t, 32) - 1 // a long shift makes ties
		for i := range keys {
			keys[i] = int32(random.Uint32()) >> shift
		}
		want := slices.Index(keys, slices.Max(keys))
		for _, set := range simd.Available() {
			if got := of(set, keys); got != want {
				t.Fatalf("%v: got %d, want %d", set, got, want)
			}
		}
	})
}

func BenchmarkArgMax(b *testing.B) {
	keys := make([]int32, 1024)
	keys[len(keys)/2] = 1
	for b.Loop() {
		Of(keys)
	}
	b.ReportMetric(float64(len(keys)), "keys")
}

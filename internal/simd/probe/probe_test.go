package probe

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/simd"
)

func TestMain(m *testing.M) { oracle.Main(m) }

func TestProbeMatchesItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		slots, hashes := make([]uint32, BucketSlots*oracle.DrawSide(t, 9)), make([]uint64, oracle.DrawSide(t, 100))
		mask := uint32(1)<<(24+random.IntN(6)) - 1
		for i := range slots {
			slots[i] = random.Uint32() * min(1, random.Uint32N(20))
		}
		for i := range hashes {
			hashes[i] = random.Uint64()
		}
		n := len(hashes)
		got, twin := make([]uint32, 2*n), make([]uint32, 2*n) // the items, and then the places
		probeGo(twin, twin[n:], hashes, slots, mask)
		for _, set := range simd.Available() {
			probe(set, got, got[n:], hashes, slots, mask, address(slots), 4)
			if !slices.Equal(got, twin) {
				t.Fatalf("%v: got %x, and the twin %x", set, got, twin)
			}
			if set != simd.Portable {
				prefetchAsm(set, address(slots), 4, &got[0], len(got)) // far out of range, which is harmless
			}
		}
	})
}

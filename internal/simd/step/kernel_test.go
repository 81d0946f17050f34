package step

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
)

func TestMain(m *testing.M) { oracle.Main(m) }

func randomRows(k *Kernel, seed uint64, n int) []Vector {
	random := rand.New(rand.NewPCG(seed, 0))
	rows := make([]Vector, n*(k.K+2))
	for i := range rows {
		rows[i] = Vector{random.Uint64(), random.Uint64(), random.Uint64(), random.Uint64()}
	}
	for row := range slices.Chunk(rows, k.K+2) {
		k.Seal(row)
	}
	return rows
}

func TestAssemblyMatchesItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := oracle.DrawSide(t, 12*Lanes)
		if rapid.Bool().Draw(t, "whole vectors") {
			width = (width + Lanes - 1) / Lanes * Lanes
		}
		k := New(oracle.DrawCounts(t), width, width >= Lanes && rapid.Bool().Draw(t, "torus"))
		n := rapid.IntRange(1, 5).Draw(t, "rows")
		got := randomRows(k, rapid.Uint64().Draw(t, "seed"), n+4)
		want := slices.Clone(got)
		first, stride := k.K+2, k.K+2
		if rapid.Bool().Draw(t, "upward") {
			first, stride = (n+2)*stride, -stride
		}
		k.Step(got, first, stride, n)
		k.stepGo(want, first, stride, n)
		if !slices.Equal(got, want) {
			t.Fatal("the rows differ")
		}
	})
}

// Each of the 512 neighbourhoods is put at each place of the unrolled loop and of its tails.
func TestEveryNeighbourhood(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := oracle.DrawCounts(t)
		k := New(r, 7*Lanes, false)
		stride := k.K + 2
		for at := 1; at <= k.K; at++ {
			for half := range 2 {
				rows := make([]Vector, 3*stride)
				var want Vector
				for lane := range Lanes {
					cells, neighbours := half*Lanes+lane, 0
					for i := range 9 {
						rows[i/3*stride+at-1+i%3][lane/64] |= uint64(cells>>i&1) << (lane % 64)
						if i != 4 {
							neighbours += cells >> i & 1
						}
					}
					if r.Next(cells>>4&1 != 0, neighbours) {
						want[lane/64] |= 1 << (lane % 64)
					}
				}
				k.Step(rows, 0, stride, 1)
				if rows[at] != want {
					t.Fatalf("%v, vector %d: got %x, want %x", r, at, rows[at], want)
				}
			}
		}
	})
}

func TestArgMaxMatchesItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		keys := make([]int32, ArgMaxStep*oracle.DrawSide(t, 20))
		shift := oracle.DrawSide(t, 32) - 1 // a long shift makes ties
		for i := range keys {
			keys[i] = int32(random.Uint32()) >> shift
		}
		want := slices.Index(keys, slices.Max(keys))
		if got, twin := ArgMax(keys), argMaxGo(keys); got != want || twin != want {
			t.Fatalf("got %d and %d, want %d", got, twin, want)
		}
	})
}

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

func BenchmarkStep(b *testing.B) {
	for name, r := range map[string]rule.Counts{"life": {Birth: 0b1000, Survival: 0b1100}, "other": {Birth: 0b1001000, Survival: 0b1100}} {
		b.Run(name, func(b *testing.B) {
			const width, n = 4096, 32
			k := New(r, width, true)
			rows := randomRows(k, 1, n+2)
			for b.Loop() {
				k.Step(rows, 0, k.K+2, n)
			}
			b.ReportMetric(float64(b.N)*width*n/float64(b.Elapsed().Nanoseconds()), "cells/ns")
		})
	}
}

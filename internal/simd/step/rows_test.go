package step

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
)

func TestMain(m *testing.M) { oracle.Main(m) }

func randomRows(s *RowStepper, seed uint64, n int) []Vector {
	random := rand.New(rand.NewPCG(seed, 0))
	rows := make([]Vector, n*(s.Vectors+2))
	for i := range rows {
		rows[i] = Vector{random.Uint64(), random.Uint64(), random.Uint64(), random.Uint64()}
	}
	for row := range slices.Chunk(rows, s.Vectors+2) {
		s.SetGhosts(row)
	}
	return rows
}

func TestAssemblyMatchesItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := oracle.DrawSide(t, 12*Lanes)
		if rapid.Bool().Draw(t, "whole vectors") {
			width = (width + Lanes - 1) / Lanes * Lanes
		}
		s := NewRowStepper(oracle.DrawCounts(t).Rule(), width, width >= Lanes && rapid.Bool().Draw(t, "torus"))
		n := rapid.IntRange(1, 5).Draw(t, "rows")
		got := randomRows(s, rapid.Uint64().Draw(t, "seed"), n+4)
		want := slices.Clone(got)
		first, stride := s.Vectors+2, s.Vectors+2
		if rapid.Bool().Draw(t, "upward") {
			first, stride = (n+2)*stride, -stride
		}
		s.Step(got, first, stride, n)
		s.stepGo(want, first, stride, n)
		if !slices.Equal(got, want) {
			t.Fatal("the rows differ")
		}
	})
}

// Each of the 512 neighbourhoods is put at each place of the unrolled loop and of its tails.
func TestEveryNeighbourhood(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := oracle.DrawCounts(t)
		s := NewRowStepper(r.Rule(), 7*Lanes, false)
		stride := s.Vectors + 2
		for at := 1; at <= s.Vectors; at++ {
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
				s.Step(rows, 0, stride, 1)
				if rows[at] != want {
					t.Fatalf("%v, vector %d: got %x, want %x", r, at, rows[at], want)
				}
			}
		}
	})
}

func BenchmarkStep(b *testing.B) {
	rules := map[string]rule.Counts{
		"life":  {Birth: 0b1000, Survival: 0b1100},
		"other": {Birth: 0b1001000, Survival: 0b1100},
	}
	for name, r := range rules {
		b.Run(name, func(b *testing.B) {
			const width, n = 4096, 32
			s := NewRowStepper(r.Rule(), width, true)
			rows := randomRows(s, 1, n+2)
			for b.Loop() {
				s.Step(rows, 0, s.Vectors+2, n)
			}
			b.ReportMetric(float64(b.N)*width*n/float64(b.Elapsed().Nanoseconds()), "cells/ns")
		})
	}
}

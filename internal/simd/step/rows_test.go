package step

import (
	"math/bits"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/simd"
)

func TestMain(m *testing.M) { oracle.Main(m) }

// storedRows returns the rows of a grid in a stepper's layout.
func storedRows(s *RowStepper, g *grid.Grid) []uint64 {
	rows := make([]uint64, g.H*s.Stride())
	for y := range g.H {
		row := rows[y*s.Stride():]
		x := 0
		for lane := range 64 * s.Words {
			length := s.Vectors
			if lane >= s.LongLanes {
				length--
			}
			for k := range length {
				row[(k+1)*s.Words+lane/64] |= g.Row(y).Bits(x%g.W, 1) << (lane % 64)
				x++
			}
		}
		s.SetGhosts(row)
	}
	return rows
}

// Each set has a layout of its own, so the kernels and their twin are all held to the oracle, ghosts included.
func TestRowsMatchTheOracleUnderEverySet(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := oracle.DrawSide(t, 5000)
		if rapid.Bool().Draw(t, "whole vectors") {
			width = (width + 511) / 512 * 512
		}
		n := rapid.IntRange(1, 3).Draw(t, "rows")
		r, g := oracle.DrawCounts(t).Rule(), oracle.DrawSoup(t, width, n+2)
		shape := geom.Topology{Shape: rapid.SampledFrom([]geom.Shape{geom.Box, geom.Torus}).Draw(t, "shape")}
		next := oracle.RunOn(g, r.Plain(), shape, 1)
		upward := rapid.Bool().Draw(t, "upward")
		for _, set := range simd.Available() {
			s := NewRowStepper(r, NewRowLayout(set, width, shape.Shape == geom.Torus))
			stride := s.Stride()
			got, want := storedRows(s, g), storedRows(s, g)
			inner := storedRows(s, next)[stride:][:n*stride]
			if upward {
				s.Step(got, (n+1)*stride, -stride, n)
				copy(want[2*stride:], inner)
			} else {
				s.Step(got, 0, stride, n)
				copy(want, inner)
			}
			if !slices.Equal(got, want) {
				t.Fatalf("%v: the rows differ", set)
			}
		}
	})
}

// Each of the 512 neighbourhoods is put at each place of the unrolled loop and of its tails.
func TestEveryNeighbourhood(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := oracle.DrawCounts(t)
		for _, set := range simd.Available() {
			lanes := 64 * set.Words()
			s := NewRowStepper(r.Rule(), NewRowLayout(set, 7*lanes, false))
			for at := 1; at <= s.Vectors; at++ {
				for first := 0; first < neighbourhoods; first += lanes {
					checkNeighbourhoods(t, s, r, at, first)
				}
			}
		}
	})
}

// checkNeighbourhoods steps a vector whose lanes have the neighbourhoods from the given one on.
func checkNeighbourhoods(t *rapid.T, s *RowStepper, r rule.Counts, at, first int) {
	rows, want := make([]uint64, 3*s.Stride()), make([]uint64, s.Words)
	for lane := range 64 * s.Words {
		cells := first + lane
		for i := range 9 {
			rows[i/3*s.Stride()+(at-1+i%3)*s.Words+lane/64] |= uint64(cells>>i&1) << (lane % 64)
		}
		if r.Next(cells&centre != 0, bits.OnesCount(uint(cells&^centre))) {
			want[lane/64] |= 1 << (lane % 64)
		}
	}
	s.Step(rows, 0, s.Stride(), 1)
	if got := rows[at*s.Words:][:s.Words]; !slices.Equal(got, want) {
		t.Fatalf("%v, %v, vector %d: got %x, want %x", s.set, r, at, got, want)
	}
}

func TestTransposeUnderEverySet(t *testing.T) {
	for _, set := range simd.Available() {
		l := NewRowLayout(set, 1000, false)
		g := oracle.Soup(uint64(set), 64*l.Words, 64, 50)
		var vectors []uint64
		for y := range g.H {
			vectors = append(vectors, g.Row(y)...)
		}
		l.Transpose(vectors)
		for y := range g.H {
			for x := range g.W {
				if vectors[x%64*l.Words+x/64]>>y&1 != g.Row(y).Bits(x, 1) {
					t.Fatalf("%v: cell (%d, %d) is wrong", set, x, y)
				}
			}
		}
	}
}

func BenchmarkRows(b *testing.B) {
	rules := map[string]rule.Counts{
		"life":   {Birth: 0b1000, Survival: 0b1100},
		"counts": {Birth: 0b1001000, Survival: 0b1100},
	}
	for name, r := range rules {
		b.Run(name, func(b *testing.B) {
			const width, n = 4096, 4
			s := NewRowStepper(r.Rule(), NewRowLayout(simd.InUse(), width, true))
			rows := storedRows(s, oracle.Soup(1, width, n+2, 50))
			for b.Loop() {
				s.Step(rows, 0, s.Stride(), n)
			}
			b.ReportMetric(width*n, "cells")
		})
	}
}

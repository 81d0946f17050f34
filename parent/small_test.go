package parent_test

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// forSmallCases times a call on random grids, where its fixed cost shows.
func forSmallCases(b *testing.B, worlds []life.World, call func(*life.Pattern, life.World) error) {
	for _, world := range worlds {
		for _, side := range []int{3, 5, 8} {
			var cases []*life.Pattern
			for seed := range uint64(500) {
				cases = append(cases, toPattern(oracle.Soup(seed, side, side, 50), nil, rule.Life()))
			}
			b.Run(fmt.Sprintf("%v/%d", world, side), func(b *testing.B) {
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					if err := call(cases[i%len(cases)], world); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func BenchmarkSmallFind(b *testing.B) {
	worlds := []life.World{life.Free, life.Box, life.Torus, life.Plane}
	forSmallCases(b, worlds, func(p *life.Pattern, world life.World) error {
		_, err := parent.Find(b.Context(), p, &parent.Options{World: world, Threads: 1})
		return err
	})
}

func BenchmarkSmallAdvance(b *testing.B) {
	forSmallCases(b, []life.World{life.Box, life.Torus, life.Plane}, func(p *life.Pattern, world life.World) error {
		_, err := life.Advance(b.Context(), p, big.NewInt(4), &life.Options{World: world, Threads: 1})
		return err
	})
}

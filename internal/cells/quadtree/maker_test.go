package quadtree

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/oracle"
)

// makeSome makes the same leaves and nodes for a seed, but in an order of its own. It returns their IDs.
func makeSome(m *Maker, seed uint64, n, from int) []ID {
	random := rand.New(rand.NewPCG(seed, 0))
	leaves, kids := make([]Leaf, n), make([]Kids, n)
	for i := range leaves {
		leaves[i][random.IntN(2)] = uint16(random.IntN(n)) // some are empty, and many are the same
	}
	ids := make([]ID, 2*n)
	m.PlantAll(ids[from:], leaves[from:])
	m.PlantAll(ids, leaves[:from])
	for i := range kids {
		kids[i] = Kids{ids[random.IntN(n)], ids[random.IntN(min(n, 3))]}
	}
	m.JoinAll(ids[n+from:], kids[from:])
	m.JoinAll(ids[n:], kids[:from])
	return ids
}

func TestMakersAtOnceGiveEachSquareOneID(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed, n := rapid.Uint64().Draw(t, "seed"), oracle.DrawSide(t, 3000)
		s := NewStore(0)
		defer s.Close()
		makers := []*Maker{NewMaker(s), NewMaker(s), NewMaker(s)}
		made := make([][]ID, len(makers))
		for full := true; full; {
			s.Share(makers)
			var all sync.WaitGroup
			for i, m := range makers {
				all.Go(func() { made[i] = makeSome(m, seed, n, i/2*n/2) }) // two of them in step
			}
			all.Wait()
			full = slices.ContainsFunc(makers, (*Maker).Full)
			s.Unshare()
		}

		s.nodeTable.check(s.Nodes, hashNodes)
		s.leafTable.check(s.leaves, hashLeaves)
		nodes, leaves := len(s.Nodes), len(s.leaves)
		want := makeSome(&s.own, seed, n, 0)
		if s.Err() != nil || len(s.Nodes) != nodes || len(s.leaves) != leaves {
			t.Fatalf("some square was not found again, or %v", s.Err())
		}
		for _, ids := range made {
			if !slices.Equal(ids, want) {
				t.Fatal("two makers have different IDs for one square")
			}
		}
	})
}

func TestAnIndexIsWholeOnAnyNumberOfThreads(t *testing.T) {
	s := NewStore(0)
	defer s.Close()
	random := rand.New(rand.NewPCG(1, 0))
	// A table that is full has many searches that run over the end of a zone.
	for len(s.leaves) < 5*minSquaresPerThread || len(s.leaves) < cap(s.leaves) {
		s.Plant(Leaf{uint16(random.Uint32()), uint16(random.Uint32())})
	}
	for s.Threads = 1; s.Threads <= 5; s.Threads++ {
		s.leafTable.reindex(s, s.leaves, hashLeaves)
		if fault := faultOf(s, Empty()); fault != "" {
			t.Errorf("on %d threads: %s", s.Threads, fault)
		}
	}
}

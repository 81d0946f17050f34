package quadtree

import (
	"github.com/vida-life/vida/internal/simd/probe"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// A Store makes each square once, so equal squares have equal IDs. Its slices move as it grows, so hold IDs and not
// pointers.
//
// When it cannot grow it is full: it gives the empty square for each new one, and Err says so.
// So check Err before trusting what has been made since the last check.
type Store struct {
	Forest
	// Limit is the most bytes to take. It may be changed.
	Limit int64
	// memory is the limit that the store began with, which is the one that its errors name.
	memory budget.Memory

	nodeTable   table[Node]
	leafTable   table[Leaf]
	err         error
	scratch     scratch
	collections int

	// stop is set during Until, and stopped is the error that it has returned.
	stop    func() error
	stopped error
}

// NewStore returns an empty store. It must be closed.
func NewStore(memory budget.Memory) *Store {
	return &Store{Forest: newForest(), Limit: int64(memory), memory: memory}
}

// Close gives the store's memory back.
func (s *Store) Close() {
	s.nodeTable.free()
	s.leafTable.free()
	s.Forest = Forest{}
}

// Err returns an error that wraps budget.ErrMemory if the store has been full since its last collection.
func (s *Store) Err() error { return s.err }

// Exceeded returns the error of a store that is full.
func (s *Store) Exceeded() error { return s.memory.Exceeded("the pattern's quadtree") }

// Full is a quick form of Err.
func (s *Store) Full() bool { return s.err != nil }

// Bytes returns the memory that the store takes.
func (s *Store) Bytes() int64 { return s.nodeTable.bytes() + s.leafTable.bytes() }

// Join returns the square made of four.
func (s *Store) Join(k Kids) ID { return s.join(&k, hashKids(&k)) }

// JoinAll is Join for many squares. It is much faster, since it waits for memory only once in a batch, and since a
// right guess takes no branch.
func (s *Store) JoinAll(out []ID, kids []Kids) {
	for len(kids) > 0 {
		hashes := s.scratch.hashes[:min(len(kids), batchSize)]
		for i := range hashes {
			hashes[i] = hashKids(&kids[i])
		}

		// Take every guess. Each place is written to the list of misses, which grows over it only if it was wrong.
		misses := &s.scratch.misses
		missed := 0
		for i, guess := range s.nodeTable.guess(s.Nodes, hashes, &s.scratch) {
			out[i] = guess
			misses[missed] = uint32(i)
			missed += oneUnlessZero(differKids(&s.Nodes[guess].Kids, &kids[i]))
		}

		// A miss is a new square, or seldom one that is outside its bucket or shares its tag.
		for _, i := range misses[:missed] {
			out[i] = s.join(&kids[i], hashes[i])
		}
		out = out[len(hashes):]
		kids = kids[len(hashes):]
	}
}

// oneUnlessZero returns 1 if a word is not 0, without a branch: then either it or its negative has the top bit.
func oneUnlessZero(w uint64) int { return int((w | -w) >> 63) }

func (s *Store) join(k *Kids, hash uint64) ID {
	if *k == (Kids{}) {
		return 0
	}
	if invariant.Checked {
		s.checkKids(k, len(s.Nodes))
	}

	// Look up to the first empty slot. A table that has never grown has no slots at all.
	t := &s.nodeTable
	i, tag := t.start(hash)
	for slots := t.slots.Items; i < len(slots) && slots[i] != 0; i = t.after(i) {
		id := slots[i] ^ tag // a tag that matches cancels, and leaves an ID within the mask
		if id <= t.mask && differKids(&s.Nodes[id].Kids, k) == 0 {
			return id
		}
	}

	// The square is new. Growing moves every slot, so the search then starts again.
	id := len(s.Nodes)
	if id == cap(s.Nodes) || s.err != nil {
		s.Nodes = t.grow(s, s.Nodes, hashNode)
		if s.err != nil {
			return 0
		}
		return s.join(k, hash)
	}
	s.Nodes = s.Nodes[:id+1]
	s.Nodes[id].Kids = *k
	s.Nodes[id].Result = 0
	t.slots.Items[i] = tag | ID(id)
	return ID(id)
}

// Plant returns the leaf that has the given cells.
func (s *Store) Plant(l Leaf) ID { return s.plant(&l, hashLeaf(&l)) }

// PlantAll is to Plant as JoinAll is to Join.
func (s *Store) PlantAll(out []ID, leaves []Leaf) {
	for len(leaves) > 0 {
		hashes := s.scratch.hashes[:min(len(leaves), batchSize)]
		for i := range hashes {
			hashes[i] = hashLeaf(&leaves[i])
		}
		for i, guess := range s.leafTable.guess(s.leaves, hashes, &s.scratch) {
			out[i] = guess | leafBit
			// The empty leaf is 0, without leafBit, so that guess is never taken.
			if guess == 0 || differLeaves(&s.leaves[guess], &leaves[i]) != 0 {
				out[i] = s.plant(&leaves[i], hashes[i])
			}
		}
		out = out[len(hashes):]
		leaves = leaves[len(hashes):]
	}
}

// plant is join for a leaf. One generic function would compare squares by a call that is not inlined.
func (s *Store) plant(l *Leaf, hash uint64) ID {
	if differLeaves(l, &s.leaves[0]) == 0 {
		return 0
	}

	t := &s.leafTable
	i, tag := t.start(hash)
	for slots := t.slots.Items; i < len(slots) && slots[i] != 0; i = t.after(i) {
		id := slots[i] ^ tag
		if id <= t.mask && differLeaves(&s.leaves[id], l) == 0 {
			return id | leafBit
		}
	}

	id := len(s.leaves)
	if id == cap(s.leaves) || s.err != nil {
		s.leaves = t.grow(s, s.leaves, hashLeaf)
		if s.err != nil {
			return 0
		}
		return s.plant(l, hash)
	}
	s.leaves = append(s.leaves, *l)
	t.slots.Items[i] = tag | ID(id)
	return ID(id) | leafBit
}

// PrefetchKids starts to bring the children of some nodes, which are of one level, into cache.
func (s *Store) PrefetchKids(ids []ID) {
	for len(ids) > 0 {
		n := min(len(ids), batchSize/4)
		kids := s.scratch.indexes[:4*n]
		var all ID // it has leafBit if the children are leaves
		for i, id := range ids[:n] {
			for q, kid := range &s.Nodes[id].Kids {
				kids[4*i+q] = kid &^ leafBit
				all |= kid
			}
		}
		if isLeaf(all) {
			probe.Prefetch(s.leaves, kids)
		} else {
			probe.Prefetch(s.Nodes, kids)
		}
		ids = ids[n:]
	}
}

// mapKids joins what f makes of each child of a node.
func (s *Store) mapKids(id ID, f func(q int, kid ID) ID) ID {
	k := s.Nodes[id].Kids
	for q := range k {
		k[q] = f(q, k[q])
	}
	return s.Join(k)
}

package quadtree

import (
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
	// Threads is the most threads to make an index on. It may be changed.
	Threads int
	// memory is the limit that the store began with, which is the one that its errors name.
	memory budget.Memory

	nodeTable   table[Node]
	leafTable   table[Leaf]
	err         error
	own         Maker
	collections int
	// shared says that several makers are at work.
	shared bool

	// stop is set during Until, and stopped is the error that it has returned.
	stop    func() error
	stopped error
}

// NewStore returns an empty store. It must be closed.
func NewStore(memory budget.Memory) *Store {
	s := &Store{Forest: newForest(), Limit: int64(memory), Threads: 1, memory: memory}
	s.own.store = s
	return s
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
func (s *Store) Join(k Kids) ID { return s.join(&k, hashKids(&k), 0) }

// JoinAll is [Maker.JoinAll], for the store's own thread.
func (s *Store) JoinAll(out []ID, kids []Kids) { s.own.JoinAll(out, kids) }

// oneUnlessZero returns 1 if a word is not 0, without a branch: then either it or its negative has the top bit.
func oneUnlessZero(w uint64) int { return int((w | -w) >> 63) }

// join starts its search at some place in the bucket. No slot before that may be empty or have the square.
func (s *Store) join(k *Kids, hash uint64, place int) ID {
	if *k == (Kids{}) {
		return 0
	}
	if invariant.Checked {
		s.checkKids(k)
	}

	// Look up to the first empty slot. A table that has never grown has no slots at all.
	t := &s.nodeTable
	i, tag := t.start(hash)
	i += place
	for slots := t.slots.Items; i < len(slots) && slots[i] != 0; i = t.after(i) {
		id := slots[i] ^ tag // a tag that matches cancels, and leaves an ID within the mask
		if id <= t.mask && differKids(&s.Nodes[id].Kids, k) == 0 {
			return id
		}
	}

	// The square is new. Growing moves every slot, so the search then starts again.
	id := len(s.Nodes)
	if id == cap(s.Nodes) || s.err != nil {
		s.Nodes = t.grow(s, s.Nodes, hashNodes)
		if s.err != nil {
			return 0
		}
		return s.join(k, hash, 0)
	}
	s.Nodes = s.Nodes[:id+1]
	s.Nodes[id].Kids = *k
	s.Nodes[id].Result = 0
	t.slots.Items[i] = tag | ID(id)
	return ID(id)
}

// Plant returns the leaf that has the given cells.
func (s *Store) Plant(l Leaf) ID { return s.plant(&l, hashLeaf(&l)) }

// PlantAll is [Maker.PlantAll], for the store's own thread.
func (s *Store) PlantAll(out []ID, leaves []Leaf) { s.own.PlantAll(out, leaves) }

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
		s.leaves = t.grow(s, s.leaves, hashLeaves)
		if s.err != nil {
			return 0
		}
		return s.plant(l, hash)
	}
	s.leaves = append(s.leaves, *l)
	t.slots.Items[i] = tag | ID(id)
	return ID(id) | leafBit
}

// mapKids joins what f makes of each child of a node.
func (s *Store) mapKids(id ID, f func(q int, kid ID) ID) ID {
	k := s.Nodes[id].Kids
	for q := range k {
		k[q] = f(q, k[q])
	}
	return s.Join(k)
}

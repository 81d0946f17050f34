// Package quadtree holds patterns of any extent as trees in which equal squares are stored once.
//
// A square of level L has a side of 2^L. Those of level 4 are leaves, and each
// larger one is four of the level below. A [Store] makes and combines squares. A
// [Tree] is one square taken out of a store, which never changes.
package quadtree

import (
	"github.com/vida-life/vida/internal/simd/probe"
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/budget"
)

// An ID names a square within one store or tree. The empty square of every level is 0.
type ID = uint32

// leafBit is set in the ID of a leaf. So the children of a node that is not empty tell its level.
const leafBit = 1 << leafShift

const leafShift = 29

// LeafLevel is the level of a leaf.
const LeafLevel = 4

// A Leaf is 16 rows of 16 cells, cell x in bit x.
type Leaf = step.Leaf

// Kids is four squares: north-west, north-east, south-west, south-east.
type Kids = [4]ID

// A Node is a square above the leaves. Its children are older than it, so have lower IDs.
type Node struct {
	Kids Kids
	// Result belongs to HashLife. It is a square one level down, with a tag in the bits of TagMask, or 0 if there is none.
	Result uint32
}

// TagMask has the two bits that no ID uses.
const TagMask = 3 << 30

// A Forest gives the squares behind IDs. Item 0 of each slice is the empty square.
type Forest struct {
	Nodes  []Node
	leaves []Leaf
}

func newForest() Forest { return Forest{Nodes: make([]Node, 1), leaves: make([]Leaf, 1)} }

// Leaf returns the cells of a leaf.
func (f *Forest) Leaf(id ID) *Leaf { return &f.leaves[id&^leafBit] }

// Grandkids returns the 4 x 4 squares, by row and column, that lie two levels below a node.
func (f *Forest) Grandkids(id ID) (g [4][4]ID) {
	for q, kid := range f.Nodes[id].Kids {
		for r, grandkid := range f.Nodes[kid].Kids {
			g[q&2|r>>1][q&1<<1|r&1] = grandkid
		}
	}
	return g
}

// A Store makes each square once. Its slices move as it grows, so hold IDs and not pointers.
//
// When it cannot grow it is full: it gives the empty square for each new one,
// and Err says so. So check Err before trusting what has been made since the last check.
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

// JoinAll is Join for many squares. It is much faster, since it waits for
// memory only once in a while, and since a right guess takes no branch.
func (s *Store) JoinAll(out []ID, kids []Kids) {
	for len(kids) > 0 {
		hashes, misses, n := s.scratch.hashes[:min(len(kids), block)], &s.scratch.misses, 0
		for i := range hashes {
			hashes[i] = hashKids(&kids[i])
		}
		for i, guess := range s.nodeTable.guess(s.Nodes, hashes, &s.scratch) {
			out[i], misses[n] = guess, uint32(i)
			n += one(differ(&s.Nodes[guess].Kids, &kids[i]))
		}
		for _, i := range misses[:n] {
			out[i] = s.join(&kids[i], hashes[i])
		}
		out, kids = out[len(hashes):], kids[len(hashes):]
	}
}

func (s *Store) join(k *Kids, hash uint64) ID {
	if *k == (Kids{}) {
		return 0
	}
	t := &s.nodeTable
	i, tag := t.start(hash)
	for slots := t.slots.Items; i < len(slots) && slots[i] != 0; i = t.after(i) {
		if id := slots[i] ^ tag; id <= t.mask && differ(&s.Nodes[id].Kids, k) == 0 {
			return id
		}
	}
	id := len(s.Nodes)
	if id == cap(s.Nodes) || s.err != nil {
		if s.Nodes = makeRoom(s, t, s.Nodes, hashNode); s.err != nil {
			return 0
		}
		return s.join(k, hash)
	}
	s.Nodes = s.Nodes[:id+1]
	s.Nodes[id].Kids, s.Nodes[id].Result = *k, 0
	t.slots.Items[i] = tag | ID(id)
	return ID(id)
}

// Plant returns the leaf that has the given cells.
func (s *Store) Plant(l Leaf) ID { return s.plant(&l, hashLeaf(&l)) }

// PlantAll is to Plant as JoinAll is to Join.
func (s *Store) PlantAll(out []ID, leaves []Leaf) {
	for len(leaves) > 0 {
		hashes := s.scratch.hashes[:min(len(leaves), block)]
		for i := range hashes {
			hashes[i] = hashLeaf(&leaves[i])
		}
		for i, guess := range s.leafTable.guess(s.leaves, hashes, &s.scratch) {
			if out[i] = guess | leafBit; guess == 0 || differLeaves(&s.leaves[guess], &leaves[i]) != 0 {
				out[i] = s.plant(&leaves[i], hashes[i])
			}
		}
		out, leaves = out[len(hashes):], leaves[len(hashes):]
	}
}

func (s *Store) plant(l *Leaf, hash uint64) ID {
	if differLeaves(l, &s.leaves[0]) == 0 {
		return 0
	}
	t := &s.leafTable
	i, tag := t.start(hash)
	for slots := t.slots.Items; i < len(slots) && slots[i] != 0; i = t.after(i) {
		if id := slots[i] ^ tag; id <= t.mask && differLeaves(&s.leaves[id], l) == 0 {
			return id | leafBit
		}
	}
	id := len(s.leaves)
	if id == cap(s.leaves) || s.err != nil {
		if s.leaves = makeRoom(s, t, s.leaves, hashLeaf); s.err != nil {
			return 0
		}
		return s.plant(l, hash)
	}
	s.leaves = append(s.leaves, *l)
	t.slots.Items[i] = tag | ID(id)
	return ID(id) | leafBit
}

// PrefetchKids starts to bring the children of some nodes into cache.
func (s *Store) PrefetchKids(ids []ID) {
	for len(ids) > 0 {
		n := min(len(ids), block/4)
		kids, all := s.scratch.indexes[:4*n], ID(0)
		for i, id := range ids[:n] {
			for q, kid := range &s.Nodes[id].Kids {
				kids[4*i+q], all = kid&^leafBit, all|kid
			}
		}
		if ids = ids[n:]; all&leafBit != 0 {
			probe.Prefetch(s.leaves, kids)
		} else {
			probe.Prefetch(s.Nodes, kids)
		}
	}
}

// MiddleLeaf returns the cells at the middle of four leaves.
func (f *Forest) MiddleLeaf(k Kids) Leaf { return f.leafWithin(k, 8, 8) }

// leafWithin returns the leaf whose top-left cell is (x, y) in four leaves.
func (f *Forest) leafWithin(k Kids, x, y uint) (l Leaf) {
	for i := range uint(len(l)) {
		half, row := (y+i)>>4&1*2, (y+i)&15
		l[i] = uint16((uint32(f.Leaf(k[half])[row]) | uint32(f.Leaf(k[half+1])[row])<<16) >> x)
	}
	return l
}

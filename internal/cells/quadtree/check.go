package quadtree

import (
	"github.com/vida-life/vida/internal/simd/probe"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// This file asserts the invariants that stand beside Forest, table and Square. Only a build with the tag "invariants"
// calls it. Each whole check follows work that has gone through every square anyway.

// checkKids is the part of check that takes constant time, for one node.
func (f *Forest) checkKids(k *Kids) {
	areLeaves := isLeaf(k[0] | k[1] | k[2] | k[3])
	for _, kid := range k {
		switch {
		case kid == 0:
		case isLeaf(kid):
			isStored := int(kid&^leafBit) < len(f.leaves) && *f.Leaf(kid) != Leaf{}
			invariant.Assert(isStored, "a node has a leaf that is not stored")
		default:
			invariant.Assert(int(kid) < len(f.Nodes) && !isGap(&f.Nodes[kid]), "a node has a child that is not stored")
			invariant.Assert(!areLeaves, "a node has both leaves and nodes as children")
		}
	}
}

// check is for a forest that has no gaps, as after a collection.
func (f *Forest) check() {
	invariant.Assert(f.Nodes[0].Kids == Kids{} && f.leaves[0] == Leaf{}, "square 0 is not empty")
	for _, l := range f.leaves[1:] {
		invariant.Assert(l != Leaf{}, "a leaf other than 0 is empty")
	}
	for id := 1; id < len(f.Nodes); id++ {
		invariant.Assert(!isGap(&f.Nodes[id]), "a node other than 0 is empty")
		f.checkKids(&f.Nodes[id].Kids)
	}

	const unfinished = -1
	levels := make([]int32, len(f.Nodes))
	var levelOf func(id ID) int32
	levelOf = func(id ID) int32 {
		if isLeaf(id) {
			return LeafLevel
		}
		if id != 0 && levels[id] == 0 {
			levels[id] = unfinished
			k := &f.Nodes[id].Kids
			below := max(levelOf(k[0]), levelOf(k[1]), levelOf(k[2]), levelOf(k[3]))
			for _, kid := range k {
				invariant.Assert(kid == 0 || levelOf(kid) == below, "a node's children are of different levels")
			}
			levels[id] = below + 1
		}
		invariant.Assert(levels[id] != unfinished, "a node lies below itself")
		return levels[id]
	}
	for id, n := range f.Nodes {
		level, result := levelOf(ID(id)), n.Result&^TagMask
		invariant.Assert(result == 0 || levelOf(result) == level-1, "a result is not one level below its node")
	}
}

func (f *Forest) checkSquare(sq Square) {
	invariant.Assert(sq.Level > LeafLevel, "a Square is no larger than a leaf")
	if sq.Root == 0 {
		return
	}
	level := LeafLevel
	for id := sq.Root; !isLeaf(id); level++ {
		k := &f.Nodes[id].Kids
		id = max(k[0], k[1], k[2], k[3])
	}
	invariant.Assert(level == sq.Level, "a Square's root is of another level")
}

// checkBuckets asserts that probe.Probe stays within the slots.
func (t *table[T]) checkBuckets(hashes []uint64) {
	for _, hash := range hashes {
		slot, _ := t.start(hash)
		invariant.Assert(slot+probe.BucketSlots <= len(t.slots.Items), "a bucket lies outside its table")
	}
}

// check is for an index that is not partial.
func (t *table[T]) check(squares []T, hash hasher[T]) {
	slots := t.slots.Items
	if len(slots) == 0 {
		invariant.Assert(len(squares) == 1, "a table has squares, but no index")
		return
	}
	invariant.Assert(len(slots)%probe.BucketSlots == 0, "a table's slots are not whole buckets")
	invariant.Assert(cap(squares) < len(slots), "a table could be left with no empty slot")
	invariant.Assert(cap(squares)-1 <= int(t.mask), "a square's number could run into its tag")
	used := 0
	for _, slot := range slots {
		used += oneUnlessZero(uint64(slot))
	}
	var hashes [1]uint64
	for id := 1; id < len(squares); id++ {
		if squares[id] == *new(T) { // a gap
			continue
		}
		used--
		hash(hashes[:], squares[id:id+1])
		i, tag := t.start(hashes[0])
		for ; slots[i] != tag|uint32(id); i = t.after(i) {
			invariant.Assert(slots[i] != 0, "a search would not find a square")
		}
	}
	invariant.Assert(used == 0, "a table has another number of slots in use than of squares")
}

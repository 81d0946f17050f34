package quadtree

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// A table takes a bucket from the lower half of a hash and a tag from the upper, so both halves must be well mixed.

// Any two odd words with irregular bits would do. The first is 2^64 over the golden ratio.
const (
	scrambleA = 0x9e3779b97f4a7c15
	scrambleB = 0xd6e8feb86659fd93
)

// mix is the folded multiplication of wyhash.
func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^scrambleA, b^scrambleB)
	return high ^ low
}

// bytesOf returns the children's own memory, which Go can read as two words at the cost of two loads.
func bytesOf(k *Kids) *[16]byte { return (*[16]byte)(unsafe.Pointer(k)) }

func hashKids(k *Kids) uint64 {
	b := bytesOf(k)
	h := mix(binary.LittleEndian.Uint64(b[:]), binary.LittleEndian.Uint64(b[8:])) * scrambleA
	return h ^ h>>29 // a product's lower bits are its weakest
}

func hashLeaf(l *Leaf) uint64 {
	w := words(l)
	return mix(mix(w[0], w[1]), mix(w[2], w[3])+1)
}

// A hasher hashes some squares.
type hasher[T any] func(hashes []uint64, squares []T)

func hashNodes(hashes []uint64, nodes []Node) {
	for i := range nodes {
		hashes[i] = hashKids(&nodes[i].Kids)
	}
}

// hashAllKids is not inlined, since its caller has no registers to spare.
//
//go:noinline
func hashAllKids(hashes []uint64, kids []Kids) {
	kids = kids[:len(hashes)]
	for i := range kids {
		hashes[i] = hashKids(&kids[i])
	}
}

func hashLeaves(hashes []uint64, leaves []Leaf) {
	for i := range leaves {
		hashes[i] = hashLeaf(&leaves[i])
	}
}

func isGap(n *Node) bool { return n.Kids == Kids{} }

// differKids returns 0 just if the children are the same. It takes no branch.
func differKids(a, b *Kids) uint64 {
	v, w := bytesOf(a), bytesOf(b)
	north := binary.LittleEndian.Uint64(v[:]) ^ binary.LittleEndian.Uint64(w[:])
	return north | (binary.LittleEndian.Uint64(v[8:]) ^ binary.LittleEndian.Uint64(w[8:]))
}

// differLeaves is differKids for leaves.
func differLeaves(a, b *Leaf) uint64 {
	v, w := words(a), words(b)
	return (v[0] ^ w[0]) | (v[1] ^ w[1]) | (v[2] ^ w[2]) | (v[3] ^ w[3])
}

package quadtree

import "math/bits"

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

// halves returns the northern and the southern children, as a word each.
func halves(k *Kids) (north, south uint64) {
	return uint64(k[0]) | uint64(k[1])<<32, uint64(k[2]) | uint64(k[3])<<32
}

func hashKids(k *Kids) uint64 {
	h := mix(halves(k)) * scrambleA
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

func hashLeaves(hashes []uint64, leaves []Leaf) {
	for i := range leaves {
		hashes[i] = hashLeaf(&leaves[i])
	}
}

func isGap(n *Node) bool { return n.Kids == Kids{} }

// differKids returns 0 just if the children are the same. It takes no branch.
func differKids(a, b *Kids) uint64 {
	aNorth, aSouth := halves(a)
	bNorth, bSouth := halves(b)
	return (aNorth ^ bNorth) | (aSouth ^ bSouth)
}

// differLeaves is differKids for leaves.
func differLeaves(a, b *Leaf) uint64 {
	v, w := words(a), words(b)
	return (v[0] ^ w[0]) | (v[1] ^ w[1]) | (v[2] ^ w[2]) | (v[3] ^ w[3])
}

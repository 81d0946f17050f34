// Package quadtree holds patterns of any extent as hash-consed quadtrees: trees in which equal squares are stored once.
//
// A square of level L has a side of 2^L. Those of level 4 are leaves, and each larger one is a node: four squares of
// the level below. A [Store] makes and combines squares. A [Tree] is one square taken out of a store, which never
// changes. Both are a [Forest], which gives the square behind an ID.
package quadtree

import (
	"math/bits"
	"unsafe"

	"github.com/vida-life/vida/internal/simd/step"
)

// An ID names a square within one store or tree. The empty square of every level is 0.
// Any other is an index into the nodes, or with leafBit into the leaves.
type ID = uint32

const (
	leafShift = 29
	leafBit   = 1 << leafShift
	// TagMask has the two bits that no ID uses.
	TagMask = 3 << 30
)

// LeafLevel is the level of a leaf.
const LeafLevel = 4

// LeafSide is the number of cells along a side of a leaf.
const LeafSide = 1 << LeafLevel

const leafMask = LeafSide - 1 // takes a coordinate to its place in a leaf

// A Leaf is 16 rows of 16 cells, cell x in bit x.
type Leaf = step.Leaf

// Kids is four squares, by quadrant: north-west, north-east, south-west, south-east.
// So quadrant q is in column q&1 and row q>>1.
type Kids = [4]ID

// A Node is a square above the leaves.
type Node struct {
	Kids Kids
	// Result belongs to HashLife. It is a square one level down, with a tag in the bits of TagMask, or 0 if none.
	Result uint32
}

// A Forest gives the squares behind IDs. These invariants hold, and check.go asserts them:
//
//   - Item 0 of each slice is the empty square. Any other item that is empty is a gap, which no ID names.
//   - The children of a node are of one level, where they are not empty. So an ID other than 0 tells its level.
type Forest struct {
	Nodes  []Node
	leaves []Leaf
}

func newForest() Forest { return Forest{Nodes: make([]Node, 1), leaves: make([]Leaf, 1)} }

func isLeaf(id ID) bool { return id&leafBit != 0 }

// Leaf returns the cells of a leaf.
func (f *Forest) Leaf(id ID) *Leaf { return &f.leaves[id&^leafBit] }

// Grandkids returns the 4 x 4 squares, by row and column, that lie two levels below a node.
func (f *Forest) Grandkids(id ID) (g [4][4]ID) {
	for q, kid := range f.Nodes[id].Kids {
		for r, grandkid := range f.Nodes[kid].Kids {
			row := q&2 | r>>1
			column := q&1<<1 | r&1
			g[row][column] = grandkid
		}
	}
	return g
}

// quarter returns the 2 x 2 grandchildren from column x and row y on.
func quarter(g *[4][4]ID, x, y int) Kids { return Kids{g[y][x], g[y][x+1], g[y+1][x], g[y+1][x+1]} }

// MiddleLeaf returns the cells at the middle of four leaves. HashLife calls it in a loop, and it is only just inlined.
func (f *Forest) MiddleLeaf(k Kids) Leaf { return f.leafWithin(k, LeafSide/2, LeafSide/2) }

// leafWithin returns the leaf whose top-left cell is (x, y) in four leaves.
func (f *Forest) leafWithin(k Kids, x, y uint) (l Leaf) {
	for i := range uint(len(l)) {
		west := (y + i) >> (LeafLevel - 1) & 2 // the quadrant in which this row starts: 0, or 2 below the first leaf
		row := (y + i) & leafMask
		l[i] = uint16((uint32(f.Leaf(k[west])[row]) | uint32(f.Leaf(k[west+1])[row])<<LeafSide) >> x)
	}
	return l
}

// words returns a leaf's own memory as words, of four rows each.
func words(l *Leaf) *[4]uint64 { return (*[4]uint64)(unsafe.Pointer(l)) }

// This fails to compile unless the words cover a leaf exactly.
var _ [unsafe.Sizeof([4]uint64{})]byte = [unsafe.Sizeof(Leaf{})]byte{}

func population(l *Leaf) (n int) {
	for _, w := range words(l) {
		n += bits.OnesCount64(w)
	}
	return n
}

// usedRows returns a bit for each row of a leaf that has a live cell.
func usedRows(l *Leaf) (used uint16) {
	for y, row := range l {
		used |= min(row, 1) << y
	}
	return used
}

// usedColumns returns a bit for each column of a leaf that has a live cell.
func usedColumns(l *Leaf) (used uint16) {
	for _, row := range l {
		used |= row
	}
	return used
}

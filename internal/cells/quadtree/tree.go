package quadtree

import (
	"image"
	"math/big"
	"math/bits"
	"unsafe"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// A Tree is a trimmed square with just the squares below it. It never changes.
// It has no gaps, each node comes after its children, and none has a Result.
type Tree struct {
	Forest
	Square
	bounds     Rect
	population *big.Int
}

// EmptyTree returns a tree with no live cell.
func EmptyTree() *Tree {
	return &Tree{Forest: newForest(), Square: Empty(), bounds: RectOf(image.Rectangle{}), population: new(big.Int)}
}

// Export takes a square out of the store. The error is the store's.
func (s *Store) Export(sq Square) (*Tree, error) {
	t := &Tree{Square: s.Trim(sq)}
	if s.err != nil {
		return nil, s.err
	}
	c := s.collection()
	c.store = s
	c.mark(t.Root, false)
	if s.Stopped() {
		return nil, s.err
	}
	t.Forest, t.Root = c.copy(t.Root)
	if s.Stopped() {
		return nil, s.err
	}
	if invariant.Checked {
		t.check()
		invariant.Assert(int(t.Root) == len(t.Nodes)-1, "a tree's root is not its last node")
	}
	t.bounds = t.Forest.Bounds(t.Square)
	t.population = t.count()
	return t, nil
}

// copy returns a square of the collection, which has no other, in a forest of its own, unless the store stops.
// The order there depends only on the cells, and not on which thread made which square first.
func (c collection) copy(root ID) (Forest, ID) {
	c.rank()
	f := Forest{Nodes: make([]Node, 1, c.keptNodes.count), leaves: make([]Leaf, 1, c.keptLeaves.count)}
	copies := [2][]ID{make([]ID, cap(f.Nodes)), make([]ID, cap(f.leaves))} // by leafBit, and then by rank
	copyOf := func(id ID) *ID {
		rank, _ := c.moved(id)
		return &copies[id>>leafShift][rank&^leafBit]
	}

	// A node stays on the stack until its children are copied. There may be 300,000 levels, and a call for each
	// would take more than twice the memory that marking has taken.
	for stack := []ID{root}; len(stack) > 0 && root != 0; {
		id, waiting := stack[len(stack)-1], len(stack)
		var n Node
		for q, kid := range c.Nodes[id].Kids {
			copied := copyOf(kid)
			switch {
			case kid == 0 || *copied != 0:
			case isLeaf(kid):
				*copied = ID(len(f.leaves)) | leafBit
				f.leaves = append(f.leaves, *c.Leaf(kid))
			case len(stack) == waiting:
				stack = append(stack, kid)
			}
			n.Kids[q] = *copied
		}
		if len(stack) > waiting {
			continue
		}
		stack = stack[:waiting-1]
		*copyOf(id) = ID(len(f.Nodes))
		f.Nodes = append(f.Nodes, n)
		if len(f.Nodes)%pollSquares == 0 && c.store.Stopped() {
			break
		}
	}
	return f, *copyOf(root)
}

// treeBytes returns the memory for a tree, and for counting its cells, which takes a word for each node.
func treeBytes(nodes, leaves int) int64 {
	return int64(nodes)*int64(unsafe.Sizeof(Node{})+8) + int64(leaves)*int64(unsafe.Sizeof(Leaf{}))
}

// ExportBytes returns the memory that Export takes for a square.
func (s *Store) ExportBytes(sq Square) int64 {
	c := s.collectionOf(sq.Root)
	const copiesBytes = 4 // for each leaf while it is copied. Those for the nodes are gone before cells are counted.
	return treeBytes(c.keptNodes.count, c.keptLeaves.count) + copiesBytes*int64(c.keptLeaves.count)
}

// Bytes returns the memory that the tree takes. A nil tree takes none.
func (t *Tree) Bytes() int64 {
	if t == nil {
		return 0
	}
	return treeBytes(len(t.Nodes), len(t.leaves))
}

// Import puts a tree in the store.
func (s *Store) Import(t *Tree) Square {
	// These give the ID in the store of each square of the tree.
	nodes, leaves := make([]ID, len(t.Nodes)), make([]ID, len(t.leaves))
	byLeafBit := [2][]ID{nodes, leaves}
	for i := range leaves {
		if i%pollSquares == 0 && s.Stopped() {
			return Empty()
		}
		leaves[i] = s.Plant(t.leaves[i])
	}
	for i, n := range t.Nodes {
		if i%pollSquares == 0 && s.Stopped() {
			return Empty()
		}
		for q, kid := range n.Kids {
			n.Kids[q] = byLeafBit[kid>>leafShift][kid&^leafBit]
		}
		nodes[i] = s.Join(n.Kids)
	}
	sq := t.Square
	sq.Root = nodes[sq.Root]
	return sq
}

// Moved returns the tree in another place.
func (t *Tree) Moved(dx, dy *big.Int) *Tree {
	if t.Root == 0 {
		return t
	}
	return &Tree{t.Forest, t.Square.Moved(dx, dy), t.bounds.Moved(dx, dy), t.population}
}

// Bounds returns the least rectangle that holds the live cells. All of it is zero if there are none.
func (t *Tree) Bounds() Rect { return t.bounds }

// Population returns the number of live cells, which the caller must not change.
func (t *Tree) Population() *big.Int { return t.population }

// Size returns the number of distinct squares.
func (t *Tree) Size() int { return len(t.Nodes) + len(t.leaves) }

// count returns the population. It hands down, from each node to its children, how often the node occurs.
//
// That number is small[id] + large[id]. Only what outgrows a word goes into large, so few nodes need a big number.
func (t *Tree) count() *big.Int {
	small := make([]uint64, len(t.Nodes))
	large := map[ID]*big.Int{}
	small[t.Root] = 1
	total := new(big.Int)
	var term, factor big.Int
	for id := t.Root; id > 0; id-- { // all parents of a node come before it
		excess := large[id]
		delete(large, id)
		alive := 0 // in the node's own leaves
		for _, kid := range t.Nodes[id].Kids {
			if kid == 0 || isLeaf(kid) {
				alive += population(t.Leaf(kid))
				continue
			}
			var carry uint64
			small[kid], carry = bits.Add64(small[kid], small[id], 0)
			if carry != 0 || excess != nil {
				large[kid] = addTo(addTo(times(int(carry), 64), excess), large[kid])
			}
		}
		if alive > 0 {
			addTo(term.SetUint64(small[id]), excess)
			total.Add(total, term.Mul(&term, factor.SetInt64(int64(alive))))
		}
	}
	return total
}

// addTo adds n, unless it is nil, to total, and returns total.
func addTo(total, n *big.Int) *big.Int {
	if n != nil {
		total.Add(total, n)
	}
	return total
}

// Draw makes the tree's cells alive in g, whose top-left cell is (0, 0). They must all lie in g.
func (t *Tree) Draw(g *grid.Grid) { t.draw(g, t.Root, t.Level, int(t.X.Int64()), int(t.Y.Int64())) }

// draw draws a square whose top-left cell is (x, y). It lists nothing, so its memory does not grow with the width.
func (t *Tree) draw(g *grid.Grid, id ID, level, x, y int) {
	switch {
	case id == 0:
	case level == LeafLevel:
		for i, row := range t.Leaf(id) {
			if row != 0 { // a leaf may reach beyond the grid, with dead cells only
				g.Row(y+i).Or(max(x, 0), uint64(row)>>max(-x, 0))
			}
		}
	default:
		half := 1 << (level - 1)
		for q, kid := range t.Nodes[id].Kids {
			t.draw(g, kid, level-1, x+q%2*half, y+q/2*half)
		}
	}
}

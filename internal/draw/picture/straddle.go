package picture

import (
	"math/big"
	"math/bits"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
)

// A view need not line up with a tree, so a square as large as a pixel may straddle two pixels, or four. The edges
// between them cross every such square at the same place. So a distinct square is divided only once.

// The axes, as the bits of a quadrant's number. A set of them says which edges cross a square.
const (
	across = 1 // the edge between left and right
	down   = 2 // the edge between top and bottom
)

// A division is a square's density in each of the pixels that it straddles, in reading order.
type division [4]float32

// A crossedSquare is a square, and the axes whose edges may cross it.
type crossedSquare struct {
	id   quadtree.ID
	axes int
}

// A divider divides the largest squares of a tree that are no larger than a pixel.
type divider struct {
	tree *quadtree.Tree
	// axes are those whose edges cross the squares. EdgeX and edgeY count the cells before those edges.
	axes         int
	edgeX, edgeY *big.Int

	// These hold what is known of the tree's nodes.
	densities map[quadtree.ID]float32
	divisions map[crossedSquare]division
}

func newDivider(tree *quadtree.Tree, v View) *divider {
	d := &divider{tree: tree, densities: map[quadtree.ID]float32{}, divisions: map[crossedSquare]division{}}
	side := new(big.Int).Lsh(big.NewInt(1), uint(min(tree.Level, v.Shift)))
	edge := func(axis int, viewStart, treeStart *big.Int) *big.Int {
		first := new(big.Int).Sub(treeStart, viewStart)
		last := pattern.Plus(new(big.Int).Add(first, side), -1)
		cellsBefore := new(big.Int).Neg(first)
		if first.Rsh(first, uint(v.Shift)).Cmp(last.Rsh(last, uint(v.Shift))) != 0 {
			d.axes |= axis
		}
		return cellsBefore.Mod(cellsBefore, side)
	}
	d.edgeX = edge(across, v.X, tree.X)
	d.edgeY = edge(down, v.Y, tree.Y)
	return d
}

// leastDensity is that of a square with any live cell, so that none is rounded away. A float32 holds a quarter of it.
const leastDensity = 1e-30

const leafCells = quadtree.LeafSide * quadtree.LeafSide

// divide returns the division of a square that the edges of the given axes cross.
func (d *divider) divide(id quadtree.ID, level, axes int) division {
	switch {
	case axes == 0 || id == 0:
		return division{d.density(id, level)}
	case level == quadtree.LeafLevel:
		return d.divideLeaf(d.tree.Leaf(id), axes)
	}
	whole, ok := d.divisions[crossedSquare{id, axes}]
	if ok {
		return whole
	}
	level--
	crossing := int(d.edgeX.Bit(level)*across | d.edgeY.Bit(level)*down) // the quadrant where the edges meet
	for quadrant, kid := range d.tree.Nodes[id].Kids {
		crossed := axes &^ (quadrant ^ crossing)
		beyond := axes & quadrant &^ crossing // all of the kid lies past these edges
		for pixel, density := range d.divide(kid, level, crossed) {
			if density > 0 {
				whole[pixel|beyond] += max(density/4, leastDensity)
			}
		}
	}
	d.divisions[crossedSquare{id, axes}] = whole
	return whole
}

func (d *divider) divideLeaf(leaf *quadtree.Leaf, axes int) (whole division) {
	before := func(axis int, edge *big.Int) int {
		if axes&axis == 0 {
			return quadtree.LeafSide
		}
		return int(edge.Bits()[0] % quadtree.LeafSide) // an edge that crosses is not at 0
	}
	columns := before(across, d.edgeX)
	rows := before(down, d.edgeY)
	for y, cells := range leaf {
		left := 0
		if y >= rows {
			left = down
		}
		onRight := bits.OnesCount16(cells >> columns)
		whole[left] += float32(bits.OnesCount16(cells)-onRight) / leafCells
		whole[left|across] += float32(onRight) / leafCells
	}
	return whole
}

// density returns the share of a square's cells that are alive.
func (d *divider) density(id quadtree.ID, level int) float32 {
	density, ok := d.densities[id]
	switch {
	case ok || id == 0:
		return density
	case level == quadtree.LeafLevel:
		for _, cells := range d.tree.Leaf(id) {
			density += float32(bits.OnesCount16(cells)) / leafCells
		}
		return density
	}
	for _, kid := range d.tree.Nodes[id].Kids {
		density += d.density(kid, level-1) / 4
	}
	density = max(density, leastDensity)
	d.densities[id] = density
	return density
}

package quadtree

import (
	"image"
	"math/big"
	"slices"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A Builder gathers cells in any order. Its time and memory follow the cells, and not the distances between them.
type Builder struct {
	Memory budget.Memory

	// Leaf i lies at places[i], and index gives i+1 for that place.
	index  grid.Index
	leaves []Leaf
	places []spot
	runs   []image.Rectangle // those too long to draw
	err    error
}

// A spot is a square at (x, y), counted in squares of its own level.
type spot struct {
	x, y int64
	id   ID
}

// longestDrawn is the most cells of a run that is drawn leaf by leaf. A longer one is made from solid squares, in time
// that follows the logarithm of its length, but which is more than drawing takes for a short one.
const longestDrawn = 1024

// Err returns an error once the cells have outgrown the memory limit. Those that follow are lost.
func (b *Builder) Err() error { return b.err }

// hasRoom reports whether one more leaf or run may be added.
func (b *Builder) hasRoom() bool {
	const (
		bytesEach  = grid.BytesPerEntry + 2*(32+24) // a leaf and its spot, in slices that may just have doubled
		checkEvery = 1024
	)
	n := len(b.leaves) + len(b.runs)
	if b.err == nil && n%checkEvery == 0 && !b.Memory.Fits(float64(n)*bytesEach) {
		b.err = b.Memory.Exceeded("the pattern")
	}
	return b.err == nil
}

// Reserve makes room for n leaves.
func (b *Builder) Reserve(n int) {
	b.index.Reserve(n)
	b.leaves = slices.Grow(b.leaves, n)
	b.places = slices.Grow(b.places, n)
}

// leaf returns the leaf in the given column and row of leaves.
func (b *Builder) leaf(column, row int64) *Leaf {
	i := b.index.Get(column, row)
	if i == 0 {
		if !b.hasRoom() {
			return new(Leaf)
		}
		b.leaves = append(b.leaves, Leaf{})
		b.places = append(b.places, spot{x: column, y: row})
		i = uint32(len(b.leaves))
		b.index.Put(column, row, i)
	}
	return &b.leaves[i-1]
}

// Or makes cell (x+i, y) alive for each bit i of cells.
func (b *Builder) Or(x, y int64, cells uint64) {
	skipped := x & leafMask // the columns of the leaf that lie before the cells
	for column := x >> LeafLevel; cells != 0; column++ {
		if part := uint16(cells << skipped); part != 0 {
			b.leaf(column, y>>LeafLevel)[y&leafMask] |= part
		}
		cells >>= uint64(LeafSide - skipped)
		skipped = 0
	}
}

// OrLeaf adds the live cells of l, in the given column and row of leaves.
func (b *Builder) OrLeaf(column, row int64, l *Leaf) {
	from := words(l)
	if from[0]|from[1]|from[2]|from[3] == 0 {
		return
	}
	to := words(b.leaf(column, row))
	to[0] |= from[0]
	to[1] |= from[1]
	to[2] |= from[2]
	to[3] |= from[3]
}

// Fill makes n cells alive, from (x, y) on.
func (b *Builder) Fill(x, y, n int64) {
	if n > longestDrawn && b.hasRoom() {
		b.runs = append(b.runs, image.Rect(int(x), int(y), int(x+n), int(y+1)))
		return
	}
	for end := x + n; x < end && b.err == nil; x += 64 {
		b.Or(x, y, 1<<uint(min(end-x, 64))-1)
	}
}

// Build puts the cells in a store, and uses the builder up. The builder's error becomes the store's.
func (b *Builder) Build(s *Store) Square {
	if b.err != nil {
		s.err = b.err
	}
	ids := make([]ID, len(b.leaves))
	for first := 0; first < len(ids) && !s.Stopped(); first += pollSquares {
		end := min(first+pollSquares, len(ids))
		s.PlantAll(ids[first:end], b.leaves[first:end])
	}
	for i, id := range ids {
		b.places[i].id = id
	}
	b.leaves = nil // their memory may go while the store grows
	b.index = grid.Index{}
	sq := s.assemble(b.places)
	for _, r := range b.runs {
		if s.Full() {
			break
		}
		sq = s.Union(sq, s.solid(r))
	}
	return sq
}

// Tree is Build into a store of its own.
func (b *Builder) Tree() (*Tree, error) {
	s := NewStore(b.Memory)
	defer s.Close()
	return s.Export(b.Build(s))
}

// solid returns a rectangle of live cells, in a square that starts at a multiple of half its side.
func (s *Store) solid(r image.Rectangle) Square {
	var full Leaf
	for y := range full {
		full[y] = 1<<LeafSide - 1
	}
	id := s.Plant(full)
	level := LeafLevel
	for ; 1<<level < 2*max(r.Dx(), r.Dy(), LeafSide); level++ {
		id = s.Join(Kids{id, id, id, id})
	}
	roundDown := func(n int) *big.Int { return times(n>>(level-1), level-1) }
	return s.Clip(Square{id, level, roundDown(r.Min.X), roundDown(r.Min.Y)}, RectOf(r))
}

// assemble joins leaves at distinct places, level by level, until one square holds them.
func (s *Store) assemble(spots []spot) Square {
	for level := LeafLevel; len(spots) > 0 && !s.Stopped() && !s.Full(); level++ {
		first, last := spots[0], spots[0]
		for _, p := range spots {
			first.x, first.y = min(first.x, p.x), min(first.y, p.y)
			last.x, last.y = max(last.x, p.x), max(last.y, p.y)
		}
		// The last four need not be aligned. If they had to be, squares on both sides of 0 would never meet.
		if last.x-first.x <= 1 && last.y-first.y <= 1 {
			var k Kids
			for _, p := range spots {
				k[2*(p.y-first.y)+p.x-first.x] = p.id
			}
			return Square{s.Join(k), level + 1, big.NewInt(first.x << level), big.NewInt(first.y << level)}
		}
		spots = s.parents(spots)
	}
	return Empty()
}

// parents returns the squares of the next level that hold some spots, in the memory of those.
// If the store stops, it returns none.
func (s *Store) parents(spots []spot) []spot {
	expected := len(spots) / 3
	kids := make([]Kids, 0, expected)
	var index grid.Index // of kids, counted from 1
	index.Reserve(expected)
	for n, p := range spots {
		if n%pollSquares == 0 && s.Stopped() {
			return nil
		}
		parent := spot{x: p.x >> 1, y: p.y >> 1}
		i := index.Get(parent.x, parent.y)
		if i == 0 {
			spots[len(kids)] = parent // that spot has been read, since there are no more parents than children
			kids = append(kids, Kids{})
			i = uint32(len(kids))
			index.Put(parent.x, parent.y, i)
		}
		kids[i-1][p.y&1<<1|p.x&1] = p.id
	}
	spots = spots[:len(kids)]
	ids := make([]ID, len(kids))
	s.JoinAll(ids, kids)
	for i, id := range ids {
		spots[i].id = id
	}
	return spots
}

// FromGrid returns the cells of g, with its top-left cell at (0, 0).
func (s *Store) FromGrid(g *grid.Grid) Square {
	const pollLevel = LeafLevel + 6 // such a square has a few thousand leaves
	var build func(x, y, level int) ID
	build = func(x, y, level int) ID {
		if x >= g.W || y >= g.H || s.Full() || level == pollLevel && s.Stopped() {
			return 0
		}
		if level > LeafLevel {
			half := 1 << (level - 1)
			return s.mapKids(0, func(q int, _ ID) ID { return build(x+q&1*half, y+q>>1*half, level-1) })
		}
		var l Leaf
		for i := range min(LeafSide, g.H-y) {
			l[i] = uint16(g.Row(y + i)[x>>6] >> (x & 63)) // a leaf never straddles two words
		}
		return s.Plant(l)
	}
	sq := Empty()
	for 1<<sq.Level < max(g.W, g.H) {
		sq.Level++
	}
	sq.Root = build(0, 0, sq.Level)
	return sq
}

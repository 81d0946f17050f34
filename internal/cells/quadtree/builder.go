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

	index  grid.Index // of leaves, counted from 1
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

// longestDrawn is the longest run of cells that is drawn leaf by leaf.
const longestDrawn = 1024

// Err returns an error once the cells have outgrown the memory limit. Those that follow are lost.
func (b *Builder) Err() error { return b.err }

func (b *Builder) room() bool {
	const bytesEach = grid.BytesPerEntry + 2*(32+24)
	if n := len(b.leaves) + len(b.runs); b.err == nil && n%1024 == 0 && !b.Memory.Fits(float64(n)*bytesEach) {
		b.err = b.Memory.Exceeded("the pattern")
	}
	return b.err == nil
}

// Reserve makes room for so many leaves.
func (b *Builder) Reserve(n int) {
	b.index.Reserve(n)
	b.leaves, b.places = slices.Grow(b.leaves, n), slices.Grow(b.places, n)
}

// leaf returns the leaf in the given column and row of leaves.
func (b *Builder) leaf(column, row int64) *Leaf {
	i := b.index.Get(column, row)
	if i == 0 {
		if !b.room() {
			return new(Leaf)
		}
		b.leaves, b.places = append(b.leaves, Leaf{}), append(b.places, spot{x: column, y: row})
		i = uint32(len(b.leaves))
		b.index.Put(column, row, i)
	}
	return &b.leaves[i-1]
}

// Or makes cell (x+i, y) alive for each bit i of cells.
func (b *Builder) Or(x, y int64, cells uint64) {
	for part, column := uint16(cells<<(x&15)), x>>4; cells != 0; part, column = uint16(cells), column+1 {
		if part != 0 {
			b.leaf(column, y>>4)[y&15] |= part
		}
		cells, x = cells>>(16-x&15), 0
	}
}

// OrLeaf adds the live cells of l, in the given column and row of leaves.
func (b *Builder) OrLeaf(column, row int64, l *Leaf) {
	if w := words(l); w[0]|w[1]|w[2]|w[3] != 0 {
		to := words(b.leaf(column, row))
		to[0], to[1], to[2], to[3] = to[0]|w[0], to[1]|w[1], to[2]|w[2], to[3]|w[3]
	}
}

// Fill makes n cells alive, from (x, y) on.
func (b *Builder) Fill(x, y, n int64) {
	if n > longestDrawn && b.room() {
		b.runs = append(b.runs, image.Rect(int(x), int(y), int(x+n), int(y+1)))
		return
	}
	for ; n > 0 && b.err == nil; x, n = x+64, n-64 {
		b.Or(x, y, 1<<uint(min(n, 64))-1)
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
	b.leaves, b.index = nil, grid.Index{}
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
	var l Leaf
	for y := range l {
		l[y] = 1<<16 - 1
	}
	id, level := s.Plant(l), LeafLevel
	for ; 1<<level < 2*max(r.Dx(), r.Dy(), 16); level++ {
		id = s.Join(Kids{id, id, id, id})
	}
	return s.Clip(Square{id, level, times(r.Min.X>>(level-1), level-1), times(r.Min.Y>>(level-1), level-1)}, RectOf(r))
}

// assemble joins leaves at distinct places, level by level, until one square holds them.
func (s *Store) assemble(spots []spot) Square {
	for level := LeafLevel; len(spots) > 0 && !s.Stopped() && !s.Full(); level++ {
		first, last := spots[0], spots[0]
		for _, p := range spots {
			first.x, first.y, last.x, last.y = min(first.x, p.x), min(first.y, p.y), max(last.x, p.x), max(last.y, p.y)
		}
		if last.x-first.x <= 1 && last.y-first.y <= 1 {
			var k Kids
			for _, p := range spots {
				k[2*(p.y-first.y)+p.x-first.x] = p.id
			}
			return Square{s.Join(k), level + 1, big.NewInt(first.x << level), big.NewInt(first.y << level)}
		}
		var index grid.Index
		index.Reserve(len(spots) / 3)
		kids := make([]Kids, 0, len(spots)/3)
		for n, p := range spots {
			if n%pollSquares == 0 && s.Stopped() {
				return Empty()
			}
			i := index.Get(p.x>>1, p.y>>1)
			if i == 0 {
				spots[len(kids)] = spot{x: p.x >> 1, y: p.y >> 1}
				kids = append(kids, Kids{})
				i = uint32(len(kids))
				index.Put(p.x>>1, p.y>>1, i)
			}
			kids[i-1][p.y&1<<1|p.x&1] = p.id
		}
		spots = spots[:len(kids)]
		ids := make([]ID, len(kids))
		s.JoinAll(ids, kids)
		for i, id := range ids {
			spots[i].id = id
		}
	}
	return Empty()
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
			return s.mapKids(0, func(q int, _ ID) ID { return build(x+q&1<<(level-1), y+q>>1<<(level-1), level-1) })
		}
		var l Leaf
		for i := range min(16, g.H-y) {
			l[i] = uint16(g.Row(y + i)[x>>6] >> (x & 63))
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

package step

import (
	"image"
	"iter"
	"math/bits"
	"unsafe"

	"github.com/vida-life/vida/internal/simd"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// TileSide is the side of a tile. With TileRim more cells from three neighbours it fills a window of 32 x 32.
const (
	TileSide = 28
	TileRim  = 4
)

// A Tile holds every fourth row together, so that the rows above and below a vector are whole vectors too. The four
// parts start with rows 0, 2, 1 and 3, which makes that so for vectors of 16 lanes as well as for those of 8.
// Lane 7 of each part and the bits past TileSide are zero.
type Tile [4][8]uint32

// Row returns row y.
func (t *Tile) Row(y int) *uint32 { return &t[FirstRow(y)][y>>2&7] }

// FirstRow returns the row that a part of a tile starts with. It also returns the part that has a row.
func FirstRow(part int) int { return part&1<<1 | part>>1&1 }

// RowPairs is a tile read two rows at a time. Pair [v][i] has the rows in lanes 2i and 2i+1 of part v.
type RowPairs [4][4]uint64

// Pairs returns the same memory. The conversion is within bounds, or the first line would not compile.
func (t *Tile) Pairs() *RowPairs {
	const _ = unsafe.Sizeof(*t) - unsafe.Sizeof(RowPairs{})
	return (*RowPairs)(unsafe.Pointer(t))
}

// Population returns the number of live cells.
func (t *Tile) Population() (n int) {
	pairs := t.Pairs()
	for v := range pairs {
		p := &pairs[v]
		n += bits.OnesCount64(p[0]) + bits.OnesCount64(p[1]) + bits.OnesCount64(p[2]) + bits.OnesCount64(p[3])
	}
	return n
}

// AppendCells appends the live cells, in no order, with the tile's top-left cell at a given place.
func (t *Tile) AppendCells(cells []image.Point, corner image.Point) []image.Point {
	pairs := t.Pairs()
	for v := range pairs {
		for i, pair := range &pairs[v] {
			// Most rows are empty, and this passes over two at a time.
			if pair == 0 {
				continue
			}
			for lane := 2 * i; lane < 2*i+2; lane++ {
				y := 4*lane + FirstRow(v)
				for row := t[v][lane]; row != 0; row &= row - 1 {
					cells = append(cells, corner.Add(image.Pt(bits.TrailingZeros32(row), y)))
				}
			}
		}
	}
	return cells
}

// Columns returns bit x set if column x has a live cell.
func (t *Tile) Columns() uint32 {
	p := t.Pairs()
	all := p[0][0] | p[0][1] | p[0][2] | p[0][3] | p[1][0] | p[1][1] | p[1][2] | p[1][3]
	all |= p[2][0] | p[2][1] | p[2][2] | p[2][3] | p[3][0] | p[3][1] | p[3][2] | p[3][3]
	return uint32(all | all>>32)
}

// isSet returns 1 if a row has a live cell, and else 0. It needs no branch, since a row's top bit is clear.
func isSet(row uint32) uint32 { return -row >> 31 }

// Rows returns bit y set if row y has a live cell.
func (t *Tile) Rows() (rows uint32) {
	for lane := TileSide/4 - 1; lane >= 0; lane-- {
		rows = rows<<4 | isSet(t[0][lane]) | isSet(t[2][lane])<<1 | isSet(t[1][lane])<<2 | isSet(t[3][lane])<<3
	}
	return rows
}

// Links leads from a tile to the three that share its window.
type Links struct {
	// To holds the tile beside it, the one above or below it, and the one at the corner between those.
	To [3]uint32
	// Missing has bit i set if To[i] is VoidTile.
	Missing uint32
}

// VoidTile is always empty, and stands for each tile that does not exist.
// Tile 0 is padding: a backward step loads from a few bytes before a tile.
const VoidTile = 1

// A TileStep takes tiles from one layer to the other.
type TileStep struct {
	From, To []Tile
	Links    []Links
	// Backward says that the links lead west and north, and not east and south.
	Backward bool
	// Generations is 1 or 2, and Parity is that of the first.
	Generations int
	Parity      uint
}

// Tiles steps the tiles in the words of awake from word up to end, and clears those words. Awake and woken have a bit
// for each tile. Each tile that differs from what it replaces is put in woken, and so is each linked tile if the rim
// on its side differs. Where such a tile is missing, an entry for [Wanted] is appended to wanted, which must have room
// for an entry from every tile.
func (s *Stepper) Tiles(p *TileStep, awake []uint32, word, end int, woken, wanted []uint32) []uint32 {
	if len(awake[word:end]) == 0 {
		return wanted
	}
	room := wanted[len(wanted):cap(wanted)]
	if invariant.Checked {
		p.checkBounds(awake, word, end, woken, len(room))
	}
	if s.set == simd.Portable {
		return wanted[:len(wanted)+s.tilesGo(p, awake, word, end, woken, room)]
	}
	circuit := int(s.circuit)
	to, from, links := &p.To[0][0][0], &p.From[0][0][0], &p.Links[0].To[0]
	first, second := s.programs[p.Parity&1].address(), s.programs[^p.Parity&1].address()
	var n int
	if p.Backward {
		n = tilesBackwardAsm(s.set, circuit, to, from, links, &awake[0], word, end, &woken[0], unsafe.SliceData(room),
			first, second, p.Generations)
	} else {
		n = tilesForwardAsm(s.set, circuit, to, from, links, &awake[0], word, end, &woken[0], unsafe.SliceData(room),
			first, second, p.Generations)
	}
	return wanted[:len(wanted)+n]
}

// tilesIn yields the tiles in the words of a set from word up to end.
func tilesIn(set []uint32, word, end int) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for i := word; i < end; i++ {
			for left := set[i]; left != 0; left &= left - 1 {
				if !yield(uint32(32*i + bits.TrailingZeros32(left))) {
					return
				}
			}
		}
	}
}

// Wanted takes apart an entry that Tiles has appended to wanted. Bit i of rims stands for the tile's link i.
func Wanted(entry uint32) (id, rims uint32) { return entry >> 3, entry & 7 }

// checkBounds asserts what the assembly takes on trust.
func (p *TileStep) checkBounds(awake []uint32, word, end int, woken []uint32, room int) {
	invariant.Assert(p.Generations == 1 || p.Generations == 2, "a step of tiles is not of 1 or 2 generations")
	invariant.Assert(p.From[VoidTile] == Tile{}, "the void tile has a live cell")
	tiles := min(len(p.From), len(p.To), len(p.Links), 32*len(woken))
	for id := range tilesIn(awake, word, end) {
		room--
		invariant.Assert(room >= 0, "wanted may run out of room")
		invariant.Assert(id > VoidTile && int(id) < tiles, "a tile to step is out of range")
		for _, next := range p.Links[id].To {
			invariant.Assert(next >= VoidTile && int(next) < tiles, "a link is out of range")
		}
	}
}

// Rims returns bit i set if the tile has a live cell in the rim toward its link i, and bit 3 if it has any.
func (t *Tile) Rims(backward bool) (rims uint32) {
	// The rim above or below is one lane, and the rim at the side some columns.
	lane := TileSide/4 - 1
	columns := uint32(1<<TileRim-1) << (TileSide - TileRim)
	if backward {
		lane = 0
		columns = 1<<TileRim - 1
	}
	var all, edge uint32
	for v := range t {
		edge |= t[v][lane]
		all |= t[v][0] | t[v][1] | t[v][2] | t[v][3] | t[v][4] | t[v][5] | t[v][6]
	}
	return min(all&columns, 1) | min(edge, 1)<<1 | min(edge&columns, 1)<<2 | min(all, 1)<<3
}

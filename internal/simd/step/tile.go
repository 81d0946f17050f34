package step

// TileSide is the side of a tile. With TileRim more cells from three neighbours it fills a window of 32 x 32.
const (
	TileSide = 28
	TileRim  = 4
)

// A Tile holds row y in [y%4][y/4], so that the rows above and below a vector
// are whole vectors too. Lane 7 and the bits past TileSide are zero.
type Tile [4][8]uint32

// Row returns row y.
func (t *Tile) Row(y int) *uint32 { return &t[y&3][y>>2&7] }

// Links leads from a tile to the three that share its window.
type Links struct {
	// To holds the tile beside it, the one above or below it, and the one at the corner between those.
	To [3]uint32
	// Missing has bit i set if To[i] is VoidTile.
	Missing uint32
}

// VoidTile is always empty, and stands for each tile that does not exist. Tile 0 is only padding.
const VoidTile = 1

// A TilePass takes tiles from one layer to the other.
type TilePass struct {
	From, To []Tile
	Links    []Links
	// Backward says that the links lead west and north, and not east and south.
	Backward bool
	// Generations is 1 or 2, and Parity is that of the first.
	Generations int
	Parity      uint
}

// Tiles steps the given tiles. Each that differs from what it replaces gets its
// bit set in awake, and so does each linked tile if the rim on its side differs.
// Where such a tile is missing, id<<3 and the bits of the differing rims are
// appended to wanted, which must have room for all ids.
func (s *Stepper) Tiles(p *TilePass, ids, awake, wanted []uint32) []uint32 {
	if len(ids) == 0 {
		return wanted
	}
	n := s.tiles(p, ids, awake, wanted[len(wanted):][:len(ids)])
	return wanted[:len(wanted)+n]
}

// Rims returns bit i set if the tile has a live cell in the rim toward its link i, and bit 3 if it has any.
func (t *Tile) Rims(backward bool) (rims uint32) {
	lane, columns := TileSide/4-1, uint32(1<<TileRim-1)<<(TileSide-TileRim)
	if backward {
		lane, columns = 0, 1<<TileRim-1
	}
	var all, edge uint32
	for v := range t {
		edge |= t[v][lane]
		all |= t[v][0] | t[v][1] | t[v][2] | t[v][3] | t[v][4] | t[v][5] | t[v][6]
	}
	return min(all&columns, 1) | min(edge, 1)<<1 | min(edge&columns, 1)<<2 | min(all, 1)<<3
}

// tilesGo is the portable twin of the assembly.
func (s *Stepper) tilesGo(p *TilePass, ids, awake, wanted []uint32) (n int) {
	for _, id := range ids {
		links := &p.Links[id]
		own, side, vertical, corner := &p.From[id], &p.From[links.To[0]], &p.From[links.To[1]], &p.From[links.To[2]]
		nw, ne, sw, se, skip := own, side, vertical, corner, 0
		if p.Backward {
			nw, ne, sw, se, skip = corner, vertical, side, own, TileSide-TileRim
		}
		var window [32]uint32
		for y := range window {
			left, right, row := nw, ne, y+skip
			if row >= TileSide {
				left, right, row = sw, se, row-TileSide
			}
			window[y] = *left.Row(row)>>(skip&31) | *right.Row(row)<<((TileSide-skip)&31)
		}
		s.windowGo(&window, &s.programs[p.Parity&1], &s.programs[^p.Parity&1], p.Generations)

		var change Tile
		for y, cells := range window[:TileSide] {
			cells &= 1<<TileSide - 1
			old := p.To[id].Row(y)
			*change.Row(y), *old = *old^cells, cells
		}
		rims := change.Rims(p.Backward)
		for i, tile := range [4]uint32{links.To[0], links.To[1], links.To[2], id} {
			awake[tile/32] |= rims >> i & 1 << (tile % 32)
		}
		if rims&links.Missing != 0 {
			wanted[n] = id<<3 | rims&7
			n++
		}
	}
	return n
}

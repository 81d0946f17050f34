package step

// tilesGo is the twin of the assembly for Stepper.Tiles. It returns how many entries it wrote to wanted.
func (s *Stepper) tilesGo(p *TileStep, awake []uint32, word, end int, woken, wanted []uint32) (n int) {
	var window [32]uint32
	for id := range tilesIn(awake, word, end) {
		links := &p.Links[id]
		gather(&window, &p.From[id], &p.From[links.To[0]], &p.From[links.To[1]], &p.From[links.To[2]], p.Backward)
		s.windowGo(&window, &s.programs[p.Parity&1], &s.programs[^p.Parity&1], p.Generations)
		rims := p.To[id].replace(&window, p.Backward)

		// Wake the tiles that see the change, and ask for those of them that are missing.
		for i, tile := range [4]uint32{links.To[0], links.To[1], links.To[2], id} {
			woken[tile/32] |= rims >> i & 1 << (tile % 32)
		}
		if rims&links.Missing != 0 {
			wanted[n] = id<<3 | rims&7
			n++
		}
	}
	clear(awake[word:end])
	return n
}

// replace fills a tile from the top left of a window, and returns the Rims of the change.
func (t *Tile) replace(window *[32]uint32, backward bool) (rims uint32) {
	var change Tile
	for y, cells := range window[:TileSide] {
		cells &= 1<<TileSide - 1
		old := t.Row(y)
		*change.Row(y) = *old ^ cells
		*old = cells
	}
	return change.Rims(backward)
}

// gather fills a window from a tile and the rims of the three that it links to.
func gather(window *[32]uint32, own, side, vertical, corner *Tile, backward bool) {
	nw, ne, sw, se := own, side, vertical, corner
	skip := 0 // the rows and columns of nw that lie outside the window
	if backward {
		nw, ne, sw, se = corner, vertical, side, own
		skip = TileSide - TileRim
	}
	for y := range window {
		left, right := nw, ne
		row := y + skip
		if row >= TileSide {
			left, right = sw, se
			row -= TileSide
		}
		window[y] = *left.Row(row)>>(skip&31) | *right.Row(row)<<((TileSide-skip)&31)
	}
}

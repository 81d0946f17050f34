package step

import "github.com/vida-life/vida/internal/simd"

// BoardSide is the side of a board, in tiles. It is repeated in asm/routine.
const BoardSide = 48

// A Board is a square of tiles in fixed places, so that a step follows no links and makes no tiles.
// A tile's id is its column plus BoardSide times its row.
//
// Steps go as for [Stepper.Tiles]: forward from layer 0 to layer 1, and backward from layer 1 to layer 0.
// The outermost tiles are frozen, which keeps every step within the board.
type Board struct {
	places [BoardSide * BoardSide]place
	// lists[layer][:counts[layer]] has the tiles that run in the next step from that layer, each once.
	// A step writes one entry past the end of a list, for which the frozen tiles leave room.
	lists  [2][BoardSide * BoardSide]uint32
	counts [2]int
}

// A place holds both layers of a tile. The layout is repeated in asm/routine.
type place struct {
	layers [2]Tile
	// awake is 1 if the tile is in that layer's list, or is frozen, and else 0.
	awake [2]uint32
	_     [56]byte // aligns the next place to a cache line
}

// NewBoard returns a board that is empty and asleep.
func NewBoard() *Board {
	const last = BoardSide - 1
	b := new(Board)
	for i := range BoardSide {
		for _, id := range []int{i, i + last*BoardSide, i * BoardSide, i*BoardSide + last} {
			b.Freeze(id)
		}
	}
	return b
}

// Tile returns one layer of a tile.
func (b *Board) Tile(layer, id int) *Tile { return &b.places[id].layers[layer] }

// Freeze keeps a tile that is asleep from ever waking. Its neighbours still read it.
func (b *Board) Freeze(id int) { b.places[id].awake = [2]uint32{1, 1} }

// wakeIf has a tile run in the next step from a layer, if the flag is 1 and not 0.
func (b *Board) wakeIf(flag uint32, layer, id int) {
	awake := &b.places[id].awake[layer]
	b.lists[layer][b.counts[layer]] = uint32(id)
	b.counts[layer] += int(flag &^ *awake)
	*awake |= flag
}

// Edited must follow a change to layer 0 of a tile, which may not be an outermost one.
// The change lies within some columns and rows, which have a bit each.
func (b *Board) Edited(id int, columns, rows uint32) {
	const rim = 1<<TileRim - 1
	side, level := isSet(columns&rim), isSet(rows&rim)
	b.wakeAround(0, id, side|level<<1|side&level<<2|1<<3)
	b.wakeIf(1, 1, id) // layer 0 no longer follows from layer 1, even if that stays as it is
}

// SetRim sets the top rows of layer 0 of a frozen tile, which may not be an outermost one of the top or the left.
// It wakes the two tiles above that read them.
func (b *Board) SetRim(id int, row0, row1, row2, row3 uint32) {
	tile := b.Tile(0, id)
	changed := (*tile.Row(0) ^ row0) | (*tile.Row(1) ^ row1) | (*tile.Row(2) ^ row2) | (*tile.Row(3) ^ row3)
	*tile.Row(0), *tile.Row(1), *tile.Row(2), *tile.Row(3) = row0, row1, row2, row3
	b.wakeIf(isSet(changed), 0, id-BoardSide)
	b.wakeIf(isSet(changed&(1<<TileRim-1)), 0, id-BoardSide-1)
}

// wakeAround wakes, for the next step from a layer, the tiles that read the given rims of a tile.
func (b *Board) wakeAround(layer, id int, rims uint32) {
	b.wakeIf(rims>>3, layer, id)
	for i, link := range boardLinks[1-layer] {
		b.wakeIf(rims>>i&1, layer, id+link)
	}
}

// boardLinks has, for a step from each layer, what is added to a tile's id to give those of its links.
var boardLinks = [2][3]int{{1, BoardSide, BoardSide + 1}, {-1, -BoardSide, -BoardSide - 1}}

// Awake returns the tiles that run in the next step from a layer. It lasts until that step.
func (b *Board) Awake(layer int) []uint32 { return b.lists[layer][:b.counts[layer]] }

// Sleep puts all tiles to sleep.
func (b *Board) Sleep() {
	for layer := range b.lists {
		for _, id := range b.Awake(layer) {
			b.places[id].awake[layer] = 0
		}
		b.counts[layer] = 0
	}
}

// Board runs a board for some rounds, at least one, from an even generation.
// A round is a step forward and a step back, and so four generations.
func (s *Stepper) Board(b *Board, rounds int) {
	if s.set == simd.Portable {
		for step := range 2 * rounds {
			s.boardGo(b, step%2)
		}
		return
	}
	b.counts[0] = boardAsm(s.set, int(s.circuit), &b.places[0].layers[0][0][0], &b.lists[0][0], b.counts[0],
		&b.lists[1][b.counts[1]], rounds, s.programs[0].address(), s.programs[1].address())
	b.counts[1] = 0
}

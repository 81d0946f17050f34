package board

import (
	"image"

	"github.com/vida-life/vida/internal/ash"
	strides "github.com/vida-life/vida/internal/ash/stride"
	"github.com/vida-life/vida/internal/simd/step"
)

// A history has some generations of a run: the first, and the latest of those at the start of a stride.
type history struct {
	first snapshot
	// recent is a ring, which has been given taken snapshots.
	recent [keptSnapshots]snapshot
	taken  int
	// exact runs on from a snapshot, a generation at a time.
	exact *strides.Tiles
	cells []image.Point // scratch
}

// A snapshot is one generation.
type snapshot struct {
	generation int
	// tiles has those that have a live cell, and ids says which they are.
	tiles []step.Tile
	ids   []int
	ships []ash.Body
}

const (
	// keptSnapshots is the size of the ring. With more, it would push the board out of the processor's cache.
	// With fewer, more patterns would have settled before all of them, and be run exactly from the start.
	keptSnapshots = 32
	// maxQuietTiles is the most tiles that are awake in a pattern that may be about to settle. Only then does each
	// stride get a snapshot. With more, long runs would spend more on those. With fewer, the exact run would be longer.
	maxQuietTiles = 6
	// snapshotEvery is the most generations between two snapshots.
	snapshotEvery = 8 * stride

	// HistoryBytes is the most memory that a board with a history takes: each snapshot may have every tile.
	HistoryBytes = 2<<20 + keptSnapshots*side*side*(128+8)
)

// NewWithHistory returns a board without a symmetry, which can give the lifespan of each pattern that it settles.
func NewWithHistory(rec *ash.Recogniser) *Board {
	b := New(rec, Mirror{})
	b.history = &history{exact: strides.NewTiles(rec, 1)}
	return b
}

// remember adds the present generation to the history, if that is due.
func (b *Board) remember() {
	h := b.history
	switch {
	case b.now == 0:
		h.taken = 0
		b.takeSnapshot(&h.first)
	case len(b.tiles.Awake(0)) <= maxQuietTiles || b.now%snapshotEvery == 0:
		b.takeSnapshot(&h.recent[h.taken%keptSnapshots])
		h.taken++
	}
}

func (b *Board) takeSnapshot(s *snapshot) {
	s.generation, s.tiles, s.ids, s.ships = b.now, s.tiles[:0], s.ids[:0], s.ships[:0]
	used := b.used()
	for y := used.Min.Y; y < used.Max.Y; y++ {
		for id := y*side + used.Min.X; id < y*side+used.Max.X; id++ {
			if tile := b.tiles.Tile(0, id); tile.Columns() != 0 {
				s.tiles, s.ids = append(s.tiles, *tile), append(s.ids, id)
			}
		}
	}
	for i := range b.ships {
		s.ships = append(s.ships, b.ships[i].body)
	}
}

func (s *snapshot) population() int {
	population := ash.Population(s.ships, s.generation)
	for i := range s.tiles {
		population += s.tiles[i].Population()
	}
	return population
}

// Lifespan returns the first generation from which the last pattern was nothing but the bodies that Settle returned.
// The board must have a history.
func (b *Board) Lifespan(bodies []ash.Body) int {
	// Go back to the last snapshot that has the wrong population. The pattern most likely settles soon after it.
	h := b.history
	from := &h.first
	for n := h.taken - 1; n >= max(0, h.taken-keptSnapshots); n-- {
		if s := &h.recent[n%keptSnapshots]; s.population() != ash.Population(bodies, s.generation-b.now) {
			from = s
			break
		}
	}

	h.exact.Load(b.cellsOf(from))
	generation := from.generation
	for ; generation < b.now && !h.holdsJust(bodies, generation-b.now); generation++ {
		h.exact.Advance(1)
	}
	return generation
}

// cellsOf returns those of a snapshot, in no order. They last until the history is next used.
func (b *Board) cellsOf(s *snapshot) []image.Point {
	h := b.history
	h.cells = h.cells[:0]
	for i, id := range s.ids {
		h.cells = s.tiles[i].AppendCells(h.cells, image.Pt(id%side, id/side).Mul(tileSide).Sub(b.origin))
	}
	for _, ship := range s.ships {
		ship.At = ship.At.Sub(b.origin)
		h.cells = ship.AppendAt(h.cells, s.generation)
	}
	return h.cells
}

// holdsJust reports whether the exact run has just the cells of some bodies, in their generation t.
func (h *history) holdsJust(bodies []ash.Body, t int) bool {
	if h.exact.Population() != ash.Population(bodies, t) {
		return false
	}
	h.cells = h.cells[:0]
	for _, body := range bodies {
		h.cells = body.AppendAt(h.cells, t)
	}
	return h.exact.HasAll(h.cells)
}

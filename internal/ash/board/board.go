// Package board settles the common soups quickly, on a bitboard of a fixed size. Its answers are as exact as those of
// package soup, which takes over whenever a board gives up.
//
// It saves time in four ways:
//
//	board.go     Tiles lie in fixed places, so none is made, linked or dropped.
//	ships.go     A ship stays off the board for as long as nothing can reach it, even at the speed of light.
//	             It is found and lifted by lift.go.
//	mirror.go    Of a symmetric pattern, only the upper half is run.
//	clusters.go  The ash is taken apart as bits, and a small shape is known by one word, in shapes.go.
//	             The file alone.go shows that its objects have no effect on each other.
//
// The file history.go finds the lifespan, which a census of soups does without.
//
// A board runs a stride of 16 generations at a time. Between two, a survey notes which tiles are awake, lifts ships
// off the board, and puts back those that something comes near. Package ash has the other words.
package board

import (
	"image"
	"math"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/invariant"
)

const (
	tileSide = step.TileSide
	// side is that of the board, in tiles, and width is the same in cells.
	side  = step.BoardSide
	width = side * tileSide
	// border is the tiles along each edge that may not be awake at the start of a stride.
	// No change then gets as far as the outermost ones, which never run.
	border = 2

	// stride is the generations between two surveys. With fewer, the surveys cost more than they save. With more,
	// a ship must be further out to be lifted. It must be below tileSide - step.TileRim: see border and survey.
	stride = 16
	// countEvery is the generations between two counts of the population, which show when a pattern that never
	// sleeps has settled. With fewer, all soups pay for the counts. With more, pulsars run for longer.
	countEvery = 6 * stride
	// maxLoose is the most loose clusters that are gathered into larger bodies. More are a sign of an active pattern,
	// which is left to run on. So this changes only the speed, unlike its namesake in package soup.
	maxLoose = 64
)

const segmentCells = 16

// A Segment is 16 cells of a row, from one on to the right. That one is the lowest bit.
type Segment struct {
	From image.Point
	Bits uint16
}

// A Board runs patterns under one rule, on one goroutine. Between steps, the present generation is in layer 0.
type Board struct {
	recogniser *ash.Recogniser
	stepper    *step.Stepper
	tiles      *step.Board
	half

	now int // the present generation
	// active holds the tiles that are awake, by column and row.
	// Woken holds those that were at any survey, and where their changes may have come back across the axis.
	active, woken image.Rectangle
	// ships has those that are lifted. SafeUntil is at most that of any of them.
	ships     []ship
	safeUntil int
	// unknown has the small shapes that the last search for ships met alone in a tile, and did not know.
	// unknownBefore has those of the search before.
	unknown, unknownBefore []uint64
	// counts has the population of the tiles that were awake at each count.
	counts []int
	// history is nil unless the board is to give lifespans.
	history *history

	bitmap *bitmap
	small  *smallCache
	medium map[[mediumSide]uint16]*shape
	// These are scratch.
	bodies, oscillators []ash.Body
	cells               ash.Cells
}

// New returns a board for patterns that all have the given symmetry.
func New(rec *ash.Recogniser, symmetry Mirror) *Board {
	b := &Board{
		recogniser: rec, stepper: step.NewStepper(rec.Rule, rec.Rule), tiles: step.NewBoard(),
		half: newHalf(symmetry), bitmap: new(bitmap), small: new(smallCache), medium: map[[mediumSide]uint16]*shape{},
	}
	b.freezeGhosts()
	return b
}

// Settle runs a pattern until it is only bodies that never meet, and returns those and the generation. Each body may
// be several objects. The list lasts until the next call.
//
// It gives up if the pattern outgrows the board, if a cluster is too large, or at a limit on generations.
func (b *Board) Settle(pattern []Segment, limit int) (bodies []ash.Body, generation int, ok bool) {
	b.clear()
	if !b.put(pattern, b.origin) {
		return nil, 0, false
	}
	notBefore := 0 // the generation of the next inspection
	for ; b.now < limit && b.survey(); b.advance() {
		if b.history != nil {
			b.remember()
		}
		if !b.seemsSettled() || b.now < notBefore {
			continue
		}
		bodies, loose, ok := b.sortOut()
		if !ok {
			break
		}
		if len(loose) > 0 || !b.evolveAlone(bodies) {
			effort := ash.Effort{MaxPeriod: ash.ShortPeriod, MaxLoose: maxLoose, WithoutShips: true}
			bodies, ok = b.recogniser.ResolveSorted(bodies, loose, effort)
		}
		if !ok {
			notBefore = b.now + b.now/8 // so the inspections cost a fixed part of the run
			continue
		}
		next, over := ash.NextMeeting(b.recogniser.Meter, bodies)
		if next == ash.Forever {
			for i := range bodies {
				bodies[i].At = bodies[i].At.Sub(b.origin)
			}
			return bodies, b.now, true
		}
		notBefore = b.now + min(over, next+countEvery)
	}
	return nil, 0, false
}

// clear empties the board.
func (b *Board) clear() {
	used := b.used()
	for y := used.Min.Y; y < used.Max.Y; y++ {
		for x := used.Min.X; x < used.Max.X; x++ {
			*b.tiles.Tile(0, y*side+x) = step.Tile{}
			*b.tiles.Tile(1, y*side+x) = step.Tile{}
		}
	}
	b.clearGhosts(used)
	b.tiles.Sleep()
	if invariant.Checked {
		b.checkEmpty()
	}
	b.now = 0
	b.woken = image.Rectangle{}
	b.ships = b.ships[:0]
	b.counts = b.counts[:0]
}

// checkEmpty asserts what shows that used is right: no cell is left, in the tiles or in the bitmap.
func (b *Board) checkEmpty() {
	for id := range side * side {
		invariant.Assert(b.tiles.Tile(0, id).Columns()|b.tiles.Tile(1, id).Columns() == 0, "a cell is left on a board")
	}
	invariant.Assert(*b.bitmap == bitmap{}, "a cell is left in a board's bitmap")
}

// used returns the tiles that may have a live cell, by column and row.
// Within a stride, a change gets no further than the tiles beside those in woken.
func (b *Board) used() image.Rectangle {
	if b.woken.Empty() {
		return b.woken
	}
	used := b.woken.Inset(-1)
	used.Max.Y = min(used.Max.Y, b.rows)
	return used
}

// put brings some segments to life, once they are moved. It does nothing, and fails, unless they lie within the border.
func (b *Board) put(segments []Segment, by image.Point) bool {
	var box image.Rectangle
	for _, s := range segments {
		box = box.Union(image.Rect(0, 0, segmentCells, 1).Add(s.From))
	}
	box = box.Add(by)
	if !box.In(image.Rect(0, 0, width, width).Inset((border + 1) * tileSide)) {
		return false
	}
	for _, s := range segments {
		x, y := s.From.X+by.X, s.From.Y+by.Y
		if y < b.rows*tileSide {
			id, cells := y/tileSide*side+x/tileSide, uint64(s.Bits)<<(x%tileSide)
			*b.tiles.Tile(0, id).Row(y % tileSide) |= uint32(cells & (1<<tileSide - 1))
			*b.tiles.Tile(0, id+1).Row(y % tileSide) |= uint32(cells >> tileSide)
		}
	}
	for row := box.Min.Y / tileSide; row*tileSide < box.Max.Y && row < b.rows; row++ {
		for column := box.Min.X / tileSide; column*tileSide < box.Max.X; column++ {
			if tile := b.tiles.Tile(0, row*side+column); tile.Columns() != 0 {
				b.edited(row*side+column, tile.Columns(), tile.Rows())
			}
		}
	}
	return true
}

// edited must go with each change to some columns and rows of a tile, which have a bit each.
func (b *Board) edited(id int, columns, rows uint32) {
	b.tiles.Edited(id, columns, rows)
	b.addActive(image.Rect(0, 0, 1, 1).Add(image.Pt(id%side, id/side)))
}

// addActive notes that some tiles are awake.
func (b *Board) addActive(tiles image.Rectangle) {
	b.active = b.active.Union(tiles)
	b.woken = b.woken.Union(b.withOpposite(tiles))
}

// advance runs a stride.
func (b *Board) advance() {
	const workPerTile = stride * 10
	b.recogniser.Meter.Spend(workPerTile * (1 + len(b.tiles.Awake(0))))
	const rounds = stride / 4
	if b.nearsAxis(b.active) {
		for range rounds {
			b.updateGhosts()
			b.stepper.Board(b.tiles, 1)
		}
	} else {
		b.stepper.Board(b.tiles, rounds)
	}
	b.now += stride
}

// survey readies the board for the next stride, and reports whether there is room for it.
func (b *Board) survey() bool {
	b.active = image.Rectangle{}
	if awake := b.tiles.Awake(0); len(awake) > 0 {
		first, last := image.Pt(math.MaxInt, math.MaxInt), image.Point{}
		for _, id := range awake {
			column, row := int(id%side), int(id/side)
			first = image.Pt(min(first.X, column), min(first.Y, row))
			last = image.Pt(max(last.X, column), max(last.Y, row))
		}
		tiles := image.Rectangle{first, last.Add(image.Pt(1, 1))}
		if !b.withOpposite(tiles).In(image.Rect(border, border, side-border, side-border)) {
			return false
		}
		b.addActive(tiles)
	}
	return b.followShips()
}

// seemsSettled says when the pattern is worth taking apart. It proves nothing.
func (b *Board) seemsSettled() bool {
	if len(b.tiles.Awake(0)) == 0 {
		return true
	}
	if b.now%countEvery != 0 {
		return false
	}
	count := 0
	for _, id := range b.tiles.Awake(0) {
		count += b.tiles.Tile(0, int(id)).Population()
	}
	b.counts = append(b.counts, count)
	return ash.Repeats(b.counts)
}

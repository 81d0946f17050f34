package board

import (
	"image"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/simd/step"
)

// evolveAlone is a quick proof, for most ash, that the bodies of sortOut need not be grouped where they adjoin.
//
// They are over 2 apart, so in the next generation each is as if it were alone. Only beside an oscillator may two
// then have a neighbour in common. If all have periods of 1 or 2, and the cells there are the same again after two
// generations, that has no effect. Two oscillators may yet touch, and are then one object. So none may adjoin another.
func (b *Board) evolveAlone(bodies []ash.Body) bool {
	if len(b.tiles.Awake(0)) > 0 {
		return false
	}
	b.oscillators = b.oscillators[:0]
	for _, body := range bodies {
		if body.Period() == 1 || body.Moves() { // the board is asleep, so each ship is a lifted one
			continue
		}
		if body.Period() > 2 || !b.hasPeriod2(body.Box().Inset(-1)) {
			return false
		}
		b.oscillators = append(b.oscillators, body)
	}
	return !ash.AnyAdjoin(b.recogniser.Meter, b.oscillators)
}

// hasPeriod2 reports whether a narrow rectangle of a board that is asleep has the same cells two generations on.
// Those are the cells of two generations ago, which layer 1 has. What lies below the axis is the image of another.
func (b *Board) hasPeriod2(r image.Rectangle) bool {
	const drift = step.TileRim / 2 // the cells by which layer 1 lies further right and down
	if r.Dx() > tileSide {
		return false
	}
	var differs uint32
	for y := r.Min.Y; y < min(r.Max.Y, b.rows*tileSide); y++ {
		differs |= b.rowFrom(0, uint(r.Min.X), uint(y)) ^ b.rowFrom(1, uint(r.Min.X-drift), uint(y-drift))
	}
	return differs&(1<<r.Dx()-1) == 0
}

// rowFrom returns at least tileSide cells of a layer, from one on to the right.
func (b *Board) rowFrom(layer int, x, y uint) uint32 {
	id, row := int(y/tileSide*side+x/tileSide), int(y%tileSide)
	both := uint64(*b.tiles.Tile(layer, id).Row(row)) | uint64(*b.tiles.Tile(layer, id+1).Row(row))<<tileSide
	return uint32(both >> (x % tileSide))
}

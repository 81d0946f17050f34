package board

import (
	"image"
	"math/bits"

	"github.com/vida-life/vida/internal/ash"
)

const (
	// smallSide is that of the square in which a shape is one word: cell (x, y) is bit x + smallSide*y.
	smallSide = 8
	// mediumSide is that of the square in which it is one array.
	mediumSide = 16
	// smallBits is the logarithm of the number of small shapes that are cached. With fewer, rare shapes would more
	// often take the places of common ones.
	smallBits = 12
	// maxMedium is the number of medium shapes at which their cache is emptied. Each takes about 2 KB.
	maxMedium = 1024
)

// A shape is what is known of some cells. In a cache, they lie near the origin.
type shape struct {
	// body has no cycle unless the cells recur within ash.ShortPeriod.
	body ash.Body
	// image is the body after the mirror's transform, if there is one.
	image ash.Body
}

// A smallCache has one slot for each word. A new shape takes the place of whatever is there.
type smallCache [1 << smallBits]smallSlot

type smallSlot struct {
	word uint64
	shape
}

func (c *smallCache) slot(word uint64) *smallSlot {
	const golden = 0x9e3779b97f4a7c15 // Fibonacci hashing
	return &c[word*golden>>(64-smallBits)]
}

// smallShape returns the shape of a word, which is not 0. It lasts until the next call.
func (b *Board) smallShape(word uint64) *shape {
	slot := b.small.slot(word)
	if slot.word == word {
		return &slot.shape
	}
	b.cells = b.cells[:0]
	for left := word; left != 0; left &= left - 1 {
		bit := bits.TrailingZeros64(left)
		b.cells = append(b.cells, image.Pt(bit%smallSide, bit/smallSide))
	}
	*slot = smallSlot{word, b.recognise(b.cells)}
	return &slot.shape
}

// recognise returns the shape of any cells, where they are.
func (b *Board) recognise(cells ash.Cells) (found shape) {
	body, ok := b.recogniser.Body(cells, ash.ShortPeriod)
	if !ok {
		return found
	}
	found.body = body
	if b.mirrored { // the rule is isotropic, so the image recurs too
		turned := ash.Transformed(b.recogniser.Meter, cells, b.mirror.Transform)
		found.image, _ = b.recogniser.Body(turned, body.Period())
	}
	return found
}

// place returns the body of a shape once it is moved, and the image of that.
func (b *Board) place(s *shape, by image.Point) (body, mirrored ash.Body) {
	body, mirrored = s.body, s.image
	body.At = body.At.Add(by)
	if b.mirrored {
		mirrored.At = mirrored.At.Add(b.image(by))
	}
	return body, mirrored
}

// shapeOf returns the shape of a cluster, with its bounds at the origin. It lasts until the next call.
func (b *Board) shapeOf(c *cluster) *shape {
	rows := c.rows[c.top:c.bottom]
	left := bits.TrailingZeros64(c.columns)
	size := max(len(rows), bits.Len64(c.columns)-left)
	if size <= smallSide {
		var word uint64
		for y, row := range rows {
			word |= row >> left << (smallSide * y)
		}
		return b.smallShape(word)
	}

	var key [mediumSide]uint16 // it stays 0 for a large shape, which is not cached
	if size <= mediumSide {
		for y, row := range rows {
			key[y] = uint16(row >> left)
		}
		if found := b.medium[key]; found != nil {
			return found
		}
	}
	b.cells = c.appendCells(b.cells[:0], image.Point{})
	found := b.recognise(b.cells)
	if len(b.medium) == maxMedium {
		clear(b.medium)
	}
	if size <= mediumSide {
		b.medium[key] = &found
	}
	return &found
}

package font

import "image"

// A size is the height of a capital, in cells.
//
// Each dot of a glyph becomes a square of size/5 cells a side, so all strokes are equally thick. Where 5 does not
// divide the size, the cells that are left over become seams, one cell wide, between some rows and columns of squares.
// A stroke that crosses a seam is joined over it.
type size int

// stroke returns the side of a dot's square.
func (s size) stroke() int { return int(s) / height }

// dots returns the cells from one dot to that n further on.
func (s size) dots(n int) int {
	const steps = height - 1 // from the first row of a capital to its last
	if n < 0 {
		return -s.dots(-n)
	}
	return (n*(int(s)-s.stroke()) + steps/2) / steps
}

// square returns the cells of a dot in a letter of the given width. The seams lie alike in both halves of the letter,
// so one that is symmetric stays so.
func (s size) square(dot image.Point, width int) image.Rectangle {
	place := func(i, count, last int) int {
		if 2*i < count {
			return s.dots(i)
		}
		return last - s.dots(count-1-i)
	}
	lastColumn := 2 * s.dots((width-1)/2)
	if width%2 == 0 {
		lastColumn += s.dots(1)
	}
	corner := image.Pt(place(dot.X, width, lastColumn), place(dot.Y, height, s.dots(height-1)))
	return image.Rect(0, 0, s.stroke(), s.stroke()).Add(corner)
}

// A shape is a glyph at some size: rectangles of live cells, and a box that holds them.
type shape struct {
	strokes []image.Rectangle
	box     image.Rectangle
}

// shape returns a glyph at the size. Its letter's top-left cell is the origin.
func (s size) shape(g glyph) shape {
	square := func(dot image.Point) image.Rectangle { return s.square(dot, g.width) }
	drawn := shape{box: square(g.box.Min).Union(square(g.box.Max.Sub(image.Pt(1, 1))))}
	for _, dot := range g.dots {
		drawn.strokes = append(drawn.strokes, square(dot))
		for _, way := range []image.Point{{1, 0}, {0, 1}, {1, 1}, {-1, 1}} {
			other := dot.Add(way)
			if !g.has(other) {
				continue
			}
			// Along a row or a column, these two are the dots themselves.
			hasBeside, hasBelow := g.has(image.Pt(other.X, dot.Y)), g.has(image.Pt(dot.X, other.Y))
			switch {
			case hasBeside && hasBelow:
				drawn.strokes = append(drawn.strokes, square(dot).Union(square(other)))
			case hasBeside || hasBelow: // the stroke turns a corner, and is joined there
			case dot.Y < height/2:
				drawn.strokes = append(drawn.strokes, bridge(square(other), square(dot)))
			default:
				drawn.strokes = append(drawn.strokes, bridge(square(dot), square(other)))
			}
		}
	}
	return drawn
}

// bridge returns a square moved over any seams toward its diagonal neighbour, so that their corners touch.
func bridge(from, to image.Rectangle) image.Rectangle {
	x := max(0, to.Min.X-from.Max.X) - max(0, from.Min.X-to.Max.X)
	y := max(0, to.Min.Y-from.Max.Y) - max(0, from.Min.Y-to.Max.Y)
	return from.Add(image.Pt(x, y))
}

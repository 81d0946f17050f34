package soup

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"image"
	"math/bits"
	"strconv"
	"strings"

	"github.com/vida-life/vida/internal/ash/board"
	"github.com/vida-life/vida/internal/cells/geom"
)

// side is that of the square that a hash fills, in cells.
const side = 16

// A square has cell x of each row in bit x.
type square [side]uint16

// A source makes a square of a soup from the one that the hash fills.
type source func(square) square

func whole(a square) square { return a }

// transposed swaps ever smaller blocks across the diagonal.
func transposed(a square) square {
	for i, columns := range [4]uint16{0x00ff, 0x0f0f, 0x3333, 0x5555} {
		size := side / 2 >> i
		for y := 0; y < side; y = (y + size + 1) &^ size {
			differs := (a[y]>>size ^ a[y+size]) & columns
			a[y] ^= differs << size
			a[y+size] ^= differs
		}
	}
	return a
}

// upper keeps the cells with x >= y, and mirrors them in the diagonal.
func upper(a square) square {
	flipped := transposed(a)
	for y := range a {
		left := uint16(1)<<y - 1
		a[y] = a[y]&^left | flipped[y]&left
	}
	return a
}

// lower is upper for the cells with x <= y.
func lower(a square) square { return upper(transposed(a)) }

// A Symmetry is one of Catagolue's ways to make a soup from a hash.
type Symmetry struct {
	Name string
	// quadrants has the source of the square that each transform takes to a quadrant of its own, or nil.
	// They are Identity, FlipX, FlipY and Rotate180.
	quadrants [4]source
	// shift is added to each coordinate that a transform negates. With 0 the axis runs through cells.
	shift image.Point
	// mirror is the transform that a board uses, if the soups have one that it can.
	mirror geom.Transform
	// width, if not 0, is that of the rows that the hash fills in place of a square.
	width int
}

// symmetries has Catagolue's 20. A census file holds their names, so none may change what it makes.
var symmetries = func() []*Symmetry {
	// The centre lies in one cell, between two or between four.
	one, two, four := image.Pt(0, 0), image.Pt(-1, 0), image.Pt(-1, -1)
	alone := func(a source) [4]source { return [4]source{geom.Identity: a} }
	turned := func(a source) [4]source { return [4]source{geom.Identity: a, geom.Rotate180: a} }
	flipped := [4]source{geom.Identity: whole, geom.FlipY: whole}
	fourfold := func(a, flipped source) [4]source { return [4]source{a, flipped, flipped, a} }
	return []*Symmetry{
		{Name: "C1", quadrants: alone(whole)},
		{Name: "8x32", width: 32},
		{Name: "4x64", width: 64},
		{Name: "2x128", width: 128},
		{Name: "1x256", width: 256},
		{Name: "C2_1", quadrants: turned(whole), shift: one, mirror: geom.Rotate180},
		{Name: "C2_2", quadrants: turned(transposed), shift: two, mirror: geom.Rotate180},
		{Name: "C2_4", quadrants: turned(whole), shift: four, mirror: geom.Rotate180},
		{Name: "C4_1", quadrants: fourfold(whole, transposed), shift: one, mirror: geom.Rotate180},
		{Name: "C4_4", quadrants: fourfold(whole, transposed), shift: four, mirror: geom.Rotate180},
		{Name: "D2_+1", quadrants: flipped, shift: one, mirror: geom.FlipY},
		{Name: "D2_+2", quadrants: flipped, shift: image.Pt(0, -1), mirror: geom.FlipY},
		{Name: "D2_x", quadrants: alone(upper)},
		{Name: "D4_+1", quadrants: fourfold(whole, whole), shift: one, mirror: geom.FlipY},
		{Name: "D4_+2", quadrants: fourfold(whole, whole), shift: two, mirror: geom.FlipY},
		{Name: "D4_+4", quadrants: fourfold(whole, whole), shift: four, mirror: geom.FlipY},
		{Name: "D4_x1", quadrants: fourfold(upper, lower), shift: one, mirror: geom.Rotate180},
		{Name: "D4_x4", quadrants: fourfold(upper, lower), shift: four, mirror: geom.Rotate180},
		{Name: "D8_1", quadrants: fourfold(upper, upper), shift: one, mirror: geom.FlipY},
		{Name: "D8_4", quadrants: fourfold(upper, upper), shift: four, mirror: geom.FlipY},
	}
}()

// SymmetryNames returns the name of each symmetry.
func SymmetryNames() (names []string) {
	for _, s := range symmetries {
		names = append(names, s.Name)
	}
	return names
}

// ParseSymmetry returns the symmetry of a name, in upper or lower case. No name means C1.
func ParseSymmetry(name string) (*Symmetry, error) {
	for _, s := range symmetries {
		if name == "" || strings.EqualFold(name, s.Name) {
			return s, nil
		}
	}
	return nil, fmt.Errorf("soups have no symmetry %.40q; they have %s", name, strings.Join(SymmetryNames(), ", "))
}

// shiftOf returns what is added after a transform.
func (s *Symmetry) shiftOf(t geom.Transform) (shift image.Point) {
	if t.NegatesX() {
		shift.X = s.shift.X
	}
	if t.NegatesY() {
		shift.Y = s.shift.Y
	}
	return shift
}

// segments appends the soup of the given number. Its bits are the SHA-256 of the seed and the number.
func (s *Symmetry) segments(list []board.Segment, seed string, number int64) []board.Segment {
	hash := sha256.Sum256(strconv.AppendInt(append(make([]byte, 0, 64), seed...), number, 10))
	var hashed square
	for y := range hashed {
		hashed[y] = bits.Reverse16(binary.BigEndian.Uint16(hash[2*y:]))
	}
	if s.width > 0 {
		for i, row := range hashed {
			list = append(list, board.Segment{From: image.Pt(side*i%s.width, side*i/s.width), Bits: row})
		}
		return list
	}

	// For these seeds, Catagolue does not transpose the square. Transposing it twice comes to the same.
	if s.Name == "C2_2" && strings.HasPrefix(seed, "l_") {
		hashed = transposed(hashed)
	}
	for i, source := range s.quadrants {
		if source == nil {
			continue
		}
		t := geom.Transform(i)
		for y, row := range source(hashed) {
			from := t.Apply(image.Pt(0, y)).Add(s.shiftOf(t))
			if t.NegatesX() {
				from.X -= side - 1
				row = bits.Reverse16(row)
			}
			list = append(list, board.Segment{From: from, Bits: row})
		}
	}
	return list
}

// Soup returns the live cells of a soup, in no order and some of them twice, and the frame that they lie in.
func (s *Symmetry) Soup(seed string, number int64) (cells []image.Point, frame image.Rectangle) {
	for _, segment := range s.segments(nil, seed, number) {
		frame = frame.Union(image.Rect(0, 0, side, 1).Add(segment.From))
		for row := segment.Bits; row != 0; row &= row - 1 {
			cells = append(cells, segment.From.Add(image.Pt(bits.TrailingZeros16(row), 0)))
		}
	}
	return cells, frame
}

// Package picture turns patterns into pixels, and pixels into PNG, SVG and GIF.
package picture

import (
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
)

// A Shade is what one pixel of a view shows. It is also its place in the palette.
type Shade = uint8

// The shades. Those from Faintest up to Alive stand for ever more live cells.
const (
	Dead Shade = iota
	Unknown
	MarkedDead
	MarkedAlive
	Trail
	Contact
	gridLine
	lettering

	Faintest Shade = 16
	Alive    Shade = 255
)

// A View is W x H pixels from the cell (X, Y) on. Each is a square of 2^Shift cells a side.
type View struct {
	X, Y        *big.Int
	Shift, W, H int
}

// Fit returns the finest view of r that is at most so many pixels a side.
func Fit(r quadtree.Rect, most int) View {
	v := View{X: r.X, Y: r.Y, Shift: max(0, max(r.W.BitLen(), r.H.BitLen())-bits.Len(uint(most)))}
	pixels := func(cells *big.Int) int {
		return max(1, 1+int(new(big.Int).Rsh(pattern.Plus(cells, -1), uint(v.Shift)).Int64()))
	}
	for max(pixels(r.W), pixels(r.H)) > most {
		v.Shift++
	}
	v.W, v.H = pixels(r.W), pixels(r.H)
	return v
}

// Pixel returns the index of the pixel that holds a cell, if the view has it.
func (v View) Pixel(x, y *big.Int) (int, bool) {
	i, okX := offset(x, v.X, v.Shift)
	j, okY := offset(y, v.Y, v.Shift)
	return j*v.W + i, okX && okY && i >= 0 && j >= 0 && i < v.W && j < v.H
}

// offset returns (at - origin) >> shift, unless that is too large to work with.
func offset(at, origin *big.Int, shift int) (int, bool) {
	d := new(big.Int).Sub(at, origin)
	d.Rsh(d, uint(shift))
	return int(d.Int64()), d.BitLen() < 60
}

// SampleBytes returns the most memory that Sample and MarkCore take for the view.
func (v View) SampleBytes() float64 {
	const layers = 2 // the live cells, and then those that are unknown or in the core
	bytesEach := 1.0
	if v.Shift >= quadtree.LeafLevel {
		bytesEach += 4 // for the sampler's mass
	}
	return layers * bytesEach * float64(v.W) * float64(v.H)
}

// Sample returns a shade for each pixel. Its time follows the view and the distinct squares in it, and not the pattern's size.
func Sample(d pattern.Data, v View) []Shade {
	s := &sampler{View: v, counts: make([]uint8, v.W*v.H)}
	if v.Shift >= quadtree.LeafLevel {
		s.mass = make([]float32, v.W*v.H)
	}
	if d.Sparse != nil {
		s.tree = d.Sparse.Alive.Moved(d.X, d.Y)
		s.addSquare(s.tree.Square)
	} else {
		s.addGrid(d.Cells, d.X, d.Y)
	}
	shades := s.shades()
	if d.Unknown != nil {
		d.Cells, d.Unknown = d.Unknown, nil
		for i, shade := range Sample(d, v) {
			if shade != Dead && shades[i] == Dead {
				shades[i] = Unknown
			}
		}
	}
	return shades
}

// A sampler adds up the live cells of each pixel: in counts if pixels are smaller than leaves, and else in mass, in any one unit.
type sampler struct {
	View
	counts    []uint8
	mass      []float32
	tree      *quadtree.Tree
	densities map[quadtree.ID]float32
}

// shades uses the sampler up. The densest pixel is fully dark, and a root lifts the sparse ones.
func (s *sampler) shades() []Shade {
	shade := func(mass, most float32) Shade {
		if mass == 0 {
			return Dead
		}
		return Faintest + Shade(float64(Alive-Faintest)*math.Sqrt(float64(mass/most)))
	}
	if len(s.counts) == 0 {
		return nil
	}
	if s.mass != nil {
		most := slices.Max(s.mass)
		for i, mass := range s.mass {
			s.counts[i] = shade(mass, most)
		}
		return s.counts
	}
	var table [256]Shade
	most := slices.Max(s.counts)
	for count := range most + 1 {
		table[count] = shade(float32(count), float32(most))
	}
	for i, count := range s.counts {
		s.counts[i] = table[count]
	}
	return s.counts
}

// count adds the cells of a word, whose first is x cells right of the view's corner and y below it.
func (s *sampler) count(x, y int, cells uint64) {
	if shift := uint(s.Shift) & 3; uint(y>>shift) < uint(s.H) {
		for row := s.counts[y>>shift*s.W:][:s.W]; cells != 0; cells &= cells - 1 {
			if i := (x + bits.TrailingZeros64(cells)) >> shift; uint(i) < uint(len(row)) {
				row[i]++
			}
		}
	}
}

func (s *sampler) addGrid(g *grid.Grid, x, y *big.Int) {
	// Where a pixel is wider than any grid, where the grid lies within it does not matter.
	coarse, shift := max(0, s.Shift-40), min(s.Shift, 40)
	left, okX := offset(x, s.X, coarse)
	top, okY := offset(y, s.Y, coarse)
	if !okX || !okY {
		return
	}
	for row := max(0, -top); row < min(g.H, s.H<<shift-top); row++ {
		cells := g.Row(row)
		for from, end := max(0, -left), min(g.W, s.W<<shift-left); from < end; {
			if s.mass == nil {
				s.count(left+from, top+row, cells.Bits(from, 64))
				from += 64
				continue
			}
			if from = cells.Next(from, true); from >= end {
				break
			}
			pixel := (left + from) >> shift
			n := min(64, end-from, (pixel+1)<<shift-left-from)
			s.mass[(top+row)>>shift*s.W+pixel] += float32(bits.OnesCount64(cells.Bits(from, n)))
			from += n
		}
	}
}

// addSquare goes down with big numbers until the offsets fit a word.
func (s *sampler) addSquare(sq quadtree.Square) {
	unit := s.Shift
	if unit < quadtree.LeafLevel {
		unit = 0
	}
	if sq.Root == 0 {
		return
	}
	if sq.Level-unit < 50 {
		x, okX := offset(sq.X, s.X, unit)
		if y, okY := offset(sq.Y, s.Y, unit); okX && okY {
			s.addNode(sq.Root, sq.Level, x, y, unit)
		}
		return
	}
	side := new(big.Int).Lsh(big.NewInt(1), uint(sq.Level-1))
	for q, kid := range s.tree.Nodes[sq.Root].Kids {
		part := quadtree.Square{Root: kid, Level: sq.Level - 1, X: sq.X, Y: sq.Y}
		part = part.Moved(new(big.Int).Mul(side, big.NewInt(int64(q&1))), new(big.Int).Mul(side, big.NewInt(int64(q>>1))))
		x, okX := offset(part.X, s.X, part.Level)
		if y, okY := offset(part.Y, s.Y, part.Level); okX && okY && x >= -1 && x <= 0 && y >= -1 && y <= 0 {
			s.addSquare(part)
		}
	}
}

// addNode takes a square at (x, y), in units of 2^unit cells: pixels, or else cells.
func (s *sampler) addNode(id quadtree.ID, level, x, y, unit int) {
	shift := s.Shift - unit
	switch side := 1 << max(0, level-unit); {
	case id == 0 || x+side <= 0 || y+side <= 0 || x >= s.W<<shift || y >= s.H<<shift:
	case level <= unit:
		s.mass[y*s.W+x] += s.density(id, level)
	case level == quadtree.LeafLevel:
		for row, cells := range s.tree.Leaf(id) {
			s.count(x, y+row, uint64(cells))
		}
	default:
		for q, kid := range s.tree.Nodes[id].Kids {
			s.addNode(kid, level-1, x+q&1*side/2, y+q>>1*side/2, unit)
		}
	}
}

// density never rounds a live cell away.
func (s *sampler) density(id quadtree.ID, level int) float32 {
	density, ok := s.densities[id]
	switch {
	case ok || id == 0:
		return density
	case level == quadtree.LeafLevel:
		for _, cells := range s.tree.Leaf(id) {
			density += float32(bits.OnesCount16(cells)) / 256
		}
		return density
	case s.densities == nil:
		s.densities = map[quadtree.ID]float32{}
	}
	for _, kid := range s.tree.Nodes[id].Kids {
		density += s.density(kid, level-1) / 4
	}
	s.densities[id] = max(density, 1e-30)
	return s.densities[id]
}

// Around returns r with a margin of so many cells.
func Around(r quadtree.Rect, margin int) quadtree.Rect {
	return quadtree.Rect{X: pattern.Plus(r.X, -margin), Y: pattern.Plus(r.Y, -margin), W: pattern.Plus(r.W, 2*margin), H: pattern.Plus(r.H, 2*margin)}
}

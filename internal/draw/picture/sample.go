package picture

import (
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// Sample returns a shade for each pixel. Its time follows the view and the distinct squares in it, and not the
// pattern's size.
func Sample(d pattern.Data, v View) []Shade {
	s := &sampler{View: v, counts: make([]uint8, v.W*v.H)}
	if v.isCoarse() {
		s.mass = make([]float32, v.W*v.H)
	}
	if d.Sparse != nil {
		s.tree = d.Sparse.Alive.Moved(d.X, d.Y)
		if v.isCoarse() {
			s.divider = newDivider(s.tree, v)
		}
		s.addSquare(s.tree.Square)
	} else {
		s.addGrid(d.Cells, d.X, d.Y)
	}
	shades := s.shades()
	if d.Unknown != nil {
		for i, shade := range Sample(d.Unknowns(), v) {
			if shade != Dead && shades[i] == Dead {
				shades[i] = Unknown
			}
		}
	}
	return shades
}

// SampleBytes returns the most memory that Sample and MarkOrphan take for the view.
func (v View) SampleBytes() float64 {
	const layers = 2 // the live cells, and then those that are unknown or in the orphan
	bytesEach := 1.0
	if v.isCoarse() {
		bytesEach += 4 // for the sampler's mass
	}
	return layers * bytesEach * float64(v.W) * float64(v.H)
}

// isCoarse reports whether a pixel is at least as large as a leaf. A smaller one has at most 64 cells.
func (v View) isCoarse() bool { return v.Shift >= quadtree.LeafLevel }

// A sampler adds up the live cells of each pixel.
type sampler struct {
	View
	// counts has the number of cells, unless the view is coarse.
	counts []uint8
	// mass takes its place if it is. Only ratios matter, so a grid adds cells and a tree adds densities.
	mass []float32

	tree    *quadtree.Tree
	divider *divider // for a coarse view of the tree
}

// shades uses the sampler up. The densest pixel is fully dark, and a square root lifts the sparse ones.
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
	if s.isCoarse() {
		most := slices.Max(s.mass)
		for i, mass := range s.mass {
			s.counts[i] = shade(mass, most)
		}
		return s.counts
	}
	most := slices.Max(s.counts)
	if invariant.Checked {
		invariant.Assert(int(most) <= 1<<(2*s.Shift), "a pixel has more live cells than cells")
	}
	var table [256]Shade
	for count := range most + 1 {
		table[count] = shade(float32(count), float32(most))
	}
	for i, count := range s.counts {
		s.counts[i] = table[count]
	}
	return s.counts
}

// count adds the cells of a word to a view that is not coarse. The first is x cells right of its corner and y below.
func (s *sampler) count(x, y int, cells uint64) {
	shift := uint(s.Shift) & 3 // that changes nothing, but spares each shift a test for a large count
	if uint(y>>shift) >= uint(s.H) {
		return
	}
	row := s.counts[y>>shift*s.W:][:s.W]
	for ; cells != 0; cells &= cells - 1 {
		if i := (x + bits.TrailingZeros64(cells)) >> shift; uint(i) < uint(len(row)) {
			row[i]++
		}
	}
}

// addGrid adds a grid whose top-left cell is (x, y).
func (s *sampler) addGrid(g *grid.Grid, x, y *big.Int) {
	// No grid is 2^40 cells wide. So where it lies within a larger pixel does not matter, and the offsets can shrink.
	const widestShift = 40
	shift := min(s.Shift, widestShift)
	left, top, ok := s.offset(x, y, s.Shift-shift)
	first, end := max(0, -left), min(g.W, s.W<<shift-left) // the grid's columns that are in view
	if !ok || first >= end {
		return
	}
	for row := max(0, -top); row < min(g.H, s.H<<shift-top); row++ {
		cells := g.Row(row)
		if !s.isCoarse() {
			for from := first; from < end; from += 64 {
				s.count(left+from, top+row, cells.Bits(from, 64))
			}
			continue
		}

		// Skip to the next live cell, and take as much of a word from there as lies in its pixel.
		mass := s.mass[(top+row)>>shift*s.W:]
		for from := cells.Next(first, true); from < end; {
			pixel := (left + from) >> shift
			pixelEnd := (pixel+1)<<shift - left
			n := min(64, end-from, pixelEnd-from)
			mass[pixel] += float32(bits.OnesCount64(cells.Bits(from, n)))
			from = cells.Next(from+n, true)
		}
	}
}

// addSquare adds a square of the tree. It goes down with big numbers until the offsets fit an int.
func (s *sampler) addSquare(sq quadtree.Square) {
	const sideBits = 50 // well within offsetBits, so a square whose offset is too large is out of view
	if sq.Root == 0 {
		return
	}
	unit := 0
	if s.isCoarse() {
		unit = s.Shift
	}
	if sq.Level-unit < sideBits {
		if x, y, ok := s.offset(sq.X, sq.Y, unit); ok {
			s.addNode(sq.Root, sq.Level, x, y, unit)
		}
		return
	}
	level := sq.Level - 1
	shifts := [2]*big.Int{new(big.Int), new(big.Int).Lsh(big.NewInt(1), uint(level))}
	for q, kid := range s.tree.Nodes[sq.Root].Kids {
		part := quadtree.Square{Root: kid, Level: level, X: sq.X, Y: sq.Y}.Moved(shifts[q&1], shifts[q>>1])
		// The view is far smaller than the part. So they meet only if their corners are within a side of each other.
		x, y, ok := s.offset(part.X, part.Y, level)
		if ok && (x == -1 || x == 0) && (y == -1 || y == 0) {
			s.addSquare(part)
		}
	}
}

// addNode adds a square at (x, y), in units of 2^unit cells: pixels if the view is coarse, and else cells.
func (s *sampler) addNode(id quadtree.ID, level, x, y, unit int) {
	shift := s.Shift - unit
	side := 1 << max(0, level-unit)
	switch {
	case id == 0 || x+side < 0 || y+side < 0 || x >= s.W<<shift || y >= s.H<<shift:
		// It is empty, or out of view. Offsets are rounded down, so it may reach into the unit at x+side.
	case level <= unit:
		// It is no larger than a pixel.
		for i, density := range s.divider.divide(id, level, s.divider.axes) {
			if column, row := x+i%2, y+i/2; uint(column) < uint(s.W) && uint(row) < uint(s.H) {
				s.mass[row*s.W+column] += density
			}
		}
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

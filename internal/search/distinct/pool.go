package distinct

import (
	"cmp"
	"encoding/binary"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/sys/budget"
)

const (
	// choosyPlaces is how many places at the head of the list get new candidates to choose from. Later ones use up the
	// pool first. With more, a long list is slow for the sake of an order that nobody looks at.
	choosyPlaces = 50
	// overlapCost is how many cells more a candidate may have, to share one fewer with a listed ancestor.
	// With less, the leanest family fills the list. With more, crowded ancestors do.
	overlapCost = 2
	// A look-alike shares more than this percentage of its cells with one listed ancestor. Some cells are in nearly
	// every lean ancestor, so with less, most searches for something better are in vain. With more, none is made.
	lookAlikePercent = 70

	// The memory for an ancestor that has been met, with the clauses that block it.
	bytesPerAncestor = 300
	bytesPerCell     = 40
)

// liveCells is the live cells of an ancestor in reading order, counted from the corner of the target's frame.
type liveCells []image.Point

// cellsOf returns the live cells of a grid that has the same centre as the frame.
func cellsOf(st *problem.Statement, g *grid.Grid) liveCells {
	margin := st.MarginOf(g)
	cells := make(liveCells, 0, g.Population())
	for p := range g.Live() {
		cells = append(cells, p.Sub(image.Pt(margin, margin)))
	}
	return cells
}

// framed returns the cells in the frame that a user gets.
func (cells liveCells) framed(st *problem.Statement) *grid.Grid {
	margin := st.KnownMargin()
	if st.Topology.Shape == geom.Free {
		margin = st.Back
	}
	last := st.Frame().Max.Sub(image.Pt(1, 1))
	for _, p := range cells {
		margin = max(margin, -p.X, -p.Y, p.X-last.X, p.Y-last.Y)
	}
	size := rect.Grow(st.Frame(), margin).Size()
	g := grid.New(size.X, size.Y)
	for _, p := range cells {
		g.Set(p.X+margin, p.Y+margin, true)
	}
	return g
}

// shared returns how many cells are in both.
func (cells liveCells) shared(others liveCells) (n int) {
	for len(cells) > 0 && len(others) > 0 {
		order := cmp.Or(cells[0].Y-others[0].Y, cells[0].X-others[0].X)
		if order == 0 {
			n++
		}
		if order <= 0 {
			cells = cells[1:]
		}
		if order >= 0 {
			others = others[1:]
		}
	}
	return n
}

// nests reports whether one of two ancestors contains the other.
func (cells liveCells) nests(others liveCells) bool {
	if len(cells) > len(others) {
		cells, others = others, cells
	}
	for _, p := range cells {
		i := slices.Index(others, p)
		if i < 0 {
			return false
		}
		others = others[i+1:]
	}
	return true
}

// key returns a string that no other cells have.
func (cells liveCells) key() string {
	var data []byte
	for _, p := range cells {
		data = binary.AppendVarint(data, int64(p.X))
		data = binary.AppendVarint(data, int64(p.Y))
	}
	return string(data)
}

// A candidate is an ancestor that waits to be listed.
type candidate struct {
	cells liveCells
	// overlap is the most cells that it shares with one ancestor at the head of the list.
	overlap int
}

func (c *candidate) isLookAlike() bool { return 100*c.overlap > lookAlikePercent*len(c.cells) }

// byNovelty puts first the candidates that are both lean and unlike those listed.
func byNovelty(a, b *candidate) int {
	return cmp.Compare(len(a.cells)+overlapCost*a.overlap, len(b.cells)+overlapCost*b.overlap)
}

// byPopulation puts the leanest first, and of those the least like any listed.
func byPopulation(a, b *candidate) int {
	return cmp.Or(cmp.Compare(len(a.cells), len(b.cells)), cmp.Compare(a.overlap, b.overlap))
}

// A pool holds every ancestor that has been met.
//
// Invariant: no ancestor that is listed or waiting contains a listed one, or lies within one.
type pool struct {
	met     []liveCells // in the order of meeting
	isMet   map[string]bool
	waiting []*candidate
	listed  []liveCells
	room    budget.Room // what is left
}

func newPool(room budget.Room) *pool { return &pool{isMet: map[string]bool{}, room: room} }

// add makes a candidate of an ancestor, unless it has been met or nests with a listed one.
func (p *pool) add(cells liveCells) error {
	key := cells.key()
	if p.isMet[key] {
		return nil
	}
	bytes := bytesPerAncestor + bytesPerCell*float64(len(cells))
	if !p.room.Fits(bytes) {
		return p.room.Exceeded("the list of parents")
	}
	p.room = p.room.After(bytes)
	p.met = append(p.met, cells)
	p.isMet[key] = true
	if slices.ContainsFunc(p.listed, cells.nests) {
		return nil
	}
	c := &candidate{cells: cells}
	for _, listed := range p.head() {
		c.overlap = max(c.overlap, cells.shared(listed))
	}
	p.waiting = append(p.waiting, c)
	return nil
}

// prefer makes a candidate of an ancestor, ahead of any that are as good. Nothing may have been listed.
func (p *pool) prefer(cells liveCells) {
	p.waiting = slices.Insert(p.waiting, 0, &candidate{cells: cells})
}

func (p *pool) isEmpty() bool { return len(p.waiting) == 0 }

// best returns the candidate that comes first in an order. There must be one.
func (p *pool) best(order func(a, b *candidate) int) *candidate {
	return slices.MinFunc(p.waiting, order)
}

// list notes that an ancestor has been listed.
func (p *pool) list(cells liveCells) {
	p.waiting = slices.DeleteFunc(p.waiting, func(c *candidate) bool { return c.cells.nests(cells) })
	if p.isChoosy() {
		for _, c := range p.waiting {
			c.overlap = max(c.overlap, c.cells.shared(cells))
		}
	}
	p.listed = append(p.listed, cells)
}

// head returns the listed ancestors that candidates are compared with.
func (p *pool) head() []liveCells { return p.listed[:min(len(p.listed), choosyPlaces)] }

// isChoosy reports whether the next place is at the head of the list.
func (p *pool) isChoosy() bool { return len(p.listed) < choosyPlaces }

func (p *pool) anyListed(random *rand.Rand) liveCells { return p.listed[random.IntN(len(p.listed))] }

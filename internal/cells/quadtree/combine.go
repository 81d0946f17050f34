package quadtree

import (
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/sys/budget"
)

// Two squares are combined cell by cell. The second is first cut again along the lines of the first, so that their
// children pair up. That costs about as much as its size, so pass the smaller square second.

// An operation is a way to combine two squares.
type operation int

const (
	union operation = iota
	intersection
	difference
)

// Union returns the cells that are alive in either square.
func (s *Store) Union(a, b Square) Square {
	switch {
	case a.Root == 0:
		return b
	case b.Root == 0:
		return a
	}
	return s.combine(s.cover(a, b.X, b.Y, b.Level), b, union)
}

// Intersection returns the cells that are alive in both squares.
func (s *Store) Intersection(a, b Square) Square { return s.combine(a, b, intersection) }

// Difference returns the cells of a that are not alive in b.
func (s *Store) Difference(a, b Square) Square { return s.combine(a, b, difference) }

// combine looks only within a.
func (s *Store) combine(a, b Square, op operation) Square {
	c := combiner{op: op, memo: memo{store: s}}
	// A union makes a square for nearly each pair, so the store's limit bounds its memo too. The others may make none.
	c.isBudgeted = op != union
	a.Root = c.pair(a.Root, s.Window(b, a.X, a.Y, a.Level).Root)
	return s.Trim(a)
}

type combiner struct {
	memo
	op operation
}

// pair combines two squares of one level, in one place.
func (c *combiner) pair(a, b ID) ID {
	s := c.store
	if s.Full() {
		return 0
	}
	if a == 0 || b == 0 || a == b {
		return apply(c.op, a, b) // with 0 for the empty square, these three cases work on IDs as they do on cells
	}
	return c.get(a, b, func() ID {
		if !isLeaf(a) {
			return s.mapKids(a, func(q int, kid ID) ID { return c.pair(kid, s.Nodes[b].Kids[q]) })
		}
		l := *s.Leaf(a)
		for y, row := range s.Leaf(b) {
			l[y] = apply(c.op, l[y], row)
		}
		return s.Plant(l)
	})
}

func apply[Bits uint16 | ID](op operation, a, b Bits) Bits {
	switch op {
	case union:
		return a | b
	case intersection:
		return a & b
	}
	return a &^ b
}

// A memo keeps what an operation has made of each square, or pair of squares.
type memo struct {
	store *Store
	// isBudgeted says that the memo's own memory counts toward the store's limit.
	isBudgeted bool

	index   grid.Index // of IDs plus 1, since an Index cannot hold 0
	entries int
}

// get returns what work makes, which it calls only once for each a and b.
func (m *memo) get(a, b ID, work func() ID) ID {
	if id := m.index.Get(int64(a), int64(b)); id != 0 {
		return id - 1
	}
	id := work()
	m.index.Put(int64(a), int64(b), id+1)
	m.entries++
	if m.entries%pollSquares == 0 {
		m.poll()
	}
	return id
}

// poll makes the store give up if it is to stop, or if the memo has outgrown its limit.
func (m *memo) poll() {
	s := m.store
	if s.Stopped() || !m.isBudgeted {
		return
	}
	if !budget.Memory(s.Limit).Fits(float64(s.Bytes()) + float64(m.entries)*grid.BytesPerEntry) {
		s.err = s.Exceeded()
	}
}

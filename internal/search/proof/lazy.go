package proof

import (
	"image"
	"math/bits"
	"slices"
)

// A cell has some two hundred clauses, so the checker makes them when one of their variables is first
// propagated, or is named by a deletion. Until then a clause of two literals or more can force nothing.

// makeFirstClauses adds the clauses that cannot wait, and propagates.
func (c *checker) makeFirstClauses() {
	// An edge takes literals out of a clause, and some rules have clauses of one literal anyway.
	hasUnitClause := slices.ContainsFunc(slices.Concat(c.forbidden[0][:]...), func(q cube) bool {
		return bits.OnesCount16(q.cells) < 2
	})
	hasEdges := c.growth == 0
	if hasUnitClause || hasEdges {
		inside := c.Frame().Inset(1)
		for s := range c.sites(1, c.Back) {
			if !c.spend(1) {
				return
			}
			if hasUnitClause || !s.In(inside) {
				c.makeShortClauses(s)
			}
		}
	}
	if c.Known.Alive != nil {
		for s := range c.sites(0, 0) {
			if !c.spend(1) {
				return
			}
			c.givenClauses(s, c.takeShort)
		}
	}
	if !c.refuted && !c.propagate() {
		c.refuted = true
	}
}

// makeShortClauses adds a cell's rule clauses of fewer than two literals.
// It adds the others too, if one of their variables would not lead back to the cell.
func (c *checker) makeShortClauses(s site) {
	c.ruleClauses(s, c.takeShort)
	if !c.Topology.Shape.Wraps() {
		return
	}
	for _, p := range c.neighbours(s.layer-1, s.Point) {
		if !slices.Contains(c.neighbours(s.layer, p), s.Point) {
			c.makeRuleClauses(s)
		}
	}
}

// neighbours returns the cells of a layer that lie in the 3 x 3 around p.
func (f *formula) neighbours(layer int, p image.Point) []image.Point {
	list := make([]image.Point, 0, 9)
	for i := range 9 {
		if s, ok := f.neighbour(layer, p, i); ok {
			list = append(list, s.Point)
		}
	}
	return list
}

// makeClausesOf adds the clauses that a variable has a part in.
func (c *checker) makeClausesOf(variable int32) {
	if c.meanings[variable].extra {
		return
	}
	s := c.meanings[variable].site
	if s.layer > 0 {
		c.makeRuleClauses(s)
	}
	for _, p := range c.neighbours(s.layer+1, s.Point) {
		c.makeRuleClauses(site{s.layer + 1, p})
	}
	for _, member := range append(c.images(s), s) {
		if v := c.number(member); !c.meanings[v].tied {
			c.meanings[v].tied = true
			c.symmetryClauses(member, c.takeLong)
		}
	}
}

func (c *checker) makeRuleClauses(s site) {
	if !c.made[s] {
		c.made[s] = true
		c.ruleClauses(s, c.takeLong)
	}
}

// takeShort takes a clause of the CNF if it has fewer than two literals. Nothing may be assumed.
func (c *checker) takeShort(clause []int32) {
	c.spend(1)
	switch len(clause) {
	case 0:
		c.refuted = true
	case 1:
		if ok := c.assign(code(clause[0])); !ok {
			c.refuted = true
		}
	}
}

// takeLong takes a clause of the CNF if it has two literals or more, and is not true for good.
func (c *checker) takeLong(clause []int32) {
	c.spend(1)
	lits := make([]int32, 0, 10) // nine cells and their child
	for _, lit := range clause {
		if c.truth[code(lit)] == forGood {
			return
		}
		lits = append(lits, code(lit))
	}
	if len(lits) >= 2 {
		c.keep(lits)
	}
}

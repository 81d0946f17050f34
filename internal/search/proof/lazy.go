package proof

import (
	"context"
	"image"
	"io"
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A cell has some two hundred clauses, so the checker makes them when one of their variables is first
// propagated, or is named by a deletion. Until then a clause of two literals or more can force nothing.

// A lazyChecker checks a proof against the CNF of a parent problem.
type lazyChecker struct {
	*checker
	*formula
	made map[site]bool // the cells whose rule clauses are in the database
	tied map[site]bool // those whose symmetry clauses are
}

// bytesPerSite is the memory of an entry of made or tied, with the slack of the map.
const bytesPerSite = 60

// Check returns nil if the DRAT proof shows that the problem has no solution. On
// the plane that means no ancestor at any margin. It reports each lemma to progress.
//
// A text proof must have come through text.NewReader, which deals with byte-order marks and UTF-16.
func Check(ctx context.Context, st *problem.Statement, proof io.Reader, memory budget.Memory, progress func()) error {
	f, err := newFormula(st, false)
	if err != nil {
		return err
	}
	c := &lazyChecker{
		checker: newChecker(ctx, f.vars(), memory.Room().After(st.Bytes())),
		formula: f,
		made:    map[site]bool{},
		tied:    map[site]bool{},
	}
	defer c.free()
	c.makeClauses = c.makeClausesOf
	f.number = func(s site) int32 { return c.variable(int32(f.Var(s.layer, s.Point))) }
	c.makeFirstClauses()
	return c.check(proof, progress)
}

// makeFirstClauses adds the clauses that cannot wait, and propagates.
func (c *lazyChecker) makeFirstClauses() {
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
func (c *lazyChecker) makeShortClauses(s site) {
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
func (c *lazyChecker) makeClausesOf(variable int32) {
	number := int(c.named[variable])
	if number == 0 || number > c.cnfVars { // the proof has brought it in
		return
	}
	s := c.site(number, c.rings)
	if s.layer > 0 {
		c.makeRuleClauses(s)
	}
	for _, p := range c.neighbours(s.layer+1, s.Point) {
		c.makeRuleClauses(site{s.layer + 1, p})
	}
	if c.Symmetry == geom.C1 {
		return
	}
	for _, member := range append(c.images(s), s) {
		if !c.tied[member] {
			c.tied[member] = true
			c.makerBytes += bytesPerSite
			c.symmetryClauses(member, c.takeLong)
		}
	}
}

func (c *lazyChecker) makeRuleClauses(s site) {
	if !c.made[s] {
		c.made[s] = true
		c.makerBytes += bytesPerSite
		c.ruleClauses(s, c.takeLong)
	}
}

// takeShort takes a clause of the CNF if it has fewer than two literals. Nothing may be assumed.
func (c *lazyChecker) takeShort(clause []int32) {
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
func (c *lazyChecker) takeLong(clause []int32) {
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

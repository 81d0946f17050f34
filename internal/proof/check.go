package proof

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/vida-life/vida/internal/budget"
	"github.com/vida-life/vida/internal/problem"
)

// ErrRejected is wrapped by the error for a proof that does not show what it should.
var ErrRejected = errors.New("the proof is rejected")

// A checker reads a proof from start to end, and checks every lemma.
//
// A cell has some two hundred clauses, and a proof about a large target may
// touch only a corner of it. So a cell's clauses are made when one of its
// variables is first propagated, or is named by a deletion. Until then none of
// them can force anything.
type checker struct {
	*formula
	database
	places  []site // by variable
	made    map[site]bool
	extra   map[int32]int32  // our numbers for variables that the proof brings in
	byHash  map[uint64][]int // the clauses, but for those of the formula until indexed is set
	indexed bool
	codes   []int32
	stamps  []int // by literal
	stamp   int
}

// Check returns nil if the DRAT proof shows that the problem has no solution. On
// the plane that means no ancestor at any margin. It reports each lemma to progress.
func Check(ctx context.Context, st *problem.Statement, proof io.Reader, memory budget.Memory, progress func()) error {
	f, err := newFormula(st, false)
	if err != nil {
		return err
	}
	const bytesPerVar, bytesPerWord = 100, 24 // watchers and slack included
	if err := memory.Check(float64(f.vars())*bytesPerVar, "checking a proof over %d cells", f.vars()); err != nil {
		return err
	}
	c := newChecker(f)
	steps := newStepReader(proof)
	for lemmas := 0; !c.refuted; {
		if err := ctx.Err(); err != nil {
			return err
		}
		step, err := steps.next(2*len(c.truth) + 1000)
		if errors.Is(err, io.EOF) {
			return fmt.Errorf("%w: it ends, after %d lemmas, without a contradiction", ErrRejected, lemmas)
		} else if err != nil {
			return err
		}
		if !c.apply(step) {
			return steps.reject(step.line, "the lemma does not follow from the pattern and the lemmas before it")
		}
		if !step.deletes {
			progress()
			if lemmas++; lemmas%4096 == 0 {
				if err := memory.Check(float64(len(c.met))*bytesPerVar+float64(len(c.store))*bytesPerWord, "checking the proof"); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func newChecker(f *formula) *checker {
	c := &checker{
		formula: f, places: make([]site, f.vars()+1),
		made: map[site]bool{}, extra: map[int32]int32{}, byHash: map[uint64][]int{},
	}
	c.meet = c.makeClausesOf
	c.setVars(f.vars())
	for s := range f.sites(0, f.Back-1) {
		c.places[f.Var(s.layer, s.Point)] = s
	}
	// Cells at an edge, and all cells under some rules, may have clauses that are short from the start.
	short := slices.ContainsFunc(slices.Concat(f.forbidden[0][:]...), func(c cube) bool { return c.cells&(c.cells-1) == 0 })
	var atOnce [][]int32
	hold := func(clause []int32) { atOnce = append(atOnce, slices.Clone(c.encode(clause))) }
	for s := range f.sites(1, f.Back) {
		if short || f.growth == 0 && !s.In(f.Frame().Inset(1)) {
			c.made[s] = true
			f.ruleClauses(s, hold)
		}
	}
	f.sideClauses(hold)
	for _, clause := range atOnce {
		if !c.refuted {
			c.add(clause)
		}
	}
	return c
}

// makeClausesOf adds the clauses of each cell that a variable has a part in.
func (c *checker) makeClausesOf(variable int32) {
	if int(variable) >= len(c.places) {
		return
	}
	s := c.places[variable]
	cells := []site{s}
	for i := range 9 {
		if next, ok := c.neighbour(s.layer+1, s.Point, i); ok {
			cells = append(cells, next)
		}
	}
	var codes []int32
	for _, cell := range cells {
		if cell.layer == 0 || c.made[cell] {
			continue
		}
		c.made[cell] = true
		c.ruleClauses(cell, func(clause []int32) {
			codes = codes[:0]
			for _, lit := range clause {
				codes = append(codes, code(lit))
			}
			if at := c.watch(codes); c.indexed {
				c.index(at)
			}
		})
	}
}

func code(lit int32) int32 { return max(2*lit, 1-2*lit) }

// encode turns a clause into codes, each once. The result is valid until the next call.
func (c *checker) encode(clause []int32) []int32 {
	c.codes = c.codes[:0]
	c.stamp++
	for _, lit := range clause {
		if v := max(lit, -lit); int(v) >= len(c.places) {
			if c.extra[v] == 0 {
				c.extra[v] = int32(len(c.met))
				c.setVars(len(c.met))
			}
			lit = c.extra[v] * (lit / v)
		}
		if len(c.stamps) < len(c.truth) {
			c.stamps = append(c.stamps, make([]int, len(c.truth))...)
		}
		if lit := code(lit); c.stamps[lit] != c.stamp {
			c.stamps[lit], c.codes = c.stamp, append(c.codes, lit)
		}
	}
	return c.codes
}

// apply carries out a step, unless it adds a lemma that does not follow.
func (c *checker) apply(s step) bool {
	lits := c.encode(s.clause)
	if s.deletes {
		c.remove(lits)
		return true
	}
	if !c.follows(lits) {
		return false
	}
	if at := c.add(lits); at >= 0 {
		c.index(at)
	}
	return true
}

func hash(lits []int32) (sum uint64) {
	for _, lit := range lits {
		x := uint64(lit) * 0x9e3779b97f4a7c15
		sum += (x ^ x>>29) * x
	}
	return sum
}

func (c *checker) index(clause int) {
	h := hash(c.literals(clause))
	c.byHash[h] = append(c.byHash[h], clause)
}

// remove deletes the clause last encoded. One that is not there is ignored, and
// what it has forced stays forced. Both only leave more clauses to be refuted,
// all of which the problem allows.
func (c *checker) remove(lits []int32) {
	if len(lits) < 2 || c.removeIndexed(lits) {
		return
	}
	c.introduce(lits[0] >> 1)
	if !c.indexed {
		c.indexed = true
		clear(c.byHash)
		for clause := 0; clause < len(c.store); clause += 1 + int(max(c.store[clause], -c.store[clause])) {
			if c.store[clause] > 0 {
				c.index(clause)
			}
		}
	}
	c.removeIndexed(lits)
}

func (c *checker) removeIndexed(lits []int32) bool {
	h := hash(lits)
	i := slices.IndexFunc(c.byHash[h], func(clause int) bool {
		other := c.literals(clause)
		return len(other) == len(lits) && !slices.ContainsFunc(other, func(lit int32) bool { return c.stamps[lit] != c.stamp })
	})
	if i < 0 {
		return false
	}
	c.store[c.byHash[h][i]] *= -1
	if c.byHash[h] = slices.Delete(c.byHash[h], i, i+1); len(c.byHash[h]) == 0 {
		delete(c.byHash, h)
	}
	return true
}

package search

import (
	"github.com/vida-life/vida/internal/search/proof"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/search/spacetime"
)

// lemmas is a sat.Proof that writes a solver's clauses in the numbering of the problem's CNF.
type lemmas struct {
	out    *proof.Writer
	cells  *spacetime.Map
	first  int     // the CNF's layer for layer 0 of the cells
	ids    []int32 // by the solver's variable: its cell
	vars   []int32 // by the solver's variable: the CNF's, or 0 until that is needed
	clause []int32
}

func newLemmas(out *proof.Writer, cells *spacetime.Map, first int, ids []int32) *lemmas {
	return &lemmas{out: out, cells: cells, first: first, ids: ids, vars: make([]int32, len(ids))}
}

func (l *lemmas) Learn(clause []sat.Lit)  { l.out.Add(l.renumber(clause)) }
func (l *lemmas) Forget(clause []sat.Lit) { l.out.Delete(l.renumber(clause)) }

// renumber returns a clause as in DIMACS. The result is valid until the next call.
func (l *lemmas) renumber(clause []sat.Lit) []int32 {
	l.clause = l.clause[:0]
	for _, lit := range clause {
		v := lit.Var()
		if l.vars[v] == 0 {
			layer, position := l.cells.Split(int(l.ids[v]))
			l.vars[v] = int32(l.out.Var(l.first+layer, l.cells.Point(position)))
		}
		number := l.vars[v]
		if lit.Negative() {
			number = -number
		}
		l.clause = append(l.clause, number)
	}
	return l.clause
}

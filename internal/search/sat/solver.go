// Package sat is a clause-learning SAT solver with a native Life constraint.
//
// It knows nothing of grids. A problem is variables, clauses, and cell
// constraints, each of which says that one literal is the next generation of
// nine others. No clause of the rule is ever stored: a table says what a
// constraint forces, and its reason is read from marks left at that moment.
// Each reason is an implicate of the rule, so the learned clauses are a proof
// against the plain CNF.
package sat

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/vida-life/vida/internal/sys/budget"
)

// A Lit is a variable or its negation. As a cell, a true literal is alive.
type Lit uint32

// Variable 0 is the constant.
const (
	True  Lit = 0
	False Lit = 1
)

// Var returns the literal that is true when variable v is. Variables count from 1.
func Var(v int) Lit { return Lit(v << 1) }

// Not returns the opposite literal.
func (l Lit) Not() Lit { return l ^ 1 }

// Is returns l if value is true, else its opposite.
func (l Lit) Is(value bool) Lit {
	if value {
		return l
	}
	return l ^ 1
}

// Var returns the literal's variable.
func (l Lit) Var() int { return int(l >> 1) }

// Negative reports whether the literal is a negation.
func (l Lit) Negative() bool { return l&1 != 0 }

// An Answer is the result of a search.
type Answer int

// The answers.
const (
	Undecided Answer = iota
	Satisfiable
	Unsatisfiable
)

// A reason is why a literal is true, or what is in conflict: a clause, or some places of a cell constraint.
type reason struct {
	ref   uint32 // a clause's offset in the arena, or a cell's number
	marks uint32 // 0 for a clause, else fromCell and the marks of the places
}

const fromCell = 1 << 31

// A variable holds what is known of its present assignment.
type variable struct {
	reason reason
	level  int32
	at     int32 // position on the trail
}

// A use is a literal's place in a cell constraint.
type use struct{ cell, weight uint32 }

// A Solver holds one problem and what has been learned about it.
type Solver struct {
	table *Table

	cells   []Cell
	states  []uint32
	uses    []use    // of all literals, in order
	useFrom []uint32 // by literal, into uses
	indexed bool     // uses and states are up to date

	values  []int8 // by literal: 1 true, -1 false, 0 open
	vars    []variable
	trail   []Lit
	levels  []int32 // where each level starts on the trail
	counted int     // so much of the trail is in states
	watched int     // so much of the trail has had its clauses visited

	database
	analysis
	order
	schedule
	sharing

	refuted bool
	model   []bool
	random  rand.PCG

	// Conflicts counts the conflicts since the last Reset.
	Conflicts int64
	// Proof, if set, is told of each clause that is learned or forgotten.
	Proof Proof
	// AlivePercent is how many stretches between restarts, in 100, try live cells first. More favours refutations.
	AlivePercent int
	// Progress, if set, has conflicts added to it now and then, for another goroutine to show.
	Progress *atomic.Int64
	// Room is the memory to stay within, by forgetting learned clauses.
	// It must hold BytesPerVar for each variable, the problem's own clauses, and LeastLearnedBytes.
	Room budget.Room
}

// A Proof records a refutation. Each learned clause follows by unit propagation
// from the problem and the clauses before it, and the last is empty. The slice
// is valid only during the call.
type Proof interface {
	Learn(clause []Lit)
	Forget(clause []Lit)
}

// New returns a solver with variables 1 to n and no constraints.
func New(t *Table, n int) *Solver {
	s := &Solver{table: t}
	s.Reset(n)
	return s
}

// Reset makes the solver as New would, but keeps its storage.
func (s *Solver) Reset(n int) {
	*s = Solver{
		table: s.table, states: s.states, uses: s.uses, useFrom: s.useFrom,
		values: s.values[:0], vars: s.vars[:0], trail: s.trail[:0], levels: s.levels[:0], model: s.model,
		database: s.database.emptied(), analysis: s.analysis.emptied(), order: s.order.emptied(),
		AlivePercent: usualAliveShare,
	}
	s.random.Seed(1, 1)
	s.AddVars(n + 1)
	s.assign(True, reason{})
}

// AddVars adds n variables, and returns the number of the first.
func (s *Solver) AddVars(n int) int {
	s.backtrack(0)
	first := len(s.vars)
	s.values, s.vars = extend(s.values, 2*n), extend(s.vars, n)
	s.trail = extend(s.trail, len(s.vars)-len(s.trail))[:len(s.trail)]
	s.database.add(n)
	s.analysis.add(n)
	s.order.add(n)
	s.indexed = false
	return first
}

// extend appends n zero values.
func extend[T any](s []T, n int) []T {
	if len(s) == 0 && cap(s) < n {
		return make([]T, n) // unlike append, this leaves fresh pages untouched, so a huge slice takes no time
	}
	return append(s, make([]T, n)...)
}

// A Cell constrains ten literals: the one at Output is the next generation of
// the one at Centre, whose neighbours are the first eight. A variable may stand
// in several places.
type Cell [places]Lit

// AddCells adds cell constraints. The solver may keep the slice, which must not change before the next Reset.
func (s *Solver) AddCells(cells ...Cell) {
	s.backtrack(0)
	s.indexed = false
	if s.cells == nil {
		s.cells = slices.Clip(cells)
	} else {
		s.cells = append(s.cells, cells...)
	}
}

// AddClause says that one of the literals is true.
func (s *Solver) AddClause(lits ...Lit) {
	s.backtrack(0)
	s.addClause(lits, 0)
}

// Value returns a literal's value in the last solution found.
func (s *Solver) Value(l Lit) bool { return s.model[l.Var()] != l.Negative() }

// refute records that the problem has no solution.
func (s *Solver) refute() {
	if !s.refuted && s.Proof != nil {
		s.Proof.Learn(nil)
	}
	s.refuted = true
}

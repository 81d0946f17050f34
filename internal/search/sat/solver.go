package sat

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/vida-life/vida/internal/sys/budget"
)

// A Solver holds one problem and what has been learned about it.
type Solver struct {
	constraints // cell.go
	assignment  // trail.go
	database    // clauses.go
	analysis    // analyze.go
	order       // order.go
	bumping     // bump.go
	phases      // phase.go
	assumptions // assume.go
	sharing     // portfolio.go

	restarts    restartPolicy
	lastReduce  int64 // Conflicts at the last reduction
	nextAudit   int   // the length of the arena at which memory is next counted
	reported    int64 // how many of Conflicts have been added to Progress
	provedUnits int   // how many literals of the trail the proof holds as unit clauses
	nextCheck   int64 // Conflicts at the next check of all invariants, in a build that asserts them

	refuted bool   // the problem has no solution, whatever is assumed
	model   []bool // by variable, the last solution found
	random  rand.PCG

	// Conflicts counts the conflicts since the last Reset.
	Conflicts int64
	// Proof, if set, is told of each clause that is learned or forgotten.
	Proof Proof
	// AlivePercent is the share of restarts after which live cells are tried first. More favours refutations.
	AlivePercent int
	// Progress, if set, has new conflicts added to it at each restart, for another goroutine to show.
	Progress *atomic.Int64
	// Room is the memory to stay within, by forgetting learned clauses.
	// It must hold BytesPerVar for each variable, the problem's own clauses, and LeastLearnedBytes.
	Room budget.Room
}

// New returns a solver with variables 1 to n and no constraints.
func New(t *Table, n int) *Solver {
	s := new(Solver)
	s.table = t
	s.Reset(n)
	return s
}

// Reset makes the solver as New would, but keeps its storage.
func (s *Solver) Reset(n int) {
	*s = Solver{
		constraints:  s.constraints.emptied(),
		assignment:   s.assignment.emptied(),
		database:     s.database.emptied(),
		analysis:     s.analysis.emptied(),
		order:        s.order.emptied(),
		bumping:      s.bumping.emptied(),
		phases:       s.phases.emptied(),
		nextAudit:    auditWords,
		model:        s.model,
		AlivePercent: defaultAlivePercent,
	}
	s.random.Seed(1, 1)
	s.AddVars(n + 1)
	s.assign(True, reason{})
}

// AddVars adds n variables, and returns the number of the first.
func (s *Solver) AddVars(n int) int {
	s.backtrack(0)
	first := len(s.vars)
	s.assignment.addVars(n)
	s.database.addVars(n)
	s.analysis.addVars(n)
	s.order.addVars(first, n)
	s.phases.addVars(n)
	s.indexed = false
	return first
}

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
	s.addClause(lits, irredundant)
}

// AddUnits says that each of the literals is true.
func (s *Solver) AddUnits(lits []Lit) {
	for _, l := range lits {
		s.AddClause(l)
	}
}

// Value returns a literal's value in the last solution found.
func (s *Solver) Value(l Lit) bool { return s.model[l.Var()] != l.Negative() }

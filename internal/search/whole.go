package search

import (
	"context"
	"image"

	"github.com/vida-life/vida/internal/proof"
	"github.com/vida-life/vida/internal/solver"
)

const (
	// headStart is how many conflicts one solver gets before others join it. Most small problems need no more.
	headStart = 300
	// largestTeam bounds a team, since each member has to take in the clauses of all the others.
	largestTeam = 8
	// learnedBytes is about what a solver's learned clauses come to in a search of minutes.
	learnedBytes = 2 << 20
)

// A whole is a search over a space in one piece. It can be taken up again with all that it has learned.
type whole struct {
	sp      *space
	circuit *circuit
	team    *solver.Team // nil before the first turn
}

// solveWhole gives a whole search a turn.
func (s *searcher) solveWhole(ctx context.Context, w *whole, effort int64) (Result, error) {
	var answer solver.Answer
	var winner *solver.Solver
	if w.team != nil {
		answer, winner = w.team.Solve(ctx, effort)
	} else {
		members, err := s.teamSize(w.sp.size)
		if err != nil {
			return Result{}, err
		}
		w.circuit = w.sp.whole()
		answer, winner, w.team = s.race(ctx, solver.New(s.table, 0), w.sp, w.circuit, members, effort)
	}
	sp, c := w.sp, w.circuit
	switch answer {
	case solver.Undecided:
		return Result{}, ctx.Err()
	case solver.Unsatisfiable:
		return refuted(c, sp.area), nil
	}
	sp.guess(c, winner.Value)
	sp.finish(sp.area)
	return Result{Verdict: Found}, nil
}

// race gives a circuit to a solver, and if that does not settle it at once, to a team with that solver in it.
// It returns the answer, who found it, and the team.
func (s *searcher) race(ctx context.Context, first *solver.Solver, sp *space, c *circuit, members int, effort int64) (solver.Answer, *solver.Solver, *solver.Team) {
	s.load(first, sp, c)
	// The search by stages is the likelier to find an ancestor, so the one over all generations leans toward refuting.
	refuting := s.Back > 1 && !s.isLarge()
	if refuting {
		first.AliveShare = 100
	}
	if answer := first.Solve(ctx, min(effort, headStart)); answer != solver.Undecided || effort <= headStart {
		return answer, first, solver.NewTeam(first)
	}
	team := []*solver.Solver{first}
	for len(team) < members {
		team = append(team, solver.New(s.table, 0))
		if s.load(team[len(team)-1], sp, c); refuting {
			team[len(team)-1].AliveShare = 60
		}
	}
	joined := solver.NewTeam(team...)
	answer, winner := joined.Solve(ctx, effort)
	return answer, winner, joined
}

// refuted returns what follows from the lack of a solution to a circuit that does not lean.
func refuted(c *circuit, positions image.Rectangle) Result {
	if c.bordered {
		return Result{Verdict: NoneWithinMargin}
	}
	return Result{Verdict: None, Orphan: positions}
}

func (s *searcher) solverBytes(positions int) float64 {
	return float64(positions)*float64(s.Back)*solver.BytesPerVar + learnedBytes
}

// teamSize returns how many solvers of so many positions to run at once, if there is memory for one.
func (s *searcher) teamSize(positions int) (int, error) {
	return s.fitting(min(s.Threads, largestTeam), s.solverBytes(positions), "the solver")
}

// fitting returns how many things of a size to have, up to those wanted, if there is memory for one.
func (s *searcher) fitting(wanted int, each float64, what string) (int, error) {
	for wanted > 1 && !s.Memory.Fits(float64(wanted)*each) {
		wanted--
	}
	return wanted, s.Memory.Check(each, "%s", what)
}

// load makes a solver hold a circuit. If failing on it would show that there is no ancestor, the solver writes to the proof.
func (s *searcher) load(to *solver.Solver, sp *space, c *circuit) {
	sp.load(to, c)
	to.Shuffle(s.seed)
	to.Tally = &s.Status.Conflicts
	if s.Proof == nil || c.leans || c.bordered {
		return
	}
	l := &lemmas{out: s.Proof, vars: make([]int32, len(c.ids))}
	for v := 1; v < len(c.ids); v++ {
		id := int(c.ids[v])
		l.vars[v] = int32(s.Proof.Var(id/sp.size, sp.point(id%sp.size)))
	}
	to.Proof = l
}

// lemmas writes a solver's clauses in the CNF's numbering.
type lemmas struct {
	out    *proof.Writer
	vars   []int32
	clause []int32
}

func (l *lemmas) Learn(clause []solver.Lit)  { l.out.Add(l.number(clause)) }
func (l *lemmas) Forget(clause []solver.Lit) { l.out.Delete(l.number(clause)) }

func (l *lemmas) number(clause []solver.Lit) []int32 {
	l.clause = l.clause[:0]
	for _, lit := range clause {
		n := l.vars[lit.Var()]
		if lit.Negative() {
			n = -n
		}
		l.clause = append(l.clause, n)
	}
	return l.clause
}

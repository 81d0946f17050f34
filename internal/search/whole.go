package search

import (
	"context"
	"image"

	"github.com/vida-life/vida/internal/search/proof"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/sys/budget"
)

const (
	// headStart is how many conflicts one solver gets before others join it. Most small problems need no more.
	headStart = 300
	// largestTeam bounds a team, since each member has to take in the clauses of all the others.
	largestTeam = 8
)

// A whole is a search over a space in one piece. It can be taken up again with all that it has learned.
type whole struct {
	sp      *space
	circuit *circuit
	team    *sat.Portfolio // nil before the first turn
	bytes   float64        // its memory, while it is paused
}

// solveWhole gives a whole search a turn, with so much room for its solvers.
func (s *searcher) solveWhole(ctx context.Context, w *whole, effort int64, room budget.Room) (Result, error) {
	var answer sat.Answer
	var winner *sat.Solver
	if w.team != nil {
		for _, member := range w.team.Solvers {
			member.Room = room.Share(len(w.team.Solvers))
		}
		answer, winner = w.team.Solve(ctx, effort)
	} else {
		seats, err := seat(s.Threads, w.sp.solverBytes(w.sp.size), room)
		if err != nil {
			return Result{}, err
		}
		spare := s.takeSpare()
		w.circuit = &spare.circuit
		if err := w.sp.build(ctx, w.circuit, window{ahead: w.sp.area, alone: true}); err != nil {
			return Result{}, err
		}
		answer, winner, w.team = s.race(ctx, spare.solver, w.sp, w.circuit, seats, effort)
		if answer != sat.Undecided {
			defer s.keepSpare(spare)
		}
	}
	sp, c := w.sp, w.circuit
	switch answer {
	case sat.Undecided:
		return Result{}, ctx.Err()
	case sat.Unsatisfiable:
		return refuted(c, sp.area), nil
	}
	sp.guess(c, winner.Value)
	sp.finishAll(c)
	return Result{Verdict: Found}, nil
}

// race gives a circuit to a solver, and if that does not settle it at once, to a team with that solver in it.
// It returns the answer, who found it, and the team.
func (s *searcher) race(
	ctx context.Context, first *sat.Solver, sp *space, c *circuit, seats seating, effort int64,
) (sat.Answer, *sat.Solver, *sat.Portfolio) {
	s.load(first, sp, c, seats.room)
	// The search by stages is the likelier to find an ancestor, so the one over all generations leans toward refuting.
	refuting := s.Back > 1 && !s.isLarge()
	if refuting {
		first.AlivePercent = 100
	}
	if answer := first.Solve(ctx, min(effort, headStart)); answer != sat.Undecided || effort <= headStart {
		return answer, first, sat.NewPortfolio(first)
	}
	team := []*sat.Solver{first}
	for len(team) < seats.members && ctx.Err() == nil {
		team = append(team, sat.New(s.table, 0))
		s.load(team[len(team)-1], sp, c, seats.room)
		if refuting {
			team[len(team)-1].AlivePercent = 60
		}
	}
	joined := sat.NewPortfolio(team...)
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

// solverBytes returns the least memory for a solver of so many positions.
func (sp *space) solverBytes(positions int) float64 {
	return sp.circuitBytes(positions) + sat.LeastLearnedBytes
}

// A seating is how many solvers run at once, and the room of each.
type seating struct {
	members int
	room    budget.Room
}

// seat shares a room among a team of up to threads solvers. Each is the bytes that one needs.
// It fails if one does not fit.
func seat(threads int, each float64, room budget.Room) (seating, error) {
	members := fitting(min(threads, largestTeam), each, room)
	return seating{members, room.Share(members)}, room.Claim(float64(members)*each, "the solver")
}

// fitting returns how many things of a size fit in a room: up to those wanted, and at least one.
func fitting(wanted int, each float64, room budget.Room) int {
	for wanted > 1 && !room.Fits(float64(wanted)*each) {
		wanted--
	}
	return wanted
}

// load makes a solver hold a circuit. If failing on it would show that there is no ancestor, the solver writes to the proof.
func (s *searcher) load(to *sat.Solver, sp *space, c *circuit, room budget.Room) {
	sp.load(to, c, room)
	to.Shuffle(s.seed)
	to.Progress = &s.Status.Conflicts
	if s.Proof == nil || c.leans || c.bordered {
		return
	}
	to.Proof = &spaceLemmas{out: s.Proof, sp: sp, ids: c.ids, vars: make([]int32, len(c.ids))}
}

// spaceLemmas writes a solver's clauses in the CNF's numbering.
type spaceLemmas struct {
	out    *proof.Writer
	sp     *space
	ids    []int32 // of the circuit
	vars   []int32 // in the CNF, or 0 until one is needed
	clause []int32
}

func (l *spaceLemmas) Learn(clause []sat.Lit)  { l.out.Add(l.number(clause)) }
func (l *spaceLemmas) Forget(clause []sat.Lit) { l.out.Delete(l.number(clause)) }

func (l *spaceLemmas) number(clause []sat.Lit) []int32 {
	l.clause = l.clause[:0]
	for _, lit := range clause {
		v := lit.Var()
		if l.vars[v] == 0 {
			id := int(l.ids[v])
			l.vars[v] = int32(l.out.Var(id/l.sp.size, l.sp.point(id%l.sp.size)))
		}
		n := l.vars[v]
		if lit.Negative() {
			n = -n
		}
		l.clause = append(l.clause, n)
	}
	return l.clause
}

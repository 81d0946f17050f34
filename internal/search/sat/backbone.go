package sat

import (
	"context"
	"slices"
)

// The backbone of a problem is the literals that are true in all its solutions. One solution gives the candidates, and
// each is probed by assuming its opposite. A refutation puts it in the backbone, and leaves clauses that shorten the
// next one. A solution rules out all the candidates that it makes false.

// spareSolutions is by how many the solutions may outnumber the refutations before probing gives up.
// With fewer, it gives up on a large backbone by bad luck. With more, a small one costs many searches.
const spareSolutions = 2

// A Prober looks for a large backbone.
type Prober struct {
	solver     *Solver
	candidates []Lit
	// lead is the number of refutations less that of solutions.
	lead int
}

// NewProber returns a prober of some literals, for a solver whose problem has a solution.
func NewProber(s *Solver, candidates []Lit) *Prober {
	// In a random order, the first few are a fair sample of all.
	p := &Prober{solver: s, candidates: slices.Clone(candidates)}
	for i := range p.candidates {
		j := s.random.Uint64() % uint64(i+1)
		p.candidates[i], p.candidates[j] = p.candidates[j], p.candidates[i]
	}
	return p
}

// Loose reports whether the prober has given up, since few of the candidates seem to be in the backbone.
func (p *Prober) Loose() bool { return p.lead < -spareSolutions }

// Done reports whether each candidate is settled.
func (p *Prober) Done() bool { return len(p.candidates) == 0 }

// Probe goes on for budget conflicts, or until ctx ends or the prober is Done or Loose.
// It returns the literals that it has found in the backbone, which the proof then holds as unit clauses.
func (p *Prober) Probe(ctx context.Context, budget int64) (backbone []Lit) {
	s := p.solver
	lastConflict := s.Conflicts + budget
	for !p.Done() && !p.Loose() && s.Conflicts < lastConflict && ctx.Err() == nil {
		l := p.candidates[0]
		switch s.Solve(ctx, lastConflict-s.Conflicts, l.Not()) {
		case Unsatisfiable:
			backbone = append(backbone, l)
			p.candidates = p.candidates[1:]
			p.lead++
		case Satisfiable:
			p.candidates = slices.DeleteFunc(p.candidates, func(l Lit) bool { return !s.Value(l) })
			p.lead--
		}
	}
	// A lone assumption fails only once its opposite holds at level 0.
	s.backtrack(0)
	s.proveUnits()
	return backbone
}

package sat

// A Proof records a refutation, in the manner of DRAT. Each learned clause follows by unit propagation
// from the problem and the clauses before it, and the last is empty. The slice is valid only during the call.
type Proof interface {
	Learn(clause []Lit)
	Forget(clause []Lit)
}

// refute records that the problem has no solution.
func (s *Solver) refute() {
	if !s.refuted && s.Proof != nil {
		s.Proof.Learn(nil)
	}
	s.refuted = true
}

// proveUnits writes the literals of level 0 to the proof as unit clauses. The solver must be at that level.
// Learned clauses leave those literals out, so a checker must still know them once their reasons are forgotten.
func (s *Solver) proveUnits() {
	if s.Proof == nil {
		return
	}
	for i := max(1, s.provedUnits); i < len(s.trail); i++ { // the trail starts with True, which no CNF has
		s.Proof.Learn(s.trail[i : i+1])
	}
	s.provedUnits = len(s.trail)
}

package sat

// A totalizer counts true literals in unary, up a binary tree: if at least i of a node's left half are true and at
// least j of its right half, then at least i+j of the whole are. Unit propagation alone then enforces a bound, and
// one unit clause or assumption tightens it, so all that was learned under a looser bound is kept.

// AddTotalizer adds a totalizer over some literals. Literal i of its result is
// true if more than i of them are, for i below most. To make it false is to bound the count.
func (s *Solver) AddTotalizer(lits []Lit, most int) []Lit {
	if len(lits) <= 1 {
		return lits
	}
	half := len(lits) / 2
	left := s.AddTotalizer(lits[:half], most)
	right := s.AddTotalizer(lits[half:], most)
	sum := make([]Lit, min(len(left)+len(right), most))
	first := s.AddVars(len(sum))
	for i := range sum {
		sum[i] = Var(first + i)
	}

	// With True in front, literal i of a half says that at least i of it are true.
	left = append([]Lit{True}, left...)
	right = append([]Lit{True}, right...)
	for i, l := range left {
		for j, r := range right {
			if i+j > 0 && i+j <= len(sum) {
				s.AddClause(l.Not(), r.Not(), sum[i+j-1])
			}
		}
	}
	return sum
}

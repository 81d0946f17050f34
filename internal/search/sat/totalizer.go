package sat

// AddTotalizer adds a totalizer over some literals. Literal i of its result is
// true if more than i of them are, for i below most. To make it false is to bound the count.
func (s *Solver) AddTotalizer(lits []Lit, most int) []Lit {
	if len(lits) <= 1 {
		return lits
	}
	left, right := s.AddTotalizer(lits[:len(lits)/2], most), s.AddTotalizer(lits[len(lits)/2:], most)
	sum := make([]Lit, min(len(left)+len(right), most))
	first := s.AddVars(len(sum))
	for i := range sum {
		sum[i] = Var(first + i)
	}
	// Neither side needs a literal to have at least none.
	for i, l := range append([]Lit{True}, left...) {
		for j, r := range append([]Lit{True}, right...) {
			if i+j > 0 && i+j <= len(sum) {
				s.AddClause(l.Not(), r.Not(), sum[i+j-1])
			}
		}
	}
	return sum
}

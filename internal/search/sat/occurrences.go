package sat

import "context"

// pollCells is how many cells are indexed between two looks at the context: under a millisecond's worth.
const pollCells = 1 << 12

// index lists the uses of each literal, and applies what the constants force. The solver must be at level 0.
// If ctx ends first, the next call starts again.
func (s *Solver) index(ctx context.Context) {
	if s.indexed {
		return
	}
	s.counted = 0

	// Both literals of a variable have the same number of uses. from[l+1] first
	// counts them, then becomes where they start, and ends as where they end.
	from := extend(s.useFrom[:0], len(s.values)+1)
	last := make([]uint32, len(s.vars)) // one more than the last cell that used a variable
	for c := range s.cells {
		if c%pollCells == 0 && ctx.Err() != nil {
			return
		}
		for _, l := range &s.cells[c] {
			if l > False && last[l>>1] != uint32(c+1) {
				last[l>>1] = uint32(c + 1)
				from[l|1]++
			}
		}
	}
	total := uint32(0)
	for l := 1; l < len(from); l += 2 {
		n := from[l]
		from[l], from[l+1], total = total, total+n, total+2*n
	}

	var weights [places][2]uint32 // of a true literal, and of a false one
	for place := range weights {
		weights[place] = [2]uint32{weight(place, true), weight(place, false)}
	}
	clear(last)
	s.useFrom, s.uses, s.states = from, extend(s.uses[:0], int(total)), extend(s.states[:0], len(s.cells))
	for c := range s.cells {
		if c%pollCells == 0 && ctx.Err() != nil {
			return
		}
		for place, l := range &s.cells[c] {
			switch {
			case l > False:
				// A variable that stands in several places has one use, with their weights added up.
				if last[l>>1] != uint32(c+1) {
					last[l>>1] = uint32(c + 1)
					from[l+1]++
					from[l.Not()+1]++
				}
				ifTrue, ifFalse := &s.uses[from[l+1]-1], &s.uses[from[l.Not()+1]-1]
				*ifTrue = use{uint32(c), ifTrue.weight + weights[place][0]}
				*ifFalse = use{uint32(c), ifFalse.weight + weights[place][1]}
			case place == Output:
				s.states[c] += constantOutput(l == True)
			default:
				s.states[c] += weights[place][l]
			}
		}
		if forced := s.table.forces[s.states[c]&indexMask]; forced != 0 && s.force(uint32(c), forced) != (reason{}) ||
			s.table.shapes != nil && s.forceShape(uint32(c)) != (reason{}) {
			s.refute()
		}
	}
	s.indexed = true
}

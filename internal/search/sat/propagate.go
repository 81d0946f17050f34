package sat

// Unit propagation, with two watched literals. A clause can force nothing while two of its literals are not false.
// So it watches two, and is visited only when one of them becomes false. Backtracking makes no literal false, and so
// leaves the watches as good as they were.

// A watch is a clause to visit when a literal becomes false.
type watch struct {
	clause uint32
	// blocker is another literal of the clause. If it is true, the visit need not fetch the clause from memory.
	blocker Lit
}

// propagate assigns all that is forced, and returns a conflict or the zero reason.
// The cell constraints are cheap, so they run to their end before each literal's clauses are visited.
func (s *Solver) propagate() reason {
	for {
		if conflict := s.propagateCells(); conflict.exists() {
			return conflict
		}
		if s.clauseHead == len(s.trail) {
			return reason{}
		}
		l := s.trail[s.clauseHead]
		s.clauseHead++
		if conflict := s.propagateClauses(l.Not()); conflict.exists() {
			return conflict
		}
	}
}

// propagateClauses visits each clause that watches a literal which has become false.
// Unless it returns a conflict, each of them then has a true literal, or has moved its watch to an unassigned one.
func (s *Solver) propagateClauses(falsified Lit) reason {
	values := s.values
	arena := s.arena
	list := *at(s.watches, falsified)
	kept := 0 // list[:kept] has the watches that stay
	var conflict reason
	for i := 0; i < len(list); i++ {
		// Most watches stay, so keep this one now, and take it back if it moves.
		w := list[i]
		*at(list, kept) = w
		kept++

		// The blocker is true: the clause is satisfied, and has not been read.
		if *at(values, w.blocker) > unassigned {
			continue
		}

		// The clause's first two literals are falsified and the other watched one, in either order. Since x^x is 0,
		// the XOR of both with falsified leaves the other, with no branch to mispredict and no swap to write.
		lits := w.clause + headerWords
		first := at(arena, lits)
		other := *first ^ *at(arena, lits+1) ^ falsified

		// The other watched literal is true: the clause is satisfied, and that literal blocks the next visit.
		if *at(values, other) > unassigned {
			at(list, kept-1).blocker = other
			continue
		}

		// Look among the unwatched literals for one that is not false.
		k := lits + 2
		end := lits + uint32(*at(arena, w.clause+sizeField))
		for k < end && *at(values, *at(arena, k)) < unassigned {
			k++
		}
		if k < end {
			replacement := *at(arena, k)

			// It is true: the clause is satisfied. The watch can stay on a false literal,
			// since no backtrack undoes this blocker without undoing falsified too.
			if *at(values, replacement) > unassigned {
				at(list, kept-1).blocker = replacement
				continue
			}

			// It is unassigned: the watch moves to it, and the first two literals are again the watched ones.
			*first = other
			*at(arena, lits+1) = replacement
			*at(arena, k) = falsified
			s.watches[replacement] = append(s.watches[replacement], watch{w.clause, other})
			kept--
			continue
		}

		// All literals but other are false. If that is too, the clause is in conflict, and the unvisited watches stay.
		if *at(values, other) < unassigned {
			conflict = reason{ref: w.clause}
			kept += copy(list[kept:], list[i+1:])
			break
		}

		// Else the clause is unit, and is satisfied once other is true.
		s.assign(other, reason{ref: w.clause})
	}
	*at(s.watches, falsified) = list[:kept]
	return conflict
}

package sat

import "context"

// Each literal has an occurrence list: the cell constraints whose states change when it becomes true. Unlike watches,
// these never move. So they lie end to end in one slice, which a counting sort fills in two passes over the cells.

// An occurrence is what a literal adds to the state of a cell constraint.
// A variable that stands in several places of one has a single occurrence there, with their weights added up.
type occurrence struct{ cell, weight uint32 }

// pollCells is how many cells are indexed between two looks at the context: under a millisecond's worth.
const pollCells = 1 << 12

// index builds the occurrence lists and the states, and assigns what the constants force.
// The solver must be at level 0, unless it is indexed already. If ctx ends first, the next call starts again.
func (s *Solver) index(ctx context.Context) {
	if s.indexed {
		return
	}
	s.cellHead = 0                          // the states will hold only constants, so the whole trail is to be added
	lastCell := make([]uint32, len(s.vars)) // by variable: one more than the last cell that it was met in
	if !s.layOutOccurrences(ctx, lastCell) {
		return
	}
	clear(lastCell)
	s.indexed = s.fillOccurrences(ctx, lastCell)
}

// layOutOccurrences makes room for the lists, and leaves in occursFrom[l+1] where that of l is to start.
// It reports whether it finished.
func (s *Solver) layOutOccurrences(ctx context.Context, lastCell []uint32) bool {
	// Both literals of a variable have lists of the same length. Count it under the negative one.
	from := extend(s.occursFrom[:0], len(s.values)+1)
	for c := range s.cells {
		if c%pollCells == 0 && ctx.Err() != nil {
			return false
		}
		for _, l := range &s.cells[c] {
			if l > False && lastCell[l.Var()] != uint32(c+1) {
				lastCell[l.Var()] = uint32(c + 1)
				from[l|1]++
			}
		}
	}
	total := uint32(0)
	for l := 1; l < len(from); l += 2 {
		length := from[l]
		from[l] = total
		from[l+1] = total + length
		total += 2 * length
	}
	s.occursFrom = from
	s.occurs = extend(s.occurs[:0], int(total))
	return true
}

// fillOccurrences fills the lists and the states, and reports whether it finished.
// It moves occursFrom[l+1] along the list of l, and so leaves it where the next list starts.
func (s *Solver) fillOccurrences(ctx context.Context, lastCell []uint32) bool {
	var weights, constants [places][2]uint32 // of a true literal, and of a false one
	for place := range places {
		weights[place] = [2]uint32{weight(place, true), weight(place, false)}
		constants[place] = [2]uint32{constantWeight(place, true), constantWeight(place, false)}
	}
	ends := s.occursFrom[1:]
	s.states = extend(s.states[:0], len(s.cells))
	for c := range s.cells {
		if c%pollCells == 0 && ctx.Err() != nil {
			return false
		}
		for place, l := range &s.cells[c] {
			if l <= False {
				s.states[c] += constants[place][l]
				continue
			}
			if lastCell[l.Var()] != uint32(c+1) { // the variable's first place in this cell
				lastCell[l.Var()] = uint32(c + 1)
				ends[l]++
				ends[l.Not()]++
			}
			ifTrue, ifFalse := &s.occurs[ends[l]-1], &s.occurs[ends[l.Not()]-1]
			*ifTrue = occurrence{uint32(c), ifTrue.weight + weights[place][0]}
			*ifFalse = occurrence{uint32(c), ifFalse.weight + weights[place][1]}
		}

		// Propagation acts only when a state changes, so what the constants force must be assigned here.
		var conflict reason
		if s.table.partials != nil {
			conflict = s.forceNonTotalistic(uint32(c))
		} else if actions := s.table.forces[s.states[c]&indexMask]; actions != 0 {
			conflict = s.force(uint32(c), actions)
		}
		if conflict.exists() {
			s.refute()
		}
	}
	return true
}

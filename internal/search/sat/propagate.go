package sat

import (
	"math/bits"
	"unsafe"
)

// at returns &s[i] without a bounds check, for the innermost loops.
func at[T any, I ~int | ~int32 | ~uint32](s []T, i I) *T {
	var item T
	return (*T)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(s)), uintptr(i)*unsafe.Sizeof(item)))
}

func (s *Solver) assign(l Lit, why reason) {
	*at(s.values, l), *at(s.values, l^1) = 1, -1
	n := len(s.trail)
	*at(s.vars, l>>1) = variable{why, int32(len(s.levels)), int32(n)}
	s.trail = s.trail[:n+1]
	s.trail[n] = l
	*at(s.keys, l>>1) |= taken
}

// decide starts a new level with l.
func (s *Solver) decide(l Lit) {
	s.levels = append(s.levels, int32(len(s.trail)))
	s.assign(l, reason{})
}

// backtrack undoes all levels above the given one.
func (s *Solver) backtrack(level int) {
	if level >= len(s.levels) {
		return
	}
	keep := int(s.levels[level])
	states, uses, from := s.states, s.uses, s.useFrom
	for _, l := range s.trail[keep:max(keep, s.counted)] {
		for i, end := *at(from, l), *at(from, l+1); i < end; i++ {
			u := at(uses, i)
			*at(states, u.cell) -= u.weight
		}
	}
	for _, l := range s.trail[keep:] {
		*at(s.values, l), *at(s.values, l^1) = 0, 0
		s.release(l)
	}
	s.trail, s.levels = s.trail[:keep], s.levels[:level]
	s.held = min(s.held, level)
	s.counted, s.watched = min(s.counted, keep), min(s.watched, keep)
}

// propagate assigns all that is forced, and returns a conflict or the zero reason.
// The cell constraints are cheap, so they run ahead of the clauses.
func (s *Solver) propagate() reason {
	for {
		if conflict := s.propagateCells(); conflict != (reason{}) {
			return conflict
		}
		if s.watched == len(s.trail) {
			return reason{}
		}
		s.watched++
		if conflict := s.propagateClauses(s.trail[s.watched-1].Not()); conflict != (reason{}) {
			return conflict
		}
	}
}

func (s *Solver) propagateCells() reason {
	if s.table.shapes != nil {
		return s.propagateShapes()
	}
	states, uses, from, forces := s.states, s.uses, s.useFrom, &s.table.forces
	for s.counted < len(s.trail) {
		l := s.trail[s.counted]
		s.counted++
		var conflict reason
		for i, end := *at(from, l), *at(from, l+1); i < end; i++ {
			u := at(uses, i)
			state := at(states, u.cell)
			before := *state
			after := before + u.weight
			*state = after
			// What was forced before has been assigned already.
			if forced := forces[after&indexMask] &^ forces[before&indexMask]; forced != 0 && conflict.marks == 0 {
				conflict = s.force(u.cell, forced)
			}
		}
		if conflict.marks != 0 {
			return conflict
		}
	}
	return reason{}
}

// force carries out actions on a cell's open places, and returns a conflict or the zero reason.
func (s *Solver) force(cell uint32, forced uint8) reason {
	state, lits := *at(s.states, cell), at(s.cells, cell)
	marks := state >> indexBits
	open := ^(marks | marks>>1)
	for ; forced != 0; forced &= forced - 1 {
		action := bits.TrailingZeros8(forced) & 7
		why := reason{cell, fromCell | marks&at(s.table.because[:], state&indexMask)[action]}
		if action == contradiction {
			return why
		}
		against := Lit(^action & 1) // the mark that the opposite value would leave
		for left := open & [4]uint32{deadNeighbours, 1 << (2 * Centre), 1 << (2 * Output)}[action>>1]; left != 0; left &= left - 1 {
			mark := bits.TrailingZeros32(left)
			l := *at(lits[:], mark>>1) ^ against
			switch value := *at(s.values, l); {
			case value == 0:
				s.assign(l, why)
			case value < 0:
				why.marks |= 1 << (mark + int(against))
				return why
			}
		}
	}
	return reason{}
}

// propagateClauses looks at each clause that watches a literal which has become false.
func (s *Solver) propagateClauses(falsified Lit) reason {
	values, arena := s.values, s.arena
	list := *at(s.watches, falsified)
	kept := 0
	var conflict reason
	for i := 0; i < len(list); i++ {
		w := list[i]
		*at(list, kept) = w
		kept++
		if *at(values, w.blocker) > 0 {
			continue
		}
		first := at(arena, w.clause+header)
		other := *first ^ *at(arena, w.clause+header+1) ^ falsified
		if *at(values, other) > 0 {
			at(list, kept-1).blocker = other
			continue
		}
		k, end := w.clause+header+2, w.clause+header+uint32(*at(arena, w.clause))
		for k < end && *at(values, *at(arena, k)) < 0 {
			k++
		}
		if k < end {
			l := *at(arena, k)
			if *at(values, l) > 0 {
				at(list, kept-1).blocker = l
				continue
			}
			*first, *at(arena, w.clause+header+1), *at(arena, k) = other, l, falsified
			s.watches[l] = append(s.watches[l], watch{w.clause, other})
			kept--
			continue
		}
		if *at(values, other) < 0 {
			conflict = reason{ref: w.clause}
			kept += copy(list[kept:], list[i+1:])
			break
		}
		s.assign(other, reason{ref: w.clause})
	}
	*at(s.watches, falsified) = list[:kept]
	return conflict
}

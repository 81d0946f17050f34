package model

import (
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/search/sat"
)

// An object that fits in the box has copies there: turned, moved, and in other phases. A search need only meet one.
// Read a pattern's variables in their order, as the digits of a number in which a live cell is 1. The copy that is
// kept is the one with the greatest number: the lex-leader. All rules in this file hold for that one copy, so they
// may be used together.

// A Copy turns each solution into another. It has, by variable, the cell of the solution whose value that takes.
// The lex-leader is at least as great as each of its copies.
type Copy []sat.Lit

// Copies returns the copies that turn the box onto itself, and with phased set also those in other phases.
// It leaves out any beyond the most that are wanted.
func (m *Model) Copies(phased bool, most int) (copies []Copy) {
	p := m.problem
	if p.HasGiven() || p.Glide {
		return nil
	}
	// Whether a ship fits in the box depends on the phase that it starts in.
	phases := 1
	if phased && !p.Moves() {
		phases = p.Period
	}
	var taken []geom.Transform
	for turn := range geom.Transforms {
		if !m.keeps(turn) || m.repeatsATurn(turn, taken) {
			continue
		}
		taken = append(taken, turn)
		for phase := range phases {
			if (turn != geom.Identity || phase != 0) && len(copies) < most {
				copies = append(copies, m.copy(turn, phase))
			}
		}
	}
	return copies
}

// keeps reports whether the problem is the same after a transform.
func (m *Model) keeps(turn geom.Transform) bool {
	p := m.problem
	keepsShape := turn.Size(p.Size) == p.Size && p.Symmetry.Turned(turn) == p.Symmetry
	return keepsShape && turn.Apply(p.Move) == p.Move && p.Rule.Keeps(turn)
}

// repeatsATurn reports whether a transform does to a symmetric pattern what one of some others does.
func (m *Model) repeatsATurn(turn geom.Transform, others []geom.Transform) bool {
	for _, other := range others {
		if m.problem.Symmetry.Has(turn.Then(other.Inverse())) {
			return true
		}
	}
	return false
}

func (m *Model) copy(turn geom.Transform, phase int) Copy {
	c := make(Copy, m.Vars()+1)
	for v := 1; v < len(c); v++ {
		cell, t := m.Cell(v)
		c[v] = m.At(turn.InFrame(cell, m.problem.Size), t+phase)
	}
	return c
}

// TouchesTop reports whether the lex-leader has a live cell in the top row, in some generation.
// It has if a pattern is free to be moved up, and the top row's variables come first and cover all generations.
func (m *Model) TouchesTop() bool {
	p := m.problem
	isFree := !p.HasGiven() && (p.Symmetry == geom.C1 || p.Symmetry == geom.D2Vertical)
	return isFree && m.order == ByCell && m.recurrence.After == p.Period
}

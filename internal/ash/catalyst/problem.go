// Package catalyst finds the ways to put still lifes and oscillators around a reaction, so that each takes part and
// recovers.
//
// A catalyst has no effect before its first contact, so it can be put into the scene at that moment. The search is a
// tree: a node is a scene with some catalysts, and its children have one more, which that scene goes on to touch.
//
//	problem.go  what is asked
//	walk.go     the tree
//	batch.go    running 64 children at once, on the cells of field.go, to drop those that fail
//	check.go    running each of the rest from the start, which alone decides
//	search.go   the plan, and how threads share it
//	estimate.go how large a search is
//
// A catalyst is intact while its own cells are alive and the rest of its halo is dead, and otherwise absent.
package catalyst

import (
	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/touch"
	"github.com/vida-life/vida/internal/cells/rule"
)

// MaxCatalysts is the most in one scene.
const MaxCatalysts = 3

// MaxSettling is the generations after Problem.By within which the catalysts must have become stable. A reaction that
// recurs, such as a gun, may disturb one for ever.
const MaxSettling = 500

// A Problem is what is asked.
type Problem struct {
	Rule     rule.Rule
	Reaction ash.Cells
	Variants *touch.Variants
	// Most is the most catalysts in a scene.
	Most int
	// Each has its first contact by generation By, and one by FirstBy, which is not later.
	By, FirstBy int
	// Absent is the most generations in a row for which one may be absent.
	Absent int
	// Stable is the generations in a row for which all must then be intact, from the last of those contacts on.
	Stable int
}

// horizon returns the last generation that the tree and the batches run to. What is open by then is left to the check.
func (p *Problem) horizon() int {
	const maxWait = 100 // generations: with more, the frame would grow for the sake of a few children
	return p.By + min(p.Absent+p.Stable, maxWait)
}

// A set is some placements.
type set struct {
	placements [MaxCatalysts]touch.Placement
	size       int32
}

func (s *set) list() []touch.Placement { return s.placements[:s.size] }

func (s set) with(p touch.Placement) set {
	s.placements[s.size] = p
	s.size++
	return s
}

// A node is some catalysts that are in a scene.
type node struct {
	set
	// absent has, for each, the generations for which it has been absent, up to the present one.
	absent [MaxCatalysts]int32
}

func (n *node) hasAbsent() bool { return n.absent != [MaxCatalysts]int32{} }

// step runs the node's scene for a generation. It returns a catalyst that has been absent for too long, or else -1.
func (n *node) step(s *touch.Scene, l *touch.Layout, maxAbsent int) (lost int) {
	s.Step()
	lost = -1
	for i, p := range n.list() {
		n.absent[i]++
		if isIntact(s, l, p) {
			n.absent[i] = 0
		} else if int(n.absent[i]) > maxAbsent {
			lost = i
		}
	}
	return lost
}

// isIntact reports whether a placement is intact in the present generation of a scene.
func isIntact(s *touch.Scene, l *touch.Layout, p touch.Placement) bool {
	halo, from := l.Halo(p, s.Now())
	for _, h := range halo {
		if (s.Neighbourhood(from+h.Offset)^int(h.Neighbourhood))&rule.Centre != 0 {
			return false
		}
	}
	return true
}

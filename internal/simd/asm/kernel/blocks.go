package kernel

import (
	"github.com/vida-life/vida/internal/simd/asm/code"
	"github.com/vida-life/vida/internal/simd/asm/routine"
)

// strip emits Stepper.Strip, a vector of rows a turn.
func strip(s stepper) {
	s.Param(s.program, "program")
	dst, left, own, right := param(s, "dst"), param(s, "left"), param(s, "own"), param(s, "right")
	rows := param(s, "rows")
	inside := s.NewVariable()
	s.Set(inside, s.Repeat(code.At(param(s, "inside")), 4))

	s.Label(s.label("Rows"))
	// widen returns the rows from y on, with a cell from the strip on either side.
	widen := func(y int) vector {
		at := func(strip scalar) vector { return s.Memory(code.At(strip).Plus(4 * y)) }
		before := s.And(s.ShiftDown(at(left), 32, routine.StripWidth-1), s.Constant(1))
		after := s.ShiftDown(at(right), 32, -routine.StripWidth-1)
		cells := s.ShiftDown(s.And(s.Get(inside), at(own)), 32, -1)
		return s.Or(s.Or(after, before), cells)
	}
	s.Store(s.row(widen(0), widen(1), widen(2)), code.At(dst))
	advance(s, s.Bytes(), dst, left, own, right)
	s.CountDown(rows, lanesOf(s), s.label("Rows"))
	s.Return()
}

// A leaf has two rows in each of its eight lanes.
const leafLanes, lowerRow = 8, 0xffff

// joinLeaves returns the window of four leaves.
func joinLeaves(s stepper) (w window) {
	var leaves [4]vector
	for i, name := range []string{"nw", "ne", "sw", "se"} {
		leaves[i] = s.Repeat(code.At(param(s, name)), 4*leafLanes)
	}
	for v := 0; v < windowSize(s); v += 2 {
		// Bring each pair of rows to its lane, and then part the two.
		pairs := func(north, south vector) vector {
			return shuffle(s, north, south, func(lane int) int {
				pair := rowOf(v, lane) / 2
				return pair%leafLanes + pair/leafLanes*lanesOf(s)
			})
		}
		west, east := pairs(leaves[0], leaves[2]), pairs(leaves[1], leaves[3])
		even := s.Or(s.ShiftDown(east, 32, -16), s.And(west, s.Constant(lowerRow)))
		odd := s.Or(s.ShiftDown(west, 32, 16), s.AndNot(east, s.Constant(lowerRow)))
		w = append(w, even, odd)
	}
	return w
}

// leap emits Stepper.Leap.
func leap(s stepper) {
	generations := s.NewScalar()
	s.Move(generations, code.Number(routine.LeafGenerations))
	w := s.run(joinLeaves(s), generations, s.NewScalar())

	// The result has drifted to the top-left leaf.
	pairs := func(v int) vector { return s.Or(s.ShiftDown(w[v+1], 32, -16), s.And(w[v], s.Constant(lowerRow))) }
	leaf := shuffle(s, pairs(0), pairs(len(w)-2), func(pair int) int {
		if pair >= leafLanes {
			return Any
		}
		if lane := laneOf(s, 0, 2*pair); lane != Any {
			return lane
		}
		return lanesOf(s) + laneOf(s, 2, 2*pair)
	})
	s.StoreEight(leaf, code.At(param(s, "out")))
	s.Return()
}

// shortLeap emits the part of Stepper.ShortLeap that gives the whole window.
func shortLeap(s stepper) {
	w := s.run(joinLeaves(s), param(s, "generations"), s.NewScalar())
	out := code.At(param(s, "out"))
	for v := range w {
		s.Store(w[v], out.Plus(placeOf(v)))
	}
	s.Return()
}

package kernel

import (
	"github.com/vida-life/vida/internal/simd/asm/code"
	"github.com/vida-life/vida/internal/simd/asm/routine"
)

// stepBoard returns Stepper.Board for one direction. Its only branch is that of the loop over the tiles.
func stepBoard(backward bool) func(s stepper) {
	from, to := 0, 1
	// links has what is added to a tile's id to give those of its links.
	links := [3]int{1, routine.BoardSide, routine.BoardSide + 1}
	if backward {
		from, to = to, from
		links = [3]int{-links[0], -links[1], -links[2]}
	}
	return func(s stepper) {
		places, awake, count, woken := param(s, "places"), param(s, "awake"), param(s, "count"), param(s, "woken")
		id, place, changed := s.NewScalar(), s.NewScalar(), s.NewScalar()
		flag, before := s.NewScalar(), s.NewScalar()
		tile := func(link, layer int) code.Mem {
			return code.At(place).Plus(link*routine.PlaceBytes + layer<<routine.TileShift)
		}
		isAwake := func(link, layer int) code.Mem {
			return code.At(place).Plus(link*routine.PlaceBytes + routine.PlaceAwake + 4*layer)
		}

		s.Label(s.label("Tile"))
		s.Load32(id, code.At(awake))
		s.AddScaled(place, id, id, 4) // with the shift, that is id * routine.PlaceBytes
		s.Calculate(place, place, ShiftLeft, code.Number(6))
		s.Calculate(place, place, Plus, places)
		s.Move(flag, code.Number(0))
		s.Store32(flag, isAwake(0, from))

		linked := [3]code.Mem{tile(links[0], from), tile(links[1], from), tile(links[2], from)}
		w := gatherWindow(s, tile(0, from), linked, backward)
		if s.kind == routine.LifeCircuit {
			w = s.generation(s.generation(w))
		} else { // these are too long to gain by unrolling
			s.Move(flag, code.Number(2))
			w = s.run(w, flag, before)
		}
		rims := findChange(s, changed, storeTile(s, w, tile(0, to)), backward)

		// Each tile that may see the change is written to the list. The list grows only if it does, and was asleep.
		wake := func(link int, bytes uint32) {
			s.AnyOf(flag, changed, bytes)
			s.Load32(before, isAwake(link, to))
			s.Calculate(flag, flag, BitOr, before)
			s.Store32(flag, isAwake(link, to))
			s.Calculate(flag, flag, Minus, before)
			s.Store32(id, code.At(woken))
			s.AddScaled(woken, woken, flag, 4)
		}
		wake(0, ^uint32(0))
		last := 0
		for i, link := range links {
			advance(s, link-last, id)
			wake(link, rims[i])
			last = link
		}
		advance(s, 4, awake)
		s.CountDown(count, 1, s.label("Tile"))

		s.Param(flag, "woken")
		s.Calculate(woken, woken, Minus, flag)
		s.Calculate(woken, woken, ShiftRight, code.Number(2))
		s.Return(woken)
	}
}

package kernel

import (
	"github.com/vida-life/vida/internal/simd/asm/code"
	"github.com/vida-life/vida/internal/simd/asm/routine"
)

// A boarder emits the steps of a board.
type boarder struct {
	stepper
	// places and lists point at those of the board.
	places, lists scalar
	// count has the tiles that are left in the step, and awake points at the next. Woken is the end of the other list.
	count, awake, woken scalar
	// id is the tile's, and last is that of the tile before. Place points at one or the other.
	id, last, place scalar
	// changed is what findChange gave for the tile before.
	changed scalar
	// held has the window between two generations, unless they are unrolled.
	held []code.Variable
	// These are scratch.
	flag, before scalar
}

// stepBoard emits Stepper.Board. Its only branches are those of the loops.
func stepBoard(s stepper) {
	b := boarder{stepper: s, places: param(s, "places"), lists: param(s, "lists")}
	for _, r := range []*scalar{&b.count, &b.awake, &b.woken, &b.id, &b.last, &b.place, &b.changed, &b.flag, &b.before} {
		*r = s.NewScalar()
	}
	if s.kind != routine.LifeCircuit {
		b.held = s.holdWindow()
	}
	rounds := param(s, "rounds")
	s.Param(b.count, "count")
	s.Param(b.woken, "next")

	s.Label(s.label("Round"))
	b.step(0)
	s.Move(b.woken, b.lists)
	b.step(1)
	s.JumpIf(b.count, Equal, code.Number(0), s.label("Done"))
	s.Calculate(b.woken, b.lists, Plus, code.Number(routine.ListBytes))
	s.CountDown(rounds, 1, s.label("Round"))
	s.Label(s.label("Done"))
	s.Return(b.count)
}

// step emits a step from one layer. It leaves the length of the other layer's list in count.
func (b boarder) step(from int) {
	name := [2]string{"Forward", "Backward"}[from]
	b.Calculate(b.awake, b.lists, Plus, code.Number(from*routine.ListBytes))
	b.JumpIf(b.count, Equal, code.Number(0), b.label(name+"Done"))
	b.Load32(b.last, code.At(b.awake))
	b.Move(b.changed, code.Number(0))
	b.Label(b.label(name))
	b.stepTile(from, name)
	advance(b, 4, b.awake)
	b.CountDown(b.count, 1, b.label(name))
	b.wakeAroundLast(from)

	b.Label(b.label(name + "Done"))
	b.Calculate(b.count, b.woken, Minus, b.lists)
	advance(b, -(1-from)*routine.ListBytes, b.count)
	b.Calculate(b.count, b.count, ShiftRight, code.Number(2))
}

// linksFrom returns what is added to a tile's id to give those of its links, in a step from a layer.
func linksFrom(layer int) [3]int {
	sign := 1 - 2*layer
	return [3]int{sign, sign * routine.BoardSide, sign * (routine.BoardSide + 1)}
}

// locate points place at a tile.
func (b boarder) locate(id scalar) {
	b.AddScaled(b.place, id, id, 4) // with the shift, that is id * routine.PlaceBytes
	b.Calculate(b.place, b.place, ShiftLeft, code.Number(6))
	b.Calculate(b.place, b.place, Plus, b.places)
}

// stepTile emits the step of one tile, and the waking that the tile before has caused.
//
// Where a list is written depends on the end of a tile's step, and a processor may hold back loads until it knows the
// address of every earlier store. So those stores come after the next tile's loads, and two tiles overlap.
func (b boarder) stepTile(from int, name string) {
	backward, links := from == 1, linksFrom(from)
	tile := func(link, layer int) code.Mem {
		return code.At(b.place).Plus(link*routine.PlaceBytes + layer<<routine.TileShift)
	}

	b.Load32(b.id, code.At(b.awake))
	b.locate(b.id)
	b.Move(b.flag, code.Number(0))
	b.Store32(b.flag, b.isAwake(0, from))
	linked := [3]code.Mem{tile(links[0], from), tile(links[1], from), tile(links[2], from)}
	w := gatherWindow(b, tile(0, from), linked, backward)
	if b.kind == routine.LifeCircuit {
		w = b.generation(b.generation(w))
	} else { // these are too long to gain by unrolling
		b.Move(b.flag, code.Number(2))
		w = b.runIn(b.held, name+"Generation", w, b.flag, b.before)
	}
	change := storeTile(b, w, tile(0, 1-from))

	b.wakeAroundLast(from)
	findChange(b, b.changed, change, backward)
	b.Move(b.last, b.id)
}

// wakeAroundLast wakes the tiles that see the change to the last one. It overwrites last and place.
func (b boarder) wakeAroundLast(from int) {
	b.locate(b.last)
	b.wake(0, 1-from, ^uint32(0))
	before := 0
	for i, link := range linksFrom(from) {
		advance(b, link-before, b.last)
		b.wake(link, 1-from, rimBytes(from == 1)[i])
		before = link
	}
}

func (b boarder) isAwake(link, layer int) code.Mem {
	return code.At(b.place).Plus(link*routine.PlaceBytes + routine.PlaceAwake + 4*layer)
}

// wake writes a linked tile, whose id is in last, at the end of a layer's list.
// The list grows only if the tile was asleep, and one of the given bytes has changed.
func (b boarder) wake(link, layer int, bytes uint32) {
	b.AnyOf(b.flag, b.changed, bytes)
	b.Load32(b.before, b.isAwake(link, layer))
	b.Calculate(b.flag, b.flag, BitOr, b.before)
	b.Store32(b.flag, b.isAwake(link, layer))
	b.Calculate(b.flag, b.flag, Minus, b.before)
	b.Store32(b.last, code.At(b.woken))
	b.AddScaled(b.woken, b.woken, b.flag, 4)
}

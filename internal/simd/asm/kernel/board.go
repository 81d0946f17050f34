package kernel

import (
	"github.com/vida-life/vida/internal/simd/asm/code"
	"github.com/vida-life/vida/internal/simd/asm/routine"
)

// A boarder emits the steps of a board.
type boarder struct {
	stepper
	// places points at those of the board.
	places scalar
	// count has the tiles that are left in the step, and awake points at the next. Woken is the end of the other list.
	count, awake, woken scalar
	// These are the tile's id and its address, and the same for the last tile before it.
	id, place, lastID, lastPlace scalar
	// changed is what findChange gave for the last tile.
	changed scalar
	// held has the window between two generations, unless they are unrolled.
	held []code.Variable
	// These are scratch.
	flag, before scalar
}

// stepBoard emits Stepper.Board. Its only branches are those of the loops.
func stepBoard(s stepper) {
	b := boarder{
		stepper: s, places: param(s, "places"),
		count: param(s, "count"), awake: s.NewScalar(), woken: param(s, "next"),
		id: s.NewScalar(), place: s.NewScalar(), lastID: s.NewScalar(), lastPlace: s.NewScalar(),
		changed: s.NewScalar(), flag: s.NewScalar(), before: s.NewScalar(),
	}
	if s.kind != routine.LifeCircuit {
		b.held = s.holdWindow()
	}
	rounds := param(s, "rounds")

	s.Label(s.label("Round"))
	b.step(0)
	b.list(b.woken, 0)
	b.step(1)
	s.JumpIf(b.count, Equal, code.Number(0), s.label("Done"))
	b.list(b.woken, 1)
	s.CountDown(rounds, 1, s.label("Round"))
	s.Label(s.label("Done"))
	s.Return(b.count)
}

// list points a register at the start of a layer's list.
func (b boarder) list(r scalar, layer int) {
	b.Param(r, "lists")
	if layer == 1 {
		advance(b, routine.ListBytes, r)
	}
}

// step emits a step from one layer. It leaves the length of the other layer's list in count.
func (b boarder) step(from int) {
	name := [2]string{"Forward", "Backward"}[from]
	b.JumpIf(b.count, Equal, code.Number(0), b.label(name+"Done"))
	// The first tile has none before it, so it stands in for that with no change.
	b.list(b.awake, from)
	b.locate(b.lastID, b.lastPlace)
	b.Move(b.changed, code.Number(0))

	b.Label(b.label(name))
	b.stepTile(from, name)
	advance(b, 4, b.awake)
	b.CountDown(b.count, 1, b.label(name))
	b.wakeAroundLast(from)

	b.Label(b.label(name + "Done"))
	b.list(b.flag, 1-from)
	b.Calculate(b.count, b.woken, Minus, b.flag)
	b.Calculate(b.count, b.count, ShiftRight, code.Number(2))
}

// linksFrom returns what is added to a tile's id to give those of its links, in a step from a layer.
func linksFrom(layer int) [3]int {
	sign := 1 - 2*layer
	return [3]int{sign, sign * routine.BoardSide, sign * (routine.BoardSide + 1)}
}

// locate gives the id and the address of the tile that awake points at.
func (b boarder) locate(id, place scalar) {
	b.Load32(id, code.At(b.awake))
	b.AddScaled(place, id, id, 4) // with the shift, that is id * routine.PlaceBytes
	b.Calculate(place, place, ShiftLeft, code.Number(6))
	b.Calculate(place, place, Plus, b.places)
}

// stepTile emits the step of one tile, and the waking that the last one has caused.
//
// Where a list is written depends on the end of a tile's step, and a processor may hold loads back until it knows the
// address of every earlier store. So those stores come after the next tile's loads, and two tiles overlap.
func (b boarder) stepTile(from int, name string) {
	backward, links := from == 1, linksFrom(from)
	tile := func(link, layer int) code.Mem {
		return code.At(b.place).Plus(link*routine.PlaceBytes + layer<<routine.TileShift)
	}
	b.locate(b.id, b.place)
	b.Move(b.flag, code.Number(0))
	b.Store32(b.flag, isAwake(b.place, 0, from))
	linked := [3]code.Mem{tile(links[0], from), tile(links[1], from), tile(links[2], from)}
	w := gatherWindow(b, tile(0, from), linked, backward)

	if b.kind == routine.LifeCircuit {
		w = b.generation(w)
		b.wakeAroundLast(from)
		w = b.generation(w)
	} else { // these are too long to gain by unrolling
		b.wakeAroundLast(from)
		b.Move(b.flag, code.Number(2))
		w = b.runIn(b.held, name+"Generation", w, b.flag, b.before)
	}

	findChange(b, b.changed, storeTile(b, w, tile(0, 1-from)), backward)
	b.Move(b.lastID, b.id)
	b.Move(b.lastPlace, b.place)
}

// isAwake returns the flag, for a layer, of the tile that a link leads to from a place.
func isAwake(place scalar, link, layer int) code.Mem {
	return code.At(place).Plus(link*routine.PlaceBytes + routine.PlaceAwake + 4*layer)
}

// wakeAroundLast wakes the tiles that see the change to the last one. It overwrites lastID.
func (b boarder) wakeAroundLast(from int) {
	b.wake(0, 1-from, ^uint32(0))
	added := 0
	for i, link := range linksFrom(from) {
		advance(b, link-added, b.lastID)
		b.wake(link, 1-from, rimBytes(from == 1)[i])
		added = link
	}
}

// wake writes a linked tile, whose id is in lastID, at the end of a layer's list.
// The list grows only if the tile was asleep, and one of the given bytes has changed.
func (b boarder) wake(link, layer int, bytes uint32) {
	b.AnyOf(b.flag, b.changed, bytes)
	b.Load32(b.before, isAwake(b.lastPlace, link, layer))
	b.Calculate(b.flag, b.flag, BitOr, b.before)
	b.Store32(b.flag, isAwake(b.lastPlace, link, layer))
	b.Calculate(b.flag, b.flag, Minus, b.before)
	b.Store32(b.lastID, code.At(b.woken))
	b.AddScaled(b.woken, b.woken, b.flag, 4)
}

package kernel

import (
	"github.com/vida-life/vida/internal/simd/asm/code"
	"github.com/vida-life/vida/internal/simd/asm/routine"
)

const tileSide, tileRim = routine.TileSide, routine.TileRim

// lastLane, of each eight, holds a tile's last four rows. The lane after it is free.
const lastLane = tileSide/4 - 1

// A tiler emits the step of one tile.
type tiler struct {
	stepper
	backward bool
	// id is the tile's number, and links points at its links.
	id, links scalar
	// These are the parameters of the same names.
	from, to, woken scalar
	scratch         [4]scalar
}

// link returns the number of a linked tile.
func (t tiler) link(i int) code.Mem { return code.At(t.links).Plus(4 * i) }

// locate sets a register to the address of the tile whose number is given.
func (t tiler) locate(address, layer, number scalar) code.Mem {
	t.Calculate(address, number, ShiftLeft, code.Number(routine.TileShift))
	t.Calculate(address, address, Plus, layer)
	return code.At(address)
}

// gather returns the tile's window.
func (t tiler) gather() (w window) {
	own := t.locate(t.scratch[3], t.from, t.id)
	var linked [3]code.Mem
	for i := range linked {
		t.Load32(t.scratch[i], t.link(i))
		linked[i] = t.locate(t.scratch[i], t.from, t.scratch[i])
	}
	return gatherWindow(t, own, linked, t.backward)
}

// gatherWindow returns the window of a tile and the three that it links to, in the order of step.Links.
func gatherWindow(m Machine, own code.Mem, linked [3]code.Mem, backward bool) (w window) {
	side, vertical, corner := linked[0], linked[1], linked[2]
	for v := range windowSize(m) {
		near := m.WithRim(own.Plus(placeOf(v)), vertical.Plus(placeOf(v)), backward)
		far := m.WithRim(side.Plus(placeOf(v)), corner.Plus(placeOf(v)), backward)
		if backward {
			w = append(w, m.Or(m.ShiftDown(near, 32, -tileRim), m.ShiftDown(far, 32, tileSide-tileRim)))
		} else {
			w = append(w, m.Or(near, m.ShiftDown(far, 32, -tileSide)))
		}
	}
	return w
}

// storeTile writes a tile, and returns the cells that have changed, with the vectors laid over each other.
func storeTile(m Machine, w window, tile code.Mem) (change vector) {
	const row = 1<<tileSide - 1
	inside := m.Constant(row, row, row, row, row, row, row, 0)
	cells := make(window, len(w))
	for v := range w {
		cells[v] = m.And(w[v], inside)
		differs := m.Xor(cells[v], m.Memory(tile.Plus(placeOf(v))))
		if v > 0 {
			differs = m.Or(change, differs)
		}
		change = differs
	}
	for v := range w {
		m.Store(cells[v], tile.Plus(placeOf(v)))
	}
	return change
}

// findChange sets a bit of changed for each byte of a change that has a cell.
func findChange(m Machine, changed scalar, change vector, backward bool) {
	if backward {
		change = m.ShiftDown(change, 32, tileRim-8)
	}
	m.NonzeroBytes(changed, change)
}

// rimBytes returns the bits from findChange that stand for the rim toward each link.
func rimBytes(backward bool) [3]uint32 {
	// The rim at the side is in a byte of its own: the last of each lane, or once shifted the first.
	side, level := uint32(0x88888888), uint32(0xf)<<(4*lastLane)
	if backward {
		side, level = 0x11111111, 0xf
	}
	return [3]uint32{side, level, side & level}
}

// wake wakes the tiles that see a change, with no branch. It returns bit i set if the rim toward link i has changed.
func (t tiler) wake(change vector) (rims scalar) {
	changed, number, flag, rims := t.scratch[0], t.scratch[1], t.scratch[2], t.scratch[3]
	findChange(t, changed, change, t.backward)
	for link := 2; link >= 0; link-- {
		t.AnyOf(flag, changed, rimBytes(t.backward)[link])
		if link == 2 {
			t.Move(rims, flag)
		} else {
			t.AddScaled(rims, flag, rims, 2)
		}
		t.Load32(number, t.link(link))
		t.OrBit(t.woken, number, flag)
	}
	t.AnyOf(flag, changed, ^uint32(0))
	t.Move(number, t.id)
	t.OrBit(t.woken, number, flag)
	return rims
}

// stepTiles returns Stepper.Tiles for one direction.
func stepTiles(backward bool) func(s stepper) {
	return func(s stepper) {
		t := tiler{
			stepper: s, backward: backward, id: s.NewScalar(), links: s.NewScalar(),
			from: param(s, "from"), to: param(s, "to"), woken: param(s, "woken"),
		}
		for i := range t.scratch {
			t.scratch[i] = s.NewScalar()
		}
		word, todo, wanted := param(s, "word"), s.NewScalar(), param(s, "wanted")
		a, b := t.scratch[0], t.scratch[1]

		// Todo has the word's tiles that are still to run. The jumps here do not wait for any vector,
		// so the processor gets over a wrong guess while it works on the tiles before.
		s.Label(s.label("Word"))
		s.Param(a, "awake")
		s.AddScaled(a, a, word, 4)
		s.Load32(todo, code.At(a))
		s.JumpIf(todo, Equal, code.Number(0), s.label("NextWord"))
		s.Move(b, code.Number(0))
		s.Store32(b, code.At(a))

		s.Label(s.label("Tile"))
		s.TrailingZeros(a, todo)
		s.Calculate(t.id, word, ShiftLeft, code.Number(5))
		s.Calculate(t.id, t.id, Plus, a)
		s.Calculate(a, t.id, ShiftLeft, code.Number(routine.LinksShift))
		s.Param(t.links, "links")
		s.Calculate(t.links, t.links, Plus, a)
		w := t.gather()
		s.Param(a, "generations")
		w = s.run(w, a, b)
		rims := t.wake(storeTile(t, w, t.locate(a, t.to, t.id)))
		s.Load32(a, code.At(t.links).Plus(routine.LinksMissing))
		s.JumpIf(a, Overlap, rims, s.label("Missing"))

		s.Label(s.label("Next"))
		s.ClearLowest(todo)
		s.JumpIf(todo, NotEqual, code.Number(0), s.label("Tile"))
		s.Label(s.label("NextWord"))
		advance(s, 1, word)
		s.Param(a, "end")
		s.JumpIf(word, Less, a, s.label("Word"))
		s.Param(a, "wanted")
		s.Calculate(wanted, wanted, Minus, a)
		s.Calculate(wanted, wanted, ShiftRight, code.Number(2))
		s.Return(wanted)

		// A rim has changed toward a tile that does not exist. That is rare, so it lies outside the loop.
		s.Label(s.label("Missing"))
		s.Calculate(a, t.id, ShiftLeft, code.Number(3))
		s.Calculate(a, a, BitOr, rims)
		s.Store32(a, code.At(wanted))
		advance(s, 4, wanted)
		s.Jump(s.label("Next"))
	}
}

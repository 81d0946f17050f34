package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/vida-life/vida/internal/simd/asm/routine"
)

const tileSide, tileRim = routine.TileSide, routine.TileRim

// lastLane holds a tile's last four rows. The lane after it is free.
const lastLane = tileSide/4 - 1

// A tiler emits the step of one tile. Links points at its links.
type tiler struct {
	backward        bool
	from, id, links Register
}

// tile returns the address of the tile whose number is given.
func tile(layer Register, number Op) Register {
	address := GP64()
	MOVL(number, address.As32())
	SHLQ(Imm(routine.TileShift), address)
	ADDQ(layer, address)
	return address
}

// link returns the number of a linked tile.
func (t tiler) link(i int) Mem { return Mem{Base: t.links, Disp: 4 * i} }

// gather returns the tile's window.
func (t tiler) gather() (w window) {
	own := tile(t.from, t.id)
	side := tile(t.from, t.link(0))
	vertical := tile(t.from, t.link(1))
	corner := tile(t.from, t.link(2))
	for v := range w {
		near := t.stack(own, vertical, v)
		far := t.stack(side, corner, v)
		if t.backward {
			w[v] = or(shiftDown(near, -tileRim), shiftDown(far, tileSide-tileRim))
		} else {
			w[v] = or(near, shiftDown(far, -tileSide))
		}
	}
	return w
}

// stack returns vector v of a tile, with the rim of the tile below or above it in the lane that is free.
func (t tiler) stack(level, beyond Register, v int) Op {
	rows := Mem{Base: level, Disp: v * vector}
	rim := Mem{Base: beyond, Disp: v * vector}
	rimLane := lastLane + 1
	if t.backward {
		rows = rows.Offset(-4) // this reads before the tile, which is why tile 0 is padding
		rim = rim.Offset(4 * lastLane)
		rimLane = 0
	}
	out := YMM()
	VPBROADCASTD(rim, out)
	VPBLENDD(Imm(0xff&^(1<<rimLane)), rows, out, out)
	return out
}

// mask returns the cells of a tile in some columns: of all its rows, or only of the rim's.
func (t tiler) mask(columns uint32, rimRows bool) Mem {
	rimLane := lastLane
	if t.backward {
		rimLane = 0
	}
	lanes := make([]uint32, 8)
	for i := range lastLane + 1 {
		if !rimRows || i == rimLane {
			lanes[i] = columns
		}
	}
	return constant(lanes...)
}

const allColumns = 1<<tileSide - 1

// store writes the tile, and returns the cells that have changed, with the four vectors laid over each other.
func (t tiler) store(w window) (change Op) {
	to := tile(param("to"), t.id)
	inside := load(t.mask(allColumns, false))
	for v := range w {
		cells := and(inside, w[v])
		place := Mem{Base: to, Disp: v * vector}
		differs := xor(place, cells)
		VMOVDQU(cells, place)
		if v > 0 {
			differs = or(change, differs)
		}
		change = differs
	}
	return change
}

// wake wakes the tiles that see a change, with no branch. It returns bit i set if the rim toward link i has changed.
func (t tiler) wake(change Op) Register {
	awake := param("awake")
	rims := GP32()
	wakeIfChanged := func(number, cells Op) GPVirtual {
		changed, word, bit := GP32(), GP64(), GP32()
		XORL(changed, changed)
		VPTEST(cells, change)
		SETNE(changed.As8())
		MOVL(number, word.As32())
		SHLXL(word.As32(), changed, bit)
		SHRL(Imm(5), word.As32())
		ORL(bit, Mem{Base: awake, Index: word, Scale: 4})
		return changed
	}
	wakeIfChanged(t.id, change)

	rimColumns := uint32(1<<tileRim - 1)
	if !t.backward {
		rimColumns <<= tileSide - tileRim
	}
	XORL(rims, rims)
	// The corner, the tile above or below, and the one beside: links 2, 1 and 0.
	for i, cells := range []Mem{t.mask(rimColumns, true), t.mask(allColumns, true), t.mask(rimColumns, false)} {
		changed := wakeIfChanged(t.link(2-i), cells)
		LEAL(Mem{Base: changed.As64(), Index: rims.As64(), Scale: 2}, rims)
	}
	return rims
}

// stepTiles emits Stepper.Tiles for one direction.
func stepTiles(backward bool) {
	next := Load(Param("ids").Base(), GP64())
	end := AllocLocal(8)    // of ids
	wanted := AllocLocal(8) // the entries written
	program := GP64()
	last := Load(Param("ids").Len(), GP64())
	LEAQ(Mem{Base: next, Index: last, Scale: 4}, last)
	MOVQ(last, end)
	MOVQ(U32(0), wanted)
	from := param("from")

	forEachRule(program, func(name string, r windowRule) {
		Label(name + "Tile")
		id, links := GP32(), GP64()
		MOVL(Mem{Base: next}, id)
		MOVL(id, links.As32())
		SHLQ(Imm(routine.LinksShift), links)
		ADDQ(param("links"), links)
		t := tiler{backward, from, id, links}

		w := t.gather()
		repeat(name, r, w, nextLane, program, param("generations"))
		rims := t.wake(t.store(w))
		TESTL(rims, Mem{Base: links, Disp: routine.LinksMissing})
		JNZ(LabelRef(name + "Missing"))

		Label(name + "Next")
		ADDQ(Imm(4), next)
		CMPQ(next, end)
		JB(LabelRef(name + "Tile"))
		n := GP64()
		MOVQ(wanted, n)
		Store(n, ReturnIndex(0))
		VZEROUPPER()
		RET()

		// A rim has changed toward a tile that does not exist. That is rare, so it lies outside the loop.
		Label(name + "Missing")
		n = GP64()
		MOVQ(wanted, n)
		SHLL(Imm(3), id)
		ORL(rims, id)
		MOVL(id, Mem{Base: param("wanted"), Index: n, Scale: 4})
		INCQ(wanted)
		JMP(LabelRef(name + "Next"))
	})
}

package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The sizes of kernel.Tile and kernel.Links.
const (
	tileSide  = 28
	tileRim   = 4
	tileShift = 7
	linkShift = 4
)

// A tiler emits the steps of one tile. Links points at its links.
type tiler struct {
	backward        bool
	from, id, links Register
}

// tile returns the address of the tile whose number is given.
func tile(layer Register, number Op) Register {
	address := GP64()
	MOVL(number, address.As32())
	SHLQ(Imm(tileShift), address)
	ADDQ(layer, address)
	return address
}

// gather returns the tile's window. The rim above or below it takes the lane that the tile leaves free.
func (t tiler) gather() (w window) {
	link := func(i int) Register { return tile(t.from, Mem{Base: t.links, Disp: 4 * i}) }
	own, side, vertical, corner := tile(t.from, t.id), link(0), link(1), link(2)
	for v := range w {
		join := func(level, beyond Register) VecVirtual {
			rows, rim, lane := Mem{Base: level, Disp: v * vector}, Mem{Base: beyond, Disp: v * vector}, 7
			if t.backward {
				rows, rim, lane = rows.Offset(-4), rim.Offset(4*6), 0
			}
			out := YMM()
			VPBROADCASTD(rim, out)
			VPBLENDD(Imm(0xff&^(1<<lane)), rows, out, out)
			return out
		}
		near, far := join(own, vertical), join(side, corner)
		if t.backward {
			w[v] = or(lower(near, -tileRim), lower(far, tileSide-tileRim))
		} else {
			w[v] = or(near, lower(far, -tileSide))
		}
	}
	return w
}

// mask returns the cells of a tile in some columns: of all its rows, or only of the rim's.
func (t tiler) mask(columns uint32, rimRows bool) Mem {
	lanes := make([]uint32, 8)
	for i := range tileSide / 4 {
		if !rimRows || t.backward && i == 0 || !t.backward && i == tileSide/4-1 {
			lanes[i] = columns
		}
	}
	return constant(lanes...)
}

// store writes the tile, wakes the tiles that see a change, and returns the bits of the rims that changed.
func (t tiler) store(w window) Register {
	const all = 1<<tileSide - 1
	rim := uint32(1<<tileRim - 1)
	if !t.backward {
		rim <<= tileSide - tileRim
	}
	to, inside := tile(Load(Param("to"), GP64()), t.id), load(t.mask(all, false))
	var change VecVirtual
	for v := range w {
		cells, place := and(inside, w[v]), Mem{Base: to, Disp: v * vector}
		differs := xor(place, cells)
		VMOVDQU(cells, place)
		if v > 0 {
			differs = or(change, differs)
		}
		change = differs
	}
	awake, rims := Load(Param("awake"), GP64()), GP32()
	wake := func(number Op, cells Op) GPVirtual {
		bit, word, moved := GP32(), GP64(), GP32()
		XORL(bit, bit)
		VPTEST(cells, change)
		SETNE(bit.As8())
		MOVL(number, word.As32())
		SHLXL(word.As32(), bit, moved)
		SHRL(Imm(5), word.As32())
		ORL(moved, Mem{Base: awake, Index: word, Scale: 4})
		return bit
	}
	wake(t.id, change)
	XORL(rims, rims)
	for i, cells := range []Mem{t.mask(rim, true), t.mask(all, true), t.mask(rim, false)} {
		bit := wake(Mem{Base: t.links, Disp: 4 * (2 - i)}, cells)
		LEAL(Mem{Base: bit.As64(), Index: rims.As64(), Scale: 2}, rims)
	}
	return rims
}

func tilesFunction(function string, backward bool) {
	TEXT(function, NOSPLIT,
		"func(circuit int, to, from, links *uint32, ids []uint32, awake, wanted *uint32, first, second *uint64, generations int) int")
	Doc(function + " is Stepper.Tiles in one direction. It returns how many entries it wrote to wanted.")
	Pragma("noescape")
	next, end, count, program := Load(Param("ids").Base(), GP64()), AllocLocal(8), AllocLocal(8), GP64()
	last := Load(Param("ids").Len(), GP64())
	LEAQ(Mem{Base: next, Index: last, Scale: 4}, last)
	MOVQ(last, end)
	MOVQ(U32(0), count)
	from := Load(Param("from"), GP64())

	forEachRule(program, func(name string, r rowRule) {
		Label(name + "Tile")
		id, links := GP32(), GP64()
		MOVL(Mem{Base: next}, id)
		MOVL(id, links.As32())
		SHLQ(Imm(linkShift), links)
		ADDQ(Load(Param("links"), GP64()), links)
		t := tiler{backward, from, id, links}

		w := t.gather()
		repeat(name, r, w, nextLane, program, Load(Param("generations"), GP64()))
		rims := t.store(w)
		TESTL(rims, Mem{Base: links, Disp: 12})
		JNZ(LabelRef(name + "Missing"))

		Label(name + "Next")
		ADDQ(Imm(4), next)
		CMPQ(next, end)
		JB(LabelRef(name + "Tile"))
		n := GP64()
		MOVQ(count, n)
		Store(n, ReturnIndex(0))
		VZEROUPPER()
		RET()

		Label(name + "Missing")
		n = GP64()
		MOVQ(count, n)
		SHLL(Imm(3), id)
		ORL(rims, id)
		MOVL(id, Mem{Base: Load(Param("wanted"), GP64()), Index: n, Scale: 4})
		INCQ(count)
		JMP(LabelRef(name + "Next"))
	})
}

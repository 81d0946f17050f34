package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/vida-life/vida/internal/simd/asm/routine"
)

// lookup is a windowRule for any rule. It makes one bit of each byte at a time: six cells choose a byte of the
// program's table, by shuffles and blends, and three more a bit of that. It is no circuit of gates,
// so each instruction set has its own.
type lookup struct{ program Register }

// blend takes each byte from one of two vectors, by the top bit of that byte in a third.
func blend(ifClear, ifSet, by Op) Op {
	out := YMM()
	VPBLENDVB(by, ifSet, ifClear, out)
	return out
}

func (l lookup) row(top, middle, bottom Op) Op {
	const eachByte = 0x01010101
	seven := load(constant(7 * eachByte))
	// topAt(i) has cell i of the top row in the top bit of each byte, and so cell i-4 in bit 3.
	tops := map[int]Op{}
	topAt := func(i int) Op {
		if tops[i] == nil {
			tops[i] = shiftDown(top, i-7)
		}
		return tops[i]
	}
	out := xor(seven, seven)
	for x := range 8 {
		// The middle row and the first cell of the top row choose a byte in each part of the table.
		index := or(and(seven, shiftDown(middle, x)), and(constant(8*eachByte), topAt(x+4)))
		part := func(i int) Op {
			return anyOp(VPSHUFB, index, load(Mem{Base: l.program, Disp: routine.ProgramTable + i*vector}))
		}
		// The other two cells of the top row choose the part.
		ifDead := blend(part(0), part(1), topAt(x+1))
		ifAlive := blend(part(2), part(3), topAt(x+1))
		entry := blend(ifDead, ifAlive, topAt(x+2))
		// The bottom row chooses the bit.
		bit := anyOp(VPSHUFB, and(seven, shiftDown(bottom, x)), load(constant(0x08040201, 0x80402010)))
		alive := anyOp(VPCMPEQB, bit, and(entry, bit))
		// An average with 0 or 255 shifts a bit in at the top.
		out = anyOp(VPAVGB, alive, out)
	}
	return out
}

// lookupLoops numbers the labels of generation.
var lookupLoops int

// generation goes round a loop of one row, passing the rows along a queue, since four rows unrolled are 5 kB of code.
// Each new row joins the end of the queue, so that after four turns the new rows are in the window's registers.
func (l lookup) generation(w window, down mover) {
	lookupLoops++
	label := fmt.Sprint("row", lookupLoops)
	count := GP32()
	queue := []Op{YMM(), YMM(), w[0], w[1], w[2], w[3]}
	for i, v := range []Op{w[0], w[1], w[2], w[3], down(w[0]), down(w[1])} {
		VMOVDQA(v, queue[i])
	}
	MOVL(U32(4), count)
	Label(label)
	next := l.row(queue[0], queue[1], queue[2])
	for i, v := range queue[1:] {
		VMOVDQA(v, queue[i])
	}
	VMOVDQA(next, queue[5])
	DECL(count)
	JNZ(LabelRef(label))
}

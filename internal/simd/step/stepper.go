package step

import (
	"sync"

	"github.com/vida-life/vida/internal/simd"
)

// A Stepper steps small blocks of cells under any rule. Threads may share it.
//
// Its routines keep a row of up to 32 cells in one lane, cell x in bit x. Their results drift: cell (x, y) of
// a result is the next generation of cell (x+1, y+1). So whatever is still right after g generations starts at
// the top left, and is 2g cells shorter each way.
type Stepper struct {
	programs [2]program // for an even and an odd generation
	circuit  circuit
}

// A circuit is a way to evaluate a rule. The numbers are repeated in asm/routine.
type circuit int

const (
	lifeCircuit   circuit = iota // 19 operations a vector
	countsCircuit                // any B/S rule, in about 50
	tableCircuit                 // any rule, by byte shuffles, in about 140
)

// A program is one rule, as the circuits read it. The layout is repeated in asm/routine.
type program struct {
	// terms holds each term of the rule's polynomial for a dead cell, and what a live one changes.
	terms [10][2]Vector
	// In table[top>>1][middle|top&1<<3], bit bottom is the next state, for three rows of three cells.
	// Its 16 bytes stand twice, since a shuffle stays within each half of a vector.
	table [4][32]byte
	rule  Rule
}

// address returns the program as the assembly takes it.
func (p *program) address() *uint64 { return &p.terms[0][0][0] }

// lifeStepper is made once, since that takes longer than running a small pattern.
var lifeStepper = sync.OnceValue(func() *Stepper { return makeStepper(life, life) })

// NewStepper returns a stepper for the rules that even and odd generations follow.
func NewStepper(even, odd Rule) *Stepper {
	if even == life && odd == life {
		return lifeStepper()
	}
	return makeStepper(even, odd)
}

func makeStepper(even, odd Rule) *Stepper {
	s := &Stepper{circuit: tableCircuit}
	switch {
	case even == life && odd == life:
		s.circuit = lifeCircuit
	case isOuterTotalistic(&even) && isOuterTotalistic(&odd):
		s.circuit = countsCircuit
	}
	s.programs[0].compile(even)
	s.programs[1].compile(odd)
	return s
}

// compile fills a zero program. Its terms mean nothing unless the rule is outer totalistic.
func (p *program) compile(r Rule) {
	p.rule = r
	for i, t := range polynomial(&r) {
		dead, alive := t&1, t>>1
		p.terms[i] = [2]Vector{broadcast(dead), broadcast(dead ^ alive)}
	}
	for cells := range uint64(neighbourhoods) {
		top, middle, bottom := cells&7, cells>>3&7, cells>>6
		p.table[top>>1][middle|top&1<<3] |= byte(next(&r, cells) << bottom)
	}
	for i := range p.table {
		copy(p.table[i][16:], p.table[i][:16])
	}
}

// Cost returns about how many nanoseconds one generation of 32 x 32 cells takes. It is the same for every
// instruction set, so that a run with the same threads chooses the same engines on every machine.
func (s *Stepper) Cost() int64 {
	return [...]int64{lifeCircuit: 11, countsCircuit: 24, tableCircuit: 75}[s.circuit]
}

// StripUnit is what the length of a strip must be a multiple of.
const StripUnit = 8

// Strip makes row i of dst from rows i, i+1 and i+2 of src, in a generation of the given parity.
// The two may start at the same row.
func (s *Stepper) Strip(dst, src []uint32, parity uint) {
	if len(dst)%StripUnit != 0 || len(src) < len(dst)+2 {
		panic("step: a strip has the wrong length")
	}
	if len(dst) == 0 {
		return
	}
	p := &s.programs[parity&1]
	if simd.InUse() == simd.Portable {
		s.stripGo(dst, src, p)
		return
	}
	stripAsm(int(s.circuit), &dst[0], &src[0], len(dst), p.address())
}

// A Leaf is 16 rows of 16 cells.
type Leaf = [16]uint16

// LeafGenerations is how far the middle of four leaves can be advanced.
const LeafGenerations = 8

// Leap sets out to the middle of four leaves after LeafGenerations, from an even generation.
func (s *Stepper) Leap(out, nw, ne, sw, se *Leaf) {
	even, odd := &s.programs[0], &s.programs[1]
	if simd.InUse() == simd.Portable {
		s.leapGo(out, nw, ne, sw, se, even, odd)
		return
	}
	leapAsm(int(s.circuit), &out[0], &nw[0], &ne[0], &sw[0], &se[0], even.address(), odd.address())
}

// ShortLeap is Leap for any number of generations up to LeafGenerations, from a generation of the given parity.
func (s *Stepper) ShortLeap(out, nw, ne, sw, se *Leaf, parity uint, generations int) {
	rows := joinLeaves(nw, ne, sw, se)
	for g := range uint(generations) {
		s.Strip(rows[:32], rows[:], parity+g)
	}
	offset := LeafGenerations - generations // the middle has drifted only part of the way to the top left
	for y := range out {
		out[y] = uint16(rows[offset+y] >> offset)
	}
}

// joinLeaves returns the rows of four leaves, and two empty ones.
func joinLeaves(nw, ne, sw, se *Leaf) (rows [34]uint32) {
	for y := range 16 {
		rows[y] = uint32(nw[y]) | uint32(ne[y])<<16
		rows[16+y] = uint32(sw[y]) | uint32(se[y])<<16
	}
	return rows
}

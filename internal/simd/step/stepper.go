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
	programs      [2]program // for an even and an odd generation
	circuit       circuit
	set, costedAs simd.Set
}

// A circuit is a way to evaluate a rule. The numbers are repeated in asm/routine.
type circuit int

const (
	lifeCircuit   circuit = iota
	countsCircuit         // any B/S rule
	tableCircuit          // any rule, by byte shuffles
)

// A program is one rule, as the circuits read it. The layout is repeated in asm/routine.
type program struct {
	// terms holds each of the rule's terms for a dead cell, and what a live one changes.
	terms [10][2]vector
	// Two rows of three cells, the upper in the low bits, choose a byte of a table, and a third row the bit that is
	// the next state. In the first table that row lies above them, and in the second below.
	tables [2][64]byte
	rule   Rule
}

// address returns the program as the assembly takes it.
func (p *program) address() *uint64 { return &p.terms[0][0][0] }

// lifeStepper is made once, since that takes longer than running a small pattern.
var lifeStepper = sync.OnceValue(func() *Stepper { return makeStepper(simd.InUse(), life, life) })

// NewStepper returns a stepper for the rules that even and odd generations follow.
func NewStepper(even, odd Rule) *Stepper {
	if even == life && odd == life {
		return lifeStepper()
	}
	return makeStepper(simd.InUse(), even, odd)
}

func makeStepper(set simd.Set, even, odd Rule) *Stepper {
	s := &Stepper{set: set, costedAs: simd.AVX2}
	switch {
	case even == life && odd == life:
		s.circuit = lifeCircuit
	case isOuterTotalistic(&even) && isOuterTotalistic(&odd):
		s.circuit = countsCircuit
	default:
		s.circuit = tableCircuit
		s.set = set.ForTables()
	}
	s.programs[0].compile(even)
	s.programs[1].compile(odd)
	return s
}

// compile fills a zero program. Its terms mean nothing unless the rule is outer totalistic.
func (p *program) compile(r Rule) {
	p.rule = r
	for i, t := range countsTerms(&r) {
		dead, alive := t&1, t>>1
		p.terms[i] = [2]vector{broadcast(dead), broadcast(dead ^ alive)}
	}
	for cells := range uint64(neighbourhoods) {
		state := byte(next(&r, cells))
		p.tables[0][cells>>3] |= state << (cells & 7)
		p.tables[1][cells&63] |= state << (cells >> 6)
	}
}

// costs has, for each set and circuit, about how many nanoseconds one generation of 32 x 32 cells takes.
// Those of AVX-512 and NEON are scaled from the numbers of instructions.
var costs = [...][3]int64{
	simd.Portable: {45, 100, 1000},
	simd.AVX2:     {11, 24, 75},
	simd.AVX512:   {5, 11, 20},
	simd.NEON:     {15, 36, 50},
}

// Cost returns about how many nanoseconds one generation of 32 x 32 cells takes. Unless the stepper is from
// WithOwnCost, it is that of AVX2 under every set, so that a limit on work gives the same answer on every machine.
func (s *Stepper) Cost() int64 { return costs[s.costedAs][s.circuit] }

// WithOwnCost returns a stepper whose Cost is that of the set in use, for a choice between engines.
func (s *Stepper) WithOwnCost() *Stepper {
	own := *s
	own.costedAs = s.set
	return &own
}

const (
	// StripWidth is the cells in a row of a strip. It leaves room in a lane for a neighbour on each side.
	StripWidth = 30
	// StripUnit is what the length of a strip must be a multiple of.
	StripUnit = 16
)

// Strip makes row i of dst from rows i, i+1 and i+2 of a strip, in a generation of the given parity. Only the first
// cells of each row count, up to the width. Left and right are the strips beside it.
// The result does not drift sideways.
func (s *Stepper) Strip(dst, left, own, right []uint32, width int, parity uint) {
	if len(dst)%StripUnit != 0 || min(len(left), len(own), len(right)) < len(dst)+2 {
		panic("step: a strip has the wrong length")
	}
	if len(dst) == 0 {
		return
	}
	p := &s.programs[parity&1]
	inside := uint32(1)<<width - 1
	if s.set == simd.Portable {
		s.stripGo(dst, left, own, right, inside, p)
		return
	}
	stripAsm(s.set, int(s.circuit), &dst[0], &left[0], &own[0], &right[0], &inside, len(dst), p.address())
}

// A Leaf is 16 rows of 16 cells.
type Leaf = [16]uint16

// LeafGenerations is how far the middle of four leaves can be advanced.
const LeafGenerations = 8

// Leap sets out to the middle of four leaves after LeafGenerations, from an even generation.
func (s *Stepper) Leap(out, nw, ne, sw, se *Leaf) {
	if s.set == simd.Portable {
		s.ShortLeap(out, nw, ne, sw, se, 0, LeafGenerations)
		return
	}
	even, odd := s.programs[0].address(), s.programs[1].address()
	leapAsm(s.set, int(s.circuit), &out[0], &nw[0], &ne[0], &sw[0], &se[0], even, odd)
}

// ShortLeap is Leap for 1 to LeafGenerations generations, from a generation of the given parity.
func (s *Stepper) ShortLeap(out, nw, ne, sw, se *Leaf, parity uint, generations int) {
	first, second := &s.programs[parity&1], &s.programs[^parity&1]
	offset := LeafGenerations - generations // the middle has drifted only part of the way to the top left
	if s.set == simd.Portable {
		window := s.leapGo(nw, ne, sw, se, first, second, generations)
		for y := range out {
			out[y] = uint16(window[offset+y] >> offset)
		}
		return
	}
	var window Tile
	shortLeapAsm(s.set, int(s.circuit), &window[0][0], &nw[0], &ne[0], &sw[0], &se[0],
		first.address(), second.address(), generations)
	for y := range out {
		out[y] = uint16(*window.Row(offset + y) >> offset)
	}
}

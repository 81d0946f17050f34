package neon

import (
	"fmt"
	"strings"

	"github.com/vida-life/vida/internal/simd/asm/code"
	"github.com/vida-life/vida/internal/simd/asm/kernel"
)

// A pattern is an instruction that takes four lanes from two registers. Indexes from 4 on are in the second.
type pattern struct {
	in      instruction
	indexes [4]int
}

var patterns = []pattern{
	{func(d int, sources ...int) string { return move(d, sources[0]) }, [4]int{0, 1, 2, 3}},
	{named("VTRN1", "S4"), [4]int{0, 4, 2, 6}},
	{named("VTRN2", "S4"), [4]int{1, 5, 3, 7}},
	{named("VZIP1", "S4"), [4]int{0, 4, 1, 5}},
	{named("VZIP2", "S4"), [4]int{2, 6, 3, 7}},
	{named("VUZP1", "S4"), [4]int{0, 2, 4, 6}},
	{named("VUZP2", "S4"), [4]int{1, 3, 5, 7}},
	{named("VZIP1", "D2"), [4]int{0, 1, 4, 5}},
	{named("VZIP2", "D2"), [4]int{2, 3, 6, 7}},
	{named("VEXT $4,", "B16"), [4]int{1, 2, 3, 4}},
	{named("VEXT $8,", "B16"), [4]int{2, 3, 4, 5}},
	{func(d int, sources ...int) string { return named("VREV64", "S4")(d, sources[0]) }, [4]int{1, 0, 3, 2}},
}

// Shuffle makes each half of its result from the four registers of a and b.
func (m *machine) Shuffle(a, b vector, indexes []int) vector {
	if kernel.Fits(indexes, func(lane int) int { return lane }) {
		return a
	}
	return m.Compute(code.Form{Args: []vector{a, b}, Apart: true, Print: func(out int, args []code.Operand) string {
		registers := [4]int{2 * args[0].Register, 2*args[0].Register + 1, 2 * args[1].Register, 2*args[1].Register + 1}
		return shuffleFour(2*out, registers, indexes[:4]) + "\n" + shuffleFour(2*out+1, registers, indexes[4:])
	}})
}

// shuffleFour fills register d from four others: by one instruction if there is one, and else lane by lane.
func shuffleFour(d int, registers [4]int, indexes []int) string {
	for _, p := range patterns {
		for pair := range 16 {
			from := [2]int{pair % 4, pair / 4}
			if kernel.Fits(indexes, func(lane int) int { return 4*from[p.indexes[lane]/4] + p.indexes[lane]%4 }) {
				return p.in(d, registers[from[0]], registers[from[1]])
			}
		}
	}
	first := max(0, indexes[0])
	lines := []string{fmt.Sprintf("VDUP V%d.S[%d], V%d.S4", registers[first/4], first%4, d)}
	for lane, index := range indexes {
		if index != kernel.Any && index != first {
			lines = append(lines, fmt.Sprintf("VMOV V%d.S[%d], V%d.S[%d]", registers[index/4], index%4, d, lane))
		}
	}
	return strings.Join(lines, "\n")
}

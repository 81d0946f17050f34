// Package routine lists the routines that have an assembly form, and the layouts of the structures that they read.
// Every instruction set implements all of them.
package routine

import (
	"fmt"
	"slices"
	"strings"
)

// A Routine is a function as Go calls it. Its form for a set is named Name + the set's name, such as stripAVX2.
type Routine struct {
	// Package is a folder of internal/simd.
	Package, Name string
	// Params is as Go writes them. Each takes 8 bytes.
	Params string
	// Returns says that the routine returns an int.
	Returns bool
	// Doc follows the name, in a doc comment.
	Doc string
}

// ParamNames returns the names of the parameters, in order.
func (r Routine) ParamNames() (names []string) {
	for param := range strings.SplitSeq(r.Params, ",") {
		names = append(names, strings.Fields(param)[0])
	}
	return names
}

// Param returns a parameter as the assembler names it.
func (r Routine) Param(name string) string {
	i := slices.Index(r.ParamNames(), name)
	if i < 0 {
		panic(fmt.Sprintf("%s has no parameter %s", r.Name, name))
	}
	return fmt.Sprintf("%s+%d(FP)", name, 8*i)
}

// Result is Param for the result.
func (r Routine) Result() string { return fmt.Sprintf("ret+%d(FP)", 8*len(r.ParamNames())) }

// ArgumentBytes returns the size of the parameters and the result.
func (r Routine) ArgumentBytes() int {
	if r.Returns {
		return 8*len(r.ParamNames()) + 8
	}
	return 8 * len(r.ParamNames())
}

const (
	rows   = "row *uint64, stride, rows, vectors, bytes int, consts *uint64"
	sliced = "dst, src *uint64, stride, columns, rows int, keep, program *uint64"
	leaves = "nw, ne, sw, se *uint16, first, second *uint64"
	tiles  = "circuit int, to, from, links, awake *uint32, word, end int, woken, wanted *uint32, " +
		"first, second *uint64, generations int"
)

// All lists the routines.
var All = []Routine{
	{"step", "rowsLife", rows, false, "is RowStepper.Step under B3/S23. The stride is in bytes."},
	{"step", "rowsCounts", rows, false, "is RowStepper.Step under any B/S rule. The stride is in bytes."},
	{"step", "transpose", "vectors *uint64", false, "is RowLayout.Transpose."},
	{
		"step", "strip", "circuit int, dst, left, own, right, inside *uint32, rows int, program *uint64",
		false, "is Stepper.Strip.",
	},
	{"step", "leap", "circuit int, out, " + leaves, false, "is Stepper.Leap."},
	{
		"step", "shortLeap", "circuit int, out *uint32, " + leaves + ", generations int",
		false, "advances four leaves, and gives the whole window as a Tile holds its rows.",
	},
	{"step", "tilesForward", tiles, true, "is Stepper.Tiles going forward. It returns the length of wanted."},
	{"step", "tilesBackward", tiles, true, "is Stepper.Tiles going backward. It returns the length of wanted."},
	{
		"step", "board",
		"circuit int, places, lists *uint32, count int, next *uint32, rounds int, first, second *uint64",
		true, "is Stepper.Board. Count and the result are the length of list 0, and next is the end of list 1.",
	},
	{"step", "slicedLife", sliced, false, "is Stepper.Sliced under B3/S23. The stride is in bytes."},
	{"step", "slicedCounts", sliced, false, "is Stepper.Sliced under any B/S rule. The stride is in bytes."},

	{
		"probe", "prefetch", "items, size uintptr, indexes *uint32, count int",
		false, "is Prefetch, for at least one item.",
	},
	{
		"probe", "probe",
		"out, places *uint32, hashes *uint64, count int, slots *uint32, buckets int, mask *uint32, items, size uintptr",
		false, "is Probe, for at least one hash.",
	},

	{"argmax", "argMax", "keys *int32, count int", true, "is Of."},

	{"messages", "believe", "cell *float32, around **float32, weights, consts *float32", false, "is Believe."},
}

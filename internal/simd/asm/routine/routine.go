// Package routine lists the routines that have an assembly form, and the layouts of the structures that they read.
// Every instruction set implements all of them.
package routine

// A Routine is a function as Go calls it. Its form for a set is named Name + the set's name, such as stripAVX2.
type Routine struct {
	// Package is a folder of internal/simd.
	Package, Name string
	// Signature has only built-in types, since avo would have to load a package to learn of others.
	Signature string
	// Doc follows the name, in a doc comment.
	Doc string
}

const (
	rowsSignature  = "(row *uint64, stride, rows, width int, consts *uint64)"
	tilesSignature = "(circuit int, to, from, links *uint32, ids []uint32, awake, wanted *uint32, " +
		"first, second *uint64, generations int) int"
)

// All lists the routines. Those of one package are together.
var All = []Routine{
	{"step", "rowsLife", rowsSignature, "is RowStepper.Step under B3/S23. Stride and width are in bytes."},
	{"step", "rowsCounts", rowsSignature, "is RowStepper.Step under any B/S rule. Stride and width are in bytes."},
	{"step", "strip", "(circuit int, dst, src *uint32, rows int, program *uint64)", "is Stepper.Strip."},
	{"step", "leap", "(circuit int, out, nw, ne, sw, se *uint16, first, second *uint64)", "is Stepper.Leap."},
	{"step", "tilesForward", tilesSignature, "is Stepper.Tiles going forward. It returns the length of wanted."},
	{"step", "tilesBackward", tilesSignature, "is Stepper.Tiles going backward. It returns the length of wanted."},

	{"probe", "prefetch", "(base, size uintptr, indexes []uint32)", "is Prefetch, for at least one item."},
	{
		"probe", "probe",
		"(out *uint32, hashes []uint64, slots *uint32, buckets int, mask uint32, items, size uintptr)",
		"is Probe, for at least one hash.",
	},

	{"argmax", "argMax", "(keys []int32) int", "is Of."},

	{
		"messages", "believe",
		"(cell *float32, around **float32, weights, consts *float32)",
		"is Believe.",
	},
}

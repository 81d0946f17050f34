// Package step computes generations, a vector of cells at a time, with bit-sliced logic.
//
// A [RowStepper] steps whole rows of a wide grid under a B/S rule, for the dense engine's bands. A [Stepper] steps
// blocks that are 32 cells wide under any rule: strips for the dense engine, leaves for HashLife, and tiles,
// which are linked or lie on a [Board]. It also steps 64 patterns at once, for the search for catalysts.
//
// The files named portable hold the Go twin of each routine. Package simd says how the form to run is chosen.
package step

// A vector is a constant of the widest instruction set. A narrower set reads only its first words.
type vector = [8]uint64

// broadcast returns a vector with the same bit in every place.
func broadcast(bit term) (v vector) {
	for i := range v {
		v[i] = -uint64(bit)
	}
	return v
}

// Package step computes generations, 256 cells at a time, with bit-sliced logic.
//
// A [RowStepper] steps whole rows of a wide grid under a B/S rule, for the dense engine's bands. A [Stepper] steps
// blocks that are 32 cells wide under any rule: strips for the dense engine, leaves for HashLife, and tiles.
//
// The files named portable hold the Go twin of each routine. Package simd says how the form to run is chosen.
package step

// Lanes is the number of cells in a vector.
const Lanes = 256

// A Vector holds one cell of each lane: lane i is bit i%64 of word i/64.
type Vector = [4]uint64

// VectorBytes is the size of a vector.
const VectorBytes = Lanes / 8

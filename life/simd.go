package life

import "github.com/vida-life/vida/internal/simd"

// InstructionSet names the vector instructions that all of Vida uses in this process: "avx512", "avx2", "neon" or
// "none". Cells, censuses and proofs are the same under each.
//
// It is the best that the processor has, unless the environment variable VIDA_SIMD names another when the program
// starts. If that is no set, or one that the processor lacks, the best is used all the same, and the error says why.
func InstructionSet() (string, error) { return simd.InUse().String(), simd.Err() }

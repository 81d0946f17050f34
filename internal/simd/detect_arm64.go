//go:build !purego

package simd

// limitedBy is what decides which sets are available.
const limitedBy = "this processor"

func detect() []Set { return []Set{NEON} }

//go:build !purego

package simd

const lacker = "this processor"

func detect() []Set { return []Set{NEON} }

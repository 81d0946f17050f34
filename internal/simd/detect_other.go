//go:build (!amd64 && !arm64) || purego

package simd

// limitedBy is what decides which sets are available.
const limitedBy = "this build"

func detect() []Set { return nil }

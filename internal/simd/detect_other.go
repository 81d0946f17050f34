//go:build (!amd64 && !arm64) || purego

package simd

const lacker = "this build"

func detect() []Set { return nil }

//go:build !purego

package simd

import "golang.org/x/sys/cpu"

var inUse = detect()

// InUse returns the best set that this build has and the processor runs. It never changes.
func InUse() Set { return inUse }

func detect() Set {
	if cpu.X86.HasAVX2 && cpu.X86.HasBMI2 {
		return AVX2
	}
	return Portable
}

//go:build !purego

package simd

import "golang.org/x/sys/cpu"

// limitedBy is what decides which sets are available.
const limitedBy = "this processor"

func detect() []Set {
	x := &cpu.X86
	switch {
	case !x.HasAVX2 || !x.HasBMI1 || !x.HasBMI2:
		return nil
	case !x.HasAVX512F || !x.HasAVX512BW || !x.HasAVX512DQ || !x.HasAVX512VL:
		return []Set{AVX2}
	}
	return []Set{AVX512, AVX2}
}

//go:build !purego

package argmax

import "golang.org/x/sys/cpu"

func argMax(keys []int32) int {
	if cpu.X86.HasAVX2 {
		return argMaxAVX2(keys)
	}
	return argMaxGo(keys)
}

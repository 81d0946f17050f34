//go:build !amd64 || purego

package argmax

func argMax(keys []int32) int { return argMaxGo(keys) }

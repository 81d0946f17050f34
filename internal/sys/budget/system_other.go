//go:build !linux

package budget

func systemMemory() int64 { return assumedMemory }

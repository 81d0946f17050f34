//go:build !amd64 || purego

package simd

// InUse returns the best set that this build has and the processor runs. It never changes.
func InUse() Set { return Portable }

package sat

import (
	"unsafe"

	"github.com/vida-life/vida/internal/sys/invariant"
)

// at returns &s[i], for the innermost loops. It checks the bounds only in a build with the tag "invariants".
func at[T any, I ~int | ~int32 | ~uint32](s []T, i I) *T {
	if invariant.Checked {
		return &s[i]
	}
	var item T
	return (*T)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(s)), uintptr(i)*unsafe.Sizeof(item)))
}

// extend appends n zero values.
func extend[T any](s []T, n int) []T {
	if len(s) == 0 && cap(s) < n {
		return make([]T, n) // unlike append, this leaves fresh pages untouched, so a huge slice takes no time
	}
	return append(s, make([]T, n)...)
}

// bytesOf returns the memory that a slice holds, used or not.
func bytesOf[T any](s []T) int { return cap(s) * int(unsafe.Sizeof(s[0])) }

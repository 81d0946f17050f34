// Package probe looks many hashes up in a table at once, and prefetches what it finds.
package probe

import (
	"unsafe"

	"github.com/vida-life/vida/internal/simd"
)

// Prefetch starts to bring some items into cache. The indexes need not be in range.
// Go has no way to ask for that, so without assembly it does nothing.
func Prefetch[T any](items []T, indexes []uint32) {
	if len(indexes) > 0 && simd.InUse() != simd.Portable {
		prefetchAsm(address(items), unsafe.Sizeof(items[0]), indexes)
	}
}

// address returns where items start. It is only ever prefetched from, so it does no harm if they move.
func address[T any](items []T) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(items))) }

// BucketSlots is the number of slots in a bucket of a hash table: one cache line.
const BucketSlots = 16

// Bucket returns the bucket of a hash, in a table with the given number of slots.
func Bucket(hash uint64, slots int) uint32 {
	return uint32(uint64(uint32(hash)) * uint64(slots/BucketSlots) >> 32)
}

// Probe looks in the bucket of each hash. A slot matches if, outside mask, it equals the hash's upper half.
// Out gets the least of the matching slots' bits inside mask, or 0, and that item is prefetched.
func Probe[T any](out []uint32, hashes []uint64, slots []uint32, mask uint32, items []T) {
	if len(hashes) == 0 {
		return
	}
	// Check the bounds for the assembly. Given one bucket, every hash has its bucket in range.
	_ = out[len(hashes)-1]
	_ = slots[BucketSlots-1]
	if simd.InUse() == simd.Portable {
		probeGo(out, hashes, slots, mask)
		return
	}
	probeAsm(&out[0], hashes, &slots[0], len(slots)/BucketSlots, mask, address(items), unsafe.Sizeof(items[0]))
}

// probeGo is the twin of the assembly.
func probeGo(out []uint32, hashes []uint64, slots []uint32, mask uint32) {
	for i, hash := range hashes {
		// The tag cancels in a slot that matches, which leaves that slot below all that do not.
		tag := uint32(hash>>32) &^ mask
		least := ^uint32(0)
		for _, slot := range slots[Bucket(hash, len(slots))*BucketSlots:][:BucketSlots] {
			least = min(least, slot^tag)
		}
		if least > mask {
			least = 0
		}
		out[i] = least
	}
}

// Package probe looks many hashes up in a table at once, and prefetches what it finds.
package probe

import "unsafe"

// Prefetch starts to bring some items into cache. The indexes need not be in range.
func Prefetch[T any](items []T, indexes []uint32) {
	if len(indexes) > 0 {
		prefetch(uintptr(unsafe.Pointer(unsafe.SliceData(items))), unsafe.Sizeof(items[0]), indexes)
	}
}

// BucketSlots is the number of slots in a bucket of a hash table: one cache line.
const BucketSlots = 16

// Bucket returns the bucket of a hash, in a table of so many slots.
func Bucket(hash uint64, slots int) uint32 {
	return uint32(uint64(uint32(hash)) * uint64(slots/BucketSlots) >> 32)
}

// Probe looks in the bucket of each hash. A slot matches if, outside mask, it equals the hash's upper half.
// Out gets the least of the matching slots' bits inside mask, or 0, and that item is prefetched.
func Probe[T any](out []uint32, hashes []uint64, slots []uint32, mask uint32, items []T) {
	if len(hashes) > 0 {
		_, _ = out[len(hashes)-1], slots[BucketSlots-1]
		probe(out, hashes, slots, mask, uintptr(unsafe.Pointer(unsafe.SliceData(items))), unsafe.Sizeof(items[0]))
	}
}

func probeGo(out []uint32, hashes []uint64, slots []uint32, mask uint32) {
	for i, hash := range hashes {
		least, tag := ^uint32(0), uint32(hash>>32)&^mask
		for _, slot := range slots[Bucket(hash, len(slots))*BucketSlots:][:BucketSlots] {
			least = min(least, slot^tag)
		}
		if out[i] = least; least > mask {
			out[i] = 0
		}
	}
}

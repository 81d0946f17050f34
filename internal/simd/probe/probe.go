// Package probe looks many hashes up in a table at once, and prefetches what it finds.
package probe

import (
	"sync/atomic"
	"unsafe"

	"github.com/vida-life/vida/internal/simd"
)

// Prefetch starts to bring some items into cache. The indexes need not be in range.
// Go has no way to ask for that, so without assembly it does nothing.
func Prefetch[T any](items []T, indexes []uint32) {
	if len(indexes) > 0 && simd.InUse() != simd.Portable {
		prefetchAsm(simd.InUse(), address(items), unsafe.Sizeof(items[0]), &indexes[0], len(indexes))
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

// Probe looks in the bucket of each hash, for the first slot that is empty or matches, or else the last. A slot matches
// if, outside mask, it equals the hash's upper half. Places gets that slot's place in the bucket. Out gets its bits
// inside mask, and that item is prefetched.
//
// Other threads may fill empty slots meanwhile, by atomic writes. Out may then name an item that does not match.
// It comes from a plain read of one slot, so that on ARM the item is read no earlier than that.
func Probe[T any](out, places []uint32, hashes []uint64, slots []uint32, mask uint32, items []T) {
	set := simd.InUse()
	if hasRaceDetector { // the detector cannot see that the assembly reads a slot before its item is read
		set = simd.Portable
	}
	probe(set, out, places, hashes, slots, mask, address(items), unsafe.Sizeof(items[0]))
}

func probe(set simd.Set, out, places []uint32, hashes []uint64, slots []uint32, mask uint32, items, size uintptr) {
	if len(hashes) == 0 {
		return
	}
	// Check the bounds for the assembly. Given one bucket, every hash has its bucket in range.
	_, _ = out[len(hashes)-1], places[len(hashes)-1]
	_ = &slots[BucketSlots-1] // reading that would race with other threads
	if set == simd.Portable {
		probeGo(out, places, hashes, slots, mask)
		return
	}
	probeAsm(set, &out[0], &places[0], &hashes[0], len(hashes), &slots[0], len(slots)/BucketSlots, &mask, items, size)
}

// probeGo is the twin of the assembly.
func probeGo(out, places []uint32, hashes []uint64, slots []uint32, mask uint32) {
	// In place of a prefetch, read each bucket once. No branch waits for these reads, so they overlap.
	for _, hash := range hashes {
		atomic.LoadUint32(&slots[Bucket(hash, len(slots))*BucketSlots])
	}
	for i, hash := range hashes {
		tag := uint32(hash>>32) &^ mask
		bucket := slots[Bucket(hash, len(slots))*BucketSlots:][:BucketSlots]
		for place := range bucket {
			slot := atomic.LoadUint32(&bucket[place])
			out[i], places[i] = slot&mask, uint32(place)
			if slot == 0 || slot&^mask == tag {
				break
			}
		}
	}
}

//go:build !purego

package probe

import "golang.org/x/sys/cpu"

func probe(out []uint32, hashes []uint64, slots []uint32, mask uint32, items, size uintptr) {
	if !cpu.X86.HasAVX2 {
		probeGo(out, hashes, slots, mask)
		return
	}
	probeAVX2(&out[0], hashes, &slots[0], len(slots)/BucketSlots, mask, items, size)
}

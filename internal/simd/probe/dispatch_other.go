//go:build !amd64 || purego

package probe

func prefetch(_, _ uintptr, _ []uint32) {}

func probe(out []uint32, hashes []uint64, slots []uint32, mask uint32, _, _ uintptr) {
	probeGo(out, hashes, slots, mask)
}

//go:build !race

package arena

import "golang.org/x/sys/unix"

const canMap = true

// remap returns a mapping of the given size that starts with the content of old, which may be nil.
func remap(old []byte, size int) (mapped []byte, err error) {
	const hugePage = 2 << 20
	size = (size + hugePage - 1) &^ (hugePage - 1) // such sizes are placed on a huge page's boundary
	if old == nil {
		mapped, err = unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	} else {
		mapped, err = unix.Mremap(old, size, unix.MREMAP_MAYMOVE)
	}
	if err == nil {
		_ = unix.Madvise(mapped, unix.MADV_HUGEPAGE) // small pages work too
	}
	return mapped, err
}

func unmap(mapped []byte) {
	_ = unix.Munmap(mapped) // this fails only for what was never mapped
}

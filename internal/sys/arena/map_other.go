//go:build !linux || race

package arena

import "errors"

// The race detector sees nothing outside the heap, and no atomic operation there. It would miss races in a mapped
// array, and report false ones where such an array orders the reads and writes of a small one.
const canMap = false

func remap([]byte, int) ([]byte, error) { return nil, errors.ErrUnsupported }

func unmap([]byte) {}

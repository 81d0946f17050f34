// Package arena holds large arrays that have no pointers in them.
//
// On Linux they lie outside Go's heap, in huge pages, and grow without being
// copied. So an engine's peak memory is what it uses, and few of its lookups miss the TLB.
package arena

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// An Array is a slice whose storage must be given back with Free. T must hold no pointer.
type Array[T any] struct {
	// Items is valid until the next Grow or Free.
	Items  []T
	mapped []byte
}

// minMapped is the fewest bytes that lie outside the heap. With fewer, each small array would take a call
// to the system and a whole huge page. With more, growing would copy more, and leave more garbage.
const minMapped = 1 << 20

// Bytes returns the memory that the array takes.
func (a *Array[T]) Bytes() int64 { return int64(len(a.Items)) * int64(unsafe.Sizeof(a.Items[0])) }

// Grow makes the array n items long. The new ones are zero.
func (a *Array[T]) Grow(n int) error {
	size := n * int(unsafe.Sizeof(a.Items[0]))
	if invariant.Checked {
		invariant.Assert(a.mapped == nil || size >= minMapped, "a mapped array would move to the heap and not be freed")
	}
	if !canMap || size < minMapped {
		a.Items = append(make([]T, 0, n), a.Items...)[:n]
		return nil
	}
	budget.MakeWay(float64(size - len(a.mapped)))
	mapped, err := remap(a.mapped, size)
	if err != nil {
		return fmt.Errorf("%w: the system refused %d MB", budget.ErrMemory, size/1e6)
	}
	if invariant.Checked {
		invariant.Assert(n <= len(mapped)/int(unsafe.Sizeof(a.Items[0])), "an array is longer than its mapping")
	}
	items := unsafe.Slice((*T)(unsafe.Pointer(&mapped[0])), n)
	if a.mapped == nil {
		copy(items, a.Items)
	}
	budget.CountOutside(len(mapped) - len(a.mapped))
	a.Items = items
	a.mapped = mapped
	return nil
}

// Shrink keeps the first n items, and gives back the storage of the rest.
func (a *Array[T]) Shrink(n int) error {
	size := n * int(unsafe.Sizeof(a.Items[0]))
	if a.mapped != nil && size >= minMapped {
		err := a.Grow(n)       // a mapping shrinks by the same call
		clear(a.mapped[size:]) // a later Grow brings the rest of the last page back
		return err
	}
	kept := slices.Clone(a.Items[:n])
	a.Free()
	a.Items = kept[:n:n]
	return nil
}

// Free empties the array. It may be used again.
func (a *Array[T]) Free() {
	if a.mapped != nil {
		budget.CountOutside(-len(a.mapped))
		unmap(a.mapped)
	}
	*a = Array[T]{}
}

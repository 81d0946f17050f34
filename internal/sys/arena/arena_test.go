package arena

import (
	"slices"
	"testing"
)

// The lengths go from the heap to a mapping, within that across and inside a huge page, and back.
func TestAnArrayKeepsItsItemsAndNewOnesAreZero(t *testing.T) {
	const least = minMapped / 8
	var a Array[uint64]
	defer a.Free()
	var want []uint64
	for _, n := range []int{10, least - 1, least, 5 * least, least + 7, least + 99, 3 * least, 5, 2 * least, 0, 3} {
		resize := a.Grow
		if n < len(want) {
			resize = a.Shrink
		}
		if err := resize(n); err != nil {
			t.Fatal(err)
		}
		want = append(want, make([]uint64, n)...)[:n]
		if !slices.Equal(a.Items, want) || a.Bytes() != 8*int64(n) {
			t.Fatalf("at %d items: wrong items, or %d bytes", n, a.Bytes())
		}
		for i := range want {
			want[i] = uint64(n + i)
		}
		copy(a.Items, want)
	}
}

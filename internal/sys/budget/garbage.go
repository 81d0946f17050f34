package budget

import (
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// Go's soft memory limit keeps garbage within bounds, but for two things: the collector starts only
// after a large allocation, and it does not see memory outside its heap. MakeWay makes up for both.

// outside is the bytes that the process has mapped outside Go's heap.
var outside atomic.Int64

// CountOutside notes bytes that have been mapped outside Go's heap. Negative bytes have been unmapped.
func CountOutside(bytes int) { outside.Add(int64(bytes)) }

// leastCollected is the least memory, in bytes, that is worth a collection. With less, work that is near its
// limit collects at every small allocation. With more, garbage eats into the 30 MB by which a command may pass it.
const leastCollected = 4 << 20

// MakeWay gives garbage back to the system, if allocating the given bytes on top of it would pass Go's soft
// memory limit. It does nothing in a program that has set no such limit.
func MakeWay(bytes float64) {
	mapped := float64(outside.Load())
	if bytes+mapped < leastCollected {
		return
	}
	samples := []metrics.Sample{
		{Name: "/gc/gomemlimit:bytes"},
		{Name: "/gc/heap/live:bytes"},
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/memory/classes/heap/free:bytes"},
	}
	metrics.Read(samples)
	value := func(i int) float64 { return float64(samples[i].Value.Uint64()) }
	limit := value(0)
	live := value(1)
	heap := value(2) + value(3)
	// What was live at the last collection may be garbage by now, so a large allocation is always worth one.
	if heap+mapped+bytes > limit && max(bytes, heap-live) >= leastCollected {
		debug.FreeOSMemory()
	}
}

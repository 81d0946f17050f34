package kernel

import (
	"github.com/vida-life/vida/internal/simd/asm/code"
	"github.com/vida-life/vida/internal/simd/asm/routine"
)

// vectorsAt returns the vectors that hold some lanes in memory.
func vectorsAt(m Machine, at code.Mem, lanes int) (vectors []vector) {
	for offset := 0; offset < 4*lanes; offset += m.Bytes() {
		vectors = append(vectors, m.Memory(at.Plus(offset)))
	}
	return vectors
}

// argMax emits argmax.Of: one pass finds the greatest key, and a second its place.
func argMax(m Machine) {
	const turn = routine.KeysAtOnce
	keys, todo := param(m, "keys"), param(m, "count")

	// There are several running maxima, so that none waits for another.
	var best []code.Variable
	for _, v := range vectorsAt(m, code.At(keys), turn) {
		best = append(best, m.NewVariable())
		m.Set(best[len(best)-1], v)
	}
	m.Label("greatest")
	for i, v := range vectorsAt(m, code.At(keys), turn) {
		m.Set(best[i], m.Apply(m.Get(best[i]), MaxInts, v))
	}
	advance(m, 4*turn, keys)
	m.CountDown(todo, turn, "greatest")

	greatest := m.Get(best[0])
	for _, other := range best[1:] {
		greatest = m.Apply(greatest, MaxInts, m.Get(other))
	}
	m.Set(best[0], reduce(m, greatest, MaxInts, lanesOf(m)))

	// From the first key up, until some lane equals it.
	place, found := todo, m.NewScalar()
	m.Param(keys, "keys")
	m.Move(place, code.Number(-turn))
	m.Label("place")
	m.EqualLanes(found, vectorsAt(m, code.At(keys), turn), m.Get(best[0]))
	advance(m, 4*turn, keys)
	advance(m, turn, place)
	m.JumpIf(found, Equal, code.Number(0), "place")
	m.TrailingZeros(found, found)
	m.Calculate(place, place, Plus, found)
	m.Return(place)
}

// prefetchItem fetches both ends of an item, which may lie across two cache lines. It overwrites the index.
func prefetchItem(m Machine, items, size, index scalar) {
	m.Calculate(index, index, Times, size)
	m.Calculate(index, index, Plus, items)
	m.Prefetch(code.At(index))
	m.Calculate(index, index, Plus, size)
	m.Prefetch(code.At(index).Plus(-1))
}

// prefetch emits probe.Prefetch.
func prefetch(m Machine) {
	items, size := param(m, "items"), param(m, "size")
	next, todo := param(m, "indexes"), param(m, "count")
	index := m.NewScalar()
	m.Label("item")
	m.Load32(index, code.At(next))
	prefetchItem(m, items, size, index)
	advance(m, 4, next)
	m.CountDown(todo, 1, "item")
	m.Return()
}

// probe emits probe.Probe: one pass prefetches all the buckets, and a second looks in them.
func probe(m Machine) {
	slots, buckets := param(m, "slots"), param(m, "buckets")
	hash, todo, bucket := m.NewScalar(), m.NewScalar(), m.NewScalar()
	forEachHash := func(label string, body func()) {
		m.Param(hash, "hashes")
		m.Param(todo, "count")
		m.Label(label)
		m.Load32(bucket, code.At(hash)) // as in probe.Bucket
		m.Calculate(bucket, bucket, Times, buckets)
		m.Calculate(bucket, bucket, ShiftRight, code.Number(32))
		m.Calculate(bucket, bucket, ShiftLeft, code.Number(routine.BucketShift))
		m.Calculate(bucket, bucket, Plus, slots)
		body()
		advance(m, 8, hash)
		m.CountDown(todo, 1, label)
	}
	forEachHash("fetch", func() { m.Prefetch(code.At(bucket)) })

	out, places := param(m, "out"), param(m, "places")
	items, size, mask := param(m, "items"), param(m, "size"), param(m, "mask")
	masks, slot := m.NewVariable(), m.NewScalar()
	m.Set(masks, m.Repeat(code.At(mask), 4))
	m.Load32(mask, code.At(mask))
	forEachHash("look", func() {
		// A slot gives 0 if it is empty, or if its tag cancels.
		const bucketSlots = 1 << routine.BucketShift / 4
		tag := m.Repeat(code.At(hash).Plus(4), 4)
		ends := vectorsAt(m, code.At(bucket), bucketSlots)
		for i, slots := range ends {
			ends[i] = m.Apply(m.AndNot(m.Xor(tag, slots), m.Get(masks)), MinUnsigned, slots)
		}
		m.EqualLanes(slot, ends, m.Constant(0))
		m.Calculate(slot, slot, BitOr, code.Number(1<<(bucketSlots-1)))
		m.TrailingZeros(slot, slot)
		m.Store32(slot, code.At(places))

		m.AddScaled(slot, bucket, slot, 4)
		m.Load32(slot, code.At(slot))
		m.Calculate(slot, slot, BitAnd, mask)
		m.Store32(slot, code.At(out))
		advance(m, 4, out, places)
		prefetchItem(m, items, size, slot)
	})
	m.Return()
}

package quadtree

import (
	"math/bits"
	"sync/atomic"

	"github.com/vida-life/vida/internal/simd/probe"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// A Maker makes squares in a store, many at a time. Each thread needs its own.
//
// Between [Store.Share] and [Store.Unshare], several may work at once, with no lock. A lookup only reads.
// A new square is written to an item from the maker's own chunk, and then a compare-and-swap puts that in the first
// empty slot. If another maker has taken the slot, the search goes on from there, and may find the same square.
// Slots are never emptied meanwhile, so no square is made twice. Nor does the store grow: a maker is full instead.
//
// A square is only ever read at an address that comes from reading its slot or a result. So even ARM, whose reads may
// otherwise pass one another, sees it whole, though probe.Probe reads slots with no barrier.
type Maker struct {
	store   *Store
	scratch scratch

	nodes, leaves chunk
	// collections is the store's count of those when the chunks were taken. A collection drops them.
	collections int
	full        bool
}

// A chunk is the items that one maker has taken and not yet filled. Each is a gap: it is empty, and no ID names it.
type chunk struct{ next, end ID }

const (
	// maxChunk is the most items that a maker takes at a time. With fewer, makers would often wait for the count of
	// those taken, and write to the same cache lines. With more, many makers would leave a table full of gaps.
	maxChunk = 512
	// chunkShare keeps all chunks together to that part of a small table. With less, they could take the room that
	// a collection has freed.
	chunkShare = 64
)

// NewMaker returns a maker for a store.
func NewMaker(s *Store) *Maker { return &Maker{store: s} }

// Share lets some makers work at once. Until Unshare, the store's own methods that make squares must not be called.
func (s *Store) Share(makers []*Maker) {
	s.shared = true
	s.Nodes = s.nodeTable.share(s.Nodes, len(makers))
	s.leaves = s.leafTable.share(s.leaves, len(makers))
	for _, m := range makers {
		if m.collections != s.collections {
			m.nodes, m.leaves, m.collections = chunk{}, chunk{}, s.collections
		}
		m.full = false
	}
}

// Unshare follows the last call of every maker. It grows each table that has run out, or else the store is full.
func (s *Store) Unshare() {
	s.shared = false
	nodesRanOut, leavesRanOut := s.nodeTable.ranOut(s.Nodes), s.leafTable.ranOut(s.leaves)
	s.Nodes = s.nodeTable.unshare(s.Nodes)
	s.leaves = s.leafTable.unshare(s.leaves)
	if nodesRanOut {
		s.Nodes = s.nodeTable.grow(s, s.Nodes, hashNodes)
	}
	if leavesRanOut {
		s.leaves = s.leafTable.grow(s, s.leaves, hashLeaves)
	}
}

// share returns all the room for squares, so that the slice need not change while makers read it.
func (t *table[T]) share(squares []T, makers int) []T {
	t.chunkSize = int64(max(1, min(maxChunk, cap(squares)/chunkShare/makers)))
	t.taken.Store(int64(len(squares)))
	return squares[:cap(squares)]
}

func (t *table[T]) ranOut(room []T) bool { return t.taken.Load() > int64(len(room)) }

func (t *table[T]) unshare(room []T) []T { return room[:min(t.taken.Load(), int64(len(room)))] }

// refill takes a new chunk. It returns false if the table has run out.
func (t *table[T]) refill(c *chunk, room []T) bool {
	size := t.chunkSize
	end := t.taken.Add(size)
	if end-size >= int64(len(room)) {
		return false
	}
	*c = chunk{ID(end - size), ID(min(end, int64(len(room))))}
	clear(room[c.next:c.end]) // a collection leaves its garbage behind
	return true
}

// Full reports whether some square could not be made, and was given as the empty one.
func (m *Maker) Full() bool {
	if m.store.shared {
		return m.full
	}
	return m.store.Full()
}

// JoinAll is [Store.Join] for many squares. It is much faster, since it waits for memory only once in a batch, and
// since a right guess takes no branch.
func (m *Maker) JoinAll(out []ID, kids []Kids) {
	s := m.store
	for len(kids) > 0 {
		hashes := m.scratch.hashes[:min(len(kids), batchSize)]
		hashAllKids(hashes, kids)
		guesses := out[:len(hashes)]
		places, room := &m.scratch.places, cap(s.Nodes)
		s.nodeTable.guess(guesses, places[:], s.Nodes, hashes)

		// A wrong guess is a new square, or seldom one that is outside its bucket or shares its tag.
		for first := 0; first < len(guesses); first += 64 {
			wrong := wrongGuesses(s.Nodes, guesses[first:min(first+64, len(guesses))], kids[first:])
			for ; wrong != 0; wrong &= wrong - 1 {
				i := first + bits.TrailingZeros64(wrong)
				switch {
				case s.shared:
					out[i] = m.joinShared(&kids[i], hashes[i], int(places[i]))
				case cap(s.Nodes) == room && s.err == nil:
					out[i] = s.join(&kids[i], hashes[i], int(places[i]))
				default: // the index has been made anew
					out[i] = s.join(&kids[i], hashes[i], 0)
				}
			}
		}
		out = out[len(hashes):]
		kids = kids[len(hashes):]
	}
}

// wrongGuesses returns a bit for each of up to 64 nodes that has other children than those wanted.
// It writes nothing and takes no branch, so no read waits for the one before.
//
//go:noinline
func wrongGuesses(nodes []Node, guesses []ID, wanted []Kids) (wrong uint64) {
	wanted = wanted[:len(guesses)]
	for i, guess := range guesses {
		wrong |= uint64(oneUnlessZero(differKids(&nodes[guess].Kids, &wanted[i]))) << (i & 63)
	}
	return wrong
}

// joinShared is Store.join while the store is shared, with the same use of place and of tags.
func (m *Maker) joinShared(k *Kids, hash uint64, place int) ID {
	if *k == (Kids{}) {
		return 0
	}
	s := m.store
	if invariant.Checked {
		s.checkKids(k)
	}
	t := &s.nodeTable
	i, tag := t.start(hash)
	for i += place; ; i = t.after(i) {
		if t.isEmptyAt(i) {
			if m.nodes.next == m.nodes.end && !t.refill(&m.nodes, s.Nodes) {
				m.full = true
				return 0
			}
			id := m.nodes.next
			s.Nodes[id].Kids = *k
			if atomic.CompareAndSwapUint32(&t.slots.Items[i], 0, tag|id) {
				m.nodes.next++
				return id
			}
			s.Nodes[id].Kids = Kids{} // another maker was first, so that is a gap again
		}
		if id := atomic.LoadUint32(&t.slots.Items[i]) ^ tag; id <= t.mask && differKids(&s.Nodes[id].Kids, k) == 0 {
			return id
		}
	}
}

// isEmptyAt reports whether a slot is empty. A table that has never grown has no slots, and no room either.
func (t *table[T]) isEmptyAt(slot int) bool {
	return slot >= len(t.slots.Items) || atomic.LoadUint32(&t.slots.Items[slot]) == 0
}

// PlantAll is to [Store.Plant] as JoinAll is to Join.
func (m *Maker) PlantAll(out []ID, leaves []Leaf) {
	s := m.store
	for len(leaves) > 0 {
		hashes := m.scratch.hashes[:min(len(leaves), batchSize)]
		hashLeaves(hashes, leaves[:len(hashes)])
		s.leafTable.guess(out, m.scratch.places[:], s.leaves, hashes)
		for i, guess := range out[:len(hashes)] {
			switch {
			// The empty leaf is 0, without leafBit, so that guess is never taken.
			case guess != 0 && differLeaves(&s.leaves[guess], &leaves[i]) == 0:
				out[i] = guess | leafBit
			case s.shared:
				out[i] = m.plantShared(&leaves[i], hashes[i], int(m.scratch.places[i]))
			default:
				out[i] = s.plant(&leaves[i], hashes[i])
			}
		}
		out = out[len(hashes):]
		leaves = leaves[len(hashes):]
	}
}

// plantShared is joinShared for a leaf.
func (m *Maker) plantShared(l *Leaf, hash uint64, place int) ID {
	s := m.store
	if differLeaves(l, &s.leaves[0]) == 0 {
		return 0
	}
	t := &s.leafTable
	i, tag := t.start(hash)
	for i += place; ; i = t.after(i) {
		if t.isEmptyAt(i) {
			if m.leaves.next == m.leaves.end && !t.refill(&m.leaves, s.leaves) {
				m.full = true
				return 0
			}
			id := m.leaves.next
			s.leaves[id] = *l
			if atomic.CompareAndSwapUint32(&t.slots.Items[i], 0, tag|id) {
				m.leaves.next++
				return id | leafBit
			}
			s.leaves[id] = Leaf{}
		}
		if id := atomic.LoadUint32(&t.slots.Items[i]) ^ tag; id <= t.mask && differLeaves(&s.leaves[id], l) == 0 {
			return id | leafBit
		}
	}
}

// PrefetchKids starts to bring the children of some nodes, which are of one level, into cache.
func (m *Maker) PrefetchKids(ids []ID) {
	s := m.store
	for len(ids) > 0 {
		n := min(len(ids), batchSize/4)
		kids := m.scratch.kids[:4*n]
		var all ID // it has leafBit if the children are leaves
		for i, id := range ids[:n] {
			for q, kid := range &s.Nodes[id].Kids {
				kids[4*i+q] = kid &^ leafBit
				all |= kid
			}
		}
		if isLeaf(all) {
			probe.Prefetch(s.leaves, kids)
		} else {
			probe.Prefetch(s.Nodes, kids)
		}
		ids = ids[n:]
	}
}

package quadtree

import (
	"cmp"
	"iter"
	"math/bits"

	"github.com/vida-life/vida/internal/sys/invariant"
)

// The garbage collector is mark-compact. It marks the squares that are to stay, and slides them together in their
// order, so that the youngest stay last. Every ID changes, and the tables are indexed anew.

// A marks has a bit for each square of one table. Once ranked, it gives the number that each marked square moves to.
type marks struct {
	set    []uint64
	before []uint32 // how many are marked in the earlier words
	count  int
}

// newMarks returns the marks for n squares. The empty square is marked, so stays 0.
func newMarks(n int) *marks {
	m := &marks{set: make([]uint64, n/64+1)}
	m.add(0)
	return m
}

func (m *marks) has(i ID) bool { return m.set[i>>6]>>(i&63)&1 != 0 }

// add marks a square, and reports whether it was not marked yet.
func (m *marks) add(i ID) bool {
	if m.has(i) {
		return false
	}
	m.set[i>>6] |= 1 << (i & 63)
	m.count++
	return true
}

// rank makes moved work. No square may be added after it.
func (m *marks) rank() {
	m.before = make([]uint32, len(m.set))
	for i := 1; i < len(m.set); i++ {
		m.before[i] = m.before[i-1] + uint32(bits.OnesCount64(m.set[i-1]))
	}
}

// moved returns how many marked squares come before one.
func (m *marks) moved(i ID) ID {
	return m.before[i>>6] + ID(bits.OnesCount64(m.set[i>>6]&(1<<(i&63)-1)))
}

// all yields the marked squares in order.
func (m *marks) all() iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for i, w := range m.set {
			for ; w != 0; w &= w - 1 {
				if !yield(ID(64*i + bits.TrailingZeros64(w))) {
					return
				}
			}
		}
	}
}

// A collection is the squares that are to stay. With a node, it has all that lies below it.
type collection struct {
	*Forest
	keptNodes, keptLeaves *marks
	// store, if set, may stop the marking, which is then of no use.
	store *Store
}

func (f *Forest) collection() collection {
	return collection{Forest: f, keptNodes: newMarks(len(f.Nodes)), keptLeaves: newMarks(len(f.leaves))}
}

// collectionOf returns a square and those below it.
func (f *Forest) collectionOf(root ID) collection {
	c := f.collection()
	c.mark(root, false)
	return c
}

// mark keeps a square and those below it, and if withResults is set, the results of all that it keeps.
func (c *collection) mark(id ID, withResults bool) {
	if isLeaf(id) {
		c.keptLeaves.add(id &^ leafBit)
		return
	}
	if !c.keptNodes.add(id) {
		return
	}
	if s := c.store; s != nil && (s.stopped != nil || c.keptNodes.count%pollSquares == 0 && s.Stopped()) {
		return
	}
	n := &c.Nodes[id]
	for _, kid := range n.Kids {
		c.mark(kid, withResults)
	}
	if withResults {
		c.mark(n.Result&^TagMask, true)
	}
}

func (c collection) rank() {
	c.keptNodes.rank()
	c.keptLeaves.rank()
}

// moved returns a square's new ID, and whether it stays.
func (c collection) moved(id ID) (ID, bool) {
	if i := id &^ leafBit; i != id {
		return c.keptLeaves.moved(i) | leafBit, c.keptLeaves.has(i)
	}
	return c.keptNodes.moved(id), c.keptNodes.has(id)
}

// load returns the share of the fuller table that the collection would take.
func (c collection) load() float64 {
	const leastRoom = 64 // a table that has less is yet to grow
	share := func(kept *marks, room int) float64 { return float64(kept.count) / float64(max(leastRoom, room)) }
	return max(share(c.keptNodes, cap(c.Nodes)), share(c.keptLeaves, cap(c.leaves)))
}

// A retention says what a collection keeps besides the root, the busy squares and their own results.
type retention int

// The retentions, from the most generous down.
const (
	// keepYoung is keepResults, with the youngest squares too. HashLife is likely to ask for those again.
	keepYoung retention = iota
	// keepResults keeps the result of each square that stays.
	keepResults
	keepNoMore
)

const (
	// youngShare makes one node in eight young. More would often overfill the table, and waste a round of marking.
	youngShare = 8
	// goodLoad is the share of a table below which a collection has freed enough. If it were higher, the next would
	// come soon after. If it were lower, results would be dropped that must be worked out again.
	goodLoad = 0.7
	// worstLoad is the share above which HashLife would spend its time collecting, and had better give up.
	worstLoad = 0.9
)

// Collect drops squares to make room, and clears Err. It keeps root and returns its new ID; all other IDs are void.
// It also keeps the busy squares and their results. While there is room, it keeps the results of all that stays, and
// the youngest squares.
//
// Roomy says that enough has gone for work to go on.
func (s *Store) Collect(root ID, busy []ID) (_ ID, roomy bool) {
	var c collection
	for keep := keepYoung; keep <= keepNoMore; keep++ {
		c = s.marked(root, busy, keep)
		if s.stopped != nil {
			return root, false
		}
		if c.load() < goodLoad {
			break
		}
	}
	root = s.compact(c, s.collectionOf(root), root)
	return root, c.load() <= worstLoad && s.err == nil
}

func (s *Store) marked(root ID, busy []ID, keep retention) collection {
	c := s.collection()
	c.store = s
	withResults := keep != keepNoMore
	c.mark(root, withResults)
	for _, id := range busy {
		c.mark(id, withResults)
		if !isLeaf(id) {
			c.mark(s.Nodes[id].Result&^TagMask, withResults)
		}
	}
	if keep == keepYoung {
		for id := len(s.Nodes) - len(s.Nodes)/youngShare; id < len(s.Nodes) && s.stopped == nil; id++ {
			if !isGap(&s.Nodes[id]) {
				c.mark(ID(id), true)
			}
		}
	}
	return c
}

// Collections returns how often IDs have changed.
func (s *Store) Collections() int { return s.collections }

// Forget is Collect that keeps nothing but root.
func (s *Store) Forget(root ID) ID {
	c := s.collectionOf(root)
	return s.compact(c, c, root)
}

// Shrink is Forget that also gives back the memory that root does not need.
func (s *Store) Shrink(root ID) ID {
	root = s.Forget(root)
	var nodeErr, leafErr error
	s.Nodes, nodeErr = s.nodeTable.shrink(s, s.Nodes, hashNodes)
	s.leaves, leafErr = s.leafTable.shrink(s, s.leaves, hashLeaves)
	s.err = cmp.Or(s.err, nodeErr, leafErr)
	return root
}

// compact slides the squares of c together, and returns the root's new ID.
// Vital has the root's own squares. If the store stops, the others are dropped.
func (s *Store) compact(c, vital collection, root ID) ID {
	s.collections++
	c.rank()
	hurried := false
	visited := 0
	// skips reports whether a square is left behind, and so leaves garbage in its new place.
	skips := func(vitalOnes *marks, id ID) bool {
		visited++
		if visited%pollSquares == 0 && c != vital {
			hurried = s.Stopped()
		}
		return hurried && !vitalOnes.has(id)
	}

	// A square only ever moves down, onto one that has moved already or is garbage.
	for id := range c.keptNodes.all() {
		if skips(vital.keptNodes, id) {
			continue
		}
		n := s.Nodes[id]
		for q, kid := range n.Kids {
			n.Kids[q], _ = c.moved(kid)
		}
		result, stays := c.moved(n.Result &^ TagMask)
		n.Result = n.Result&TagMask | result
		if !stays {
			n.Result = 0
		}
		s.Nodes[c.keptNodes.moved(id)] = n
	}
	for id := range c.keptLeaves.all() {
		if !skips(vital.keptLeaves, id) {
			s.leaves[c.keptLeaves.moved(id)] = s.leaves[id]
		}
	}
	s.Nodes = s.Nodes[:c.keptNodes.count]
	s.leaves = s.leaves[:c.keptLeaves.count]
	root, _ = c.moved(root)
	if hurried {
		return s.Forget(root) // that drops the garbage
	}

	if invariant.Checked {
		s.check()
	}
	if s.nodeTable.buckets() > 0 && s.leafTable.buckets() > 0 {
		s.err = s.stopped
		s.nodeTable.reindex(s, s.Nodes, hashNodes)
		s.leafTable.reindex(s, s.leaves, hashLeaves)
	}
	return root
}

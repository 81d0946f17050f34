package quadtree

import (
	"cmp"
	"iter"
	"math/bits"
)

// A marks has a bit for each square of one table, and then gives the number that each marked square moves to.
type marks struct {
	set    []uint64
	before []uint32 // how many are marked in the earlier words
	count  int
}

func newMarks(n int) *marks {
	m := &marks{set: make([]uint64, n/64+1)}
	m.add(0)
	return m
}

func (m *marks) has(i ID) bool { return m.set[i>>6]>>(i&63)&1 != 0 }

func (m *marks) add(i ID) bool {
	if m.has(i) {
		return false
	}
	m.set[i>>6] |= 1 << (i & 63)
	m.count++
	return true
}

func (m *marks) number() {
	m.before = make([]uint32, len(m.set))
	for i := 1; i < len(m.set); i++ {
		m.before[i] = m.before[i-1] + uint32(bits.OnesCount64(m.set[i-1]))
	}
}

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

// A collection is the squares that are to stay.
type collection struct {
	*Forest
	keptNodes, keptLeaves *marks
	// store, if set, may stop the marking, which is then of no use.
	store *Store
}

func (f *Forest) collection() collection {
	return collection{Forest: f, keptNodes: newMarks(len(f.Nodes)), keptLeaves: newMarks(len(f.leaves))}
}

func (c *collection) mark(id ID, results bool) {
	if id&leafBit != 0 {
		c.keptLeaves.add(id &^ leafBit)
	} else if c.keptNodes.add(id) {
		if c.store != nil && (c.store.stopped != nil || c.keptNodes.count%pollSquares == 0 && c.store.Stopped()) {
			return
		}
		n := &c.Nodes[id]
		for _, kid := range n.Kids {
			c.mark(kid, results)
		}
		if results {
			c.mark(n.Result&^TagMask, true)
		}
	}
}

// moved returns a square's new ID, and whether it stays.
func (c collection) moved(id ID) (ID, bool) {
	if i := id &^ leafBit; i != id {
		return c.keptLeaves.moved(i) | leafBit, c.keptLeaves.has(i)
	}
	return c.keptNodes.moved(id), c.keptNodes.has(id)
}

// share returns how full the fuller table would be.
func (c collection) share() float64 {
	return max(float64(c.keptNodes.count)/float64(max(64, cap(c.Nodes))), float64(c.keptLeaves.count)/float64(max(64, cap(c.leaves))))
}

// Collect drops squares to make room, and clears Err. It keeps root and returns
// its new ID; all other IDs are void. It also keeps the busy squares and their results.
// While there is room, it keeps the results of all that stays, and the youngest squares.
//
// Roomy says that enough has gone for work to go on.
func (s *Store) Collect(root ID, busy []ID) (_ ID, roomy bool) {
	var c collection
	for thrift := range 3 {
		c = s.collection()
		c.store = s
		c.mark(root, thrift < 2)
		for _, id := range busy {
			c.mark(id, thrift < 2)
			if id&leafBit == 0 {
				c.mark(s.Nodes[id].Result&^TagMask, thrift < 2)
			}
		}
		for id := len(s.Nodes) - len(s.Nodes)/8; thrift == 0 && id < len(s.Nodes) && s.stopped == nil; id++ {
			c.mark(ID(id), true)
		}
		if s.stopped != nil {
			return root, false
		}
		if c.share() < 0.7 {
			break
		}
	}
	vital := s.collection()
	vital.mark(root, false)
	root = s.compact(c, vital, root)
	return root, c.share() <= 0.9 && s.err == nil
}

// Collections returns how often IDs have changed.
func (s *Store) Collections() int { return s.collections }

// Forget is Collect that keeps nothing but root.
func (s *Store) Forget(root ID) ID {
	c := s.collection()
	c.mark(root, false)
	return s.compact(c, c, root)
}

// Shrink is Forget that also gives back the memory that root does not need.
func (s *Store) Shrink(root ID) ID {
	root = s.Forget(root)
	var nodeErr, leafErr error
	s.Nodes, nodeErr = s.nodeTable.shrink(s, s.Nodes, hashNode)
	s.leaves, leafErr = s.leafTable.shrink(s, s.leaves, hashLeaf)
	s.err = cmp.Or(s.err, nodeErr, leafErr)
	return root
}

// compact slides the squares that stay together, in their order, and returns the root's new ID.
// Vital has the root's own squares. If the store stops, the others are dropped.
func (s *Store) compact(c, vital collection, root ID) ID {
	s.collections++
	c.keptNodes.number()
	c.keptLeaves.number()
	hurried, visited := false, 0
	// skips reports whether a square is left behind, and so leaves a hole.
	skips := func(vitalOnes *marks, id ID) bool {
		visited++
		if visited%pollSquares == 0 && c != vital {
			hurried = s.Stopped()
		}
		return hurried && !vitalOnes.has(id)
	}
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
	s.Nodes, s.leaves = s.Nodes[:c.keptNodes.count], s.leaves[:c.keptLeaves.count]
	root, _ = c.moved(root)
	if hurried {
		return s.Forget(root) // that closes the holes
	}
	if len(s.nodeTable.slots.Items) > 0 && len(s.leafTable.slots.Items) > 0 {
		s.err = s.stopped
		clear(s.nodeTable.slots.Items)
		clear(s.leafTable.slots.Items)
		s.nodeTable.index(s, s.Nodes, hashNode, &s.scratch)
		s.leafTable.index(s, s.leaves, hashLeaf, &s.scratch)
	}
	return root
}

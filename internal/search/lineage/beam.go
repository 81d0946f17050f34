package lineage

import (
	"cmp"
	"slices"
	"sync"
)

// A beam search goes back a layer at a time, and keeps the best few tries of each. This one has no fixed width. A pass
// makes one new try in each layer, from the most promising of the layer after it, and later passes widen the beam.

const (
	// poolSize is the most tries that are kept for a layer. More are never taken up again.
	poolSize = 16
	// wrongEnergy is the energy that a wrong cell of the outcome counts as. With more, a flaw is mended at the cost of
	// more flaws further back. With less, the outcome drifts from the target.
	wrongEnergy = 4
	// triedEnergy is what each try from a node counts against it. With less the beam is too narrow, with more too wide.
	triedEnergy = 3
	// Each try that is not the best of its layer adds idleWeight to the odds that a pass leaves that layer out.
	// With less, work goes to layers that are settled. With more, a poor layer is kept for too long.
	idleWeight = 0.3
)

// A node is a history that has been tried back to one layer.
type node struct {
	history history
	// wrong counts the flaws of that layer, or the outcome's wrong cells if the goal is Near.
	wrong int
	// energy is minus the logarithm of the layer's likelihood under the prior.
	energy float64
	// tries counts the tries that were made from it, and best is the best of them. The beam's mutex guards both.
	tries int
	best  *node
}

// isBetter reports whether a node is a better answer than another of its layer, which may be nil.
func (n *node) isBetter(other *node) bool {
	return other == nil || n.wrong < other.wrong || n.wrong == other.wrong && n.energy < other.energy
}

// A beam is the search in one patch. Workers may share it.
type beam struct {
	patch
	goal Goal

	mutex sync.Mutex
	pools [][]*node // by layer
	// idle counts, by layer, the tries since one was the best.
	idle []int
}

func newBeam(p patch, base history, goal Goal) *beam {
	b := &beam{patch: p, goal: goal, pools: make([][]*node, p.ceiling+1), idle: make([]int, p.ceiling)}
	b.pools[p.ceiling] = []*node{{history: base}}
	return b
}

// byCost orders the nodes of a layer from the best.
func (b *beam) byCost(m, n *node) int { return b.compare(m, n, 0) }

// byPromise orders them from the best to make the next try from.
func (b *beam) byPromise(m, n *node) int {
	return b.compare(m, n, triedEnergy*float64(m.tries-n.tries))
}

// compare orders two nodes, of which the first has some more energy counted against it.
func (b *beam) compare(m, n *node, handicap float64) int {
	if b.goal == Exact {
		return cmp.Or(cmp.Compare(m.wrong, n.wrong), cmp.Compare(m.energy+handicap, n.energy))
	}
	return cmp.Compare(m.energy+handicap+wrongEnergy*float64(m.wrong-n.wrong), n.energy)
}

// pick returns the node of a layer to make the next try from, or nil if there is none.
func (b *beam) pick(layer int) *node {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if len(b.pools[layer]) == 0 {
		return nil
	}
	n := slices.MinFunc(b.pools[layer], b.byPromise)
	if b.goal == Exact && n.wrong > 0 {
		return nil
	}
	n.tries++
	return n
}

// bestFrom returns the best try that was made from a node, or nil.
func (b *beam) bestFrom(child *node) *node {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return child.best
}

// add puts a node in the pool of a layer, unless that has its cells already. Its child may be nil.
func (b *beam) add(layer int, n, child *node) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if child != nil && (child.best == nil || b.byCost(n, child.best) < 0) {
		// A copy, which does not keep the tries from n in memory.
		child.best = &node{history: n.history, wrong: n.wrong, energy: n.energy}
	}
	pool := b.pools[layer]
	isSame := func(other *node) bool { return other.wrong <= n.wrong && other.history[layer].Equal(n.history[layer]) }
	if slices.ContainsFunc(pool, isSame) {
		return
	}
	if len(pool) == 0 || b.byCost(n, slices.MinFunc(pool, b.byCost)) < 0 {
		b.idle[layer] = 0
	}
	if len(pool) < poolSize {
		b.pools[layer] = append(pool, n)
	} else if worst := slices.MaxFunc(pool, b.byPromise); b.byPromise(n, worst) < 0 {
		pool[slices.Index(pool, worst)] = n
	}
}

// skips reports whether a pass is to leave a layer out, given a random number from 0 to 1.
// A layer that has long had no better try gets fewer, unless the layer after it has a new best.
func (b *beam) skips(layer int, random float64) bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	later := b.pools[layer+1]
	isNew := len(later) == 0 || slices.MinFunc(later, b.byCost).tries == 0
	if !isNew && layer > b.floor && random*(1+idleWeight*float64(b.idle[layer])) > 1 {
		return true
	}
	b.idle[layer]++
	return false
}

package hashlife

import (
	"sync/atomic"

	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/simd/step"
)

// A result takes ten lookups in a table that is far larger than any cache. Made
// one by one, they would spend nearly all of the time waiting for memory. So the
// recursion is over batches of squares of one level, whose lookups are made together.
//
// Squares of 32 x 32 go to the vector kernel. A larger one takes the results of
// nine overlapping squares, and then of the four that those make up.

// baseLevel is that of four leaves, where the recursion ends.
const baseLevel = quadtree.LeafLevel + 1

// The cost model, in rough nanoseconds for a result that was not known. Callers weigh HashLife against tiles by it.
// If it is too low, HashLife keeps a pattern that tiles would run sooner. If too high, trials end too soon.
const (
	nodeCost = 400
	baseCost = 300 // at the base level, beside the kernel's
)

// results sets out to the results of some squares. It returns false if work has halted.
func (w *worker) results(out, squares []id, level int) bool {
	s := w.scratchFor(level)
	tag := w.tag(level)
	nodes := w.Nodes

	waiting := takeKnown(out, resize(&s.waiting, len(squares)+1), nodes, squares, tag)
	if len(waiting) == 0 {
		return !w.maker.Full()
	}

	// Claim each unknown square once, however often it occurs, unless another worker has.
	unknown := s.unknown[:0]
	for _, i := range waiting {
		if w.claim(&nodes[squares[i]], tag) {
			unknown = append(unknown, squares[i])
		}
	}
	s.unknown = unknown

	// Solving may move w.Nodes, so nodes is not used again.
	solved := w.solveAll(unknown, level)
	for _, i := range waiting {
		node := &w.Nodes[squares[i]]
		if !solved || !hasResult(node, tag) && !w.await(node, level) {
			w.busy = append(w.busy, squares...)
			return false
		}
		out[i] = atomic.LoadUint32(&node.Result) ^ tag
	}
	return true
}

// takeKnown sets out to the results that are known, and lists the positions of the rest. It takes no branch.
// It is not inlined, since its caller has no registers to spare.
//
//go:noinline
func takeKnown(out, waiting []id, nodes []quadtree.Node, squares []id, tag uint32) []id {
	// The XOR clears the tag of a result that holds for this leap, and leaves some tag on any other.
	// The empty square is its own result, though its node has none.
	out = out[:len(squares)]
	for i, square := range squares {
		out[i] = atomic.LoadUint32(&nodes[square].Result) ^ tag&-oneUnlessZero(square)
	}
	// Listing is a pass of its own, or each write would hold up the next read until the last had come from memory.
	n := 0
	for i, result := range out {
		waiting[n] = id(i) // the next turn overwrites this, unless n grows
		n += int(oneUnlessZero(result >> tagShift))
	}
	return waiting[:n]
}

// oneUnlessZero is for a number under 2^31, whose negative then has the top bit.
func oneUnlessZero(n uint32) uint32 { return -n >> 31 }

// solveAll solves some squares that are claimed, a batch at a time, or has other workers do so.
// If work halts it returns false, and leaves none of its own pending.
func (w *worker) solveAll(claimed []id, level int) bool {
	for len(claimed) > 0 {
		claimed = w.offer(claimed, level)
		batch := claimed[:min(len(claimed), w.batchSize)]
		if w.mustHalt() || !w.solve(w.scratchFor(level), batch, level) {
			w.halted.Store(true)
			for _, square := range claimed {
				w.setResult(square, 0)
			}
			return false
		}
		claimed = claimed[len(batch):]
	}
	return true
}

// solve gives each square of a batch its result, or returns false and gives none.
func (w *worker) solve(s *levelScratch, batch []id, level int) bool {
	w.maker.PrefetchKids(batch)
	results := resize(&s.results, 9*len(batch))
	if level == baseLevel {
		w.maker.PlantAll(results, w.advanceLeaves(batch))
	} else if !w.recurse(s, results, batch, level) {
		return false
	}
	if w.maker.Full() { // then some of the squares that were made are wrong
		w.busy = append(w.busy, s.nine...)
		w.busy = append(w.busy, s.four...)
		return false
	}

	tag := w.tag(level)
	for i, square := range batch {
		w.setResult(square, results[i]|tag)
	}
	if tag == short {
		w.listShorts(batch)
	}
	return true
}

// recurse works out the results of a batch above the base level. It returns false if work has halted.
// For each square of the batch, results first holds nine squares, then four, and at last one.
func (w *worker) recurse(s *levelScratch, results, batch []id, level int) bool {
	n := len(batch)
	if !w.results(results, w.overlapping(s, batch), level-1) {
		return false
	}

	quarters := w.quarters(results)
	if w.tag(level) == short {
		// The nine have gone all the way, so the four are only cropped.
		s.four = s.four[:0]
		w.middles(results, quarters, level-2)
	} else {
		// The nine have gone half of the way, and the four go the rest.
		w.maker.JoinAll(resize(&s.four, 4*n), quarters)
		if !w.results(results, s.four, level-1) {
			w.busy = append(w.busy, s.nine...)
			return false
		}
	}

	kids := resize(&w.kids, n)
	for i := range kids {
		kids[i] = quadtree.Kids(results[4*i:])
	}
	w.maker.JoinAll(results, kids)
	w.unreported += nodeCost * int64(n)
	return true
}

// The order of a square's children.
const nw, ne, sw, se = 0, 1, 2, 3

// The order of the five squares that overlap those.
const north, west, middle, east, south = 0, 1, 2, 3, 4

// overlapping returns the nine squares of each square in a batch, in reading order.
// So squares that are near in the list are near on the plane, and two halves of it have little work in common.
func (w *worker) overlapping(s *levelScratch, batch []id) []id {
	n := len(batch)
	nodes := w.Nodes
	kids := resize(&w.kids, 5*n)
	for i, square := range batch {
		k := &nodes[square].Kids
		// The grandchildren lie as   a b
		//                            c d
		a, b := &nodes[k[nw]].Kids, &nodes[k[ne]].Kids
		c, d := &nodes[k[sw]].Kids, &nodes[k[se]].Kids
		five := (*[5]quadtree.Kids)(kids[5*i:])
		set(&five[north], a[ne], b[nw], a[se], b[sw])
		set(&five[west], a[sw], a[se], c[nw], c[ne])
		set(&five[middle], a[se], b[sw], c[ne], d[nw])
		set(&five[east], b[sw], b[se], d[nw], d[ne])
		set(&five[south], c[ne], d[nw], c[se], d[sw])
	}
	fives := resize(&w.fives, 5*n)
	w.maker.JoinAll(fives, kids)

	nines := resize(&s.nine, 9*n)
	for i, square := range batch {
		k, five, nine := &w.Nodes[square].Kids, (*[5]id)(fives[5*i:]), (*[9]id)(nines[9*i:])
		nine[0], nine[1], nine[2] = k[nw], five[north], k[ne]
		nine[3], nine[4], nine[5] = five[west], five[middle], five[east]
		nine[6], nine[7], nine[8] = k[sw], five[south], k[se]
	}
	return nines
}

// set writes in place. A composite literal would go by way of the stack, and stall the load that follows.
func set(k *quadtree.Kids, a, b, c, d id) { k[nw], k[ne], k[sw], k[se] = a, b, c, d }

// quarters groups the results of each nine into four squares.
func (w *worker) quarters(results []id) []quadtree.Kids {
	n := len(results) / 9
	kids := resize(&w.kids, 4*n)
	for i := range n {
		nine := (*[9]id)(results[9*i:])
		four := (*[4]quadtree.Kids)(kids[4*i:])
		set(&four[nw], nine[0], nine[1], nine[3], nine[4])
		set(&four[ne], nine[1], nine[2], nine[4], nine[5])
		set(&four[sw], nine[3], nine[4], nine[6], nine[7])
		set(&four[se], nine[4], nine[5], nine[7], nine[8])
	}
	return kids
}

// middles sets out to the square at the middle of each group of four, which are of the given level.
// It overwrites the groups.
func (w *worker) middles(out []id, groups []quadtree.Kids, level int) {
	if level == quadtree.LeafLevel {
		leaves := resize(&w.leaves, len(groups))
		for i, k := range groups {
			leaves[i] = w.MiddleLeaf(k)
		}
		w.maker.PlantAll(out, leaves)
		return
	}
	nodes := w.Nodes
	for i, k := range groups {
		set(&groups[i], nodes[k[nw]].Kids[se], nodes[k[ne]].Kids[sw], nodes[k[sw]].Kids[ne], nodes[k[se]].Kids[nw])
	}
	w.maker.JoinAll(out, groups)
}

// advanceLeaves returns the results of squares of the base level.
func (w *worker) advanceLeaves(batch []id) []quadtree.Leaf {
	leaves := resize(&w.leaves, len(batch))
	isShort := w.tag(baseLevel) == short
	for i, square := range batch {
		k := &w.Nodes[square].Kids
		a, b := w.Leaf(k[nw]), w.Leaf(k[ne])
		c, d := w.Leaf(k[sw]), w.Leaf(k[se])
		if isShort {
			w.stepper.ShortLeap(&leaves[i], a, b, c, d, w.parity, 1<<w.exponent)
		} else {
			w.stepper.Leap(&leaves[i], a, b, c, d)
		}
	}
	w.unreported += int64(len(batch)) * (baseCost + step.LeafGenerations*w.stepper.Cost())
	return leaves
}

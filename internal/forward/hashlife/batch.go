package hashlife

import (
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/invariant"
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
func (e *Engine) results(out, squares []id, level int) bool {
	s := e.scratchFor(level)
	tag := e.tag(level)
	nodes := e.Nodes

	// Take the results that are known, and list the positions of the rest, with no branch.
	// The XOR clears the tag of a result that holds for this leap, and leaves some tag on any other.
	nodes[0].Result = tag // for this loop, the empty square is its own result
	waiting := resize(&s.waiting, len(squares)+1)
	n := 0
	for i, square := range squares {
		result := nodes[square].Result ^ tag
		out[i] = result
		waiting[n] = id(i) // the next turn overwrites this, unless n grows
		n += int(min(result>>tagShift, 1))
	}
	nodes[0].Result = 0
	if n == 0 {
		return !e.Full()
	}
	waiting = waiting[:n]

	// List each unknown square once, however often it occurs.
	unknown := s.unknown[:0]
	for _, i := range waiting {
		if node := &nodes[squares[i]]; node.Result != pending {
			node.Result = pending
			unknown = append(unknown, squares[i])
		}
	}
	s.unknown = unknown

	// Solve them, a batch at a time. That may move e.Nodes, so nodes is not used again.
	for len(unknown) > 0 {
		batch := unknown[:min(len(unknown), e.batchSize)]
		if e.halted() || !e.solve(s, batch, level) {
			// Unwind, and leave no node pending.
			for _, square := range unknown {
				e.Nodes[square].Result = 0
			}
			e.busy = append(e.busy, squares...)
			return false
		}
		unknown = unknown[len(batch):]
	}

	for _, i := range waiting {
		out[i] = e.Nodes[squares[i]].Result ^ tag
		if invariant.Checked {
			invariant.Assert(out[i]&quadtree.TagMask == 0, "a square has no result after its batch")
		}
	}
	return true
}

// solve gives each square of a batch its result, or returns false and gives none.
func (e *Engine) solve(s *levelScratch, batch []id, level int) bool {
	e.PrefetchKids(batch)
	results := resize(&s.results, 9*len(batch))
	if level == baseLevel {
		e.PlantAll(results, e.advanceLeaves(batch))
	} else if !e.recurse(s, results, batch, level) {
		return false
	}
	if e.Full() { // then some of the squares that were made are wrong
		e.busy = append(e.busy, s.nine...)
		e.busy = append(e.busy, s.four...)
		return false
	}

	tag := e.tag(level)
	for i, square := range batch {
		if invariant.Checked {
			invariant.Assert(e.Nodes[square].Result == pending, "a square of a batch is not pending")
		}
		e.Nodes[square].Result = results[i] | tag
	}
	if tag == short {
		e.listShorts(batch)
	}
	return true
}

// recurse works out the results of a batch above the base level. It returns false if work has halted.
// For each square of the batch, results first holds nine squares, then four, and at last one.
func (e *Engine) recurse(s *levelScratch, results, batch []id, level int) bool {
	n := len(batch)
	if !e.results(results, e.overlapping(s, batch), level-1) {
		return false
	}

	quarters := e.quarters(results)
	if e.tag(level) == short {
		// The nine have gone all the way, so the four are only cropped.
		s.four = s.four[:0]
		e.middles(results, quarters, level-2)
	} else {
		// The nine have gone half of the way, and the four go the rest.
		e.JoinAll(resize(&s.four, 4*n), quarters)
		if !e.results(results, s.four, level-1) {
			e.busy = append(e.busy, s.nine...)
			return false
		}
	}

	kids := resize(&e.kids, n)
	for i := range kids {
		kids[i] = quadtree.Kids(results[4*i:])
	}
	e.JoinAll(results, kids)
	e.Work += nodeCost * int64(n)
	return true
}

// The order of a square's children.
const nw, ne, sw, se = 0, 1, 2, 3

// The order of the five squares that overlap those.
const north, west, middle, east, south = 0, 1, 2, 3, 4

// overlapping returns the nine squares of each square in a batch: all the children, and then all the fives.
func (e *Engine) overlapping(s *levelScratch, batch []id) []id {
	n := len(batch)
	nodes := e.Nodes
	nine := resize(&s.nine, 9*n)
	kids := resize(&e.kids, 5*n)
	for i, square := range batch {
		k := nodes[square].Kids
		*(*quadtree.Kids)(nine[4*i:]) = k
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
	e.JoinAll(nine[4*n:], kids)
	return nine
}

// set writes in place. A composite literal would go by way of the stack, and stall the load that follows.
func set(k *quadtree.Kids, a, b, c, d id) { k[nw], k[ne], k[sw], k[se] = a, b, c, d }

// quarters groups the results of each nine, which are in the order of overlapping, into four squares.
func (e *Engine) quarters(results []id) []quadtree.Kids {
	n := len(results) / 9
	kids := resize(&e.kids, 4*n)
	for i := range n {
		corner := (*[4]id)(results[4*i:])
		five := (*[5]id)(results[4*n+5*i:])
		four := (*[4]quadtree.Kids)(kids[4*i:])
		set(&four[nw], corner[nw], five[north], five[west], five[middle])
		set(&four[ne], five[north], corner[ne], five[middle], five[east])
		set(&four[sw], five[west], five[middle], corner[sw], five[south])
		set(&four[se], five[middle], five[east], five[south], corner[se])
	}
	return kids
}

// middles sets out to the square at the middle of each group of four, which are of the given level.
// It overwrites the groups.
func (e *Engine) middles(out []id, groups []quadtree.Kids, level int) {
	if level == quadtree.LeafLevel {
		leaves := resize(&e.leaves, len(groups))
		for i, k := range groups {
			leaves[i] = e.MiddleLeaf(k)
		}
		e.PlantAll(out, leaves)
		return
	}
	nodes := e.Nodes
	for i, k := range groups {
		set(&groups[i], nodes[k[nw]].Kids[se], nodes[k[ne]].Kids[sw], nodes[k[sw]].Kids[ne], nodes[k[se]].Kids[nw])
	}
	e.JoinAll(out, groups)
}

// advanceLeaves returns the results of squares of the base level.
func (e *Engine) advanceLeaves(batch []id) []quadtree.Leaf {
	leaves := resize(&e.leaves, len(batch))
	isShort := e.tag(baseLevel) == short
	for i, square := range batch {
		k := &e.Nodes[square].Kids
		a, b := e.Leaf(k[nw]), e.Leaf(k[ne])
		c, d := e.Leaf(k[sw]), e.Leaf(k[se])
		if isShort {
			e.stepper.ShortLeap(&leaves[i], a, b, c, d, e.parity, 1<<e.exponent)
		} else {
			e.stepper.Leap(&leaves[i], a, b, c, d)
		}
	}
	e.Work += int64(len(batch)) * (baseCost + step.LeafGenerations*e.stepper.Cost())
	return leaves
}

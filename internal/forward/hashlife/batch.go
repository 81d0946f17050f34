package hashlife

import (
	"slices"

	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/simd/step"
)

// A result takes ten searches in a table that is far larger than any cache. Made
// one by one, they would spend nearly all of the time waiting for memory. So the
// recursion is over batches of squares of one level, whose searches are made together.
//
// Squares of 32 x 32 go to the vector kernel. A larger one takes the results of
// nine overlapping squares, and then of the four that those make up.

const (
	baseLevel    = quadtree.LeafLevel + 1
	largestBatch = 256
	// mostListed is how many short results are worth listing, in a small store.
	// Making more takes far longer than a scan.
	mostListed = 1 << 18
	// nodeCost is that of a result that was not known, in rough nanoseconds.
	nodeCost = 400
)

// A frame is the scratch space of one level. Only one batch of a level is under way at a time.
type frame struct {
	unknown, waiting []id // the squares that lack a result, and the places that wait for one
	// For a batch of n, nine has 4n children and then 5n squares that overlap them, and four has 4n.
	nine, four, results []id
}

func (e *Engine) frame(level int) *frame {
	for len(e.frames) <= level-baseLevel {
		e.frames = append(e.frames, new(frame))
	}
	return e.frames[level-baseLevel]
}

func sized[T any](s *[]T, n int) []T {
	*s = slices.Grow((*s)[:0], n)[:n]
	return *s
}

func (e *Engine) tag(level int) uint32 {
	if e.exponent < level-2 {
		return short
	}
	return whole
}

// results sets out to the results of some squares. It returns false if work has halted.
func (e *Engine) results(out, squares []id, level int) bool {
	f, tag, nodes := e.frame(level), e.tag(level), e.Nodes
	nodes[0].Result = tag
	waiting, n := sized(&f.waiting, len(squares)+1), 0
	for i, square := range squares {
		result := nodes[square].Result ^ tag
		out[i], waiting[n] = result, id(i)
		n += int(min(result>>30, 1))
	}
	nodes[0].Result = 0
	if n == 0 {
		return !e.Full()
	}
	unknown := f.unknown[:0]
	for _, i := range waiting[:n] {
		if node := &nodes[squares[i]]; node.Result != pending {
			node.Result, unknown = pending, append(unknown, squares[i])
		}
	}
	f.unknown = unknown
	for len(unknown) > 0 {
		batch := unknown[:min(len(unknown), e.batchSize)]
		if e.halted() || !e.solve(f, batch, level) {
			for _, square := range unknown {
				e.Nodes[square].Result = 0
			}
			e.busy = append(e.busy, squares...)
			return false
		}
		unknown = unknown[len(batch):]
	}
	for _, i := range waiting[:n] {
		out[i] = e.Nodes[squares[i]].Result ^ tag
	}
	return true
}

// solve gives each square of a batch its result, or returns false and gives none.
func (e *Engine) solve(f *frame, batch []id, level int) bool {
	e.PrefetchKids(batch)
	n, tag := len(batch), e.tag(level)
	results := sized(&f.results, 9*n)
	if level == baseLevel {
		e.PlantAll(results, e.advanceLeaves(batch))
	} else {
		if !e.results(results, e.overlapping(f, batch), level-1) {
			return false
		}
		if f.four = f.four[:0]; tag == short { // the nine have gone all the way
			e.middles(results, e.quarters(results), level-2)
		} else if e.JoinAll(sized(&f.four, 4*n), e.quarters(results)); !e.results(results, f.four, level-1) {
			e.busy = append(e.busy, f.nine...)
			return false
		}
		kids := sized(&e.kids, n)
		for i := range kids {
			kids[i] = quadtree.Kids(results[4*i:])
		}
		e.JoinAll(results, kids)
		e.Work += nodeCost * int64(n)
	}
	if e.Full() {
		e.busy = append(append(e.busy, f.nine...), f.four...)
		return false
	}
	for i, square := range batch {
		e.Nodes[square].Result = results[i] | tag
	}
	if tag == short && e.moves == e.Collections() {
		e.shortened = append(e.shortened, batch...)
		if len(e.shortened) > max(mostListed, len(e.Nodes)/256) {
			e.shortened, e.moves = nil, -1
		}
	}
	return true
}

// overlapping returns the nine squares of each square in a batch.
func (e *Engine) overlapping(f *frame, batch []id) []id {
	n, nodes := len(batch), e.Nodes
	nine, kids := sized(&f.nine, 9*n), sized(&e.kids, 5*n)
	for i, square := range batch {
		k := nodes[square].Kids
		*(*quadtree.Kids)(nine[4*i:]) = k
		a, b, c, d := &nodes[k[0]].Kids, &nodes[k[1]].Kids, &nodes[k[2]].Kids, &nodes[k[3]].Kids
		five := (*[5]quadtree.Kids)(kids[5*i:])
		set(&five[0], a[1], b[0], a[3], b[2]) // north
		set(&five[1], a[2], a[3], c[0], c[1]) // west
		set(&five[2], a[3], b[2], c[1], d[0]) // middle
		set(&five[3], b[2], b[3], d[0], d[1]) // east
		set(&five[4], c[1], d[0], c[3], d[2]) // south
	}
	e.JoinAll(nine[4*n:], kids)
	return nine
}

// set writes in place. A composite literal would go by way of the stack, and stall the load that follows.
func set(k *quadtree.Kids, nw, ne, sw, se id) { k[0], k[1], k[2], k[3] = nw, ne, sw, se }

// quarters groups the results of each nine into four squares.
func (e *Engine) quarters(results []id) []quadtree.Kids {
	n := len(results) / 9
	kids := sized(&e.kids, 4*n)
	for i := range n {
		corner, side, four := (*[4]id)(results[4*i:]), (*[5]id)(results[4*n+5*i:]), (*[4]quadtree.Kids)(kids[4*i:])
		set(&four[0], corner[0], side[0], side[1], side[2])
		set(&four[1], side[0], corner[1], side[2], side[3])
		set(&four[2], side[1], side[2], corner[2], side[4])
		set(&four[3], side[2], side[3], side[4], corner[3])
	}
	return kids
}

// middles sets out to the square at the middle of each group of four, which are of the given level.
func (e *Engine) middles(out []id, groups []quadtree.Kids, level int) {
	if level == quadtree.LeafLevel {
		leaves := sized(&e.leaves, len(groups))
		for i, k := range groups {
			leaves[i] = e.MiddleLeaf(k)
		}
		e.PlantAll(out, leaves)
		return
	}
	for i, k := range groups {
		set(&groups[i], e.Nodes[k[0]].Kids[3], e.Nodes[k[1]].Kids[2], e.Nodes[k[2]].Kids[1], e.Nodes[k[3]].Kids[0])
	}
	e.JoinAll(out, groups)
}

// advanceLeaves returns the results of squares of the base level.
func (e *Engine) advanceLeaves(batch []id) []quadtree.Leaf {
	leaves := sized(&e.leaves, len(batch))
	for i, square := range batch {
		k := &e.Nodes[square].Kids
		if nw, ne, sw, se := e.Leaf(k[0]), e.Leaf(k[1]), e.Leaf(k[2]), e.Leaf(k[3]); e.tag(baseLevel) == short {
			e.stepper.ShortLeap(&leaves[i], nw, ne, sw, se, e.parity, 1<<e.exponent)
		} else {
			e.stepper.Leap(&leaves[i], nw, ne, sw, se)
		}
	}
	e.Work += int64(len(batch)) * (nodeCost*3/4 + step.LeafGenerations*e.stepper.Cost())
	return leaves
}

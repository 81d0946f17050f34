package catalyst

import "time"

// The size of a search is estimated by walking a sample of its tree. Of the pieces of each node it takes ever fewer,
// and lets each stand for those after it that it passes over. Once time has run out, it takes only a node's first.

// A size is the sets that some part of the tree tries, and the time that one thread takes for that.
type size struct{ sets, nanoseconds float64 }

func (s *size) add(o size) {
	s.sets += o.sets
	s.nanoseconds += o.nanoseconds
}

// solutionTime is what the check, the census and the printing of one solution take.
const solutionTime = 200 * time.Microsecond

// gapShares has, for each depth, the gap between two samples as a share of the pieces before them. With more, the
// estimate would be further off. With less, it would delay the search.
var gapShares = [MaxCatalysts]float64{1. / 8, 1. / 2, 1. / 2}

// A sampledNode is a node whose size is being added up.
type sampledNode struct {
	total size
	// pieces counts those that it has offered. The next to be sampled is due, and the last one had the size last.
	pieces, due int64
	last        size
}

// estimate returns the size of a walk, and the number of the root's pieces. It tells progress of the sets that it
// tries.
func estimate(w *walker, maxTime time.Duration, progress func(sampled int64)) (size, int64) {
	node, since := new(sampledNode), time.Now()
	deadline := since.Add(maxTime)
	// enter gives the time that has passed to the present node, and makes another the present one.
	enter := func(next *sampledNode) {
		now := time.Now()
		node.total.nanoseconds += float64(now.Sub(since))
		node, since = next, now
	}

	w.offer = func(depth int, do func()) {
		parent := node
		parent.pieces++
		if parent.pieces == 1 || parent.pieces >= parent.due && since.Before(deadline) {
			parent.due = parent.pieces + 1 + int64(gapShares[depth]*float64(parent.pieces))
			child := new(sampledNode)
			enter(child)
			do()
			enter(parent)
			parent.last = child.total
		}
		parent.total.add(parent.last)
	}
	sampled := int64(0)
	w.tried = func(children int, passed []set) {
		node.total.add(size{float64(children), float64(len(passed)) * float64(solutionTime)})
		sampled += int64(children)
		progress(sampled)
	}
	w.walk(w.Most)
	enter(node)
	return node.total, node.pieces
}

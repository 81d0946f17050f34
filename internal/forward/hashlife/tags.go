package hashlife

import (
	"slices"

	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// The tags of a node's result, in the bits of quadtree.TagMask. A node that has no result has none.
const (
	tagShift = 30

	whole   = 1 << tagShift
	short   = 2 << tagShift
	pending = 3 << tagShift // the node waits in some batch
)

// tag returns the tag that results of a level have in the present leap.
func (e *Engine) tag(level int) uint32 {
	if e.exponent < level-2 {
		return short
	}
	return whole
}

// A shortList has the nodes that one worker gave a short result, so that dropping those takes no scan of the store.
type shortList struct {
	nodes []id
	// collections is the store's count of those when the list was begun, or -1 if the list has been given up.
	// A collection changes the IDs, so the list is complete only while the two counts are the same.
	collections int
}

// The list is given up beyond maxListed nodes, or in a large store beyond one in scanShare. By then those results
// have taken far longer to make than a scan will. With less, a run of short leaps would spend its time on scans.
// With more, the list would take memory that is not counted.
const maxListed, scanShare = 1 << 18, 256

func (w *worker) shortsAreListed() bool { return w.shorts.collections == w.Collections() }

// listShorts notes that some nodes have been given short results.
func (w *worker) listShorts(nodes []id) {
	if !w.shortsAreListed() {
		return
	}
	w.shorts.nodes = append(w.shorts.nodes, nodes...)
	if len(w.shorts.nodes) > max(maxListed, len(w.Nodes)/scanShare)/w.planned {
		w.shorts = shortList{collections: -1}
	}
}

// setLeap drops the short results, unless they belong to the given leap.
func (e *Engine) setLeap(exponent int, parity uint) {
	if invariant.Checked {
		invariant.Assert(parity&1 == 0 || exponent == 0, "a leap of several generations starts in the odd phase")
	}
	if exponent == e.exponent && parity == e.parity {
		return
	}
	if slices.ContainsFunc(e.workers, func(w *worker) bool { return !w.shortsAreListed() }) {
		for i := range e.Nodes {
			dropShort(&e.Nodes[i])
		}
	} else {
		for _, w := range e.workers {
			for _, square := range w.shorts.nodes {
				dropShort(&e.Nodes[square])
			}
		}
	}
	for _, w := range e.workers {
		w.shorts = shortList{w.shorts.nodes[:0], e.Collections()}
	}
	e.exponent = exponent
	e.parity = parity
	if invariant.Checked {
		e.checkAllWhole()
	}
}

func dropShort(n *quadtree.Node) {
	if n.Result&quadtree.TagMask == short {
		n.Result = 0
	}
}

func (e *Engine) checkAllWhole() {
	for i := range e.Nodes {
		tag := e.Nodes[i].Result & quadtree.TagMask
		invariant.Assert(tag != short, "a short result has outlasted its leap")
		invariant.Assert(tag != pending, "a node is pending between leaps")
	}
}

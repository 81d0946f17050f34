package hashlife

import (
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

// A shortList has the nodes with a short result, so that dropping those takes no scan of the store.
type shortList struct {
	nodes []id
	// collections is the store's number when the list was begun, or -1 if the list has been given up.
	// A collection changes the IDs, so the list is complete only while the two numbers are the same.
	collections int
}

// The list is given up beyond maxListed nodes, or in a large store beyond one in scanShare. By then those results
// have taken far longer to make than a scan will. With less, a run of short leaps would spend its time on scans.
// With more, the list would take memory that is not counted.
const maxListed, scanShare = 1 << 18, 256

func (e *Engine) shortsAreListed() bool { return e.shorts.collections == e.Collections() }

// listShorts notes that some nodes have been given short results.
func (e *Engine) listShorts(nodes []id) {
	if !e.shortsAreListed() {
		return
	}
	e.shorts.nodes = append(e.shorts.nodes, nodes...)
	if len(e.shorts.nodes) > max(maxListed, len(e.Nodes)/scanShare) {
		e.shorts = shortList{collections: -1}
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
	if e.shortsAreListed() {
		for _, square := range e.shorts.nodes {
			dropShort(&e.Nodes[square])
		}
		e.shorts.nodes = e.shorts.nodes[:0]
	} else {
		for i := range e.Nodes {
			dropShort(&e.Nodes[i])
		}
		e.shorts = shortList{collections: e.Collections()}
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

package catalyst

import (
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/ash/touch"
)

// The walk reaches each set that solves the problem. To see that, take such a set, and start a scene with the reaction
// alone. In each generation, add the set's catalysts that the scene touches: one by one, as branch does, or two that it
// touches only together, as branchJointly does. The scene is then always the whole set's run, less the catalysts that
// are still untouched.
// The walk may also reach a set in a way that does not match its run. The check, and a list of results, deal with that.

// A child is a node as it is in the generation in which its last catalysts are put in.
type child struct {
	node
	generation int32
}

// A walker goes through the tree, or through a share of it, on one goroutine.
type walker struct {
	*Problem
	meter  *meter.Meter
	layout *touch.Layout
	scene  *touch.Scene
	finder *touch.Finder
	batch  *batch

	// most is the size of the largest sets of the present walk.
	most int
	// offer is called for each piece of work: a subtree, or a batch of the root. It may call do, or pass it over.
	// Depth is the number of pieces that this one lies within.
	offer func(depth int, do func())
	depth int
	// tried is told how many children each batch stands for, and of those that have not failed.
	tried func(children int, passed []set)

	// These are stacks, with a part for each node on the way from the root.
	children   []child
	placements []touch.Placement
	cells      []touch.Cell
}

func newWalker(m *meter.Meter, p *Problem, l *touch.Layout) *walker {
	scene := touch.NewScene(m, p.Rule, l.Frame)
	finder := touch.NewFinder(scene, l, p.Rule, touch.Contact(p.Rule))
	return &walker{Problem: p, meter: m, layout: l, scene: scene, finder: finder, batch: newBatch(m, p, l)}
}

// walk goes through the tree, as far as the sets of some size.
func (w *walker) walk(most int) {
	w.most = most
	w.scene.Undo(touch.Mark{})
	w.finder.Undo(0)
	w.scene.AddPoints(w.Reaction)
	w.finder.ExcludeAdjacent()
	w.explore(node{})
}

// explore runs the scene on from a node. It goes through the subtrees as it meets them, and at last tries the children.
func (w *walker) explore(n node) {
	first := len(w.children)
	lastContact := w.By
	if n.size == 0 {
		lastContact = w.FirstBy
	}
	lost := -1 // the catalyst that has been absent for too long
	for lost < 0 && w.scene.Now() < w.horizon() {
		if w.scene.Now() < lastContact {
			w.branch(n, w.finder.Suspects())
		} else if !n.hasAbsent() {
			break // to run on would only show whether a catalyst that is absent is lost
		}
		lost = n.step(w.scene, w.layout, w.Absent)
	}
	w.tryChildren(n, w.children[first:], lost)
	w.children = w.children[:first]
}

// branch adds the children that some cells of the present generation touch, and goes through their subtrees.
// It leaves their placements taken.
func (w *walker) branch(n node, suspects []touch.Cell) {
	firstCell, first, mark := len(w.cells), len(w.placements), w.finder.Mark()
	w.placements = w.finder.Touched(w.placements, suspects)
	touched := w.placements[first:]
	for _, p := range touched {
		w.children = append(w.children, child{node{n.with(p), n.absent}, int32(w.scene.Now())})
	}
	w.meter.Keep(bytesPerChild*len(w.children), "the list of placements")
	if int(n.size)+1 < w.most {
		w.cells = append(w.cells, suspects...) // the subtrees use the list's storage
		// Free the placements again, and take them one by one. So each subtree may add those that come after its
		// own, and a pair that is touched in one generation comes up once.
		w.finder.Undo(mark)
		for _, p := range touched {
			w.finder.Take(p)
			w.piece(func() { w.with(n, p, w.explore) })
		}
		for i := firstCell; i < len(w.cells); i++ {
			w.branchJointly(n, w.cells[i:i+1])
		}
	}
	w.cells, w.placements = w.cells[:firstCell], w.placements[:first]
}

// bytesPerChild has room for the list to grow.
const bytesPerChild = 100

// branchJointly adds the children that have several more catalysts, which one cell touches only together.
// It puts in each placement that could be one of them. For the cell, that makes the others plain contacts.
func (w *walker) branchJointly(n node, cell []touch.Cell) {
	first, mark := len(w.placements), w.finder.Mark()
	w.placements = w.finder.HalfTouched(w.placements, cell)
	w.finder.Undo(mark) // as in branch
	for _, p := range w.placements[first:] {
		w.finder.Take(p)
		w.with(n, p, func(half node) { w.branch(half, cell) })
	}
	w.finder.Undo(mark) // each may yet be touched by itself
	w.placements = w.placements[:first]
}

// with calls visit with one more catalyst in the scene, and then takes all back.
func (w *walker) with(n node, p touch.Placement, visit func(node)) {
	sceneMark, finderMark := w.scene.Mark(), w.finder.Mark()
	w.scene.Add(w.layout.Cells(p, w.scene.Now()))
	w.finder.Exclude(p)
	visit(node{n.with(p), n.absent})
	w.scene.Undo(sceneMark)
	w.finder.Undo(finderMark)
}

// piece offers a piece of work.
func (w *walker) piece(do func()) {
	w.depth++
	w.offer(w.depth-1, do)
	w.depth--
}

// tryChildren runs the children of a node in batches. Lost is a catalyst that the node has just lost, or else negative.
func (w *walker) tryChildren(n node, children []child, lost int) {
	if lost >= 0 {
		all := len(children)
		children = w.dropHopeless(n, children, n.placements[lost])
		w.tried(all-len(children), nil)
	}
	for lanes := range slices.Chunk(children, batchSize) {
		try := func() { w.tried(len(lanes), w.batch.run(w.scene, int(n.size), lanes)) }
		if n.size == 0 {
			w.piece(try)
		} else {
			try()
		}
	}
}

// dropHopeless keeps the children that can succeed, though their parent loses a catalyst in the present generation.
// They must be stable before that is absent, or else bring it back in time. Most do neither.
func (w *walker) dropHopeless(parent node, children []child, lost touch.Placement) []child {
	absence := ash.Span{From: w.scene.Now() - w.Absent, To: w.scene.Now()}
	early := 0
	for early < len(children) && int(children[early].generation)+w.Stable < absence.From {
		early++
	}

	// The first cells to differ are in a halo, in the generation after the child's. They must reach the other halo.
	const halos = 2
	box := w.layout.Box(lost)
	near := children[early:early]
	for i := early; i < len(children); i++ {
		c := &children[i]
		reach := box.Inset(-(absence.To - int(c.generation) - 1) - halos)
		isInReach := func(p touch.Placement) bool { return w.layout.Box(p).Overlaps(reach) }
		if slices.ContainsFunc(c.list()[parent.size:], isInReach) {
			near = append(near, *c)
		}
	}

	kept := children[:early]
	for lanes := range slices.Chunk(near, batchSize) {
		restored := w.batch.restoring(w.scene, int(parent.size), lanes, lost, absence)
		for ; restored != 0; restored &= restored - 1 {
			kept = append(kept, lanes[bits.TrailingZeros64(restored)])
		}
	}
	return kept
}

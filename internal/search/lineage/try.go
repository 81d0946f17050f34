package lineage

import (
	"context"
	"image"
	"slices"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/search/rect"
)

const (
	// A try is mended if it has at most mendedFlaws, and one more for each cellsPerFlaw open cells.
	// One with more is better annealed again. With a lower limit, a good try is lost for a few flaws.
	mendedFlaws  = 4
	cellsPerFlaw = 50
	// Mending gives up once mostFailures flaws have resisted, and one more for each cellsPerFailure open cells.
	// Each failure takes as long as a small try. But with fewer, one orphan would leave all other flaws unmended.
	mostFailures    = 2
	cellsPerFailure = 500
	// mostRankedCells is the largest area whose energy is worked out. A larger one gets too few tries to choose among.
	mostRankedCells = 1 << 18
)

// pass makes a try in each layer from one down, and shows each to found. It stops when that returns true.
func (w *worker) pass(ctx context.Context, b *beam, from int, p plan, found func(layer int, n *node) bool) {
	for layer := from; layer >= b.floor; layer-- {
		if b.skips(layer, w.random.Float64()) {
			continue
		}
		child := b.pick(layer + 1)
		if child == nil {
			return
		}
		n := w.try(ctx, b, child, layer, p)
		if n == nil || found(layer, n) {
			return
		}
	}
}

// try makes new nodes in a layer, from one of the layer after it. It returns the best, or nil if ctx ends.
func (w *worker) try(ctx context.Context, b *beam, child *node, layer int, p plan) *node {
	h := slices.Clone(child.history)
	open, err := w.anneal(ctx, h, layer, &b.patch, p)
	if err != nil {
		return nil
	}
	r := w.bearing(&b.patch, layer)

	// The best of two tries makes the better node. But if that is all the old one, the new one still widens the beam.
	rival := b.bestFrom(child)
	if rival != nil && rect.Area(r) <= mostRankedCells && rival.history[layer+1].Equal(h[layer+1]) {
		if spliced := w.splice(h, rival.history, layer, r); !spliced.Equal(rival.history[layer]) {
			h[layer] = spliced
		}
	}
	n := w.judge(ctx, b, h, layer)
	if ctx.Err() != nil {
		return nil
	}
	b.add(layer, n, child)

	// The flaws may do less harm than their mending, so the beam keeps both.
	flaws := w.flaws(h, layer, r)
	areFlawsWanted := p.style == crowded && layer == w.Layers-1
	if len(flaws) == 0 || len(flaws) > mendedFlaws+open/cellsPerFlaw || areFlawsWanted {
		return n
	}
	h = slices.Clone(h)
	w.mendAll(ctx, h, layer, &b.patch, flaws, mostFailures+open/cellsPerFailure)
	mended := w.judge(ctx, b, h, layer)
	if ctx.Err() != nil || !mended.isBetter(n) || w.missesAnImage(h, layer) {
		return n
	}
	b.add(layer, mended, child)
	return mended
}

// missesAnImage reports whether the mending of an earlier layer has put a flaw in the last. Mending changes the images
// of its cells too, but heeds the target only around the flaw, and the target need not have the symmetry.
func (w *worker) missesAnImage(h history, layer int) bool {
	last := w.Layers - 1
	return w.Symmetry != geom.C1 && w.goal == Exact && layer < last && w.flawGrid(h, last, w.Area).Population() > 0
}

// bearing returns the points whose children the loose cells of a layer bear on.
func (w *world) bearing(p *patch, layer int) image.Rectangle {
	return w.fit(rect.Grow(p.loose(layer), 1))
}

// judge returns the node of a history that has been tried back to a layer. That is of no use if ctx has ended.
func (s *Search) judge(ctx context.Context, b *beam, h history, layer int) *node {
	n := &node{history: h}
	r := s.bearing(&b.patch, layer)
	if rect.Area(r) <= mostRankedCells {
		for _, energy := range s.energies(h[layer], layer, r) {
			n.energy += float64(energy)
		}
	}
	if s.goal == Near {
		h = slices.Clone(h)
		r = s.replay(ctx, h, layer, r)
		layer = s.Layers - 1
	}
	n.wrong = s.flawGrid(h, layer, r).Population()
	return n
}

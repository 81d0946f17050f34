package lineage

import (
	"context"
	"image"
	"slices"

	"github.com/vida-life/vida/internal/search/rect"
)

// A pass over all of a large target goes wrong somewhere, and so does the next one somewhere else. So the best history
// is also improved where it is wrong, a patch at a time, while all around stays as it is. That takes time in step with
// the area.

const (
	// A patch loosens leastPatchRadius cells around a wrong one in its last layer, and up to patchRadii more.
	// A smaller one has no other way to be filled. A larger one goes wrong somewhere else.
	leastPatchRadius = 4
	patchRadii       = 4
	// Each earlier layer has patchSpread more rings. With fewer, it cannot follow the later one. More only cost time.
	patchSpread = 3
	// For an exact ancestor, a patch has leastPatchLayers, and up to patchDepths more. With fewer it does no more than
	// mending has. With more, it is as wide as the target.
	leastPatchLayers = 2
	patchDepths      = 3
	// patchPasses is the most passes over a patch. With more, other wrong cells wait behind one that cannot go.
	patchPasses = 2
)

const (
	// A correction loosens a disc of radius leastCorrection, which grows with the layers up to widestCorrection.
	// It gets correctionConflicts. Many cheap tries put more cells right than a few thorough ones.
	leastCorrection     = 4
	widestCorrection    = 6
	correctionConflicts = 300
	// corrections is how many are tried at a time, within correctedRadius of a wrong cell.
	// With fewer, merging takes longer than they do. With more, two workers often change the same cells.
	corrections     = 20
	correctedRadius = 8
	// A wrong cell may be traded for a right one up to tradeReach cells away, except in one try of strictEvery.
	tradeReach  = 2
	strictEvery = 4

	// cellsPerWork is how many cells are stepped and compared in one unit of work.
	cellsPerWork = 32
)

// A patch is the part of a history that a search may change: some cells of the layers from floor to before ceiling.
type patch struct {
	floor, ceiling int
	// top is the cells of the last layer that may change.
	top image.Rectangle
}

// loose returns the cells of a layer that may change.
func (p *patch) loose(layer int) image.Rectangle {
	return rect.Grow(p.top, patchSpread*(p.ceiling-1-layer))
}

// redo searches afresh around one wrong cell of the best history. It returns how many cells that has put right.
func (w *worker) redo(ctx context.Context) int {
	floor, base, flaws := w.wrongCells(ctx)
	if len(flaws) == 0 {
		return 0
	}
	flaw := flaws[w.random.IntN(len(flaws))]
	within := patch{floor: floor, ceiling: w.Layers}
	within.top = rect.Grow(rect.Of(flaw), leastPatchRadius+w.random.IntN(patchRadii))
	p := plan{iterations: fullIterations, thorough: w.mayLearn && w.spent.Load() >= learningWork, advised: true}
	if w.goal == Exact {
		within.ceiling = min(w.Layers, floor+leastPatchLayers+w.random.IntN(patchDepths))
	} else if p.style = w.styleFor(base[w.Layers], within.top); p.style == crowded {
		// Its flaws are close together, and each bears on the next.
		within.top = rect.Grow(within.top, patchRadii)
		p.iterations *= 2
	}
	p.noise = mostNoise * w.random.Float64()

	b := newBeam(within, base, w.goal)
	before := w.judge(ctx, b, base, floor)
	best := before
	for pass := 0; pass < patchPasses && best.wrong == before.wrong; pass++ {
		w.pass(ctx, b, within.ceiling-1, p, func(layer int, n *node) bool {
			if layer == floor && n.isBetter(best) {
				best = n
			}
			return false
		})
	}
	if best == before {
		return 0
	}
	return w.merge(ctx, base, best.history, within)
}

// correct has the solver put right the wrong cells of the best history around one of them, over all layers at once.
// A trade for a right cell nearby gains nothing at once, but lets wrong cells wander to where they can go.
// It returns how many cells that has put right.
func (w *worker) correct(ctx context.Context) int {
	_, base, all := w.wrongCells(ctx)
	if len(all) == 0 {
		return 0
	}
	last := w.Layers - 1
	m := mending{last: last, flawed: last, patch: &w.beams[natural].patch, conflicts: correctionConflicts}
	m.radius = min(leastCorrection+last, widestCorrection)
	h := slices.Clone(base)
	h.own(0, last)
	centre := all[w.random.IntN(len(all))]
	r := w.fit(rect.Grow(rect.Of(centre), correctedRadius))
	for try := range corrections {
		flaws := w.flaws(h, last, r)
		if len(flaws) == 0 || ctx.Err() != nil {
			break
		}
		m.flaw = flaws[w.random.IntN(len(flaws))]
		m.traded = m.flaw
		if try%strictEvery != 0 {
			m.traded.X += w.random.IntN(2*tradeReach+1) - tradeReach
			m.traded.Y += w.random.IntN(2*tradeReach+1) - tradeReach
		}
		w.mend(ctx, h, m)
	}
	return w.merge(ctx, base, h, *m.patch)
}

// wrongCells returns the best history, the layer that it has reached, and its wrong cells, or none if ctx ends.
// If the goal is Near, each layer of that history follows from the last, and so only the target's parent has flaws.
func (w *worker) wrongCells(ctx context.Context) (floor int, h history, wrong []image.Point) {
	floor, best := w.leader()
	h = slices.Clone(best.history)
	flawed := floor
	if w.goal == Near {
		w.replay(ctx, h, 0, w.Area)
		flawed = w.Layers - 1
	}
	wrong = w.flaws(h, flawed, w.Area)
	w.work += int64(w.Size) * int64(flawed-floor+1) / cellsPerWork
	if ctx.Err() != nil {
		return 0, nil, nil
	}
	return floor, h, wrong
}

// merge makes the changes from base to changed in the best history, which other workers may have improved meanwhile.
// It keeps the result if that is no worse, and returns how many cells that has put right.
func (w *worker) merge(ctx context.Context, base, changed history, p patch) int {
	floor, best := w.leader()
	if floor != p.floor {
		return 0
	}
	h := slices.Clone(best.history)
	h.own(floor, p.ceiling-1)
	for layer := floor; layer < p.ceiling; layer++ {
		for y := range h[layer].H {
			row, from, to := h[layer].Row(y), base[layer].Row(y), changed[layer].Row(y)
			for word := range row {
				differ := from[word] ^ to[word]
				row[word] = row[word]&^differ | to[word]&differ
			}
		}
	}
	for layer := floor + 1; w.goal == Exact && layer < p.ceiling; layer++ {
		if w.flawGrid(h, layer, w.Area).Population() > 0 {
			return 0
		}
	}
	n := w.judge(ctx, w.beams[natural], h, floor)
	if ctx.Err() != nil {
		return 0
	}
	w.replace(floor, best, n)
	if w.goal == Exact && n.wrong == 0 {
		w.beams[natural].add(floor, n, nil)
	}
	return max(0, best.wrong-n.wrong)
}

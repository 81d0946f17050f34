package lineage

import (
	"image"

	"github.com/vida-life/vida/internal/cells/grid"
)

// Two parents of one child differ in some separate places. No neighbourhood touches two of those, so each place can
// be taken from either parent. On a large target, that gives the best of several tries everywhere at once.

const (
	// flawEnergy is the energy that a flaw counts as, which is about what mending it adds.
	flawEnergy = 16
	// In the ancestor it counts as ancestorFlawEnergy, since there the prior is only to break ties.
	ancestorFlawEnergy = 256
)

// splice returns a layer of h, with the cells of a rival wherever those cost less in r.
// Both must have the same next layer.
func (w *worker) splice(h, rival history, layer int, r image.Rectangle) *grid.Grid {
	gains := w.costs(h, layer, r)
	for i, cost := range w.costs(rival, layer, r) {
		gains[i] -= cost
	}
	ours, theirs := w.neighbourhoods(h[layer], r), w.neighbourhoods(rival[layer], r)
	unvisited := map[image.Point]int{} // the neighbourhoods that differ, by their place in the area: their index
	for i := range ours {
		if ours[i] != theirs[i] {
			unvisited[w.locate(pointAt(r, i))] = i
		}
	}

	cells := h[layer].Clone()
	for i := range ours {
		if ours[i] == theirs[i] {
			continue
		}
		place := w.flood(unvisited, pointAt(r, i), r)
		gain := float32(0)
		for _, j := range place {
			gain += gains[j]
		}
		if gain <= 0 {
			continue
		}
		for _, j := range place {
			w.set(cells, pointAt(r, j), w.get(rival[layer], pointAt(r, j)))
		}
	}
	return cells
}

// pointAt returns the point of r that has an index in reading order.
func pointAt(r image.Rectangle, index int) image.Point {
	return r.Min.Add(image.Pt(index%r.Dx(), index/r.Dx()))
}

// flood takes the points that are connected to one out of a set, and returns their indexes in r.
func (w *worker) flood(unvisited map[image.Point]int, start image.Point, r image.Rectangle) (indexes []int) {
	visit := func(p image.Point) {
		if index, ok := unvisited[w.locate(p)]; ok {
			delete(unvisited, w.locate(p))
			indexes = append(indexes, index)
		}
	}
	visit(start)
	for next := 0; next < len(indexes); next++ {
		p := pointAt(r, indexes[next])
		for _, way := range [4]image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
			visit(p.Add(way))
		}
	}
	return indexes
}

// costs returns the energy of each neighbourhood of a layer in r, with the penalty for a flaw.
func (w *worker) costs(h history, layer int, r image.Rectangle) []float32 {
	costs := w.energies(h[layer], layer, r)
	penalty := float32(flawEnergy)
	if layer == 0 {
		penalty = ancestorFlawEnergy
	}
	for _, p := range w.flaws(h, layer, r) {
		costs[(p.Y-r.Min.Y)*r.Dx()+p.X-r.Min.X] += penalty
	}
	return costs
}

package periodic

import (
	"errors"
	"math/big"
	"slices"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search/periodic/tree"
)

var errWrongPattern = errors.New(
	"a fault in Vida: the pattern that it found does not recur as it should; please report this")

// bytesPerObject is the memory of an object that is kept, besides its cells and its code.
const bytesPerObject = 250

// take runs a pattern forward, and keeps it if the goal has a use for it.
func (r *run) take(first *grid.Grid) error {
	history, isAnswer := r.Problem.Run(first)
	if !isAnswer {
		return errWrongPattern
	}
	r.hasFound = true
	o := Object{First: first, Population: len(history[0])}
	o.Identity = r.Identify(history)

	switch r.Goal {
	case Any, Least:
		r.keepIfBest(o)
	case All:
		r.list(o)
	}
	return nil
}

// keepIfBest keeps the objects with the fewest cells, each in the phase in which it has the fewest.
func (r *run) keepIfBest(o Object) {
	same := slices.IndexFunc(r.objects, func(kept Object) bool { return kept.Identity == o.Identity })
	if same >= 0 && r.objects[same].Population <= o.Population {
		return
	}
	if same >= 0 {
		r.objects = slices.Delete(r.objects, same, same+1)
	}
	place, _ := slices.BinarySearchFunc(r.objects, o.Population+1, func(kept Object, n int) int {
		return kept.Population - n
	})
	r.objects = slices.Insert(r.objects, place, o)
	r.objects = r.objects[:min(len(r.objects), r.Keep)]
	if len(r.objects) > 1 {
		r.checkRoom(float64(len(r.objects)) * (o.First.Bytes() + float64(len(o.Code)) + bytesPerObject))
	}
}

// bound returns the population that a pattern must stay below to be kept.
func (r *run) bound() int {
	if r.Goal != Least || len(r.objects) < r.Keep {
		return tree.NoBound
	}
	return r.objects[r.Keep-1].Population
}

// list yields an object, unless it has been listed before. Its cells are kept only for checkpoints.
func (r *run) list(o Object) {
	if r.listed[o.Identity] {
		return
	}
	r.listed[o.Identity] = true
	r.listedBytes += float64(len(o.Code) + len(o.Orientation) + bytesPerObject/2)
	if r.Save != nil {
		r.objects = append(r.objects, o)
		r.listedBytes += o.First.Bytes() + bytesPerObject/2
	}
	if !r.isStopped {
		r.count.Add(&r.count, big.NewInt(1))
		r.isStopped = !r.Yield(o)
	}
	r.checkRoom(r.listedBytes)
}

// checkRoom stops the run if its objects take too many bytes.
func (r *run) checkRoom(bytes float64) {
	if !r.sideRoom().Fits(bytes) {
		r.isStopped = true
		r.outgrown = r.Room.Exceeded("the list of objects")
	}
}

// countGlide counts a pattern of a part, unless it also glides about a mirror that comes earlier.
// About one mirror, it can glide in only one way.
func (r *run) countGlide(first *grid.Grid, pt part) error {
	history, isAnswer := pt.turned.Run(first)
	if !isAnswer {
		return errWrongPattern
	}
	for _, mirror := range pt.turned.Mirrors() {
		if mirror == pt.recurrence.Mirror {
			break
		}
		if pt.turned.GlidesAbout(history, mirror) {
			return nil
		}
	}
	r.count.Add(&r.count, big.NewInt(1))
	return nil
}

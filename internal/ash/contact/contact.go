// Package contact splits a scene into objects, and finds where it first differs from those evolving apart.
package contact

import (
	"image"
	"slices"

	"github.com/vida-life/vida/internal/ash"
)

// A Contact is where a scene first differs from its objects evolving apart.
type Contact struct {
	Generation int
	Cell       image.Point
}

// maxPeriod is the longest period of a body in a scene. What has a longer one is followed generation by generation.
const maxPeriod = 1000

// How many cells are stepped in search of the periods in a scene: a fifth of a second's worth, and more for a large
// one. Fewer would leave oscillators loose, and more would go on clusters that have no period.
const (
	splitSteps        = 5_000_000
	splitStepsPerCell = 4 * ash.ShortPeriod
)

// Split cuts a scene into objects, and loose clusters.
func Split(rec *ash.Recogniser, cells ash.Cells) (objects []ash.Body, loose []ash.Cells) {
	m := rec.Meter
	steps := &ash.StepBudget{Left: splitSteps + splitStepsPerCell*len(cells)}
	bodies, tangled := rec.Gather(cells, ash.Effort{MaxPeriod: maxPeriod, Steps: steps})
	for _, cluster := range tangled {
		// Objects that are about to touch are one cluster. Ships come off first, since the rest may hold together.
		for _, ships := range [2]bool{true, false} {
			var rest []image.Point
			for _, island := range ash.Islands(m, cluster) {
				if b, ok := rec.Body(island, ash.ShortPeriod); ok && b.Moves() == ships {
					bodies = append(bodies, b)
				} else {
					rest = append(rest, island...)
				}
			}
			found, left := rec.SortOut(ash.Sorted(m, rest), ash.ShortPeriod)
			bodies = append(bodies, found...)
			cluster = ash.Sorted(m, slices.Concat(left...))
		}
		loose = append(loose, ash.Clusters(m, cluster)...)
	}
	return rec.Objects(nil, bodies), loose
}

// firstEpoch is the generations for which the bodies that matter are first picked. Each later epoch is longer.
// A short one picks few bodies, but picks again soon.
const firstEpoch = 32

// First returns where some objects first have an effect on each other, or nil if they never do.
// Once it has stepped more than maxSteps cells, its error wraps ash.ErrUnsettled.
func First(rec *ash.Recogniser, bodies []ash.Body, loose []ash.Cells, maxSteps int) (*Contact, error) {
	if len(bodies)+len(loose) <= 1 {
		return nil, nil
	}
	w := &watch{
		rec: rec, meter: rec.Meter, stepsLeft: maxSteps,
		bodies: slices.Clip(bodies), loose: slices.Clone(loose),
	}
	for end := firstEpoch; len(w.loose) > 0; end += end / 2 {
		last := end - 1
		approaches := slices.Concat(w.adjoining(), w.meeting(last), w.nearLoose(last))
		if c, err := w.follow(approaches, last); c != nil || err != nil {
			return c, err
		}
		w.loose = slices.DeleteFunc(w.loose, w.adopt)
	}

	// From here on, only the generations in which two bodies are near matter. There may be as many
	// meetings as pairs of bodies, so they are listed for ever longer epochs.
	adjoining := w.adjoining()
	for length := firstEpoch; ; length = min(4*length, ash.Forever/8) {
		start := w.now
		if len(adjoining) == 0 || w.now > adjoining[0].To {
			start = w.nextMeeting()
		}
		if start == ash.Forever {
			return nil, nil
		}
		last := start + length
		if c, err := w.follow(append(w.meeting(last), adjoining...), last); c != nil || err != nil {
			return c, err
		}
	}
}

// Package classify runs one pattern until its fate is certain: it settles into objects, it recurs as a whole, or it
// grows steadily. On a bounded grid it comes to recur: see bounded.go. It uses every means that it has, and is free to
// get more; soups have their own, fixed ones.
//
// Beside the words of package ash:
//
//   - An inspection takes the present generation apart into bodies. A deep one, at each doubling of the age,
//     also seeks long periods and steady growth.
//   - A skip passes over generations in which bodies only fly. The age is the generations that were not skipped.
//   - A forecast works out separate collisions one by one, so that a skip can pass them.
//   - A leap is HashLife's way from one deep inspection to the next.
//   - An oversized pattern recurs, but has too many phases to hold.
package classify

import (
	"context"
	"errors"
	"time"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/ash/stride"
	"github.com/vida-life/vida/internal/forward/hashlife"
)

// A Classifier finds the fates of patterns under one rule, on one goroutine.
type Classifier struct {
	// Progress, if set, is told now and then of the generation that a run has reached.
	Progress func(generation int)

	threads int
	rec     *ash.Recogniser
	meter   *meter.Meter
	tiles   *stride.Tiles
	hash    *hashlife.Engine // nil until it is needed
}

// New returns a classifier for a recogniser's rule. Its tiles use at most the given threads.
func New(rec *ash.Recogniser, threads int) *Classifier {
	return &Classifier{threads: threads, rec: rec, meter: rec.Meter, tiles: stride.NewTiles(rec, threads)}
}

// A Fate is what becomes of a pattern: it settles into bodies or into an oversized pattern, or it grows steadily.
type Fate struct {
	// Bodies count their generations from Generation. Each may be several objects.
	Bodies     []ash.Body
	Generation int
	// Lifespan is the first generation from which there is nothing but those bodies, or the oversized pattern.
	Lifespan  int
	Oversized *Oversized
	Growth    *Growth
}

const (
	// defaultWork is some seconds: what somebody will wait for an answer that may never come.
	defaultWork = 6e9
	// workPerCell is what a pattern gets on top of that, since loading and inspecting a large one takes as much.
	workPerCell = 10_000
	// A pattern may grow to defaultPopulation cells, which take 200 MB to inspect, or to maxGrowth times its own.
	defaultPopulation = 1 << 20
	maxGrowth         = 8
	// firstDeepInspection is an age in generations. Sooner would slow down the many patterns that settle by themselves,
	// and later would slow down every gun.
	firstDeepInspection = 2048
)

// DefaultMaxWork is a MaxWork of some seconds, whatever the context.
const DefaultMaxWork = time.Duration(defaultWork)

// Work returns the work that the option object.Options.MaxWork stands for.
// Nothing else in these packages asks whether a context has a deadline.
func Work(ctx context.Context, maxWork time.Duration) int64 {
	_, hasDeadline := ctx.Deadline()
	switch {
	case maxWork > 0:
		return min(maxWork.Nanoseconds(), meter.Unlimited)
	case maxWork < 0 || hasDeadline:
		return meter.Unlimited
	}
	return defaultWork
}

// limits say how far a run may go.
type limits struct {
	// work limits the tiles and HashLife together. The meter has a separate limit of the same size.
	work       int64
	population int
	// deepFrom is the age of the first deep inspection.
	deepFrom int
}

func limitsFor(cells ash.Cells, work int64) limits {
	return limits{
		work:       work + workPerCell*int64(len(cells)),
		population: max(defaultPopulation, maxGrowth*len(cells)),
		deepFrom:   firstDeepInspection,
	}
}

// Settle runs cells until their fate is certain. A large pattern gets more than the given work.
// The error, if any, wraps ash.ErrUnsettled.
func (c *Classifier) Settle(cells ash.Cells, work int64) (Fate, error) {
	// maxSettingAside is the most cells of a pattern whose ships are set aside. A larger one would save little.
	const maxSettingAside = 2000
	r := c.newRun(limitsFor(cells, work))
	r.SetsAside = len(cells) <= maxSettingAside
	fate, err := r.settle(cells)
	if errors.Is(err, stride.ErrOvertaken) {
		return c.newRun(r.limits).settle(cells)
	}
	return fate, err
}

// Recurs reports whether a short run shows that cells are only objects which never meet, such as a glider loop.
func (c *Classifier) Recurs(cells ash.Cells) bool {
	// The work is enough for a period of some 100,000. There is no deep inspection, since nothing later is of interest.
	r := c.newRun(limits{work: defaultWork / 20, population: 2*len(cells) + 1000, deepFrom: ash.Forever})
	r.forecastAt = ash.Forever
	fate, err := r.settle(cells)
	return err == nil && fate.Lifespan == 0
}

// steppingWork returns the work of the tiles and of HashLife.
func (c *Classifier) steppingWork() int64 {
	if c.hash == nil {
		return c.tiles.Work()
	}
	return c.tiles.Work() + c.hash.Work
}

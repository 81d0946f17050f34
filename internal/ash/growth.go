package ash

import (
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/forward/tiles"
)

// Growth is steady growth: an engine recurs, and leaves the same output behind each time.
type Growth struct {
	Period int
	// Move is how far the engine travels in a period. It is zero for a gun.
	Move image.Point
	// Parting says that there are several engines with different velocities, so that Move means nothing.
	Parting bool
	// Gain is the cells that are added in Generations, from one in the phase of generation 0.
	Gain, Generations int
}

const (
	// firstWindow is the generations in which a steady gain is first sought. Each later window is four times as long.
	firstWindow = 1024
	// probeWork is the work, in rough nanoseconds, that a deep look may give to that even in a cheap run.
	// A large pattern gets more, in step with what taking it apart has cost.
	probeWork        = 3e8
	probeWorkPerCell = 2000
	// horizon is how many generations ahead the growth is checked, for each cell of the pattern's width.
	// Two things that close in at c/256 or more have met by then.
	horizon = 256
)

// steadyGrowth returns the growth of the present cells, if it is steady. The population suggests a period,
// the engine's cells must recur with it, and far in the future the population must be what the gain predicts.
func (r *run) steadyGrowth(cells Cells) *Growth {
	bodies, loose := r.sortOut(cells, shortPeriod)
	work := probeWork + probeWorkPerCell*int64(len(cells))
	if !r.pace.leapt {
		work += 8 * r.pace.cost // a long period takes a window as long as the run, and counts cells as well
	}
	until := min(r.engineWork()+work, r.began+r.Work)
	for window := firstWindow; r.engineWork() < until; window *= 4 {
		if 2*window > r.age() {
			window = r.age()
		}
		near := r.around(cells, bodies, loose, window)
		r.Keep(8*window/2, "the populations of a long period")
		lag, _ := r.steadyGain(near, window/2, steadyInEachPhase, until)
		if lag > 0 {
			g := r.engineWithin(near, lag, window)
			if g != nil && r.keepsGrowing(cells, bodies, g.Generations, r.gainAfter(near, 0, g.Generations)) {
				_, wait := floorDiv(-r.now, g.Generations)
				g.Gain = r.gainAfter(near, wait, g.Generations)
				return g
			}
		}
		if window == r.age() {
			break
		}
	}
	return nil
}

// around returns the cells without the bodies that are too far from all activity to matter within the given generations.
// In an old pattern, those are nearly all.
func (l *Lab) around(cells Cells, bodies []Body, loose []Cells, generations int) Cells {
	const manyCells = 20_000 // fewer are cheap to run as they are
	if len(cells) < manyCells || len(loose) == 0 {
		return cells
	}
	entries := make([]entry, len(loose))
	var kept []image.Point
	for i, cluster := range loose {
		l.Spend(20 + 10*len(cluster))
		entries[i] = entry{extentOf(cluster.Bounds().Inset(-generations), always), i}
		kept = l.appendMoved(kept, cluster, image.Point{})
	}
	ix := l.newIndex(entries)
	for _, b := range bodies {
		if ix.any(extentOf(b.Box(), always)) {
			kept = l.appendAt(kept, b, 0)
		}
	}
	return l.Sorted(kept)
}

// engineWithin returns the growth of cells whose population repeats its steps after lag generations.
func (r *run) engineWithin(cells Cells, lag, window int) *Growth {
	// A switch engine's population repeats twice as often as its cells, which come back mirrored.
	for _, times := range []int{1, 2, 3, 4, 6, 12} {
		if lag*times > window || r.spent() {
			break
		}
		if g := r.engines(cells, lag*times); g != nil {
			return g
		}
	}
	return nil
}

// keepsGrowing reports whether the population is still as a gain in each period predicts,
// long after anything could have met.
func (r *run) keepsGrowing(cells Cells, bodies []Body, period, gain int) bool {
	// The step is a multiple of every period, so that all is in the same phase after it.
	step := period
	for _, b := range bodies {
		step = lcm(step, b.Period())
		if step > forever>>20 {
			return false
		}
	}
	size := cells.Bounds().Size()
	last := horizon * max(size.X, size.Y, r.age())
	square := r.square(cells)
	for done := 0; done < last; {
		generations := max(step, 7*done) // a collision that is near shows before much is spent on its wreckage
		var ok bool
		square, ok = r.leapFrom(square, generations, min(r.Work-(r.engineWork()-r.began), forever-1))
		if !ok {
			return false
		}
		done += generations
		want := big.NewInt(int64(done / period))
		want.Mul(want, big.NewInt(int64(gain))).Add(want, big.NewInt(int64(len(cells))))
		if r.populationOf(square).Cmp(want) != 0 {
			return false
		}
	}
	return true
}

// A steadiness tests a series of populations at one place: whether it rises over a lag as it did before.
type steadiness struct {
	// lags is how many lags beyond that place the test reads.
	lags  int
	holds func(populations []int, at, lag int) bool
}

// steadyInEachPhase allows each phase a gain of its own, as a stream of ships that swell and shrink in step has.
var steadyInEachPhase = steadiness{2, func(p []int, at, lag int) bool {
	return p[at+lag] > p[at] && p[at+2*lag]-p[at+lag] == p[at+lag]-p[at]
}}

// steadyGain samples the population in every other generation, and returns the fewest generations over which it rises
// steadily, and its first such rise. They must fit four times into the samples. It returns 0 once none can, or the
// work of the engines has passed until.
func (l *Lab) steadyGain(cells Cells, samples int, test steadiness, until int64) (generations, gain int) {
	l.load(cells)
	counter := tiles.NewCounter(l.engine)
	populations := make([]int, 0, samples)
	// Lag is the least that the samples so far allow, and it holds before sample at.
	for lag, at := 1, 0; 4*lag <= samples; {
		l.Spend(2)
		switch last := at + test.lags*lag; {
		case last == samples:
			return 2 * lag, populations[lag] - populations[0]
		case last >= len(populations):
			population, err := counter.Step(l.ctx)
			l.mustFit(err)
			populations = append(populations, population)
			if l.engineWork() > until {
				return 0, 0
			}
		case test.holds(populations, at, lag):
			at++
		default:
			lag, at = lag+1, 0
		}
	}
	return 0, 0
}

// gainAfter returns the cells that are added in the given generations, once wait generations have passed.
func (l *Lab) gainAfter(cells Cells, wait, generations int) int {
	l.load(cells)
	l.advance(wait)
	before := l.engine.Population()
	l.advance(generations)
	return l.engine.Population() - before
}

func lcm(a, b int) int {
	gcd := a
	for rest := b; rest != 0; {
		gcd, rest = rest, gcd%rest
	}
	return a / gcd * b
}

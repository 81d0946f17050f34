package classify

import (
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/ash/stride"
	"github.com/vida-life/vida/internal/cells/geom"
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

	// cells is some generation in which the growth is steady, without what is too far from the engines to matter.
	cells ash.Cells
}

// Rate returns the cells that are added in a generation, on average.
func (g *Growth) Rate() *big.Rat { return big.NewRat(int64(g.Gain), int64(g.Generations)) }

const (
	// firstWindow is the generations in which a steady gain is first sought. Each later window is four times as long.
	// It shows periods up to a quarter of it, and a pattern that has none pays for all of it.
	firstWindow = 1024
	// probeWork is the work that a deep inspection may give to that even in a cheap run. More would slow down
	// methuselahs. A large pattern gets more, in step with what taking it apart has cost.
	probeWork        = 3e8
	probeWorkPerCell = 2000
	// lookAhead is how many generations ahead the growth is checked, for each cell of the pattern's width.
	// Two things that close in at c/256 or more have met by then.
	lookAhead = 256
	// maxCommonPeriod keeps the product of two periods from overflowing.
	maxCommonPeriod = ash.Forever >> 20
)

// ownGainInEachPhase allows each phase a gain of its own, as a stream of ships that swell and shrink in step has.
func ownGainInEachPhase() stride.Steadiness {
	return stride.Steadiness{Lags: 2, Holds: func(p []int, at, lag int) bool {
		return p[at+lag] > p[at] && p[at+2*lag]-p[at+lag] == p[at+lag]-p[at]
	}}
}

// steadyGrowth returns the growth of the present cells, if it is steady. The population suggests a period,
// the engine's cells must recur with it, and far in the future the population must be what the gain predicts.
func (r *run) steadyGrowth(cells ash.Cells) *Growth {
	bodies, loose := r.rec.SortOut(cells, ash.ShortPeriod)
	work := probeWork + probeWorkPerCell*int64(len(cells))
	if !r.pace.leapt {
		work += 8 * r.pace.cost // a long period takes a window as long as the run, and counts cells as well
	}
	until := r.steppingWork() + min(work, r.workLeft())
	for window := firstWindow; r.steppingWork() < until; window *= 4 {
		if 2*window > r.Age() {
			window = r.Age()
		}
		active := r.activePart(cells, bodies, loose, window)
		samples := window / 2
		r.meter.Keep(8*samples, "the populations of a long period")
		tilesUntil := r.tiles.Work() + until - r.steppingWork()
		if lag := r.tiles.SteadyLag(active, samples, ownGainInEachPhase(), tilesUntil); lag > 0 {
			g := r.growthAtLag(active, lag, window)
			if g != nil && r.keepsGrowing(cells, bodies, g.Generations, r.gain(active, 0, g.Generations)) {
				_, toFirstPhase := ash.FloorDiv(-r.Now, g.Generations)
				g.Gain = r.gain(active, toFirstPhase, g.Generations)
				g.cells = active
				return g
			}
		}
		if window == r.Age() {
			break
		}
	}
	return nil
}

// activePart returns the cells without the bodies that are too far from all loose clusters to matter within the given
// generations. In an old pattern, those are nearly all.
func (c *Classifier) activePart(cells ash.Cells, bodies []ash.Body, loose []ash.Cells, generations int) ash.Cells {
	const minCells = 20_000 // fewer are cheap to run as they are
	if len(cells) < minCells || len(loose) == 0 {
		return cells
	}
	boxes := make([]image.Rectangle, len(loose))
	var kept []image.Point
	for i, cluster := range loose {
		c.meter.Spend(20 + 10*len(cluster))
		boxes[i] = cluster.Bounds().Inset(-generations)
		kept = ash.Append(c.meter, kept, cluster)
	}
	reachable := ash.NewRegion(c.meter, boxes)
	for _, b := range bodies {
		if reachable.Overlaps(b.Box()) {
			kept = ash.AppendBody(c.meter, kept, b, 0)
		}
	}
	return ash.Sorted(c.meter, kept)
}

// growthAtLag returns the growth, but for its gain, of cells whose population repeats its steps after lag generations.
func (r *run) growthAtLag(cells ash.Cells, lag, window int) *Growth {
	// A switch engine's population repeats twice as often as its cells, which come back mirrored.
	for _, times := range []int{1, 2, 3, 4, 6, 12} {
		if lag*times > window || r.outOfWork() {
			break
		}
		if g := r.growthOfEngines(cells, lag*times); g != nil {
			return g
		}
	}
	return nil
}

// keepsGrowing reports whether the population is still as a gain in each period predicts,
// long after anything could have met.
func (r *run) keepsGrowing(cells ash.Cells, bodies []ash.Body, period, gain int) bool {
	// Each advance is by a multiple of every period, so that all is in the same phase after it.
	common := period
	for _, b := range bodies {
		common = geom.LCM(common, b.Period())
		if common > maxCommonPeriod {
			return false
		}
	}
	last := lookAhead * max(cells.Side(), r.Age())
	square := r.square(cells)
	for done := 0; done < last; {
		generations := max(common, 7*done) // a collision that is near shows before much is spent on its wreckage
		var ok bool
		square, ok = r.hashAdvance(square, generations, min(r.workLeft(), meter.Unlimited-1))
		if !ok {
			return false
		}
		done += generations
		want := big.NewInt(int64(done / period))
		want.Mul(want, big.NewInt(int64(gain)))
		want.Add(want, big.NewInt(int64(len(cells))))
		if r.tree(square).Population().Cmp(want) != 0 {
			return false
		}
	}
	return true
}

// gain returns the cells that are added in the given generations, once wait generations have passed.
func (c *Classifier) gain(cells ash.Cells, wait, generations int) int {
	c.tiles.Load(cells)
	c.tiles.Advance(wait)
	before := c.tiles.Population()
	c.tiles.Advance(generations)
	return c.tiles.Population() - before
}

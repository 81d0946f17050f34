package window

import (
	"context"
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/forward/dense"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/belief"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/prior"
	"github.com/vida-life/vida/internal/search/rect"
)

const (
	// sectorOverlap is how many cells around a sector are annealed with it.
	// With fewer, flaws line up along the seams. With more, the same cells are annealed again for nothing.
	sectorOverlap = 12
	// firstIterations is those of belief propagation for a sector. Fewer leave more flaws than they save time.
	firstIterations = 300

	// annealerBytes is the memory that annealing a sector takes. The annealer adds a ring of its own.
	annealerBytes = annealedSide * annealedSide * belief.BytesPerSite
	annealedSide  = sectorSide + 2*(sectorOverlap+draft.AnnealingRim+1)

	// updatesPerConflict is how many updates of one cell's belief take about as long as one conflict takes.
	updatesPerConflict = 40

	// A parent is expected to have the share of live cells that its child has, within these bounds.
	leastDensity = 0.25
	mostDensity  = 0.45
	// Up to densityNoise is added at random, so that a second try differs from the first.
	densityNoise = 0.06
)

// A patch is a plan to anneal a sector or a flaw, with its surroundings.
type patch struct {
	middle     image.Rectangle
	overlap    int // cells on each side
	iterations int
	random     *rand.Rand
}

// annealSectors anneals the sectors that the first pass left. That leaves a few flaws: positions that are not met.
func (r *run) annealSectors(ctx context.Context) error {
	sectors, err := r.unmet(ctx, sectorSide)
	if len(sectors) == 0 || err != nil {
		return err
	}
	r.joinForces()
	r.doubts = make([]uint8, r.draft.Size)
	r.Status.Advance(0, len(sectors))
	return r.each(ctx, len(sectors), func(ctx context.Context, w *worker, i int) error {
		defer r.Status.Done.Add(1)
		random := rand.New(rand.NewPCG(r.Seed, uint64(i)))
		p := patch{middle: sectors[i], overlap: sectorOverlap, iterations: firstIterations, random: random}
		return w.anneal(ctx, p)
	})
}

// joinForces keeps as few workers as can use all threads, and gives each several.
// What is left after the first pass is a few places near each other, where more workers would only wait.
func (r *run) joinForces() {
	portfolios := (r.Threads + search.LargestPortfolio - 1) / search.LargestPortfolio
	workers := search.Fitting(portfolios, 2*annealerBytes, r.Room)
	r.workers = slices.Clone(r.workers[:min(len(r.workers), workers)]) // that lets go of the others' storage
	for _, w := range r.workers {
		w.threads = r.Threads / workers
	}
	r.divide(r.Room.After(float64(len(r.workers)) * annealerBytes))
}

// anneal finds new cells for a patch, and takes them if they are no worse.
func (w *worker) anneal(ctx context.Context, p patch) error {
	d := w.draft
	free := p.free(d)
	if free.Empty() {
		return nil
	}
	all := rect.Grow(free, draft.AnnealingRim)
	return w.holding(ctx, all, func() error {
		if d.IsMet(p.middle) {
			return nil
		}
		job := belief.Job{Size: all.Size(), Schedule: belief.Strict, Iterations: p.iterations, Threads: w.threads}
		job.Seed = p.random.Uint64()
		job.Sites = d.Sites(ctx, all, free)
		density := expectedDensity(job.Sites) + densityNoise*p.random.Float64()
		job.Model = belief.NewModel(d.Rule, prior.Independent(density), 1)
		cells, err := w.annealer.Run(ctx, job)
		if err != nil {
			return err
		}
		w.Allowance.Spend(int64(len(job.Sites) * job.Iterations / updatesPerConflict))

		before := d.Flaws(d.Clip(rect.Grow(free, 1)))
		after := flawsOf(cells, d.Rule, job, all.Min)
		if cost(after, p.middle) <= cost(before, p.middle) {
			d.Paste(cells, all, after)
		}
		for at := range rect.Points(free) {
			position := d.Position(at)
			site := at.Sub(all.Min)
			marginal := w.annealer.Marginals[site.Y*all.Dx()+site.X]
			w.doubts[position] = doubt(marginal, d.IsAlive(int32(position)), at.Sub(p.middle.Min))
		}
		return nil
	})
}

// free returns the cells that a patch may change.
func (p patch) free(d *draft.Draft) image.Rectangle {
	free := d.Clip(rect.Grow(p.middle, p.overlap))
	if !d.JoinsEdges() {
		return free
	}
	// With its rim, the patch must not meet itself.
	most := rect.Grow(d.Area, -draft.AnnealingRim).Size()
	excess := image.Pt(max(0, free.Dx()-most.X), max(0, free.Dy()-most.Y))
	free.Min = free.Min.Add(excess.Div(2))
	free.Max = free.Max.Sub(excess.Sub(excess.Div(2)))
	return free
}

// expectedDensity returns the share of live cells to expect in the parent of some sites.
func expectedDensity(sites []belief.Site) float64 {
	live := 0
	demanded := 1 // so that it is never 0
	for _, site := range sites {
		if site.Child != belief.Open {
			demanded++
		}
		if site.Child == belief.Alive {
			live++
		}
	}
	return max(leastDensity, min(float64(live)/float64(demanded), mostDensity))
}

// doubt ranks how likely it is that a cell must change, from the belief that it is alive and from its way to the flaw.
func doubt(marginal float32, isAlive bool, way image.Point) uint8 {
	const (
		cellsPerHalving = 5.5 // of the chance, with the distance from the flaw
		ranksPerHalving = 8
		leastChance     = 1e-9 // which keeps the logarithm finite
	)
	chance := marginal
	if isAlive {
		chance = 1 - marginal
	}
	distance := math.Hypot(float64(way.X), float64(way.Y))
	halvings := distance/cellsPerHalving - math.Log2(max(float64(chance), leastChance))
	return uint8(max(0, math.MaxUint8-ranksPerHalving*halvings))
}

// cost weighs flaws. Most new ones are easy to repair, and one that has resisted is not.
// So it is worth a few elsewhere to have none near that one.
func cost(flaws []image.Point, stubborn image.Rectangle) int {
	const (
		near  = 10 // cells
		worth = 3  // flaws
	)
	surroundings := rect.Grow(stubborn, near)
	if slices.ContainsFunc(flaws, func(p image.Point) bool { return p.In(surroundings) }) {
		return len(flaws) + worth
	}
	return len(flaws)
}

// flawsOf runs a job's annealed cells forward, and lists the points at which the child is wrong.
func flawsOf(cells *grid.Grid, r rule.Rule, job belief.Job, corner image.Point) (flaws []image.Point) {
	child := dense.Step(cells, 1, r.Plain(), geom.Topology{Shape: geom.Box})
	for i, site := range job.Sites {
		at := image.Pt(i%job.Size.X, i/job.Size.X)
		if site.Child != belief.Open && child.Get(at.X, at.Y) != (site.Child == belief.Alive) {
			flaws = append(flaws, corner.Add(at))
		}
	}
	return flaws
}

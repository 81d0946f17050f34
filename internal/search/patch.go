package search

import (
	"context"
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/forward/dense"
	"github.com/vida-life/vida/internal/search/belief"
)

// annealRing is the part of an annealed window that keeps its pinned cells.
const annealRing = 2

// A patch is a plan to anneal a tile or a flaw, with its surroundings.
type patch struct {
	middle         image.Rectangle
	around, sweeps int
	random         *rand.Rand
}

// anneal finds new cells for a patch, and takes them if they are no worse.
func (k *worker) anneal(ctx context.Context, p patch) error {
	sp, free := k.sp, k.sp.clip(grow(p.middle, p.around))
	if sp.wraps() { // the window must not meet itself
		most := sp.area.Size().Sub(image.Pt(2*annealRing, 2*annealRing))
		excess := image.Pt(max(0, free.Dx()-most.X), max(0, free.Dy()-most.Y))
		free.Min, free.Max = free.Min.Add(excess.Div(2)), free.Max.Sub(excess.Sub(excess.Div(2)))
	}
	if free.Empty() {
		return nil
	}
	all := grow(free, annealRing)
	return k.holding(ctx, all, func() error {
		if sp.isDone(p.middle) {
			return nil
		}
		job := belief.Job{Rule: k.Rule, Size: all.Size(), Iterations: p.sweeps, Seed: p.random.Uint64(), Threads: k.team}
		job.Sites, job.Density = sp.sites(ctx, all, free)
		job.Density += 0.06 * p.random.Float64() // so that a second try differs from the first
		cells, err := k.annealer.Run(ctx, job)
		if err != nil {
			return err
		}
		k.allowance.spend(int64(len(job.Sites) * job.Iterations / updatesPerConflict))
		if flaws := flawsOf(cells, job, all.Min); cost(flaws, p.middle) <= cost(sp.flaws(sp.clip(grow(free, 1))), p.middle) {
			sp.apply(cells, all, flaws)
		}
		for at := range points(free) {
			i := sp.index(at)
			sp.doubts[i] = doubt(k.annealer.Marginals[(at.Y-all.Min.Y)*all.Dx()+at.X-all.Min.X], sp.cell[i].isAlive(), at.Sub(p.middle.Min))
		}
		return nil
	})
}

// doubt ranks how likely it is that a cell must change, from the belief that it
// is alive and from how far it lies from the flaw. Eight steps double the chance.
func doubt(leaning float32, isAlive bool, way image.Point) uint8 {
	const halvingDistance = 5.5
	if isAlive {
		leaning = 1 - leaning
	}
	halvings := math.Hypot(float64(way.X), float64(way.Y))/halvingDistance - math.Log2(max(float64(leaning), 1e-9))
	return uint8(max(0, math.MaxUint8-8*halvings))
}

// cost weighs flaws. Most new ones are easy to mend, and one that has resisted
// is not, so it is worth a few elsewhere to have none near it.
func cost(flaws []image.Point, stubborn image.Rectangle) int {
	const near, worth = 10, 3
	if slices.ContainsFunc(flaws, func(p image.Point) bool { return p.In(grow(stubborn, near)) }) {
		return len(flaws) + worth
	}
	return len(flaws)
}

// flaws returns the positions of r that are not done.
func (sp *space) flaws(r image.Rectangle) (list []image.Point) {
	for p := range points(r) {
		if sp.marks[sp.index(p)]&done == 0 {
			list = append(list, p)
		}
	}
	return list
}

// sites returns what annealing must respect in a window, and the density to expect of its parent: about that of the target.
// The list is cut short if ctx ends.
func (sp *space) sites(ctx context.Context, all, free image.Rectangle) (sites []belief.Site, density float64) {
	live, demanded := 0, 1
	sites = make([]belief.Site, 0, area(all))
	for p := range pointsUntil(ctx, all) {
		site := sp.site(p, free)
		if sites = append(sites, site); site.Child != belief.Open {
			live, demanded = live+int(site.Child-belief.Dead), demanded+1
		}
	}
	return sites, max(0.25, min(float64(live)/float64(demanded), 0.45))
}

// site returns what annealing must respect at p, if it is to change the cells in free.
func (sp *space) site(p image.Point, free image.Rectangle) belief.Site {
	i := sp.index(p)
	if i < 0 {
		return belief.Site{Parent: belief.Dead}
	}
	var site belief.Site
	if f := sp.cell[i]; f&given != 0 || f&pinned != 0 && !p.In(free) {
		site.Parent = belief.Dead + belief.State(f&alive)
	}
	if f := sp.cell[sp.size+i]; f&given != 0 && p.In(grow(free, 1)) {
		site.Child = belief.Dead + belief.State(f&alive)
	}
	return site
}

// flawsOf runs a window's cells forward, and lists the positions that they do not meet.
func flawsOf(cells *grid.Grid, job belief.Job, corner image.Point) (flaws []image.Point) {
	child := dense.Step(cells, 1, job.Rule.Plain(), geom.Topology{Shape: geom.Box})
	for i, site := range job.Sites {
		at := image.Pt(i%job.Size.X, i/job.Size.X)
		if site.Child != belief.Open && child.Get(at.X, at.Y) != (site.Child == belief.Alive) {
			flaws = append(flaws, corner.Add(at))
		}
	}
	return flaws
}

func (sp *space) apply(cells *grid.Grid, all image.Rectangle, flaws []image.Point) {
	for p := range points(sp.clip(all)) {
		f := &sp.cell[sp.index(p)]
		if *f = *f&^alive | guessed | pinned; cells.Get(p.X-all.Min.X, p.Y-all.Min.Y) {
			*f |= alive
		}
	}
	for p := range points(sp.clip(grow(all, -1))) {
		sp.marks[sp.index(p)] = done
	}
	for _, p := range flaws {
		sp.marks[sp.index(p)] = 0
	}
}

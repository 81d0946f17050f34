package search

import (
	"context"
	"image"
	"math/rand/v2"

	"github.com/vida-life/vida/internal/anneal"
	"github.com/vida-life/vida/internal/dense"
	"github.com/vida-life/vida/internal/grid"
)

const (
	// A tile is annealed together with so much of its surroundings, and a flaw with at least so much.
	tileOverlap = 12
	flawReach   = 12
	firstSweeps = 300
	// annealRing is the part of an annealed window that keeps its pinned cells.
	annealRing = 2
)

func (w *sweep) canAnneal() bool {
	side := float64(tileSide + 2*tileOverlap + 2*annealRing + 2)
	return w.Back == 1 && w.Symmetry == 0 && w.Memory.Fits(2*float64(len(w.workers))*side*side*anneal.BytesPerSite)
}

// mend finishes what the first pass left. It anneals the hard tiles, which
// leaves a few flaws: positions that are not met. Then, round by round, it gives
// each flaw to the solver, and anneals around it again. The solver's effort grows
// without bound, so this too ends in a parent or a refutation.
func (w *sweep) mend(ctx context.Context, limit int64) error {
	if !w.canAnneal() {
		return nil
	}
	tiles := w.unfinished(tileSide)
	w.Status.advance(0, len(tiles))
	err := w.each(ctx, len(tiles), func(ctx context.Context, k *worker, i int) error {
		defer w.Status.Done.Add(1)
		return k.anneal(ctx, tiles[i], tileOverlap, firstSweeps, rand.New(rand.NewPCG(w.seed, uint64(i))))
	})
	if err != nil || len(tiles) == 0 {
		return err
	}
	effort := float64(Q.FE)
	for round := 0; err == nil; round, effort = round+1, effort*float64(Q.FG)/100 {
		flaws := w.unfinished(1)
		if Q.V > 0 {
			println("round", round, len(flaws), w.Status.Conflicts.Load())
		}
		if len(flaws) == 0 {
			break
		}
		if effort > float64(limit) {
			return ending{}
		}
		w.Status.advance(w.sp.size-len(flaws), w.sp.size)
		random := rand.New(rand.NewPCG(w.seed+1, uint64(round)))
		random.Shuffle(len(flaws), func(i, j int) { flaws[i], flaws[j] = flaws[j], flaws[i] }) // so that threads seldom meet
		err = w.each(ctx, len(flaws), func(ctx context.Context, k *worker, i int) error {
			k.team = max(1, w.Threads/len(flaws))
			if solved, _, err := k.solve(ctx, flaws[i], int64(effort)); solved || err != nil {
				return err
			}
			random := rand.New(rand.NewPCG(w.seed+2, uint64(round)<<32|uint64(i)))
			around := min(flawReach+random.IntN(8+round), tileSide/2)
			return k.anneal(ctx, flaws[i], around, firstSweeps+round*Q.FS, random)
		})
	}
	return err
}

// unfinished returns the squares of a side that are not done.
func (w *sweep) unfinished(side int) (list []image.Rectangle) {
	for at := range points(image.Rectangle{Max: w.sp.squares(side)}) {
		if r := w.sp.square(side, at); !w.sp.isDone(r) {
			list = append(list, r)
		}
	}
	return list
}

// anneal finds new cells for a rectangle and its surroundings, and takes them unless they meet fewer positions.
func (k *worker) anneal(ctx context.Context, middle image.Rectangle, around, sweeps int, random *rand.Rand) error {
	sp, free := k.sp, k.sp.clip(grow(middle, around))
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
		job := anneal.Job{Rule: k.Rule, Size: all.Size(), Sweeps: sweeps, Random: random}
		live, demanded := 0, 1
		for p := range points(all) {
			site := sp.site(p, free)
			if job.Sites = append(job.Sites, site); site.Child != anneal.Open {
				live, demanded = live+int(site.Child-anneal.Dead), demanded+1
			}
		}
		// A parent of a dense target is about as dense.
		job.Density = max(0.25, min(float64(live)/float64(demanded), 0.45))
		cells, err := k.annealer.Run(ctx, job)
		if err == nil {
			sp.replace(all, job.Sites, cells)
		}
		return err
	})
}

// site returns what annealing must respect at p, if it is to change the cells in free.
func (sp *space) site(p image.Point, free image.Rectangle) anneal.Site {
	i := sp.index(p)
	if i < 0 {
		return anneal.Site{Parent: anneal.Dead}
	}
	var site anneal.Site
	if f := sp.cell[i]; f&given != 0 || f&pinned != 0 && !p.In(free) {
		site.Parent = anneal.Dead + anneal.State(f&alive)
	}
	if f := sp.cell[sp.size+i]; f&given != 0 && p.In(grow(free, 1)) {
		site.Child = anneal.Dead + anneal.State(f&alive)
	}
	return site
}

// replace takes the annealed cells of a window, unless they meet fewer positions than are done now.
func (sp *space) replace(all image.Rectangle, sites []anneal.Site, cells *grid.Grid) {
	for i, site := range sites {
		if site.Parent != anneal.Open {
			cells.Set(i%cells.W, i/cells.W, site.Parent == anneal.Alive)
		}
	}
	child := dense.Step(cells, 1, sp.Rule, false)
	met := func(p image.Point) bool {
		p = p.Sub(all.Min)
		demand := sites[p.Y*cells.W+p.X].Child
		return demand == anneal.Open || child.Get(p.X, p.Y) == (demand == anneal.Alive)
	}
	inner, gain := sp.clip(grow(all, -1)), 0
	for p := range points(inner) {
		if gain -= int(sp.marks[sp.index(p)] & done); met(p) {
			gain++
		}
	}
	if gain < 0 {
		return
	}
	for p := range points(sp.clip(all)) {
		f := &sp.cell[sp.index(p)]
		if *f = *f&^alive | guessed | pinned; cells.Get(p.X-all.Min.X, p.Y-all.Min.Y) {
			*f |= alive
		}
	}
	for p := range points(inner) {
		if sp.marks[sp.index(p)] = 0; met(p) {
			sp.marks[sp.index(p)] = done
		}
	}
}

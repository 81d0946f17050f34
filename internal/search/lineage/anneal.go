package lineage

import (
	"context"
	"image"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search/belief"
	"github.com/vida-life/vida/internal/search/rect"
)

const (
	// A layer is annealed in sectors, with at most widestSector cells on a side, or fewer if memory is short.
	// Smaller ones are mostly overlap, and have more flaws at their seams. Larger ones only take more memory.
	widestSector    = 160
	narrowestSector = 24
	// A sector is annealed with the cells up to sectorAhead beyond it, and redoes those up to sectorBehind before it.
	// With fewer, flaws line up along the seams. With more, the same cells are annealed again for nothing.
	sectorAhead  = 8
	sectorBehind = 3
	// rim is how many rings a job holds around the cells that it may change: one whose children those cells bear on,
	// and one more that those children follow from.
	rim = 2
)

// annealerBytes returns the memory that annealing takes, with sectors of a side.
func annealerBytes(area image.Point, side int) float64 {
	window := func(length int) float64 {
		return float64(min(length, side) + 2*sectorAhead + 2*(rim+1))
	}
	const generations = 2 // the layer, and its adviser
	return generations * window(area.X) * window(area.Y) * belief.BytesPerSite
}

// An annealing is the work on one layer of a history.
type annealing struct {
	*worker
	plan
	history history
	layer   int
	patch   *patch
	// open has the cells that may be alive, and pending those of them that are not yet settled.
	open, pending *grid.Grid
}

// anneal gives a layer of a history new cells in a patch. It returns how many cells were open.
func (w *worker) anneal(ctx context.Context, h history, layer int, within *patch, p plan) (int, error) {
	if p.thorough {
		if err := w.lessons[layer%2].awaitThorough(ctx); err != nil {
			return 0, err
		}
	}
	p.advised = p.advised && layer > 0
	a := annealing{worker: w, plan: p, history: h, layer: layer, patch: within}
	bounds := a.openCells(ctx)
	side := image.Pt(w.sectorSide, w.sectorSide)
	if w.Problem.Folded() && w.Area.In(within.loose(layer)) {
		// No job can join its edges that way. So the later sectors are fitted to what the earlier ones leave there.
		side = image.Pt(min(side.X, (bounds.Dx()+1)/2), min(side.Y, (bounds.Dy()+1)/2))
	}
	for y := bounds.Min.Y; y < bounds.Max.Y; y += side.Y {
		for x := bounds.Min.X; x < bounds.Max.X; x += side.X {
			sector := image.Rectangle{Max: side}.Add(image.Pt(x, y)).Intersect(bounds)
			if err := a.annealSector(ctx, sector, bounds); err != nil {
				return 0, err
			}
		}
	}
	return a.open.Population(), ctx.Err()
}

// openCells clears the layer in the patch, and notes which cells may come alive. It returns their bounds.
func (a *annealing) openCells(ctx context.Context) (bounds image.Rectangle) {
	loose := a.fit(a.patch.loose(a.layer))
	cells := a.history[a.layer].Clone()
	for p := range a.view(cells, loose).Live() {
		if p = p.Add(loose.Min); !a.isFixed(a.layer, p) {
			a.set(cells, p, false)
		}
	}
	a.history[a.layer] = cells

	around := rect.Grow(loose, a.style.reach())
	near := a.view(a.history[a.layer+1], around)
	if a.ruleOf(a.layer).HasB0() { // then a dead child needs live cells too
		near = grid.New(near.W, near.H)
		near.Invert()
	}
	a.open = grid.New(cells.W, cells.H)
	for p := range dilate(near, a.style.reach()).Live() {
		if p = p.Add(around.Min); p.In(loose) && !a.isFixed(a.layer, p) {
			a.set(a.open, p, true)
			bounds = bounds.Union(rect.Of(p))
		}
		if p.X == loose.Min.X && ctx.Err() != nil {
			break
		}
	}
	a.pending = a.open.Clone()
	return bounds
}

// annealSector settles the pending cells of a sector.
func (a *annealing) annealSector(ctx context.Context, sector, bounds image.Rectangle) error {
	if a.view(a.pending, sector).Population() == 0 {
		return ctx.Err()
	}
	kept := sector
	kept.Min = kept.Min.Sub(image.Pt(sectorBehind, sectorBehind))
	kept = kept.Intersect(bounds)
	for p := range a.view(a.open, kept).Live() {
		a.set(a.pending, p.Add(kept.Min), true)
	}

	job, window := a.job(kept, bounds)
	cells, err := a.annealer.Run(ctx, job)
	a.work += a.annealer.Updates
	if err != nil {
		return err
	}
	for p := range a.view(a.pending, kept).Live() {
		p = p.Add(kept.Min)
		if a.get(a.pending, p) { // it is not, once an image of it is settled
			at := p.Sub(window.Min).Mod(cells.Rect())
			a.set(a.history[a.layer], p, cells.Get(at.X, at.Y) && a.get(a.needed[a.layer], p))
			a.set(a.pending, p, false)
		}
	}
	return nil
}

// job returns the job that anneals some cells, and the window that it covers.
func (a *annealing) job(kept, bounds image.Rectangle) (belief.Job, image.Rectangle) {
	window := kept
	window.Max = window.Max.Add(image.Pt(sectorAhead, sectorAhead))
	if a.JoinsEdges() && a.Area.In(a.patch.loose(a.layer)) && kept != bounds {
		// Across an edge, what is behind is pending too.
		window.Min = window.Min.Sub(image.Pt(sectorAhead-sectorBehind, sectorAhead-sectorBehind))
	} else {
		window = window.Intersect(bounds)
	}
	if a.advised {
		window = rect.Grow(window, 1)
	}
	window = rect.Grow(window, rim)

	job := belief.Job{Closed: true, Iterations: a.iterations, Noise: a.noise, Threads: a.threads}
	job.Seed = a.random.Uint64()
	if a.JoinsEdges() && a.Topology.Straight() {
		job.WrapsX, job.WrapsY = window.Dx() >= a.Area.Dx(), window.Dy() >= a.Area.Dy()
		window = a.fit(window)
	}
	job.Size = window.Size()
	job.Schedule = a.style.schedule(a.layer, a.Layers)
	job.Generation = belief.Generation{Model: a.model(a.layer), Sites: a.sites(window)}
	if a.advised {
		job.Earlier = &belief.Generation{Model: a.model(a.layer - 1), Sites: a.earlierSites(window, job.Sites)}
		freeEdges(&job, job.Earlier.Sites)
	}
	freeEdges(&job, job.Sites)
	return job, window
}

// model returns the model of the layer that is annealed, or of the one before it.
func (a *annealing) model(layer int) *belief.Model {
	var r role
	switch {
	case layer < a.layer && layer == 0:
		r = lastAdviser
	case layer < a.layer:
		r = adviser
	case a.advised:
		r = advised
	case layer > 0 || a.Layers > 1 && !a.thorough: // a quick first try is to give a lean ancestor
		r = alone
	case a.Layers > 1:
		r = ancestor
	}
	// An adviser's children are not known.
	return a.lessons[layer%2].model(powers[a.style][r], a.thorough && layer == a.layer)
}

// sites returns what is asked of the layer at each point of a window.
func (a *annealing) sites(window image.Rectangle) []belief.Site {
	cells, pending := a.view(a.history[a.layer], window), a.view(a.pending, window)
	children, needed := a.view(a.history[a.layer+1], window), a.view(a.needed[a.layer+1], window)
	sites := make([]belief.Site, 0, rect.Area(window))
	for p := range rect.Points(cells.Rect()) {
		var site belief.Site
		if !pending.Get(p.X, p.Y) {
			site.Parent = belief.StateOf(cells.Get(p.X, p.Y))
		}
		if needed.Get(p.X, p.Y) {
			site.Child = belief.StateOf(children.Get(p.X, p.Y))
		}
		sites = append(sites, site)
	}
	return sites
}

// earlierSites returns the sites of the layer before the one that is annealed, given that one's.
func (a *annealing) earlierSites(window image.Rectangle, later []belief.Site) []belief.Site {
	layer, w := a.layer-1, window.Dx()
	mayLive := grid.FromFunc(w, window.Dy(), func(x, y int) bool { return later[y*w+x].Parent != belief.Dead })
	near := dilate(mayLive, 1)
	loose := a.patch.loose(layer)
	sites := make([]belief.Site, len(later))
	for i := range sites {
		at := image.Pt(i%w, i/w)
		p := at.Add(window.Min)
		switch {
		case !a.holds(loose, p) || a.isFixed(layer, p):
			sites[i].Parent = belief.StateOf(a.get(a.history[layer], p))
		case !near.Get(at.X, at.Y) && !a.ruleOf(layer).HasB0():
			sites[i].Parent = belief.Dead
		}
		switch {
		case !a.get(a.needed[layer+1], p):
		case later[i].Parent == belief.Open:
			sites[i].Child = belief.Linked
		default:
			sites[i].Child = later[i].Parent
		}
	}
	return sites
}

// freeEdges asks nothing of the children along a job's edges, whose neighbourhoods it does not hold.
func freeEdges(job *belief.Job, sites []belief.Site) {
	w, h := job.Size.X, job.Size.Y
	if !job.WrapsY {
		for x := range w {
			sites[x].Child, sites[(h-1)*w+x].Child = belief.Open, belief.Open
		}
	}
	if !job.WrapsX {
		for y := range h {
			sites[y*w].Child, sites[y*w+w-1].Child = belief.Open, belief.Open
		}
	}
}

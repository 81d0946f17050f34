// Package belief finds a grid that is very nearly a parent, where a parent is too hard for the solver to find.
//
// A dense target has so few parents that a choice made in one place can fail
// thirty cells away, and the solver's time grows exponentially with that
// distance. Belief propagation sees that far at a cost that is linear in the area.
//
// Each cell holds a belief about the 512 states of its 3 x 3 neighbourhood, and
// tells its four neighbours what it believes of the six cells that they share.
// Left at that, evidence goes round each 2 x 2 corner, is counted again, and
// freezes the beliefs at once into a poor answer. Dividing by the corner's own
// belief undoes that (Kikuchi's approximation), and then they never settle. So
// the corner's power acts as a temperature: it starts near 1 and falls slowly,
// and the beliefs freeze into a grid with about one wrong cell in a thousand.
// Along an edge whose cells are left open, more are wrong.
package belief

import (
	"context"
	"image"
	"math/rand/v2"
	"unsafe"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/simd/messages"
)

// A State is what is asked of a cell.
type State uint8

// The states.
const (
	Open State = iota
	Dead
	Alive
)

// allows reports whether a cell meets what is asked of it.
func (s State) allows(alive bool) bool { return s == Open || (s == Alive) == alive }

// A Site is what is demanded of one cell in the parent, and in its child.
type Site struct{ Parent, Child State }

// BytesPerSite is the memory that each cell of a window takes: its belief, and a little for its Site and its results.
const BytesPerSite = float64(unsafe.Sizeof(messages.Belief{})) + 16

const (
	// minBandRows is the least height of a thread's band, in rows.
	// In a thinner one, the thread would wait for the others longer than it works.
	minBandRows = 8
	// pollSites is how many sites are worked on between two looks at the context: about a millisecond's worth.
	pollSites = 1 << 12
	// initialNoise is how much a first message may exceed the flat one, as a share of it.
	// With none, all seeds give one answer. With much, the noise outweighs the target in the first iterations.
	initialNoise = 0.5
)

// A Job is a window to anneal.
type Job struct {
	// Rule must be isotropic.
	Rule rule.Rule
	Size image.Point
	// Sites is in reading order. The cells around the window are free.
	Sites []Site
	// Density is the share of live cells to expect in the parent, strictly between 0 and 1.
	Density float64
	// Iterations is how many times to go over the window while it cools: at least 1. More make fewer cells wrong.
	Iterations int
	// Soft says that there may be no parent, and that few wrong cells are wanted.
	Soft bool
	// Seed and Threads settle the result, on one kind of processor.
	Seed    uint64
	Threads int
}

// An Annealer keeps its storage from one window to the next.
type Annealer struct {
	// Marginals is, after Run, the belief that each cell is alive, in reading order.
	// It is a mean over iterations in which the beliefs were still fluid, so it shows which cells were in doubt.
	Marginals []float32

	job     Job
	beliefs []messages.Belief // in reading order, with a ring around the window that is never updated
	stages  []*siteWeights
}

// Run returns the parent's cells in the window. They meet each Site's Parent, but may miss its Child.
func (a *Annealer) Run(ctx context.Context, job Job) (*grid.Grid, error) {
	w, h := job.Size.X, job.Size.Y
	a.job = job
	a.stages = newStages(&job)
	a.Marginals = append(a.Marginals[:0], make([]float32, w*h)...)
	a.resetBeliefs(ctx)

	// Each thread has a band of rows, and does half of it at each step: all the upper halves, or all the lower.
	// So two threads never work on rows that touch.
	threads := max(1, min(job.Threads, h/minBandRows))
	halves := 2 * threads
	err := inLockstep(ctx, threads, 2*(job.Iterations+quenchIterations), func(thread, step int) {
		iteration := step / 2
		half := 2*thread + (step^iteration)&1 // odd iterations go upward, and so start with the lower half
		a.updateRows(ctx, iteration, half*h/halves, (half+1)*h/halves)
	})
	if err != nil {
		return nil, err
	}
	cells := grid.FromFunc(w, h, func(x, y int) bool {
		if demand := job.Sites[y*w+x].Parent; demand != Open {
			return demand == Alive
		}
		return ctx.Err() == nil && marginal(&a.beliefs[a.index(x, y)]) > 0.5
	})
	return cells, ctx.Err()
}

// stride returns the length of a row of beliefs.
func (a *Annealer) stride() int { return a.job.Size.X + 2 }

// index returns where a cell of the window is among the beliefs.
func (a *Annealer) index(x, y int) int { return (y+1)*a.stride() + x + 1 }

// updateRows does an iteration's work on the rows from top to before end.
// Evidence travels far only in the direction of the updates, so each iteration starts from another corner.
func (a *Annealer) updateRows(ctx context.Context, iteration, top, end int) {
	w, iterations := a.job.Size.X, a.job.Iterations
	upward, leftward := iteration&1 != 0, iteration&2 != 0
	cornerPower := -temperature(iteration, iterations) / 4 // a corner lies on four sides
	weights := a.stages[min(iteration*len(a.stages)/iterations, len(a.stages)-1)]
	fluidFrom, fluidTo := fluidIterations(iterations)
	fluid := iteration >= fluidFrom && iteration < fluidTo
	for row := top; row < end; row++ {
		y := row
		if upward {
			y = top + end - 1 - row
		}
		for column := range w {
			if column%pollSites == 0 && ctx.Err() != nil {
				return
			}
			x := column
			if leftward {
				x = w - 1 - column
			}
			power := cornerPower
			if x == 0 || y == 0 {
				power = 0 // no evidence goes round a corner at the edge
			}
			site := a.job.Sites[y*w+x]
			at := a.index(x, y)
			messages.Believe(a.beliefs, at, a.stride(), &weights[site.Parent][site.Child], power)
			if fluid {
				a.Marginals[y*w+x] += marginal(&a.beliefs[at]) / float32(fluidTo-fluidFrom)
			}
		}
	}
}

// marginal returns the belief that a cell is alive.
func marginal(b *messages.Belief) float32 {
	m := &b.Middle // by the three cells of the middle row, of which this one is bit 1
	alive := m[2] + m[3] + m[6] + m[7]
	return alive / (alive + m[0] + m[1] + m[4] + m[5])
}

// resetBeliefs makes beliefs that know nothing: flat around the window, and with the seed's noise in it.
// It stops early if ctx ends.
func (a *Annealer) resetBeliefs(ctx context.Context) {
	window := image.Rectangle{Max: a.job.Size}
	stride := a.stride()
	n := stride * (window.Dy() + 2)
	if cap(a.beliefs) < n {
		a.beliefs = make([]messages.Belief, n)
	}
	a.beliefs = a.beliefs[:n]
	random := rand.New(rand.NewPCG(a.job.Seed, 0))
	for i := range a.beliefs {
		if i%pollSites == 0 && ctx.Err() != nil {
			return
		}
		noise := float32(0)
		if image.Pt(i%stride-1, i/stride-1).In(window) {
			noise = initialNoise
		}
		b := &a.beliefs[i]
		for side := range b.Sent {
			coins := random.Uint64()
			for state := range b.Sent[side] {
				b.Sent[side][state] = 1 + noise*float32(coins>>state&1)
			}
		}
		for state := range b.Corner {
			b.Corner[state] = 1
		}
	}
}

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
	"math"
	"slices"
	"unsafe"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/simd/messages"
)

// A State is what is asked of a cell.
type State uint8

// The states.
const (
	Open State = iota
	Dead
	Alive
	// Linked is asked of a child in the earlier generation. It is to be what the parent makes of its open cell.
	Linked
)

// StateOf returns the state that asks for a cell to be as it is.
func StateOf(alive bool) State {
	if alive {
		return Alive
	}
	return Dead
}

// A Site is what is demanded of one cell in the parent, and in its child.
type Site struct{ Parent, Child State }

// BytesPerSite is the memory that each cell of each generation of a window takes.
const BytesPerSite = float64(unsafe.Sizeof(messages.Belief{})+unsafe.Sizeof(node{})) + 16

const (
	// minBandRows is the least height of a thread's band, in rows.
	// In a thinner one, the thread would wait for the others longer than it works.
	minBandRows = 8
	// pollSites is how many sites are worked on between two looks at the context: about a millisecond's worth.
	pollSites = 1 << 12
)

// A Generation is the cells of a window at one time.
type Generation struct {
	Model *Model
	// Sites is in reading order.
	Sites []Site
}

// A Job is a window to anneal.
type Job struct {
	// Generation is the parent's.
	Generation
	// Earlier, if set, is the generation before the parent, which then advises it: see advice.go.
	Earlier *Generation
	Size    image.Point
	// WrapsX joins the left edge to the right one, and WrapsY the top to the bottom.
	WrapsX, WrapsY bool
	// Closed says that the cells beyond an edge that is not joined are dead. If not, they are free.
	Closed   bool
	Schedule Schedule
	// Iterations is how many times to go over the window while it cools: at least 1. More make fewer cells wrong.
	Iterations int
	// Noise is the standard deviation of a random term in the log odds of each cell. It makes seeds differ more.
	Noise float64
	// Seed and Threads settle the result, on one kind of processor.
	Seed    uint64
	Threads int
}

// An Annealer keeps its storage from one window to the next.
type Annealer struct {
	// Marginals is, after Run, the belief that each open cell is alive, in reading order.
	// It is a mean over iterations in which the beliefs were still fluid, so it shows which cells were in doubt.
	Marginals []float32
	// Updates is, after Run, the work that it took: how many times it updated one cell's belief.
	Updates int64

	job    Job
	graphs []graph // the parent's, and then that of any earlier generation
}

// Run returns the parent's cells in the window. They meet each Site's Parent, but may miss its Child.
func (a *Annealer) Run(ctx context.Context, job Job) (*grid.Grid, error) {
	a.prepare(ctx, job)
	w, h := job.Size.X, job.Size.Y
	iterations := job.Iterations + quenchIterations(job.Iterations)
	a.Updates = 0
	for _, g := range a.graphs {
		a.Updates += int64(iterations) * int64(len(g.nodes))
	}

	// Each thread has a band of rows, and does half of it at each step: all the upper halves, or all the lower.
	// So two threads never work on rows that touch.
	threads := max(1, min(job.Threads, h/minBandRows))
	cuts := a.graphs[0].cuts(2*threads, h)
	err := inLockstep(ctx, threads, 2*iterations, func(thread, step int) {
		iteration := step / 2
		half := 2*thread + (step^iteration)&1 // odd iterations go upward, and so start with the lower half
		for generation := range a.graphs {
			a.updateRows(ctx, generation, iteration, cuts[half], cuts[half+1])
		}
	})
	if err != nil {
		return nil, err
	}
	parent := &a.graphs[0]
	cells := grid.FromFunc(w, h, func(x, y int) bool {
		if demand := job.Sites[y*w+x].Parent; demand != Open {
			return demand == Alive
		}
		return ctx.Err() == nil && parent.nodeAt(y*w+x).marginal() > 0.5
	})
	return cells, ctx.Err()
}

// prepare builds the graphs of a job. It stops early if ctx ends.
func (a *Annealer) prepare(ctx context.Context, job Job) {
	a.job = job
	a.Marginals = append(a.Marginals[:0], make([]float32, len(job.Sites))...)
	a.graphs = slices.Grow(a.graphs[:0], 2)[:1]
	a.graphs[0].build(ctx, &job, job.Generation, nil)
	if job.Earlier != nil {
		job.Seed++
		a.graphs = a.graphs[:2]
		a.graphs[1].build(ctx, &job, *job.Earlier, &a.graphs[0])
	}
}

// updateRows does an iteration's work on one generation's rows, from top to before end.
// Evidence travels far only in the direction of the updates, so each iteration starts from another corner.
func (a *Annealer) updateRows(ctx context.Context, generation, iteration, top, end int) {
	g, job := &a.graphs[generation], &a.job
	upward, leftward := iteration&1 != 0, iteration&2 != 0
	temperature, wrongShare := job.Schedule.Earlier, linkFloor
	if generation == 0 {
		temperature = job.Schedule.temperature(iteration, job.Iterations)
		wrongShare = float32(math.Exp(-job.Schedule.penalty(iteration, job.Iterations)))
	}
	childFactors := [...][2]float32{Open: {1, 1}, Dead: {1, wrongShare}, Alive: {wrongShare, 1}}
	fluidFrom, fluidTo := fluidIterations(job.Iterations)
	fluid := generation == 0 && iteration >= fluidFrom && iteration < fluidTo
	for row := top; row < end; row++ {
		y := row
		if upward {
			y = top + end - 1 - row
		}
		if ctx.Err() != nil {
			return
		}
		nodes := g.nodes[g.rowStarts[y]:g.rowStarts[y+1]]
		for i := range nodes {
			if i%pollSites == pollSites-1 && ctx.Err() != nil {
				return
			}
			n := &nodes[i]
			if leftward {
				n = &nodes[len(nodes)-1-i]
			}
			if n.later == nil {
				n.factors.Child = childFactors[n.child]
			} else if iteration > 0 {
				n.listen()
			}
			messages.Believe(n.belief, &n.around, n.weights, &n.factors, n.cornerPower*temperature)
			if n.later != nil && iteration >= adviceFrom {
				n.advise()
			}
			if fluid {
				a.Marginals[n.site] += n.marginal() / float32(fluidTo-fluidFrom)
			}
		}
	}
}

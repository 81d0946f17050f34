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

// A Site is what is demanded of one cell in the parent, and in its child.
type Site struct{ Parent, Child State }

// BytesPerSite is the memory that each cell of a window takes.
const BytesPerSite = float64(unsafe.Sizeof(messages.Belief{})) + 16

const (
	// The temperature falls from hot to cold, and then a few quick sweeps freeze what is left.
	hot, cold    = 1.03, 0.82
	quenchSweeps = 10
	quenchStep   = 0.02
)

// A Job is a window to anneal.
type Job struct {
	Rule rule.Rule
	Size image.Point
	// Sites is in reading order. The cells around the window are free.
	Sites []Site
	// Density is the share of live cells to expect in the parent.
	Density float64
	// Iterations is how many times to go over the window. More make fewer cells wrong.
	Iterations int
	// Soft says that there may be no parent, and that few wrong cells are wanted.
	Soft    bool
	Seed    uint64
	Threads int
}

// An Annealer keeps its storage from one window to the next.
type Annealer struct {
	// Marginals is, after Run, the mean belief that each cell is alive from while the beliefs were still fluid.
	Marginals []float32

	job     Job
	beliefs []messages.Belief         // with a ring around the window
	stages  []*[3][3]messages.Weights // each by a Site's two states
}

// Run returns the parent's cells in the window.
func (a *Annealer) Run(ctx context.Context, job Job) (*grid.Grid, error) {
	w, h := job.Size.X, job.Size.Y
	a.job, a.stages = job, newStages(&job)
	a.reset(ctx, w, h, rand.New(rand.NewPCG(job.Seed, 0)))
	a.Marginals = append(a.Marginals[:0], make([]float32, w*h)...)

	// Each thread has a band of rows, and does half of it at each step. So two threads never work on rows that touch.
	const thinnestBand = 8
	threads := max(1, min(job.Threads, h/thinnestBand))
	err := inStep(ctx, threads, 2*(job.Iterations+quenchSweeps), func(thread, step int) {
		sweep := step / 2
		half := 2*thread + (step^sweep)&1
		a.pass(ctx, sweep, half*h/(2*threads), (half+1)*h/(2*threads))
	})
	if err != nil {
		return nil, err
	}
	cells := grid.FromFunc(w, h, func(x, y int) bool {
		if demand := job.Sites[y*w+x].Parent; demand != Open {
			return demand == Alive
		}
		return ctx.Err() == nil && chance(&a.beliefs[(y+1)*(w+2)+x+1]) > 0.5
	})
	return cells, ctx.Err()
}

// pollSites is how many sites are worked on between two looks at the context: about a millisecond's worth.
const pollSites = 1 << 12

// pass updates some rows. Each sweep starts from another corner.
func (a *Annealer) pass(ctx context.Context, sweep, top, end int) {
	w, sweeps := a.job.Size.X, a.job.Iterations
	heat := hot + (cold-hot)*float32(min(sweep, sweeps))/float32(sweeps) - quenchStep*float32(max(0, sweep-sweeps))
	fluidFrom, fluidTo := sweeps/5, sweeps/2
	weights := a.stages[min(sweep*len(a.stages)/sweeps, len(a.stages)-1)]
	for j := top; j < end; j++ {
		for i := range w {
			if i%pollSites == 0 && ctx.Err() != nil {
				return
			}
			x, y := i, j
			if sweep&1 != 0 {
				y = top + end - 1 - j
			}
			if sweep&2 != 0 {
				x = w - 1 - i
			}
			power := -heat / 4 // a corner lies on four sides
			if x == 0 || y == 0 {
				power = 0 // no evidence goes round a corner at the edge
			}
			site, at := a.job.Sites[y*w+x], (y+1)*(w+2)+x+1
			messages.Believe(a.beliefs, at, w+2, &weights[site.Parent][site.Child], power)
			if sweep >= fluidFrom && sweep < fluidTo {
				a.Marginals[y*w+x] += chance(&a.beliefs[at]) / float32(fluidTo-fluidFrom)
			}
		}
	}
}

// chance returns the belief that a cell is alive.
func chance(b *messages.Belief) float32 {
	m := &b.Middle
	alive := m[2] + m[3] + m[6] + m[7]
	return alive / (alive + m[0] + m[1] + m[4] + m[5])
}

// reset makes beliefs that know nothing: flat around the window, and a little uneven in it, so that each run differs.
func (a *Annealer) reset(ctx context.Context, w, h int, random *rand.Rand) {
	if cap(a.beliefs) < (w+2)*(h+2) {
		a.beliefs = make([]messages.Belief, (w+2)*(h+2))
	}
	a.beliefs = a.beliefs[:(w+2)*(h+2)]
	for i := range a.beliefs {
		if i%pollSites == 0 && ctx.Err() != nil {
			return
		}
		b, unevenness := &a.beliefs[i], float32(0)
		if image.Pt(i%(w+2)-1, i/(w+2)-1).In(image.Rect(0, 0, w, h)) {
			unevenness = 0.5
		}
		for side := range b.Sent {
			noise := random.Uint64()
			for s := range b.Sent[side] {
				b.Sent[side][s] = 1 + unevenness*float32(noise>>s&1)
			}
		}
		for s := range b.Corner {
			b.Corner[s] = 1
		}
	}
}

// Package anneal finds a grid that is very nearly a parent, where a parent is too hard for the solver to find.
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
package anneal

import (
	"context"
	"image"
	"math/bits"
	"math/rand/v2"
	"slices"
	"unsafe"

	"github.com/vida-life/vida/internal/grid"
	"github.com/vida-life/vida/internal/kernel"
	"github.com/vida-life/vida/internal/rule"
)

// A State is what is demanded of a cell.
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
const BytesPerSite = float64(unsafe.Sizeof(kernel.Belief{}))

const (
	// The temperature falls from hot to cold, and then a few quick sweeps freeze what is left.
	hot, cold    = 0.98, 0.82
	quenchSweeps = 10
	quenchStep   = 0.02
	// wrongWeight is that of a neighbourhood which gives the wrong child, beside one that gives the right one.
	wrongWeight = 1e-4
)

// An Annealer keeps its storage from one window to the next.
type Annealer struct {
	beliefs []kernel.Belief
	weights [3][3]kernel.Weights // by a Site's two states
}

// A Job is a window to anneal.
type Job struct {
	Rule rule.Rule
	Size image.Point
	// Sites is in reading order. The cells around the window are free.
	Sites []Site
	// Density is the share of live cells to expect in the parent.
	Density float64
	// Sweeps is how many times to go over the window. More make fewer cells wrong.
	Sweeps int
	Random *rand.Rand
}

// Run returns the parent's cells in the window.
func (a *Annealer) Run(ctx context.Context, job Job) (*grid.Grid, error) {
	w, h := job.Size.X, job.Size.Y
	a.setWeights(job.Rule, float32(job.Density/(1-job.Density)))
	a.reset(w, h, job.Random)
	at := func(x, y int) int { return (y+1)*(w+2) + x + 1 }
	for sweep := range job.Sweeps + quenchSweeps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		heat := hot + (cold-hot)*float32(min(sweep, job.Sweeps))/float32(job.Sweeps) - quenchStep*float32(max(0, sweep-job.Sweeps))
		for j := range h {
			for i := range w {
				x, y := i, j // each sweep starts from another corner
				if sweep&1 != 0 {
					y = h - 1 - j
				}
				if sweep&2 != 0 {
					x = w - 1 - i
				}
				power := -heat / 4 // a corner lies on four sides
				if x == 0 || y == 0 {
					power = 0 // no evidence goes round a corner at the edge
				}
				site := job.Sites[y*w+x]
				kernel.Believe(a.beliefs, at(x, y), w+2, &a.weights[site.Parent][site.Child], power)
			}
		}
	}
	return grid.FromFunc(w, h, func(x, y int) bool {
		m := &a.beliefs[at(x, y)].Middle
		return m[2]+m[3]+m[6]+m[7] > m[0]+m[1]+m[4]+m[5]
	}), nil
}

func (a *Annealer) setWeights(r rule.Rule, odds float32) {
	const centre = 1 << 4
	against := map[bool]State{false: Alive, true: Dead}
	for cells := range uint(512) {
		alive := cells&centre != 0
		wrongParent, wrongChild := against[alive], against[r.Next(alive, bits.OnesCount(cells&^centre))]
		for parent := range a.weights {
			for child := range a.weights[parent] {
				weight := float32(1)
				if State(parent) == wrongParent {
					weight = 0
				} else if alive {
					weight = odds
				}
				if State(child) == wrongChild {
					weight *= wrongWeight
				}
				a.weights[parent][child][cells>>6][cells>>3&7][cells&7] = weight
			}
		}
	}
}

// reset makes beliefs that know nothing: flat around the window, and a little uneven in it, so that each run differs.
func (a *Annealer) reset(w, h int, random *rand.Rand) {
	a.beliefs = slices.Grow(a.beliefs[:0], (w+2)*(h+2))[:(w+2)*(h+2)]
	for i := range a.beliefs {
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

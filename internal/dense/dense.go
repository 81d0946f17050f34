// Package dense advances a bounded grid, a box or a torus, by computing every cell.
//
// The grid is cut into bands of rows, one to a thread, and each pass takes
// every band through several generations while its rows are in cache. Between
// passes the engine looks for a cycle, so any number of generations costs at
// most the way into the cycle and a few turns of it.
package dense

import (
	"context"
	"image"
	"math"
	"math/big"
	"sync"

	"github.com/vida-life/vida/internal/budget"
	"github.com/vida-life/vida/internal/grid"
	"github.com/vida-life/vida/internal/kernel"
	"github.com/vida-life/vida/internal/rule"
)

const (
	vectorBytes = kernel.Lanes / 8
	// maxDepth is the most generations in a pass.
	maxDepth = 48
	// rowsPerDepth bounds the work on rows borrowed from neighbours, which is depth/height of the whole.
	rowsPerDepth = 16
	// minBandVectors is the least work in a generation that pays for a thread.
	minBandVectors = 4096
)

// Options says how to advance a grid.
type Options struct {
	Rule    rule.Rule
	Torus   bool
	Threads int
	Memory  budget.Memory
	// Progress, if set, is told after each pass how many generations are left. It must not keep the number.
	Progress func(left *big.Int)
}

// Advance returns g after n generations. It does not change g.
func Advance(ctx context.Context, g *grid.Grid, n *big.Int, opts Options) (*grid.Grid, error) {
	if n.Sign() == 0 || g.W == 0 || g.H == 0 {
		return g, nil
	}
	p := newPlan(g, opts)
	if err := opts.Memory.Check(p.bytes(g), "running a %d x %d grid", g.W, g.H); err != nil {
		return nil, err
	}
	return p.run(ctx, g, n, opts)
}

// Step is Advance for a few generations of a grid whose size the caller has counted already.
func Step(g *grid.Grid, n int, r rule.Rule, torus bool) *grid.Grid {
	// With no deadline and no limit, nothing can fail.
	out, _ := Advance(context.Background(), g, big.NewInt(int64(n)), Options{Rule: r, Torus: torus, Threads: 1, Memory: math.MaxInt64})
	return out
}

// A plan is how a grid is laid out and shared among threads.
type plan struct {
	// width is the grid's, but for a torus too narrow to fill the lanes: that is repeated until it does.
	width        int
	bands, depth int
}

func newPlan(g *grid.Grid, opts Options) plan {
	p := plan{width: g.W, depth: maxDepth}
	if opts.Torus {
		p.width *= (kernel.Lanes + g.W - 1) / g.W
	}
	p.bands = max(1, min(budget.Threads(opts.Threads), g.H/rowsPerDepth, g.H*p.vectors()/minBandVectors))
	if opts.Torus || p.bands > 1 {
		p.depth = max(1, min(maxDepth, g.H/p.bands/rowsPerDepth))
	}
	p.depth = min(p.depth, g.H)
	return p
}

// vectors returns the number of vectors in a row, without its ghosts.
func (p plan) vectors() int { return (p.width + kernel.Lanes - 1) / kernel.Lanes }

// bytes returns the memory for the input, the bands, and the snapshot that becomes the output.
func (p plan) bytes(g *grid.Grid) float64 {
	slots := float64(p.bands) * float64(bandSlots(g.H/p.bands+1, p.depth)) * float64(p.vectors()+2)
	return grid.Bytes(p.width, g.H) + (slots+float64(g.H)*float64(p.vectors()))*vectorBytes
}

func (p plan) run(ctx context.Context, g *grid.Grid, n *big.Int, opts Options) (*grid.Grid, error) {
	bands := p.load(g, opts)
	seen := newSnapshot(p.vectors(), g.H)
	left, depth := new(big.Int).Set(n), big.NewInt(int64(p.depth))
	for pass := 0; left.Sign() > 0; pass++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if left.Cmp(depth) < 0 {
			depth.Set(left)
		}
		each(bands, func(b *band) { b.advance(pass, int(depth.Int64())) })
		left.Sub(left, depth)
		if left.Sign() > 0 {
			if passes := seen.period(bands, pass+1); passes > 0 {
				left.Mod(left, big.NewInt(int64(passes)*int64(p.depth)))
			}
		}
		if opts.Progress != nil {
			opts.Progress(left)
		}
	}
	out := grid.Over(seen.words, p.width, g.H)
	each(bands, func(b *band) { b.store(out) })
	if p.width != g.W {
		out = out.Crop(image.Rect(0, 0, g.W, g.H))
	}
	return out, nil
}

// load returns the bands, filled from g and joined to their neighbours.
func (p plan) load(g *grid.Grid, opts Options) []*band {
	if p.width != g.W {
		g = repeat(g, p.width)
	}
	bands := make([]*band, p.bands)
	for i := range bands {
		top, end := i*g.H/p.bands, (i+1)*g.H/p.bands
		bands[i] = newBand(kernel.New(opts.Rule, p.width, opts.Torus), top, end-top, p.depth)
	}
	for i, b := range bands {
		if next := bands[(i+1)%len(bands)]; opts.Torus || i+1 < len(bands) {
			b.below, next.above = next, b
		}
	}
	each(bands, func(b *band) {
		b.load(g)
		b.publish(0)
	})
	return bands
}

// repeat returns copies of g side by side.
func repeat(g *grid.Grid, width int) *grid.Grid {
	out := grid.New(width, g.H)
	for y := range g.H {
		for x := 0; x < width; x += g.W {
			for i, word := range g.Row(y) {
				out.Row(y).Or(x+64*i, word)
			}
		}
	}
	return out
}

// each calls work on all bands at once, and waits.
func each(bands []*band, work func(*band)) {
	if len(bands) == 1 {
		work(bands[0])
		return
	}
	var group sync.WaitGroup
	for _, b := range bands {
		group.Go(func() { work(b) })
	}
	group.Wait()
}

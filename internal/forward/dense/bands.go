package dense

import (
	"bytes"
	"context"
	"image"
	"unsafe"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/simd"
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/internal/sys/invariant"
	"github.com/vida-life/vida/internal/sys/pool"
)

const (
	// maxDepth is the most generations in a pass. With fewer, a large grid comes from memory more often.
	// With more, the rows that a wavefront spans no longer stay in cache.
	maxDepth = 48
	// rowsPerDepth is the fewest rows in a band for each generation of a pass, if it has a halo. The work on
	// halos is depth/height of the whole, so with fewer that would grow. With more, passes would be shorter.
	rowsPerDepth = 16
	// maxPassWork is the most words times generations in a band's pass under Life. Other rules get half.
	// A pass cannot be interrupted, and this takes a fifth of a second. Less would wait more for memory.
	maxPassWork = float64(1 << 28)
	// minBandWords is the fewest words that a thread gets. With fewer, starting a pass takes longer
	// than making it. With more, a grid of middling size leaves cores idle.
	minBandWords = 1 << 14
)

// A plan is how a grid is laid out and shared among threads.
type plan struct {
	step.RowLayout
	bands int
	// depth is the generations in a whole pass.
	depth int
}

func newPlan(g *grid.Grid, opts Options) plan {
	p := plan{RowLayout: step.NewRowLayout(simd.InUse(), g.W, opts.torus())}
	threads := budget.Threads(opts.Threads)
	p.bands = max(1, min(threads, g.H/rowsPerDepth, g.H*p.words()/minBandWords))
	height := g.H / p.bands

	depth := min(maxDepth, g.H)
	if hasHalos := opts.torus() || p.bands > 1; hasHalos {
		depth = min(depth, height/rowsPerDepth)
	}
	work := maxPassWork
	if opts.Rule[0] != rule.Life() {
		work /= 2
	}
	inTime := work / (float64(p.words()) * float64(height))
	p.depth = max(1, int(min(float64(depth), inTime)))
	return p
}

// words returns the number of words in a row, without its ghosts.
func (p plan) words() int { return p.Vectors * p.Words }

// bytes returns the memory for the input, the bands, and the snapshot that becomes the output.
func (p plan) bytes(g *grid.Grid) float64 {
	// These are in words.
	bands := float64(p.bands) * float64(bandSlots(g.H/p.bands+1, p.depth)) * float64(p.Stride())
	snapshot := float64(g.H) * float64(p.words())
	return grid.Bytes(p.Width, g.H) + (bands+snapshot)*8 + float64(p.bands)*transposeBytes(p.RowLayout)
}

// A bandMachine runs a B/S rule in a box or on a plain torus.
type bandMachine struct {
	plan
	size     image.Point
	all      []*band
	pool     *pool.Pool
	passes   int
	snapshot []uint64 // its storage becomes the result
}

// load returns the bands, filled from g and joined to their neighbours, unless ctx ends.
func (p plan) load(ctx context.Context, g *grid.Grid, r rule.Rule, torus bool) *bandMachine {
	m := &bandMachine{plan: p, size: g.Rect().Size(), all: make([]*band, p.bands), pool: pool.Start(p.bands)}
	m.snapshot = make([]uint64, p.words()*g.H)
	if p.Width != g.W {
		g = repeat(g, p.Width)
	}
	// Each band is made by the thread that will step it.
	m.pool.Do(p.bands, func(_, i int) {
		top, end := i*g.H/p.bands, (i+1)*g.H/p.bands
		m.all[i] = newBand(step.NewRowStepper(r, p.RowLayout), top, end-top, p.depth)
		m.all[i].load(ctx, g)
	})
	for i, b := range m.all {
		if next := m.all[(i+1)%p.bands]; torus || i+1 < p.bands {
			b.below = next
			next.above = b
		}
	}
	for _, b := range m.all {
		if invariant.Checked {
			alone := b.above == nil && b.below == nil
			invariant.Assert(alone || b.depth <= b.height, "a band has too few rows for its neighbours' halos")
		}
		b.publish(0)
	}
	return m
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
func (m *bandMachine) each(work func(*band)) { m.pool.Do(m.bands, func(_, i int) { work(m.all[i]) }) }

func (m *bandMachine) passLength() int { return m.depth }

func (m *bandMachine) advance(generations int) {
	m.each(func(b *band) { b.advance(m.passes, generations) })
	m.passes++
}

func (m *bandMachine) takeSnapshot() {
	m.each(func(b *band) {
		for y := range b.height {
			copy(m.keptAndPresent(b, y))
		}
	})
}

func (m *bandMachine) matchesSnapshot() bool {
	for _, b := range m.all {
		for y := range b.height {
			if !bytes.Equal(m.keptAndPresent(b, y)) {
				return false
			}
		}
	}
	return true
}

// keptAndPresent returns a band's row in the snapshot and as it is now, without its ghosts.
func (m *bandMachine) keptAndPresent(b *band, y int) (kept, present []byte) {
	words := m.words()
	return asBytes(m.snapshot[(b.top+y)*words:][:words]), asBytes(b.row(y)[m.Words:][:words])
}

// asBytes returns the same memory as bytes, since Go compares those with vector instructions.
func asBytes(words []uint64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), 8*len(words))
}

func (m *bandMachine) stop() { m.pool.Stop() }

func (m *bandMachine) finish() *grid.Grid {
	out := grid.Over(m.snapshot, m.Width, m.size.Y)
	m.each(func(b *band) { b.store(out) })
	m.pool.Stop()
	if m.Width != m.size.X {
		out = out.Crop(image.Rectangle{Max: m.size})
	}
	return out
}

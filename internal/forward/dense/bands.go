package dense

import (
	"bytes"
	"context"
	"image"
	"unsafe"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/internal/sys/pool"
)

const (
	vectorBytes = step.Lanes / 8
	// maxDepth is the most generations in a pass.
	maxDepth = 48
	// rowsPerDepth bounds the work on rows borrowed from neighbours, which is depth/height of the whole.
	rowsPerDepth = 16
	// passWork is the most vectors times generations in a band's pass under Life. Other rules get half.
	// A pass cannot be interrupted, and this takes a fifth of a second. Less would wait more for memory.
	passWork = float64(1 << 26)
	// minBandVectors is the least work in a generation that pays for a thread.
	minBandVectors = 4096
)

// A plan is how a grid is laid out and shared among threads.
type plan struct {
	// width is the grid's, but for a torus too narrow to fill the lanes: that is repeated until it does.
	width        int
	bands, depth int
}

func newPlan(g *grid.Grid, opts Options) plan {
	p := plan{width: g.W, depth: maxDepth}
	if opts.torus() {
		p.width *= (step.Lanes + g.W - 1) / g.W
	}
	p.bands = max(1, min(budget.Threads(opts.Threads), g.H/rowsPerDepth, g.H*p.vectors()/minBandVectors))
	if opts.torus() || p.bands > 1 {
		p.depth = max(1, min(maxDepth, g.H/p.bands/rowsPerDepth))
	}
	work := passWork
	if opts.Rule[0] != rule.Life() {
		work /= 2
	}
	p.depth = max(1, min(p.depth, g.H, int(min(maxDepth, work/(float64(p.vectors())*float64(g.H/p.bands))))))
	return p
}

// vectors returns the number of vectors in a row, without its ghosts.
func (p plan) vectors() int { return (p.width + step.Lanes - 1) / step.Lanes }

// bytes returns the memory for the input, the bands, and the snapshot that becomes the output.
func (p plan) bytes(g *grid.Grid) float64 {
	slots := float64(p.bands) * float64(bandSlots(g.H/p.bands+1, p.depth)) * float64(p.vectors()+2)
	return grid.Bytes(p.width, g.H) + (slots+float64(g.H)*float64(p.vectors()))*vectorBytes
}

// A banded grid is the machine for B/S rules in a box or on a plain torus.
type banded struct {
	plan
	size     image.Point
	all      []*band
	crew     *pool.Pool
	passes   int
	snapshot []uint64 // its storage becomes the result
}

// load returns the bands, filled from g and joined to their neighbours, unless ctx ends.
func (p plan) load(ctx context.Context, g *grid.Grid, r rule.Rule, torus bool) *banded {
	m := &banded{plan: p, size: g.Rect().Size(), all: make([]*band, p.bands), crew: pool.Start(p.bands)}
	m.snapshot = make([]uint64, p.vectors()*len(step.Vector{})*g.H)
	if p.width != g.W {
		g = repeat(g, p.width)
	}
	m.crew.Do(p.bands, func(_, i int) {
		top, end := i*g.H/p.bands, (i+1)*g.H/p.bands
		m.all[i] = newBand(step.NewRowStepper(r, p.width, torus), top, end-top, p.depth)
		m.all[i].load(ctx, g)
	})
	for i, b := range m.all {
		if next := m.all[(i+1)%p.bands]; torus || i+1 < p.bands {
			b.below, next.above = next, b
		}
	}
	for _, b := range m.all {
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
func (m *banded) each(work func(*band)) { m.crew.Do(m.bands, func(_, i int) { work(m.all[i]) }) }

func (m *banded) depth() int { return m.plan.depth }

func (m *banded) advance(generations int) {
	m.each(func(b *band) { b.advance(m.passes, generations) })
	m.passes++
}

func (m *banded) keep() {
	m.each(func(b *band) {
		for y := range b.height {
			copy(m.rows(b, y))
		}
	})
}

func (m *banded) same() bool {
	for _, b := range m.all {
		for y := range b.height {
			if !bytes.Equal(m.rows(b, y)) {
				return false
			}
		}
	}
	return true
}

// rows returns the kept and the present form of a band's row, as bytes so that comparing them is vectorised.
func (m *banded) rows(b *band, y int) (kept, present []byte) {
	size := m.vectors() * vectorBytes
	return unsafe.Slice((*byte)(unsafe.Pointer(&m.snapshot[(b.top+y)*size/8])), size),
		unsafe.Slice((*byte)(unsafe.Pointer(&b.row(y)[1])), size)
}

func (m *banded) stop() { m.crew.Stop() }

func (m *banded) finish() *grid.Grid {
	out := grid.Over(m.snapshot, m.width, m.size.Y)
	m.each(func(b *band) { b.store(out) })
	m.crew.Stop()
	if m.width != m.size.X {
		out = out.Crop(image.Rectangle{Max: m.size})
	}
	return out
}

package dense

import (
	"context"
	"image"
	"slices"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/internal/sys/pool"
)

const (
	// stripWidth leaves room in a lane for a neighbour on each side.
	stripWidth = 30
	// surfaceDepth is even, so that each pass starts in the same phase.
	surfaceDepth = 2
	// leastShared is the fewest words in a generation that pay for a thread.
	leastShared = 8192
)

// A surface is the machine for any rule on any shape. The grid has a ring of
// ghosts around it, which copy the cells that lie there once the edges are
// joined. With that ring it is cut into upright strips, of a word for each row.
// An empty strip stands at each side.
type surface struct {
	size           image.Point
	strips, height int // of the strips in use, and of each in words
	now, next      []uint32
	snapshot       []uint32
	ghosts         []ghost
	stepper        *step.Stepper
	crew           *pool.Pool
	windows        [][]uint32 // scratch, by thread
}

// A ghost has the state of another cell. Both are given as 32*word + bit.
type ghost struct{ at, of int }

func surfaceBytes(g *grid.Grid) float64 {
	return 3*4*float64(g.W/stripWidth+4)*float64(g.H+2+step.StripUnit) + 2*grid.Bytes(g.W, g.H) + 32*float64(g.W+g.H)
}

// newSurface returns a surface that holds g, unless ctx ends.
func newSurface(ctx context.Context, g *grid.Grid, opts Options) *surface {
	s := &surface{size: g.Rect().Size(), strips: (g.W + 1 + stripWidth) / stripWidth, stepper: step.NewStepper(opts.Rule[0], opts.Rule[1])}
	s.height = (g.H+step.StripUnit-1)/step.StripUnit*step.StripUnit + 2
	s.now, s.next = make([]uint32, (s.strips+2)*s.height), make([]uint32, (s.strips+2)*s.height)
	s.windows = make([][]uint32, max(1, min(budget.Threads(opts.Threads), s.strips, len(s.now)/leastShared)))
	for i := range s.windows {
		s.windows[i] = make([]uint32, s.height)
	}
	s.crew = pool.Start(len(s.windows))
	s.pieces(ctx, func(x, y, n int, word *uint32, shift int) { *word = uint32(g.Row(y).Bits(x, n)) << shift })

	shape := opts.Grid
	shape.Width, shape.Height = g.W, g.H
	s.ghosts = make([]ghost, 0, 2*(g.W+g.H+2))
	haunt := func(x, y int) {
		of := 0 // a cell of the empty strip
		if p, inside := shape.Wrap(image.Pt(x, y)); inside {
			of = s.place(p.X, p.Y)
		}
		s.ghosts = append(s.ghosts, ghost{s.place(x, y), of})
	}
	for x := -1; x <= g.W; x++ {
		haunt(x, -1)
		haunt(x, g.H)
	}
	for y := range g.H {
		haunt(-1, y)
		haunt(g.W, y)
	}
	return s
}

func (s *surface) place(x, y int) int {
	return 32*((1+(x+1)/stripWidth)*s.height+y+1) + (x+1)%stripWidth
}

// pieces visits each word's share of the grid: n cells from (x, y) on, which start at a bit of the word.
// It stops early if ctx ends.
func (s *surface) pieces(ctx context.Context, visit func(x, y, n int, word *uint32, shift int)) {
	const rowsAtOnce = 64 // the grid is stored by rows, and these stay in cache from one strip to the next
	for top := 0; top < s.size.Y && ctx.Err() == nil; top += rowsAtOnce {
		for x := 0; x < s.size.X; {
			first := s.place(x, 0)
			n := min(stripWidth-first%32, s.size.X-x)
			for y := top; y < min(top+rowsAtOnce, s.size.Y); y++ {
				visit(x, y, n, &s.now[first/32+y], first%32)
			}
			x += n
		}
	}
}

func (s *surface) depth() int { return surfaceDepth }

func (s *surface) advance(generations int) {
	for parity := range uint(generations) {
		for _, g := range s.ghosts {
			word := &s.now[g.at>>5]
			*word = *word&^(1<<(g.at&31)) | s.now[g.of>>5]>>(g.of&31)&1<<(g.at&31)
		}
		parts := min(s.strips, 4*len(s.windows))
		s.crew.Do(parts, func(thread, part int) {
			for strip := part * s.strips / parts; strip < (part+1)*s.strips/parts; strip++ {
				s.step(strip, s.windows[thread], parity)
			}
		})
		s.now, s.next = s.next, s.now
	}
}

// step makes the next generation of a strip. Whatever it writes beyond the ring is never read.
func (s *surface) step(strip int, window []uint32, parity uint) {
	window = window[:s.size.Y+2]
	left, own, right := s.now[strip*s.height:], s.now[(strip+1)*s.height:], s.now[(strip+2)*s.height:]
	left, own, right = left[:len(window)], own[:len(window)], right[:len(window)]
	inside := uint32(1)<<min(stripWidth, s.size.X+2-strip*stripWidth) - 1
	for y := range window {
		window[y] = left[y]>>(stripWidth-1)&1 | own[y]&inside<<1 | right[y]<<(stripWidth+1)
	}
	s.stepper.Strip(s.next[(strip+1)*s.height+1:][:s.height-2], window[:s.height], parity)
}

// All of the words follow from the grid's last two generations, so they repeat when it does.
func (s *surface) keep()      { s.snapshot = append(s.snapshot[:0], s.now...) }
func (s *surface) same() bool { return slices.Equal(s.snapshot, s.now) }

func (s *surface) stop() { s.crew.Stop() }

func (s *surface) finish() *grid.Grid {
	s.crew.Stop()
	out := grid.New(s.size.X, s.size.Y)
	s.pieces(context.Background(), func(x, y, n int, word *uint32, shift int) {
		out.Row(y).Or(x, uint64(*word>>shift&(1<<n-1)))
	})
	return out
}

package dense

import (
	"context"
	"image"
	"slices"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/internal/sys/pool"
)

const (
	// stripWidth is in cells.
	stripWidth = step.StripWidth
	// stripDepth is the generations in a pass. It is even, so that each pass starts in the same phase.
	stripDepth = 2
	// minWordsPerThread is the fewest words that a thread gets in a generation. With fewer, handing them over
	// takes longer than stepping them. With more, a grid of middling size leaves cores idle.
	minWordsPerThread = 8192
	// partsPerThread lets a thread that is done take over some strips from a slow one.
	partsPerThread = 4
)

// A stripMachine runs any rule on any shape. The grid has a ring of
// ghosts around it, which copy the cells that lie there once the edges are
// joined. With that ring it is cut into upright strips, of a word for each row.
// An empty strip stands at each side.
type stripMachine struct {
	size      image.Point
	strips    int // without the two empty ones
	height    int // of a strip, in words
	now, next []uint32
	snapshot  []uint32
	ghosts    []ghost
	stepper   *step.Stepper
	pool      *pool.Pool
}

// A ghost has the state of another cell. Both are given by bitOf.
type ghost struct{ at, of int }

// stripBytes returns the memory for now, next and the snapshot, for the input and the output, and for the ghosts.
func stripBytes(g *grid.Grid) float64 {
	const wordBytes, ghostBytes = 4, 16
	words := float64(g.W/stripWidth+4) * float64(g.H+2+step.StripUnit)
	ghosts := 2 * float64(g.W+g.H)
	return 3*wordBytes*words + 2*grid.Bytes(g.W, g.H) + ghostBytes*ghosts
}

// newStripMachine returns a machine that holds g, unless ctx ends.
func newStripMachine(ctx context.Context, g *grid.Grid, opts Options) *stripMachine {
	s := &stripMachine{
		size:    g.Rect().Size(),
		strips:  (g.W + 2 + stripWidth - 1) / stripWidth,
		height:  (g.H+step.StripUnit-1)/step.StripUnit*step.StripUnit + 2,
		stepper: step.NewStepper(opts.Rule[0], opts.Rule[1]),
	}
	words := (s.strips + 2) * s.height
	s.now = make([]uint32, words)
	s.next = make([]uint32, words)

	threads := max(1, min(budget.Threads(opts.Threads), s.strips, words/minWordsPerThread))
	s.pool = pool.Start(threads)

	s.eachWord(ctx, func(x, y, n int, word *uint32, shift int) {
		*word = uint32(g.Row(y).Bits(x, n)) << shift
	})
	s.listGhosts(opts.Grid)
	return s
}

func (s *stripMachine) listGhosts(shape geom.Topology) {
	w, h := s.size.X, s.size.Y
	shape.Width, shape.Height = w, h
	s.ghosts = make([]ghost, 0, 2*(w+h+2))
	add := func(x, y int) {
		of := 0 // a cell of the empty strip
		if p, inside := shape.Wrap(image.Pt(x, y)); inside {
			of = s.bitOf(p.X, p.Y)
		}
		s.ghosts = append(s.ghosts, ghost{s.bitOf(x, y), of})
	}
	for x := -1; x <= w; x++ {
		add(x, -1)
		add(x, h)
	}
	for y := range h {
		add(-1, y)
		add(w, y)
	}
}

// bitOf returns where a cell or a ghost is stored, as 32*word + bit.
func (s *stripMachine) bitOf(x, y int) int {
	strip := 1 + (x+1)/stripWidth
	word := strip*s.height + y + 1
	return 32*word + (x+1)%stripWidth
}

// eachWord visits each word's share of the grid: n cells from (x, y) on, which start at bit shift of the word.
// It stops early if ctx ends.
func (s *stripMachine) eachWord(ctx context.Context, visit func(x, y, n int, word *uint32, shift int)) {
	const rowsAtOnce = 64 // the grid is stored by rows, and these stay in cache from one strip to the next
	for top := 0; top < s.size.Y && ctx.Err() == nil; top += rowsAtOnce {
		for x := 0; x < s.size.X; {
			first := s.bitOf(x, 0)
			n := min(stripWidth-first%32, s.size.X-x)
			for y := top; y < min(top+rowsAtOnce, s.size.Y); y++ {
				visit(x, y, n, &s.now[first/32+y], first%32)
			}
			x += n
		}
	}
}

func (s *stripMachine) passLength() int { return stripDepth }

func (s *stripMachine) advance(generations int) {
	parts := min(s.strips, partsPerThread*s.pool.Threads())
	for parity := range uint(generations) {
		// Bring the ghosts up to date.
		for _, g := range s.ghosts {
			state := s.now[g.of>>5] >> (g.of & 31) & 1
			word := &s.now[g.at>>5]
			*word = *word&^(1<<(g.at&31)) | state<<(g.at&31)
		}
		s.pool.Do(parts, func(_, part int) {
			for strip := part * s.strips / parts; strip < (part+1)*s.strips/parts; strip++ {
				s.step(strip, parity)
			}
		})
		s.now, s.next = s.next, s.now
	}
}

// step makes the next generation of a strip, counted from the first that is not empty.
func (s *stripMachine) step(strip int, parity uint) {
	now := func(i int) []uint32 { return s.now[(strip+i)*s.height:][:s.height] }
	// The kernel's results drift up by a row. Starting a word later makes up for that.
	out := s.next[(strip+1)*s.height+1:][:s.height-2]
	s.stepper.Strip(out, now(0), now(1), now(2), min(stripWidth, s.size.X+2-strip*stripWidth), parity)
	clear(out[s.size.Y:]) // or the rows below the ring would have a life of their own, and hide a cycle
}

// takeSnapshot copies the words beyond the grid too. They follow from its last two generations, so repeat when it does.
func (s *stripMachine) takeSnapshot() { s.snapshot = append(s.snapshot[:0], s.now...) }

func (s *stripMachine) matchesSnapshot() bool { return slices.Equal(s.snapshot, s.now) }

func (s *stripMachine) stop() { s.pool.Stop() }

func (s *stripMachine) finish() *grid.Grid {
	s.pool.Stop()
	out := grid.New(s.size.X, s.size.Y)
	s.eachWord(context.Background(), func(x, y, n int, word *uint32, shift int) {
		out.Row(y).Or(x, uint64(*word>>shift&(1<<n-1)))
	})
	return out
}

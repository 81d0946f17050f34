package frontier

import (
	"context"
	"image"
	"math/big"
	"math/bits"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/sys/budget"
)

// On a torus the frontier would have to remember the first two rows to the end,
// which squares the number of states. So a narrow torus is counted by rows, with
// transfer matrices: a state is two successive rows of the parent, and a parent is a
// closed walk. For each first state, one walk goes half way down and another half way
// up, and the products of their counts where they meet add up.
//
// Rows lie along the shorter side. A state has the row that a walk reached last in its low bits.

const (
	// maxTorusWidth is the most cells in a row. A row is a byte, and each further cell takes many times as long.
	maxTorusWidth = 8
	// minTorusWidth is the fewest. Below it, Count is as good.
	minTorusWidth = 5
)

// SuitsTorus reports whether CountTorus takes a problem.
func SuitsTorus(st *problem.Statement) bool {
	size := st.Frame().Size()
	width := min(size.X, size.Y)
	_, totalistic := st.Rule.Counts()
	plainTorus := st.Topology.Shape == geom.Torus && !st.Folded()
	return plainTorus && totalistic && st.Back == 1 && width >= minTorusWidth && width <= maxTorusWidth
}

// A torus is a problem, ready to be counted by rows. Threads share it.
type torus struct {
	width  int
	tables []*rowTable // by row of the target
	known  []rowGoal   // by row of the parent
	// words is the length of a count: enough for all ways to fill the rows of one walk.
	words      int
	tableBytes float64
}

// states returns the number of pairs of rows.
func (t *torus) states() int { return 1 << (2 * t.width) }

// lastRow returns the row that a state reached last.
func (t *torus) lastRow(state uint32) uint32 { return state & (1<<t.width - 1) }

// reversed returns a state as a walk in the other direction has it.
func (t *torus) reversed(state uint32) uint32 { return t.lastRow(state)<<t.width | state>>t.width }

// threadBytes returns the memory of one thread: two walks, each of two tallies.
func (t *torus) threadBytes() float64 {
	const tallies = 4
	stateBytes := 8 * float64(t.words+1) // its count, and a word for its listing
	return tallies * stateBytes * float64(t.states())
}

// CountTorus returns the number of parents.
func CountTorus(
	ctx context.Context, st *problem.Statement, threads int, room budget.Room, progress func(done, total int),
) (*big.Int, error) {
	t, err := newTorus(ctx, st, room)
	if err != nil {
		return nil, err
	}
	for threads > 1 && !room.Fits(t.tableBytes+float64(threads)*t.threadBytes()) {
		threads--
	}
	var taken atomic.Int64 // first states
	take := func() int { return int(taken.Add(1)) - 1 }
	total := new(big.Int)
	var totalMutex sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	for range threads {
		group.Go(func() error {
			down, up := t.newWalk(), t.newWalk()
			sum := new(big.Int)
			for first := take(); first < t.states(); first = take() {
				if err := t.addClosedWalks(ctx, uint32(first), down, up, sum); err != nil {
					return err
				}
				progress(first, t.states())
			}
			totalMutex.Lock()
			defer totalMutex.Unlock()
			total.Add(total, sum)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return total, nil
}

func newTorus(ctx context.Context, st *problem.Statement, room budget.Room) (*torus, error) {
	size := st.Frame().Size()
	width, height := min(size.X, size.Y), max(size.X, size.Y)
	transposed := size.X > size.Y
	counts, _ := st.Rule.Counts()
	t := &torus{width: width, words: width*(height/2+1)/bits.UintSize + 1}
	made := map[rowGoal]*rowTable{} // equal rows of the target share a table
	for y := range height {
		goal := goalOfRow(st.Target, y, width, transposed)
		if made[goal] == nil {
			made[goal] = newRowTable(counts, width, goal)
			t.tableBytes += made[goal].bytes()
		}
		if err := room.Check(t.tableBytes+t.threadBytes(), "counting"); err != nil {
			return nil, err
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		t.tables = append(t.tables, made[goal])
		t.known = append(t.known, goalOfRow(st.Known, y, width, transposed))
	}
	return t, nil
}

// goalOfRow returns what is given of row y of some cells, or of column y if they are transposed.
func goalOfRow(cells problem.Cells, y, width int, transposed bool) (goal rowGoal) {
	if cells.Alive == nil {
		return goal
	}
	for x := range width {
		p := image.Pt(x, y)
		if transposed {
			p = image.Pt(y, x)
		}
		alive, given := cells.At(p)
		if alive || given {
			goal.given |= 1 << x
		}
		if alive {
			goal.alive |= 1 << x
		}
	}
	return goal
}

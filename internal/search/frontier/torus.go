package frontier

import (
	"context"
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
// which squares the number of states. So a narrow torus is counted by rows: a
// state is two successive rows of the parent, and a parent is a closed walk. For
// each first state, one walk goes half way down and another half way up, and
// the products of their counts where they meet add up.

const (
	widestTorus   = 8
	shortestTorus = 5 // below this the plain way is as good
)

// SuitsTorus reports whether CountTorus takes a problem.
func SuitsTorus(st *problem.Statement) bool {
	size := st.Frame().Size()
	side := min(size.X, size.Y)
	_, counts := st.Rule.Counts()
	return st.Topology.Shape == geom.Torus && st.Back == 1 && !st.Folded() && counts && side >= shortestTorus && side <= widestTorus
}

// A rowTable lists, for a state, the third rows that give the middle row its target.
// B/S rules are the same upside down, so it serves in both directions.
type rowTable struct {
	from []uint32 // by state, into rows
	rows []uint8
}

// A rowGoal is some cells of a row, and their states.
type rowGoal struct{ given, alive uint8 }

type torus struct {
	width  int
	tables []*rowTable // by row
	known  []rowGoal
	words  int
	// tableBytes is the memory of the tables.
	tableBytes float64
}

// threadBytes returns the memory of one thread's two walks.
func (t *torus) threadBytes() float64 {
	return 4 * float64(t.words+1) * 8 * float64(int(1)<<(2*t.width))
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
	var next atomic.Int64
	var mutex sync.Mutex
	total, states := new(big.Int), 1<<(2*t.width)
	group, ctx := errgroup.WithContext(ctx)
	for range threads {
		group.Go(func() error {
			down, up, sum := t.newWalk(), t.newWalk(), new(big.Int)
			for first := int(next.Add(1)) - 1; first < states; first = int(next.Add(1)) - 1 {
				if err := t.closedWalks(ctx, first, down, up, sum); err != nil {
					return err
				}
				progress(first, states)
			}
			mutex.Lock()
			defer mutex.Unlock()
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
	t := &torus{width: width, words: width*(height/2+1)/bits.UintSize + 1}
	goal := func(cells problem.Cells, y int) (g rowGoal) {
		for x := 0; x < width && cells.Alive != nil; x++ {
			p := size
			if p.X, p.Y = x, y; size.X > size.Y {
				p.X, p.Y = y, x
			}
			if alive, given := cells.At(p); alive {
				g.given, g.alive = g.given|1<<x, g.alive|1<<x
			} else if given {
				g.given |= 1 << x
			}
		}
		return g
	}
	made := map[rowGoal]*rowTable{}
	for y := range height {
		g := goal(st.Target, y)
		if made[g] == nil {
			made[g] = newRowTable(st, width, g)
			t.tableBytes += float64(4*len(made[g].from) + cap(made[g].rows))
		}
		if err := room.Check(t.tableBytes+t.threadBytes(), "counting"); err != nil {
			return nil, err
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		t.tables, t.known = append(t.tables, made[g]), append(t.known, goal(st.Known, y))
	}
	return t, nil
}

func newRowTable(st *problem.Statement, width int, goal rowGoal) *rowTable {
	// withCount is, for a cell and a count, the set of third rows that give it so many neighbours.
	three := func(row, x int) int { return (row | row<<width | row<<(2*width)) >> (x + width - 1) & 7 }
	var withCount [widestTorus][4][4]uint64
	for x := range width {
		for row := range 1 << width {
			withCount[x][bits.OnesCount(uint(three(row, x)))][row/64] |= 1 << (row % 64)
		}
	}
	counts, _ := st.Rule.Counts()
	t := &rowTable{from: make([]uint32, 1<<(2*width)+1)}
	for state := range 1 << (2 * width) {
		outer, middle := state>>width, state&(1<<width-1)
		rows := [4]uint64{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}
		for x := range width {
			var fit [4]uint64
			seen := bits.OnesCount(uint(three(outer, x)<<3 | three(middle, x)&5))
			for n := range 4 {
				if goal.given>>x&1 == 0 || counts.Next(middle>>x&1 != 0, seen+n) == (goal.alive>>x&1 != 0) {
					for i := range fit {
						fit[i] |= withCount[x][n][i]
					}
				}
			}
			for i := range rows {
				rows[i] &= fit[i]
			}
		}
		for i, word := range rows {
			for ; word != 0; word &= word - 1 {
				t.rows = append(t.rows, uint8(64*i+bits.TrailingZeros64(word)))
			}
		}
		t.from[state+1] = uint32(len(t.rows))
	}
	return t
}

// A tally has a count for each state, and lists the states whose count is not zero.
type tally struct {
	counts []big.Word
	listed []bool
	states []uint32
}

type walk struct{ now, next tally }

func (t *torus) newWalk() *walk {
	states := 1 << (2 * t.width)
	return &walk{
		tally{counts: make([]big.Word, states*t.words), listed: make([]bool, states)},
		tally{counts: make([]big.Word, states*t.words), listed: make([]bool, states)},
	}
}

func (t *torus) count(of *tally, state uint32) []big.Word {
	return of.counts[int(state)*t.words:][:t.words]
}

func (t *torus) empty(of *tally) {
	for _, state := range of.states {
		of.listed[state] = false
		clear(t.count(of, state))
	}
	of.states = of.states[:0]
}

func (t *torus) reversed(state uint32) uint32 { return state>>t.width | state&(1<<t.width-1)<<t.width }

// closedWalks adds to sum the number of parents whose rows 0 and 1 are first.
func (t *torus) closedWalks(ctx context.Context, first int, down, up *walk, sum *big.Int) error {
	height := len(t.tables)
	if !t.known[0].allows(uint8(first>>t.width)) || !t.known[1].allows(uint8(first&(1<<t.width-1))) {
		return nil
	}
	for w, state := range map[*walk]uint32{down: uint32(first), up: t.reversed(uint32(first))} {
		t.empty(&w.now)
		w.now.states, w.now.listed[state], t.count(&w.now, state)[0] = append(w.now.states, state), true, 1
	}
	for y := 1; y <= height && len(down.now.states) > 0 && len(up.now.states) > 0; y++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		if y%2 == 1 {
			t.step(ctx, down, (y+1)/2, (y+3)/2)
		} else {
			t.step(ctx, up, (height+1-y/2)%height, height-y/2)
		}
	}
	if len(down.now.states) == 0 || ctx.Err() != nil { // a step may be cut short
		return ctx.Err()
	}
	var a, b, product big.Int
	var high, low uint
	for _, state := range up.now.states {
		other := t.reversed(state)
		if !down.now.listed[other] {
			continue
		}
		x, y := t.count(&up.now, state), t.count(&down.now, other)
		if t.words == 1 && high < 1<<(bits.UintSize-1) && max(x[0], y[0]) < 1<<(bits.UintSize-1) {
			h, l := bits.Mul(uint(x[0]), uint(y[0]))
			low, l = bits.Add(low, l, 0)
			high += h + l
		} else if err := ctx.Err(); err != nil {
			return err
		} else {
			sum.Add(sum, product.Mul(a.SetBits(x), b.SetBits(y)))
		}
	}
	sum.Add(sum, a.SetBits([]big.Word{big.Word(low), big.Word(high)}))
	return nil
}

func (g rowGoal) allows(row uint8) bool { return row&g.given == g.alive }

// step adds a row of the parent to a walk, and so meets the target's row at middle.
func (t *torus) step(ctx context.Context, w *walk, middle, added int) {
	table, known, next := t.tables[middle], t.known[added], &w.next
	t.empty(next)
	for _, state := range w.now.states {
		if t.words > 1 && ctx.Err() != nil {
			break
		}
		count, base := t.count(&w.now, state), state&(1<<t.width-1)<<t.width
		for _, row := range table.rows[table.from[state]:table.from[state+1]] {
			if !known.allows(row) {
				continue
			}
			to := base | uint32(row)
			if !next.listed[to] {
				next.listed[to], next.states = true, append(next.states, to)
			}
			if t.words == 1 {
				next.counts[to] += count[0]
				continue
			}
			sum, carry := t.count(next, to), uint(0)
			for i := range sum {
				var word uint
				word, carry = bits.Add(uint(sum[i]), uint(count[i]), carry)
				sum[i] = big.Word(word)
			}
		}
	}
	w.now, w.next = w.next, w.now
}

package frontier

import (
	"math/bits"

	"github.com/vida-life/vida/internal/cells/rule"
)

// Given two rows of a torus's parent, each cell of the target's row puts a condition on just three cells of the third:
// how many of them are alive. So the third rows that fit are an intersection of sets, with one set for each cell.

// A rowGoal is some cells of a row, and their states.
type rowGoal struct{ given, alive uint8 }

func (g rowGoal) allows(row uint8) bool { return row&g.given == g.alive }

// allowsCell reports whether cell x of the row may have a state.
func (g rowGoal) allowsCell(x int, alive bool) bool {
	return g.given>>x&1 == 0 || alive == (g.alive>>x&1 != 0)
}

// A rowSet has a bit for each value of a row.
type rowSet [1 << maxTorusWidth / 64]uint64

// A rowTable is a sparse transfer matrix. It lists, for a state, the third rows that give the middle row its target.
// B/S rules are the same upside down, so it serves in both directions.
type rowTable struct {
	from []uint32 // the rows of a state are rows[from[state]:from[state+1]]
	rows []uint8
}

func (t *rowTable) bytes() float64 { return float64(4*len(t.from) + cap(t.rows)) }

func newRowTable(r rule.Counts, width int, goal rowGoal) *rowTable {
	// around returns cells x-1, x and x+1 of a row, whose ends are joined.
	around := func(row, x int) uint {
		thrice := row | row<<width | row<<(2*width)
		return uint(thrice>>(width+x-1)) & 0b111
	}

	// giving[x][n] is the third rows that give cell x of the middle row n live neighbours.
	var giving [maxTorusWidth][4]rowSet
	for x := range width {
		for row := range 1 << width {
			n := bits.OnesCount(around(row, x))
			giving[x][n][row/64] |= 1 << (row % 64)
		}
	}

	states := 1 << (2 * width)
	t := &rowTable{from: make([]uint32, states+1)}
	for state := range states {
		outer, middle := state>>width, state&(1<<width-1)
		rows := rowSet{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}
		for x := range width {
			alive := middle>>x&1 != 0
			neighbours := bits.OnesCount(around(outer, x)<<3 | around(middle, x)&0b101)
			var fitting rowSet
			for n := range giving[x] {
				if goal.allowsCell(x, r.Next(alive, neighbours+n)) {
					for i := range fitting {
						fitting[i] |= giving[x][n][i]
					}
				}
			}
			for i := range rows {
				rows[i] &= fitting[i]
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

package lineage

import (
	"math/bits"
	"math/rand/v2"
	"unsafe"

	"github.com/vida-life/vida/internal/cells/rule"
)

// A strip is six rows of a parent, which dynamic programming fills so that the fewest children are wrong. It goes from
// column to column, and its state is the last two. A column has 64 states, so a set of them is one word.
// States that have fallen over three flaws behind are dropped, so the result is nearly always the best, but not surely.

const (
	// A column has freeRows that may change, between two rims that stay. Its lowest bit is the top row.
	freeRows     = 6
	columnRows   = freeRows + 2*rim
	columnStates = 1 << freeRows
	freeBits     = (columnStates - 1) << rim
	// childRows is how many children of a column the free cells bear on. Child i follows from the rows i to i + 2.
	childRows = freeRows + 2
)

// A column is the cells across a strip, and what is asked of them.
type column struct {
	// cells has the parent's, and loose those of them that may change.
	cells, loose uint16
	// wanted has the live children, and needed those that matter.
	wanted, needed uint8
}

// with returns the column's cells, with a state in the free rows.
func (c column) with(state int) uint16 { return c.cells&^freeBits | uint16(state)<<rim }

func (c column) state() int { return int(c.cells & freeBits >> rim) }

// options returns the set of states that the column may take.
func (c column) options() (set uint64) {
	for state := range columnStates {
		if (c.with(state)^c.cells)&^c.loose == 0 {
			set |= 1 << state
		}
	}
	return set
}

// A ranking has the sets of states that have no more flaws than the best, and at most one, two and three more.
type ranking struct{ best, one, two, three uint64 }

func (r ranking) union(s ranking) ranking {
	return ranking{r.best | s.best, r.one | s.one, r.two | s.two, r.three | s.three}
}

// charged returns the ranking with one more flaw for a set of states.
func (r ranking) charged(set uint64) ranking {
	return ranking{r.best &^ set, r.one&^set | r.best, r.two&^set | r.one, r.three&^set | r.two}
}

// deadIn has, for each free row, the set of states in which its cell is dead.
var deadIn = [freeRows]uint64{
	0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
	0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff,
}

// given returns the states that have a cell of 0 or 1 in a free row, and then lets that row be either.
func (r ranking) given(row, cell int) ranking {
	apart, dead := uint(1)<<row&63, deadIn[row]
	from, twice := apart*uint(cell)&63, 1+uint64(1)<<apart
	return ranking{
		r.best >> from & dead * twice, r.one >> from & dead * twice,
		r.two >> from & dead * twice, r.three >> from & dead * twice,
	}
}

// behind returns how many more flaws a state has than the best. The state must be in the ranking.
func (r ranking) behind(state int) int {
	return 3 - int(r.best>>state&1+r.one>>state&1+r.two>>state&1)
}

// A table has, for each state of a column, the ranking of the states of the column before.
type table [columnStates]ranking

// fillerBytes is the most memory that a filler takes.
const fillerBytes = float64(unsafe.Sizeof(filler{}) + 2*(stripLength+2*rim)*unsafe.Sizeof(table{}))

// A filler fills strips under one rule.
type filler struct {
	// next is the rule, by the three cells of the left column, the middle one and the right one.
	next [8][8][8]bool
	// births has the set of states of the right column that give a live child: by the child's row, by the right
	// column's rim on that side, and by the three cells of the middle column and the left one.
	births [childRows][1 << rim][8][8]uint64
	tables []table
	// steps counts the states of middle columns that it has gone through.
	steps int64
}

// newFiller returns a filler for strips that lie along the rows of a grid, or else along its columns.
func newFiller(r rule.Rule, isUpright bool) *filler {
	f := new(filler)
	for cells := range rule.Full + 1 {
		var columns [3]int
		for i := range 9 {
			along, across := i%3, i/3
			if isUpright {
				along, across = across, along
			}
			columns[along] |= cells >> i & 1 << across
		}
		f.next[columns[0]][columns[1]][columns[2]] = r.Next(cells)
	}
	for row := range f.births {
		for edge := range f.births[row] {
			for state := range columnStates {
				right := (edge | state<<rim | edge<<(rim+freeRows)) >> row & 7
				for pair := range 8 * 8 {
					if middle, left := pair/8, pair%8; f.next[left][middle][right] {
						f.births[row][edge][middle][left] |= 1 << state
					}
				}
			}
		}
	}
	return f
}

// flaws counts the wrong children of the middle one of three columns.
func (f *filler) flaws(left uint16, middle column, right uint16) int {
	var children uint8
	for row := range childRows {
		if f.next[left>>row&7][middle.cells>>row&7][right>>row&7] {
			children |= 1 << row
		}
	}
	return bits.OnesCount8((children ^ middle.wanted) & middle.needed)
}

// allFlaws counts those of a strip.
func (f *filler) allFlaws(strip []column) (flaws int) {
	for x := 1; x+1 < len(strip); x++ {
		flaws += f.flaws(strip[x-1].cells, strip[x], strip[x+1].cells)
	}
	return flaws
}

// fill gives a strip one of its best fillings, at random. Nothing may be loose in the two columns at each of its ends.
// It returns false, and changes nothing, if all states have been dropped.
func (f *filler) fill(strip []column, random *rand.Rand) bool {
	f.tables = append(f.tables[:0], table{}, table{})
	first := uint64(1) << strip[0].state()
	f.tables[1][strip[1].state()] = ranking{first, first, first, first}
	for x := 2; x < len(strip); x++ {
		f.tables = append(f.tables, table{})
		if !f.advance(&f.tables[x], &f.tables[x-1], strip[x-2:x+1]) {
			return false
		}
	}
	for x := len(strip) - 1; x >= 2; x-- {
		strip[x-2].cells = f.choose(f.tables[x-1][strip[x-1].state()], strip[x-2:x+1], random)
	}
	return true
}

// advance makes the table of the last of three columns, from that of the middle one.
// It reports whether any state is left.
func (f *filler) advance(to, from *table, three []column) bool {
	var sets [4][columnStates]uint64 // by the middle column's state, and then by the right one's
	options := three[2].options()
	for middle, lefts := range from {
		if lefts.three != 0 {
			rights := f.cross(lefts, three, three[1].with(middle))
			sets[0][middle], sets[1][middle] = rights.best&options, rights.one&options
			sets[2][middle], sets[3][middle] = rights.two&options, rights.three&options
			f.steps++
		}
	}
	fewest := 0
	for fewest < len(sets) && sets[fewest] == [columnStates]uint64{} {
		fewest++
	}
	if fewest == len(sets) {
		return false
	}
	for i := fewest; i < len(sets); i++ {
		transpose(&sets[i])
	}
	at := func(behind, state int) uint64 { return sets[min(fewest+behind, len(sets)-1)][state] }
	for state := range to {
		to[state] = ranking{at(0, state), at(1, state), at(2, state), at(3, state)}
	}
	return true
}

// transpose swaps the place of each set with that of each state in it, one free row at a time.
func transpose(sets *[columnStates]uint64) {
	for row, dead := range deadIn {
		apart := 1 << row
		for low := 0; low < columnStates; low = (low + apart + 1) &^ apart {
			differ := (sets[low]>>apart ^ sets[low|apart]) & dead
			sets[low] ^= differ << apart
			sets[low|apart] ^= differ
		}
	}
}

// cross turns a ranking of the left column's states into one of the right column's, given the middle one's cells.
// It goes down the rows. The bits of a state stand for the right column above that row, and for the left one below.
func (f *filler) cross(lefts ranking, three []column, middle uint16) ranking {
	left, asked, right := three[0].cells, three[1], three[2].cells
	var open [4]ranking // by the left column's last two cells
	open[left&3] = lefts
	for row := range childRows {
		edge := right & 3
		if row >= freeRows {
			edge = right >> (rim + freeRows) & 3
		}
		births := &f.births[row][edge][middle>>row&7]
		wanted, needed := -uint64(asked.wanted>>row&1), -uint64(asked.needed>>row&1)
		var next [4]ranking
		for above, r := range &open {
			switch {
			case r.three == 0:
			case row < freeRows:
				next[above>>1] = next[above>>1].union(r.given(row, 0).charged((births[above] ^ wanted) & needed))
				next[above>>1|2] = next[above>>1|2].union(r.given(row, 1).charged((births[above|4] ^ wanted) & needed))
			default:
				cells := above | int(left>>row&4)
				next[cells>>1] = next[cells>>1].union(r.charged((births[cells] ^ wanted) & needed))
			}
		}
		open = next
	}
	return open[0].union(open[1]).union(open[2]).union(open[3])
}

// choose returns the cells of the first of three columns: one of the best in its ranking, given the other two.
func (f *filler) choose(lefts ranking, three []column, random *rand.Rand) (chosen uint16) {
	fewest, ties := 0, 0
	for set := lefts.three; set != 0; set &= set - 1 {
		state := bits.TrailingZeros64(set)
		cells := three[0].with(state)
		flaws := lefts.behind(state) + f.flaws(cells, three[1], three[2].cells)
		if ties == 0 || flaws < fewest {
			fewest, ties = flaws, 0
		}
		if flaws == fewest {
			ties++
			if random.IntN(ties) == 0 {
				chosen = cells
			}
		}
	}
	return chosen
}

package rows

import (
	"math/bits"

	"github.com/vida-life/vida/internal/cells/rule"
)

// The search asks one question: given a row, the row above it, and what it becomes, which rows can lie below it?
// A table of whole rows would have 8^width entries, take seconds to fill, and miss the cache at each look. So a row is
// cut into chunks of up to six cells, each of which shares two with the next. A chunk's table has its answers as the
// bits of one word, and the answers of two chunks go together if they agree on the two cells: the joint.

// A row has a bit for each cell that is searched, the leftmost lowest. In a symmetric ship that is the left half.
type row = uint32

// A question is the three rows, as an index for the table of each chunk, side by side. It is the OR of a part for each
// row, so rows that stay the same are prepared once.
type question = uint64

// Where each index lies in a question. The first and the last chunk have places of their own, as they are in every row.
const (
	endBits    = 17 // six cells of two rows, and five of the third
	endMask    = 1<<endBits - 1
	middleBits = 16
)

// MostWidth is the most cells in a row. It is what fits in a question: chunks of six, six, five and six cells.
const MostWidth = 17

// A chunk is the table of some cells of a row.
type chunk struct {
	first, cells uint
	// below has, by index, a bit for each value that the chunk can have in the row below.
	below []uint64
	// joints has, by index, bit 4*right + left for each pair of joints that such a value has.
	joints []uint16
	// withRight has, by joint, a bit for each value that ends in it.
	withRight [4]uint64
}

// withLeft has, by set of joints, a bit for each value of a chunk that starts with one of them.
var withLeft = func() (values [16]uint64) {
	for set := range values {
		values[set] = uint64(set) * 0x1111111111111111
	}
	return values
}()

// A table answers questions for one rule and shape of row.
type table struct {
	chunks []chunk
	// These have, by the index of the first and of the last chunk, the set of joints that it can have with the next.
	firstJoints, lastJoints *[1 << endBits]uint8
	// These have, by row, what that adds to a question in each of its three roles. NextLap is the last role
	// for a row of generation 0, which is what its previous row becomes only after a mirror or a shift.
	above, centre, next, nextLap []question
}

// A shape says what lies beside the cells of a row.
type shape struct {
	width uint
	// unused is the cells at the left that stay dead. They fill up a row that is too narrow for a joint, or are
	// where a ship that drifts left may be at the end of its period.
	unused uint
	// mirrored is the cell that the one beyond the right end repeats, counted back from there, or 0 if that is dead.
	mirrored uint
}

// mirror returns the mirror image of a row that is not half of one.
func (s shape) mirror(r row) row { return bits.Reverse32(r) >> ((32 - s.width - s.unused) & 31) }

// withMirrored returns the cells of a row, and the one beyond its right end.
func (s shape) withMirrored(cells int) int {
	if s.mirrored == 0 {
		return cells
	}
	return cells | cells>>(s.width-s.mirrored)&1<<s.width
}

// newTable returns a table. Lap takes a row of generation 0 to what its previous row becomes.
func newTable(r rule.Rule, s shape, lap func(row) row) *table {
	t := &table{firstJoints: new([1 << endBits]uint8), lastJoints: new([1 << endBits]uint8)}
	for _, parts := range []*[]question{&t.above, &t.centre, &t.next, &t.nextLap} {
		*parts = make([]question, 1<<s.width)
	}
	sizes := chunkSizes(s.width)
	first := uint(0)
	for i, cells := range sizes {
		c := chunk{first: first, cells: cells}
		// A chunk answers for the cells whose neighbours are all in it, or beyond an end of the row.
		from, to, offset := first+1, first+cells-1, uint(2*endBits+(i-1)*middleBits)
		switch i {
		case 0:
			from, offset = 0, 0
		case len(sizes) - 1:
			to, offset = s.width, endBits
		}
		c.fill(r, s, from, to)
		c.findJoints()
		for whole := range t.next {
			own := question(whole) >> first & (1<<cells - 1)
			t.above[whole] |= own << (offset + to - from + cells)
			t.centre[whole] |= own << (offset + to - from)
			t.next[whole] |= question(whole) & (1<<to - 1) >> from << offset
		}
		t.chunks = append(t.chunks, c)
		first += cells - 2
	}
	for whole := range t.next {
		t.nextLap[whole] = t.next[lap(row(whole))&(1<<s.width-1)]
	}
	for index, joints := range t.chunks[0].joints {
		t.firstJoints[index] = rightJoints(joints, 0xf)
	}
	for index, joints := range t.chunks[len(sizes)-1].joints {
		t.lastJoints[index] = uint8(joints|joints>>4|joints>>8|joints>>12) & 0xf
	}
	return t
}

// tableBytes returns the most memory that a table takes.
func tableBytes(width uint) float64 {
	if width <= mostNarrowWidth {
		width = max(width, 2*width-2) // a narrowTable is no larger than two such chunks
	}
	bytes := 2<<endBits + 4*8<<width
	for _, cells := range chunkSizes(width) {
		bytes += (8 + 2) << (3 * cells)
	}
	return float64(bytes)
}

// chunkSizes returns the cells of each chunk: as few chunks as can be, but two, and as even.
func chunkSizes(width uint) []uint {
	count := max(2, (width+1)/4)
	cells := width + 2*(count-1)
	sizes := make([]uint, count)
	for i := range count {
		// What is left over goes to the last chunk and then to the first ones, which have the most room.
		sizes[(i+count-1)%count] = (cells + count - 1 - i) / count
	}
	return sizes
}

// fill makes the chunk's table, for what the cells in columns from to to-1 become.
func (c *chunk) fill(r rule.Rule, s shape, from, to uint) {
	values := 1 << c.cells
	var possible uint64
	for value := range values {
		c.withRight[value>>(c.cells-2)] |= 1 << value
		if value<<c.first&(1<<s.unused-1) == 0 {
			possible |= 1 << value
		}
	}
	var inside, outside []*column
	for x := from; x < to; x++ {
		inside = append(inside, c.newColumn(r, s, int(x)))
	}
	if from == 0 {
		outside = append(outside, c.newColumn(r, s, -1))
	}
	if to == s.width && s.mirrored == 0 {
		outside = append(outside, c.newColumn(r, s, int(s.width)))
	}

	c.below = make([]uint64, values*values<<len(inside))
	for pair := range values * values {
		above, centre := pair/values, pair%values
		byNext := c.below[pair<<len(inside):]
		byNext[0] = possible
		for _, col := range outside { // nothing is born there
			byNext[0] &^= col.lives(above, centre)
		}
		for x, col := range inside {
			lives := col.lives(above, centre)
			for next := range 1 << x {
				byNext[next|1<<x] = byNext[next] & lives
				byNext[next] &^= lives
			}
		}
	}
}

func (c *chunk) findJoints() {
	c.joints = make([]uint16, len(c.below))
	for index, below := range c.below {
		if below == 0 {
			continue
		}
		for right, values := range c.withRight {
			left := below & values
			left |= left >> 32
			left |= left >> 16
			left |= left >> 8
			left |= left >> 4
			c.joints[index] |= uint16(left&0xf) << (4 * right)
		}
	}
}

// A column says when one cell lives in the next generation.
type column struct {
	triples [64]uint8    // by a chunk's value: the cell and its two neighbours in that row
	below   [8][8]uint64 // by the triples above and in the centre: the values below that make it live
}

func (c *chunk) newColumn(r rule.Rule, s shape, x int) *column {
	col := new(column)
	for value := range 1 << c.cells {
		whole := s.withMirrored(value << c.first)
		triple := whole << 2 >> (x + 1) & 7
		col.triples[value] = uint8(triple)
		for pair := range 64 {
			if r.Next(pair | triple<<6) {
				col.below[pair%8][pair/8] |= 1 << value
			}
		}
	}
	return col
}

func (col *column) lives(above, centre int) uint64 {
	return col.below[col.triples[above]][col.triples[centre]]
}

// rightJoints returns the right joints of the pairs whose left one is in a set.
func rightJoints(pairs uint16, left uint8) uint8 {
	kept := uint32(pairs) & (uint32(left) * 0x1111)
	kept |= kept >> 2
	kept = (kept | kept>>1) & 0x1111
	return uint8(kept*0x1248>>12) & 0xf // the product gathers the four bits
}

// ask returns the part of a question that two rows make.
func (t *table) ask(above, centre row) question { return t.above[above] | t.centre[centre] }

// hasTwoChunks reports whether a row has just a first and a last chunk.
func (t *table) hasTwoChunks() bool { return len(t.chunks) == 2 }

// endJoints is joints, for a row of two chunks.
func (t *table) endJoints(q question) uint8 {
	return t.firstJoints[q&endMask] & t.lastJoints[q>>endBits&endMask]
}

// joints returns the joints with the last chunk that a row below can have. They are 0 just if there is no such row.
func (t *table) joints(q question) uint8 {
	joints := t.firstJoints[q&endMask]
	middles := q >> (2 * endBits)
	for i := 1; i < len(t.chunks)-1; i++ {
		joints = rightJoints(t.chunks[i].joints[uint16(middles)], joints)
		middles >>= middleBits
	}
	return joints & t.lastJoints[q>>endBits&endMask]
}

// appendBelow appends the rows that answer a question, in rising order.
func (t *table) appendBelow(list []row, q question) []row {
	if t.hasTwoChunks() {
		lastValues := t.chunks[1].below[q>>endBits&endMask] & withLeft[t.firstJoints[q&endMask]&0xf]
		return t.joinFirst(list, t.chunks[0].below[q&endMask], lastValues, 0)
	}
	// Each chunk keeps the values that can be joined to all before it, so the rows are then put together from the last
	// chunk back without a dead end.
	var values [4]uint64
	values[0] = t.chunks[0].below[q&endMask]
	joints := t.firstJoints[q&endMask]
	middles := q >> (2 * endBits)
	last := len(t.chunks) - 1
	for i := 1; i < last; i++ {
		values[i] = t.chunks[i].below[uint16(middles)] & withLeft[joints&0xf]
		joints = rightJoints(t.chunks[i].joints[uint16(middles)], joints)
		middles >>= middleBits
	}
	lastValues := t.chunks[last].below[q>>endBits&endMask] & withLeft[joints&0xf]
	return t.join(list, &values, last, lastValues, 0)
}

// join appends the rows that end in some cells, before which chunk i has one of its own values.
func (t *table) join(list []row, values *[4]uint64, i int, own uint64, end row) []row {
	if i == 1 {
		return t.joinFirst(list, values[0], own, end)
	}
	for ; own != 0; own &= own - 1 {
		value := row(lowest(own))
		list = t.join(list, values, i-1, values[i-1]&t.chunks[i-1].withRight[value&3], end|value<<t.chunks[i].first)
	}
	return list
}

// joinFirst is join for the first two chunks.
func (t *table) joinFirst(list []row, firsts, seconds uint64, end row) []row {
	withRight, shift := &t.chunks[0].withRight, t.chunks[1].first&31
	for ; seconds != 0; seconds &= seconds - 1 {
		value := row(lowest(seconds))
		longer, fitting := end|value<<shift, firsts&withRight[value&3]
		// Four rows are written even if there are fewer, since the end of a short loop is mispredicted.
		length := len(list) + bits.OnesCount64(fitting)
		for fitting != 0 {
			second := fitting & (fitting - 1)
			third := second & (second - 1)
			fourth := third & (third - 1)
			list = append(list, longer|row(lowest(fitting)), longer|row(lowest(second)),
				longer|row(lowest(third)), longer|row(lowest(fourth)))
			fitting = fourth & (fourth - 1)
		}
		list = list[:length]
	}
	return list
}

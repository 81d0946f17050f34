package messages

// The cells of a neighbourhood, in reading order. A state has a bit for each, as for a rule.
const (
	nw, north, ne      = 0, 1, 2
	west, centre, east = 3, 4, 5
	sw, south, se      = 6, 7, 8
)

// Each table of floats numbers its states by an order of cells, from the lowest bit up. The first three or four cells
// then lie in the lanes of a vector, and summing over those takes shuffles. So the centre comes first, which no side
// sums over, then edges, which one does, and last corners, which two do. The orders are repeated in asm/kernel.
var (
	weightOrder = []int{centre, west, east, north, south, nw, ne, sw, se}
	cornerOrder = []int{centre, west, nw, north}
	// sideOrders is for the message that comes in by each side.
	sideOrders = [4][]int{
		Up:    {centre, west, east, north, nw, ne},
		Down:  {centre, west, east, south, sw, se},
		Left:  {centre, west, south, north, nw, sw},
		Right: {centre, south, east, north, ne, se},
	}
)

// self is the way from a cell to itself.
const self = DownRight + 1

// seenFrom returns the cells that an order names in the neighbourhood that lies some way off, as our own.
func seenFrom(way int, order []int) []int {
	cells := make([]int, len(order))
	for i, cell := range order {
		cells[i] = cell + [...]int{Up: -3, Down: 3, Left: -1, Right: 1, DownRight: 4, self: 0}[way]
	}
	return cells
}

// numberIn returns the number of a state in an order. stateIn is its inverse.
func numberIn(order []int, state int) (number int) {
	for bit, cell := range order {
		number |= state >> cell & 1 << bit
	}
	return number
}

func stateIn(order []int, number int) (state int) {
	for bit, cell := range order {
		state |= number >> bit & 1 << cell
	}
	return state
}

// Of returns the place of a state's weight.
func (w *Weights) Of(state int) *float32 { return &w[numberIn(weightOrder, state)] }

// SentFor returns the place of a state in the message that goes out by a side.
func (b *Belief) SentFor(side, state int) *float32 {
	return &b.Sent[side][numbers()[side].sent[numberIn(sideOrders[side], state)]]
}

// Centre returns the weights of the cell being dead, and alive.
func (b *Belief) Centre() (dead, alive float32) {
	m := &b.Middle
	return m[0] + m[2] + m[4] + m[6], m[1] + m[3] + m[5] + m[7]
}

package kernel

import (
	"github.com/vida-life/vida/internal/simd/asm/code"
	"github.com/vida-life/vida/internal/simd/asm/routine"
)

// The cells of a neighbourhood.
const (
	nw, north, ne      = 0, 1, 2
	west, centre, east = 3, 4, 5
	sw, south, se      = 6, 7, 8
)

const up, down, left, right = routine.Up, routine.Down, routine.Left, routine.Right

// These orders are those of package messages, which says why they are as they are.
var (
	weightOrder = []cell{centre, west, east, north, south, nw, ne, sw, se}
	cornerOrder = []cell{centre, west, nw, north}
	sideOrders  = [4][]cell{
		up:    {centre, west, east, north, nw, ne},
		down:  {centre, west, east, south, sw, se},
		left:  {centre, west, south, north, nw, sw},
		right: {centre, south, east, north, ne, se},
	}
)

// steps has, for each neighbour, what takes a cell's number in its neighbourhood to that in ours.
var steps = [...]int{up: -3, down: 3, left: -1, right: 1, routine.DownRight: 4}

func moved(order []cell, step int) (cells []cell) {
	for _, c := range order {
		cells = append(cells, c+step)
	}
	return cells
}

// A believer emits messages.Believe, in the same four stages as its twin.
type believer struct {
	Machine
	cell, consts code.Mem
	around       [len(steps)]code.Mem
	constants    map[int]vector
}

func believe(m Machine) {
	m.AlignFrame()
	b := believer{Machine: m, cell: code.At(param(m, "cell")), consts: code.At(param(m, "consts"))}
	b.constants = map[int]vector{}
	around := code.At(param(m, "around"))
	for i := range b.around {
		b.around[i] = code.At(m.NewScalar())
		m.Load64(b.around[i].Base, around.Plus(8*i))
	}

	in := b.receive()
	sums, signed := b.marginals(in, code.At(param(m, "weights")))
	// A cell may be its own neighbour, so nothing is written before here.
	m.StoreEight(signed, b.cell.Plus(routine.BeliefSigned))
	// Each scale ends a long chain. All are asked for before their uses, which would otherwise clog the processor.
	var messages [4]*table
	var scales [4]vector
	for side, order := range sideOrders {
		messages[side] = sums[side].apply(Divide, in[side])
		scales[side] = m.Apply(b.constant(routine.NewShare), Divide, messages[side].total(order))
		if side == up {
			b.weighCorner(sums[up])
		}
	}
	for side := range messages {
		b.send(side, messages[side], scales[side])
	}
	m.Return()
}

func (b *believer) constant(i int) vector {
	if b.constants[i] == nil {
		b.constants[i] = b.Repeat(b.consts.Plus(4*i), 4)
	}
	return b.constants[i]
}

// receive weighs each neighbour's message by the two corners of the side that it comes in by.
func (b *believer) receive() (in [4]*table) {
	// A corner is the top-left one of this cell or of a neighbour.
	type corner struct {
		of   code.Mem
		step int
	}
	of := func(way int) corner { return corner{b.around[way], steps[way]} }
	own := corner{b.cell, 0}
	corners := [4][2]corner{
		up:    {own, of(right)},
		down:  {of(down), of(routine.DownRight)},
		left:  {own, of(down)},
		right: {of(right), of(routine.DownRight)},
	}
	for side, order := range sideOrders {
		lanes := lanesIn(b, order)
		in[side] = stored(b, b.around[side].Plus((side^1)*routine.BeliefSide), order, lanes)
		for _, c := range corners[side] {
			in[side] = in[side].times(stored(b, c.of.Plus(routine.BeliefCorner), moved(cornerOrder, c.step), lanes))
		}
	}
	return in
}

// marginals multiplies out the 512 states, and adds them up for each side. It returns Belief.Signed too.
func (b *believer) marginals(in [4]*table, weights code.Mem) (sums [4]*table, signed vector) {
	lanes := lanesIn(b, weightOrder)
	centreFactors := newTable(b, 1<<centre, lanes, func(int) vector {
		dead, alive := b.constant(routine.DeadCentre), b.constant(routine.LiveCentre)
		return b.SelectBySign(b.Constant(0, 1<<31), dead, alive)
	})
	upperLeft := in[up].times(centreFactors).times(in[left].arranged(lanes))
	lowerRight := in[down].arranged(lanes).times(in[right].arranged(lanes))
	weighed := stored(b, weights, weightOrder, lanes).times(upperLeft).times(lowerRight)
	p := weighed.mapped(func(v vector) vector {
		factor := b.SelectBySign(v, b.constant(routine.DeadChild), b.constant(routine.NegatedLiveChild))
		return b.Apply(v, Multiply, factor)
	})

	// The corners are never in lanes, so they are summed first. Two sides share each of the first sums.
	lessSE, lessNW := p.sum(se), p.sum(nw)
	partial := [4]*table{up: lessSE.sum(sw), down: lessNW.sum(ne), left: lessSE.sum(ne), right: lessNW.sum(sw)}
	signedLessSE := weighed.sum(se)
	signedLessNW := signedLessSE.sum(nw)
	signedPartial := signedLessNW.sum(ne, sw)

	// Ask for the vectors in an order that soon lets go of each.
	for _, edges := range []int{0, 1 << south, 1 << north, 1<<north | 1<<south} {
		for _, corners := range []int{0, 1 << ne, 1 << sw, 1<<ne | 1<<sw} {
			for _, state := range []int{edges | corners, edges | corners | 1<<nw} {
				lessSE.at(state)
				signedLessSE.at(state)
			}
			signedLessNW.at(edges | corners)
			lessNW.at(edges | corners)
			lessNW.at(edges | corners | 1<<se)
		}
		signedPartial.at(edges)
		for side, order := range sideOrders {
			for corners := range 4 {
				partial[side].at(edges | stateOf(corners, order[4:]))
			}
		}
	}

	opposite := [4]cell{up: south, down: north, left: east, right: west}
	for side, order := range sideOrders {
		sums[side] = partial[side].arranged(lanesIn(b, order)).sum(opposite[side])
	}
	return sums, signedPartial.sum(south, north).at(0)
}

// weighCorner stores the marginals of the middle row, and those of the top-left corner raised to the power.
func (b *believer) weighCorner(upper *table) {
	lessNE := upper.sum(ne)
	middle := lessNE.sum(nw, north)
	b.StoreEight(middle.at(0), b.cell.Plus(routine.BeliefMiddle))
	scale := b.Apply(b.constant(routine.Sixteen), Divide, middle.total(weightOrder[:3]))
	lessNE.arranged(lanesIn(b, cornerOrder)).sum(east).each(cornerOrder, func(v vector, offset int) {
		scaled := b.Apply(b.Apply(v, Multiply, scale), Add, b.constant(routine.CornerFloor))
		b.Store(b.roughPower(scaled), b.cell.Plus(routine.BeliefCorner+offset))
	})
}

// roughPower emits messages.RoughPower.
func (b *believer) roughPower(x vector) vector {
	bent := func(bits vector) vector {
		mantissa := b.ToFloats(b.And(bits, b.Constant(1<<23-1)))
		rest := b.Apply(b.constant(routine.Octave), Subtract, mantissa)
		return b.ToInts(b.Apply(b.Apply(mantissa, Multiply, rest), Multiply, b.constant(routine.Bend)))
	}
	one := b.constant(routine.One)
	logarithm := b.Apply(x, SubtractInts, one)
	logarithm = b.Apply(logarithm, AddInts, bent(logarithm))
	logarithm = b.ToInts(b.Apply(b.ToFloats(logarithm), Multiply, b.constant(routine.Power)))
	return b.Apply(b.Apply(logarithm, SubtractInts, bent(logarithm)), AddInts, one)
}

// send scales a new message, and mixes it into the old one, which is in the order of the neighbour that reads it.
func (b *believer) send(side int, message *table, scale vector) {
	order := moved(sideOrders[side^1], steps[side])
	message.arranged(lanesIn(b, order)).each(order, func(v vector, offset int) {
		sent := b.cell.Plus(side*routine.BeliefSide + offset)
		old := b.Apply(b.constant(routine.Damping), Multiply, b.Memory(sent))
		old = b.Apply(old, Add, b.constant(routine.Floor))
		b.Store(b.Apply(old, Add, b.Apply(v, Multiply, scale)), sent)
	})
}

package rows

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/vida-life/vida/internal/search/periodic/tree"
)

const (
	// stripTripDepth is how far below its stem a trip in a strip goes, in places. With less, too much goes into setting
	// up trips. With more, the search is further from breadth first, and meets short ships later.
	stripTripDepth = 24
	// boxTripDepth is the same for a box, where it only bounds a walker's memory.
	boxTripDepth = 256

	// The work of each step, in rough nanoseconds.
	choiceWork = 30
	nodeWork   = 100
	stemWork   = 5 // for each row
)

// A walker searches a space depth first, on one thread.
type walker struct {
	sequence
	states
	ahead lookahead
	// populations has the live cells of each generation in the rows that are set, if the goal is the least.
	populations []int
	mayMirror   bool

	deepest int    // the place at which the trip stops
	stem    string // the rows at which it last stopped, if they are still the present ones
	// pathDependent counts the times that a path was left for a reason that its state does not show, or held a ship.
	// A state is remembered as leading nowhere only if this did not change below it.
	pathDependent int
}

// A path is what is known of the rows that are set, besides their state.
type path struct {
	lastLive int // the place of the last row that is not empty
	// differs has a bit for each twin that some row differs from.
	differs uint32
	// lastGain is the place at which differs last changed.
	lastGain int
	// isSymmetric says that each row is its own mirror image, and that the mirror image of a ship is a copy.
	isSymmetric bool
}

// walkerBytes returns about the most memory of a walker: that for a trip, and for layers with every row as a choice.
func (s *Space) walkerBytes() float64 {
	const slack = 2 // of a slice that has grown
	links := (mostTripLinks + (s.period+2)<<s.width) * int(unsafe.Sizeof(link{})+unsafe.Sizeof(supporter{}))
	places := (4*s.stateRows() + boxTripDepth) * (8*s.keyWords() + int(unsafe.Sizeof(place{})))
	return float64(slack * (links + places))
}

// NewWalker implements tree.Space.
func (s *Space) NewWalker(memo *tree.Memo) tree.Walker {
	w := &walker{
		sequence:    sequence{Space: s},
		states:      newStates(s, memo),
		populations: make([]int, s.period),
		mayMirror:   s.hasMirrorCopies(),
	}
	switch {
	case s.table != nil:
		w.ahead = &linked{sequence: &w.sequence}
	case s.narrowTable != nil:
		w.ahead = &narrow{sequence: &w.sequence}
	default:
		w.ahead = &light{sequence: &w.sequence}
	}
	return w
}

// Walk implements tree.Walker.
func (w *walker) Walk(trip *tree.Trip) {
	w.trip = trip
	work := trip.Work
	n, p := w.follow(trip.Stem)
	isAlive := w.ahead.begin(n)
	// The setting up is paid for afterward, so that each trip gets somewhere.
	setUp := work - trip.Work + stemWork*n
	trip.Work = work
	if isAlive {
		w.descend(n, p, trip.From, trip.Share)
	}
	trip.Work -= setUp
}

// follow sets the rows of a stem, and returns the place after it.
func (w *walker) follow(stem string) (n int, p path) {
	w.rows = w.appendRows(append(w.rows[:0], make([]row, w.start)...), stem)
	n = len(w.rows)
	w.deepest = n + boxTripDepth
	if w.problem.IsStrip() {
		w.deepest = n + stripTripDepth
	}
	size := w.deepest + w.stateRows() + 2*w.period + 1
	w.rows = slices.Grow(w.rows, size-n)[:size]
	for at := len(w.places); at < size; at++ {
		s := w.slot(at)
		w.places = append(w.places, place{at + s.toNext, at - s.toPrevious, s.generation, at % w.ties})
	}
	w.makeRoomForStates(size)

	clear(w.populations)
	p = path{lastLive: w.start - 1, lastGain: w.start, isSymmetric: w.mayMirror}
	for at := w.start; at < n; at++ {
		p = w.extend(p, at)
		w.weigh(at, 1)
		w.setState(at)
	}
	return n, p
}

// extend returns a path with one more row, which has been set.
func (w *walker) extend(p path, n int) path {
	r := w.rows[n]
	if r != 0 {
		p.lastLive = n
	}
	p.isSymmetric = p.isSymmetric && r == w.mirror(r)
	for i, twin := range w.twins {
		other := w.rows[n-twin.before]
		if twin.isMirrored {
			other = w.mirror(other)
		}
		if p.differs>>i&1 == 0 && r != other && w.places[n].tie >= twin.before {
			p.differs |= 1 << i
			p.lastGain = n
		}
	}
	return p
}

// weigh adds the cells of a row to the population of its generation, some number of times.
func (w *walker) weigh(n, times int) {
	if w.goal == tree.Least {
		w.populations[w.places[n].generation] += times * bits.OnesCount64(w.unfold(w.rows[n]))
	}
}

// descend tries each choice for a place, from some row up. Together they are a share of the search.
func (w *walker) descend(n int, p path, from row, share float64) {
	all := w.ahead.choices(n)
	if n == w.start {
		from = max(from, 1)
	}
	for from > 0 && all.from < all.to && w.ahead.rowOf(all.from) < from {
		all.from++
	}
	// A choice with more entries is taken to have more below it.
	entryShare := share / float64(all.len())
	for own := (span{from: all.from}); own.from < all.to; own.from = own.to {
		r := w.ahead.rowOf(own.from)
		own.to = own.from + 1
		for own.to < all.to && w.ahead.rowOf(own.to) == r {
			own.to++
		}
		// Of a ship and its mirror image, the one is kept whose first row that differs is the less.
		// The memo need not know: the state is its own mirror image, so both ships lie below it, or neither.
		if p.isSymmetric && r > w.mirror(r) {
			continue
		}
		if w.trip.Work <= 0 || w.isTooDeep(n, r) || w.ahead.isFull() {
			w.postpone(n, r, entryShare*float64(all.to-own.from))
			return
		}
		w.trip.Work -= choiceWork
		w.rows[n] = r
		w.stem = ""
		if w.ahead.choose(n, own) {
			w.weigh(n, 1)
			w.enter(n, w.extend(p, n), entryShare*float64(own.len()))
			w.weigh(n, -1)
		}
		w.ahead.undo()
	}
}

// isTooDeep reports whether a row is left to a later trip. Empty rows go further, since they may be the ship's end.
func (w *walker) isTooDeep(n int, r row) bool {
	return n >= w.deepest && (r != 0 || n >= w.deepest+w.stateRows())
}

// postpone hands back the choices for a place that are not yet tried.
func (w *walker) postpone(n int, from row, share float64) {
	length := (n - w.start) * w.rowBytes()
	if len(w.stem) < length {
		w.stem = w.stemOf(w.rows[w.start:n])
	}
	w.trip.Rest = append(w.trip.Rest, tree.Branch{Stem: w.stem[:length], From: from, Share: share})
	w.pathDependent++
}

// enter searches below a row that has passed the lookahead.
func (w *walker) enter(n int, p path, share float64) {
	w.trip.Work -= nodeWork
	if w.goal == tree.Least && slices.Min(w.populations) >= w.trip.Bound {
		w.pathDependent++
		return
	}
	if emptyRows := n - p.lastLive; emptyRows >= w.stateRows() {
		if emptyRows == w.stateRows() && w.hasPeriod(p) {
			w.found(p)
		}
		if !w.looksBehind(n, p) {
			return
		}
	}
	w.setState(n)
	if w.problem.IsStrip() {
		if w.repeatsAState(n, p) {
			w.pathDependent++
			return
		}
		w.noteReach(p)
	}
	if w.recalls(n, p) {
		return
	}
	pathDependent := w.pathDependent
	w.descend(n+1, p, 0, share)
	if w.pathDependent == pathDependent {
		w.remember(n, p)
	}
}

// hasPeriod reports whether the rows of a path rule out each shorter period.
func (w *walker) hasPeriod(p path) bool { return p.differs == 1<<len(w.twins)-1 }

// looksBehind reports whether the search goes on from the empty state, to another ship behind the path's own.
func (w *walker) looksBehind(n int, p path) bool {
	if n >= w.end {
		return false
	}
	// In a box, several ships are one more pattern to list. Else they matter only if the path's own bring a part of the
	// period: of the ships that make a period together, any that brings none can be left out.
	if w.goal != tree.Any && !w.problem.IsStrip() {
		return true
	}
	return !w.hasPeriod(p) && p.differs != 0
}

// found takes the ship that the rows make, if it fits.
func (w *walker) found(p path) {
	w.pathDependent++
	rows := w.rows[w.start : p.lastLive+1]
	w.trip.Work -= nodeWork * len(rows)
	ship, fits := w.fit(rows)
	if !fits || ship.Population() >= w.trip.Bound {
		return
	}
	w.trip.Found = append(w.trip.Found, ship)
	if w.goal.PausesAtAFind() {
		w.trip.Work = min(w.trip.Work, 0)
	}
}

// noteReach keeps the longest partial ship.
func (w *walker) noteReach(p path) {
	if reach := p.lastLive + 1 - w.start; reach > w.trip.Reach {
		w.trip.Reach = reach
		w.trip.Farthest = w.partial(w.rows[w.start : p.lastLive+1])
	}
}

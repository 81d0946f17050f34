package backtrack

import (
	"github.com/vida-life/vida/internal/search/periodic/tree"
	"github.com/vida-life/vida/internal/search/sat"
)

// The work of each step, in rough nanoseconds.
const (
	assignmentWork = 70
	memoWork       = 150
	// These are for a pattern that is found, which the caller will check, and for each of its variables.
	foundWork     = 5000
	cellFoundWork = 50
)

// A walker searches a space depth first, on one thread.
type walker struct {
	*Space
	assignment
	recall
	leader
	isRefuted bool // by the constants alone
	rootTrail int  // the length of the trail that those force

	trip *tree.Trip
	// extraWork is what the trip may spend beyond its own, and isPaused says that it is to end at once.
	extraWork int
	isPaused  bool
	stem      string // the path at which the trip's work ran out
	// pathDependent counts the times that a path was left for a reason that lies above the last cut, or held a pattern
	// that must be met again. What lies below a cut is remembered only if this did not change there.
	pathDependent int
}

// A node is what is known at a place in the order of the variables, besides their values.
type node struct {
	cut int    // the next
	met uint32 // a bit for each demand that is met before the last cut
	// population is the live cells of generation 0 among the variables before the node, if the goal is the least.
	population int
	share      float64
}

// NewWalker implements tree.Space.
func (s *Space) NewWalker(memo *tree.Memo) tree.Walker {
	w := &walker{Space: s, recall: newRecall(s, memo)}
	var ok bool
	w.assignment, ok = newAssignment(s.network)
	w.isRefuted = !ok || s.model.Contradicts
	w.rootTrail = len(w.trail)
	return w
}

// Walk implements tree.Walker.
func (w *walker) Walk(trip *tree.Trip) {
	if w.isRefuted {
		return
	}
	w.trip, w.stem = trip, ""
	w.extraWork, w.isPaused = 0, false
	w.startComparing(w.copies)
	if n, ok := w.follow(trip.Stem); ok {
		w.resume(len(trip.Stem)+1, n)
	}
	w.undo(w.rootTrail)
	w.takeCount(&trip.Count)
	w.charge()
}

// follow assigns the variables of a stem. It returns the node at its end, and false if there is none.
func (w *walker) follow(stem string) (n node, ok bool) {
	n.share = w.trip.Share
	for v := range len(stem) + 1 {
		if v > 0 {
			want := dead + stem[v-1] - '0'
			if w.valueOf(v) == unknown && !w.decide(v, want) || w.valueOf(v) != want {
				return n, false
			}
		}
		n.population += w.weight(v)
		if v == w.cuts[n.cut].last && v < w.model.Vars() {
			n.met = w.meet(n)
			n.cut++
		}
	}
	return n, len(stem) < w.cuts[0].last || w.mayPassTop()
}

// resume goes on at the variable after a stem, from the trip's first choice.
func (w *walker) resume(v int, n node) {
	if w.trip.From == 0 {
		w.descend(v, n)
		return
	}
	if w.valueOf(v) == alive || w.valueOf(v) == unknown && w.decide(v, alive) {
		w.descend(v, n)
	}
}

// descend searches below the present assignment, in which the variables before v have values.
func (w *walker) descend(v int, n node) {
	last := w.cuts[n.cut].last
	for ; v <= last && w.valueOf(v) != unknown; v++ {
		n.population += w.weight(v)
	}
	switch {
	case n.population >= w.trip.Bound:
	case v > last:
		w.cross(n)
	default:
		w.branch(v, n)
	}
}

// weight returns what an assigned variable adds to the population, if the goal is the least.
func (w *walker) weight(v int) int {
	if w.goal != tree.Least || w.valueOf(v) != alive {
		return 0
	}
	return w.population[v]
}

// branch tries each value of an unknown variable.
func (w *walker) branch(v int, n node) {
	length, comparing := len(w.trail), w.comparing
	for choice := range uint32(2) {
		if w.steps*assignmentWork >= w.trip.Work+w.extraWork || w.isPaused {
			w.postpone(v, choice, n.share*float64(2-choice)/2)
			return
		}
		if w.decide(v, dead+value(choice)) {
			if w.mayLead(w.values) {
				child := n
				child.share /= 2
				w.descend(v, child)
			} else {
				w.pathDependent++
			}
			w.backTo(comparing)
		}
		w.undo(length)
	}
}

// postpone hands back the choices for a variable that are not yet tried.
func (w *walker) postpone(v int, from uint32, share float64) {
	// The deepest node comes first, so its stem has the others at its start.
	if len(w.stem) < v-1 {
		stem := make([]byte, v-1)
		for i := range stem {
			stem[i] = '0' + w.valueOf(i+1) - dead
		}
		w.stem = string(stem)
	}
	w.trip.Rest = append(w.trip.Rest, tree.Branch{Stem: w.stem[:v-1], From: from, Share: share})
	w.pathDependent++
}

// cross goes over a cut, before which all variables have values.
func (w *walker) cross(n node) {
	if n.cut == 0 && !w.mayPassTop() {
		return
	}
	c := &w.cuts[n.cut]
	n.met = w.meet(n)
	if c.last == w.model.Vars() {
		if n.met == 1<<len(w.demands)-1 {
			w.found()
		}
		return
	}
	below := n
	below.cut++
	if c.frontiers == nil {
		w.descend(c.last+1, below)
		return
	}
	w.trip.Work -= memoWork
	if w.extraWork > 0 && w.trip.Context.Err() != nil {
		w.isPaused = true
	}
	if w.recalls(n) {
		return
	}
	pathDependent := w.pathDependent
	w.descend(c.last+1, below)
	switch {
	case w.pathDependent == pathDependent:
		w.remember(n)
	case w.trip.Rest != nil && !w.isPaused:
		w.rememberATry(n)
	}
}

// mayPassTop reports whether the top row, which has its values, could be that of a lex-leader.
func (w *walker) mayPassTop() bool {
	if !w.touchesTop {
		return true
	}
	for v := 1; v <= w.cuts[0].last; v++ {
		if w.valueOf(v) == alive {
			return true
		}
	}
	return false
}

// meet returns the demands that are met before a node's next cut, which has been reached.
func (w *walker) meet(n node) uint32 {
	for demand, pairs := range w.cuts[n.cut].pairs {
		for i := 0; i < len(pairs) && n.met>>demand&1 == 0; i++ {
			if w.values[pairs[i][0]] != w.values[pairs[i][1]] {
				n.met |= 1 << demand
			}
		}
	}
	return n.met
}

// found takes the pattern of a full assignment.
func (w *walker) found() {
	if w.goal == tree.Count {
		w.countOne()
		return
	}
	w.trip.Found = append(w.trip.Found, w.model.First(func(l sat.Lit) bool { return w.values[l] == alive }))
	w.trip.Work -= foundWork + cellFoundWork*w.model.Vars()
	w.pathDependent++
	w.isPaused = w.isPaused || w.goal.PausesAtAFind()
}

// charge takes the assignments since its last call from the trip's work.
func (w *walker) charge() {
	w.trip.Work -= (w.steps + 1) * assignmentWork
	w.steps = 0
}

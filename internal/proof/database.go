package proof

import "slices"

// A database is a set of clauses under unit propagation, with two watched
// literals to a clause. Here a literal is a code: twice its variable, plus one
// if it is negated.
type database struct {
	// store has each clause as its length and its literals. A deleted clause has its length negated.
	store    []int32
	watchers [][]watcher // by literal
	truth    []int8      // by literal: 1 true, -1 false
	trail    []int32
	head     int // so much of the trail has been propagated
	// refuted says that propagation has found a conflict with nothing assumed.
	refuted bool
	// meet is called before the clauses of a variable are first needed.
	meet func(variable int32)
	met  []bool
}

// A watcher is a clause, and one of its literals that may show it satisfied without a look at it.
type watcher struct {
	clause int
	hint   int32
}

func (d *database) setVars(n int) {
	d.watchers = append(d.watchers, make([][]watcher, 2*n+2-len(d.watchers))...)
	d.truth = append(d.truth, make([]int8, 2*n+2-len(d.truth))...)
	d.met = append(d.met, make([]bool, n+1-len(d.met))...)
}

func (d *database) literals(clause int) []int32 { return d.store[clause+1:][:d.store[clause]] }

// watch stores a clause of two literals or more. If one of the first two is false, it must be yet to propagate.
func (d *database) watch(lits []int32) int {
	clause := len(d.store)
	d.store = append(append(d.store, int32(len(lits))), lits...)
	d.watchers[lits[0]] = append(d.watchers[lits[0]], watcher{clause, lits[1]})
	d.watchers[lits[1]] = append(d.watchers[lits[1]], watcher{clause, lits[0]})
	return clause
}

// add adds a clause with no literal twice while nothing is assumed, and
// propagates. It returns the clause, or -1 if it is true from now on and is not kept.
func (d *database) add(lits []int32) int {
	open := 0
	for i, lit := range lits {
		if d.truth[lit] > 0 {
			return -1
		}
		if d.truth[lit] == 0 {
			lits[open], lits[i] = lit, lits[open]
			open++
		}
	}
	if open > 1 {
		return d.watch(lits)
	}
	if open == 0 || !d.assume(lits[0]) || !d.propagate() {
		d.refuted = true
	}
	return -1
}

// assume makes a literal true, unless it is false.
func (d *database) assume(lit int32) bool {
	if d.truth[lit] == 0 {
		d.truth[lit], d.truth[lit^1] = 1, -1
		d.trail = append(d.trail, lit)
	}
	return d.truth[lit] > 0
}

func (d *database) undo(to int) {
	for _, lit := range d.trail[to:] {
		d.truth[lit], d.truth[lit^1] = 0, 0
	}
	d.trail, d.head = d.trail[:to], to
}

func (d *database) introduce(variable int32) {
	if !d.met[variable] {
		d.met[variable] = true
		d.meet(variable)
	}
}

// propagate returns false at a conflict.
func (d *database) propagate() bool {
	for d.head < len(d.trail) {
		lost := d.trail[d.head] ^ 1
		d.head++
		d.introduce(lost >> 1)
		list, ok := d.watchers[lost], true
		for i := 0; i < len(list) && ok; {
			stays := true
			if d.truth[list[i].hint] <= 0 {
				stays, ok = d.inspect(&list[i], lost)
			}
			if stays {
				i++
			} else {
				list[i], list = list[len(list)-1], list[:len(list)-1]
			}
		}
		if d.watchers[lost] = list; !ok {
			return false
		}
	}
	return true
}

// inspect looks at a clause that has lost a watched literal. It says whether the watcher stays, and false for a conflict.
func (d *database) inspect(w *watcher, lost int32) (stays, ok bool) {
	if d.store[w.clause] < 0 {
		return false, true
	}
	lits := d.literals(w.clause)
	if lits[0] == lost {
		lits[0], lits[1] = lits[1], lost
	}
	if w.hint = lits[0]; d.truth[lits[0]] > 0 {
		return true, true
	}
	for i := 2; i < len(lits); i++ {
		if d.truth[lits[i]] >= 0 {
			lits[1], lits[i] = lits[i], lost
			d.watchers[lits[1]] = append(d.watchers[lits[1]], *w)
			return false, true
		}
	}
	return true, d.assume(lits[0])
}

// implies reports whether denying a clause, but for one literal of it, leads to a conflict. It leaves the denial in place.
func (d *database) implies(lits []int32, except int32) bool {
	for _, lit := range lits {
		if lit != except && !d.assume(lit^1) {
			return true
		}
	}
	return !d.propagate()
}

// follows reports whether a clause may be added: whether it follows by unit
// propagation (RUP), or each of its resolvents on its first literal does (RAT).
func (d *database) follows(lits []int32) bool {
	defer d.undo(len(d.trail))
	if len(lits) == 0 {
		return false
	}
	// A clause that is true for good is not kept, so the resolvents on a literal that is false for good are not all here.
	pivot, settled := lits[0], d.truth[lits[0]] != 0
	if d.implies(lits, 0) {
		return true
	}
	if settled {
		return false
	}
	denied := len(d.trail)
	for clause, end := 0, len(d.store); clause < end; clause += 1 + int(max(d.store[clause], -d.store[clause])) {
		if d.store[clause] < 0 || !slices.Contains(d.literals(clause), pivot^1) {
			continue
		}
		ok := d.implies(d.literals(clause), pivot^1)
		if d.undo(denied); !ok {
			return false
		}
	}
	return true
}

package proof

import (
	"slices"
	"unsafe"

	"github.com/vida-life/vida/internal/sys/invariant"
)

// A database is a set of clauses under unit propagation, with two watched literals to a clause.
// Here a literal is a code: twice its variable, plus one if it is negated.
type database struct {
	store
	watchers     [][]watcher // by literal
	watcherBytes int
	truth        []int8 // by literal: 0 if unassigned, forNow or forGood if true, and their negations if false
	assuming     bool   // while a lemma is denied, to check it
	trail        []int32
	propagated   int // how many literals of the trail
	// refuted says that propagation has found a conflict with nothing assumed.
	refuted bool
	// makeClauses is called before the clauses of a variable are first needed.
	makeClauses func(variable int32)
	introduced  []bool // by variable: whether it has been

	// audit is called now and then. Its error halts all work, and is left in err. No result after that is valid.
	audit     func() error
	unaudited int
	err       error
}

// code returns the code of a literal that is as in DIMACS.
func code(lit int32) int32 { return max(2*lit, 1-2*lit) }

func not(lit int32) int32        { return lit ^ 1 }
func variableOf(lit int32) int32 { return lit >> 1 }

// A literal is true for good if it follows with nothing assumed.
const forNow, forGood = 1, 2

// auditInterval is the work between two audits, in clauses or literals: a few milliseconds, and a megabyte, at most.
// With less, the audits would cost as much as the work. With more, a limit would be overrun before it is noticed.
const auditInterval = 1 << 12

// spend counts work, and reports whether it may go on.
func (d *database) spend(work int) bool {
	d.unaudited += work
	if d.unaudited >= auditInterval && d.err == nil {
		d.unaudited = 0
		d.err = d.audit()
	}
	return d.err == nil
}

// A watcher is a clause and its blocker: a literal of it which, if true, saves a look at the clause.
type watcher struct {
	clause  int32
	blocker int32
}

func (d *database) addVariable() {
	d.watchers = append(d.watchers, nil, nil)
	d.truth = append(d.truth, 0, 0)
	d.stamps = append(d.stamps, 0, 0)
	d.introduced = append(d.introduced, false)
}

// watch has a clause watched at its first two literals.
func (d *database) watch(clause int32) {
	lits := d.literals(clause)
	d.addWatcher(lits[0], watcher{clause, lits[1]})
	d.addWatcher(lits[1], watcher{clause, lits[0]})
}

func (d *database) addWatcher(lit int32, w watcher) {
	before := cap(d.watchers[lit])
	d.watchers[lit] = append(d.watchers[lit], w)
	d.watcherBytes += (cap(d.watchers[lit]) - before) * int(unsafe.Sizeof(w))
}

// add adds a clause with no literal twice, and propagates. One that is true for good is not kept.
func (d *database) add(lits []int32) {
	if invariant.Checked {
		invariant.Assert(!d.assuming, "a lemma is added while another is denied")
	}
	// The unassigned literals go first, to be watched.
	unassigned := 0
	for i, lit := range lits {
		if d.truth[lit] > 0 {
			return
		}
		if d.truth[lit] == 0 {
			lits[unassigned], lits[i] = lit, lits[unassigned]
			unassigned++
		}
	}
	switch unassigned {
	case 0:
		d.refuted = true
	case 1:
		d.assign(lits[0])
		if ok := d.propagate(); !ok {
			d.refuted = true
		}
	default:
		d.keep(lits)
	}
}

// assign makes a literal true. If it is false already, that is a conflict, and assign returns false.
func (d *database) assign(lit int32) (ok bool) {
	if d.truth[lit] == 0 {
		d.truth[lit] = forGood
		if d.assuming {
			d.truth[lit] = forNow
		}
		d.truth[not(lit)] = -d.truth[lit]
		d.trail = append(d.trail, lit)
	}
	return d.truth[lit] > 0
}

// backtrack cuts the trail back to a length.
func (d *database) backtrack(length int) {
	for _, lit := range d.trail[length:] {
		if invariant.Checked {
			invariant.Assert(d.truth[lit] == forNow, "a literal that is true for good is taken back")
		}
		d.truth[lit] = 0
		d.truth[not(lit)] = 0
	}
	d.trail = d.trail[:length]
	d.propagated = length
}

// introduce has a variable's clauses made, unless they have been.
func (d *database) introduce(variable int32) {
	if !d.introduced[variable] {
		d.introduced[variable] = true
		d.makeClauses(variable)
	}
}

// propagate assigns all that unit clauses force. It returns false at a conflict.
func (d *database) propagate() (ok bool) {
	for d.propagated < len(d.trail) && d.err == nil {
		falsified := not(d.trail[d.propagated])
		d.propagated++
		d.introduce(variableOf(falsified))
		list := d.watchers[falsified]
		d.spend(1 + len(list))

		ok = true
		for i := 0; i < len(list) && ok; {
			// A true blocker shows that the clause is satisfied.
			stays := true
			if d.truth[list[i].blocker] <= 0 {
				stays, ok = d.inspect(&list[i], falsified)
			}
			if stays {
				i++
				continue
			}
			// The last watcher takes the place of the one that has left.
			last := len(list) - 1
			list[i] = list[last]
			list = list[:last]
		}
		d.watchers[falsified] = list
		if !ok {
			return false
		}
	}
	return true
}

// inspect looks at a clause in which a watched literal has become false.
// It reports whether the watcher stays with that literal. Ok is false at a conflict.
func (d *database) inspect(w *watcher, falsified int32) (stays, ok bool) {
	if d.isDeleted(w.clause) {
		return false, true
	}
	// Make the false literal the second, so that the first is the other watched one.
	lits := d.literals(w.clause)
	if lits[0] == falsified {
		lits[0], lits[1] = lits[1], falsified
	}
	if invariant.Checked {
		invariant.Assert(lits[1] == falsified, "a clause is watched at a literal that is not among its first two")
	}
	w.blocker = lits[0]
	if d.truth[lits[0]] > 0 {
		return true, true
	}
	// Look for another literal to watch.
	for i := 2; i < len(lits); i++ {
		if d.truth[lits[i]] >= 0 {
			lits[1], lits[i] = lits[i], falsified
			d.addWatcher(lits[1], *w)
			return false, true
		}
	}
	// All but the first are false, so the clause is unit or in conflict.
	return true, d.assign(lits[0])
}

// deny makes each literal of a clause false, but for one, and reports whether that leads to a conflict.
// It leaves the denial in place.
func (d *database) deny(lits []int32, except int32) (conflicts bool) {
	for _, lit := range lits {
		if lit != except && !d.assign(not(lit)) {
			return true
		}
	}
	return !d.propagate()
}

// follows reports whether a clause may be added: whether it follows by reverse unit propagation (RUP),
// or each of its resolvents on its first literal does (RAT).
func (d *database) follows(lits []int32) bool {
	if invariant.Checked {
		isPropagated := d.propagated == len(d.trail)
		invariant.Assert(isPropagated || d.err != nil, "a lemma is checked with literals yet to propagate")
	}
	if len(lits) == 0 {
		return false // all that is forced has been propagated, with no conflict
	}
	d.assuming = true
	defer func() { d.assuming = false }()
	defer d.backtrack(len(d.trail))

	pivot := lits[0]
	pivotIsAssigned := d.truth[pivot] != 0
	const none = 0 // variable 0 is in no clause
	if conflicts := d.deny(lits, none); conflicts {
		return true
	}
	// The pivot is then false for good. A clause that is true for good is not kept, so its resolvents are not all here.
	if pivotIsAssigned {
		return false
	}
	return d.resolventsFollow(pivot)
}

// resolventsFollow is the test of RAT, once a clause is denied. To deny the rest of each clause that has the negation
// of its pivot must lead to a conflict. The denial has propagated the pivot, so all such clauses are made.
func (d *database) resolventsFollow(pivot int32) bool {
	denied := len(d.trail)
	for clause := range d.all() {
		if !slices.Contains(d.literals(clause), not(pivot)) {
			continue
		}
		conflicts := d.deny(d.literals(clause), not(pivot))
		d.backtrack(denied)
		if !conflicts {
			return false
		}
	}
	return true
}

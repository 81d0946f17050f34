package proof

import (
	"slices"
	"unsafe"
)

// A database is a set of clauses under unit propagation, with two watched
// literals to a clause. Here a literal is a code: twice its variable, plus one
// if it is negated.
type database struct {
	store
	watchers     [][]watcher // by literal
	watcherBytes int
	truth        []int8 // by literal: 0 if open, forNow or forGood if true, and their negations if false
	assuming     bool
	trail        []int32
	head         int // so much of the trail has been propagated
	// refuted says that propagation has found a conflict with nothing assumed.
	refuted bool
	// meet is called before the clauses of a variable are first needed.
	meet func(variable int32)
	met  []bool

	// audit is called now and then. Its error halts all work, and is left in err. No result after that is valid.
	audit     func() error
	unaudited int
	err       error
}

// A literal is true for good if it follows with nothing assumed.
const forNow, forGood = 1, 2

// auditInterval is the work between two audits, in clauses or literals: a few milliseconds, and a megabyte, at most.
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

// A watcher is a clause, and one of its literals that may show it satisfied without a look at it.
type watcher struct {
	clause int32
	hint   int32
}

func (d *database) addVariable() {
	d.watchers = append(d.watchers, nil, nil)
	d.truth = append(d.truth, 0, 0)
	d.stamps = append(d.stamps, 0, 0)
	d.met = append(d.met, false)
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

// add adds a clause with no literal twice while nothing is assumed, and
// propagates. One that is true from now on is not kept.
func (d *database) add(lits []int32) {
	open := 0
	for i, lit := range lits {
		if d.truth[lit] > 0 {
			return
		}
		if d.truth[lit] == 0 {
			lits[open], lits[i] = lit, lits[open]
			open++
		}
	}
	if open > 1 {
		d.keep(lits)
	} else if open == 0 || !d.assume(lits[0]) || !d.propagate() {
		d.refuted = true
	}
}

// assume makes a literal true, unless it is false.
func (d *database) assume(lit int32) bool {
	if d.truth[lit] == 0 {
		d.truth[lit] = forGood
		if d.assuming {
			d.truth[lit] = forNow
		}
		d.truth[lit^1] = -d.truth[lit]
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
	for d.head < len(d.trail) && d.err == nil {
		lost := d.trail[d.head] ^ 1
		d.head++
		d.introduce(lost >> 1)
		list, ok := d.watchers[lost], true
		d.spend(1 + len(list))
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
	if d.isDeleted(w.clause) {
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
			d.addWatcher(lits[1], *w)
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
	d.assuming = true
	defer func() { d.assuming = false }()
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
	for clause := range d.all() {
		if !slices.Contains(d.literals(clause), pivot^1) {
			continue
		}
		ok := d.implies(d.literals(clause), pivot^1)
		d.undo(denied)
		if !ok {
			return false
		}
	}
	return true
}

package sat

import "math/bits"

// A restart undoes all decisions, but keeps the learned clauses, the activities and the phases. The early decisions
// were made when least was known, and a poor one can hold the search in a hard corner for very long. After a restart
// they are made again, on the variables that have turned out to matter.
//
// The policy is Luby's: the intervals are 1 1 2 1 1 2 4 ... units, which gives each length an equal share of the
// conflicts. To change it, change restartPolicy and its three methods. No other file knows when restarts fall.
// Any policy must keep restarting, since the chores listed in restart are done only then.

// restartUnit is the shortest interval between two restarts, in conflicts.
// Less spends the time on rebuilding the trail. More leaves poor decisions standing, and delays shared clauses.
const restartUnit = 100

// A restartPolicy says when to restart. Reset sets it to its zero value.
type restartPolicy struct {
	count         int   // of restarts since Reset, which rephase reads too
	conflictsLeft int64 // until the next
}

// noteConflict is called at each conflict, with the LBD of its learned clause.
// Luby's policy has no use for that, but one like Glucose's would average it.
func (p *restartPolicy) noteConflict(_ int) { p.conflictsLeft-- }

// due is called before each decision, and reports whether to restart instead.
func (p *restartPolicy) due() bool { return p.conflictsLeft <= 0 }

// noteRestart is called at each restart, and must leave due false.
func (p *restartPolicy) noteRestart() {
	p.count++
	p.conflictsLeft = restartUnit * luby(p.count)
}

// luby returns term i, from 1, of the sequence 1 1 2 1 1 2 4 1 1 2 1 1 2 4 8 ...
func luby(i int) int64 {
	// Term 2^k - 1 is 2^(k-1), and after it the sequence starts again.
	for i&(i+1) != 0 {
		i -= 1<<(bits.Len(uint(i))-1) - 1
	}
	return int64(i+1) / 2
}

// restart undoes all decisions but the assumptions, and does the chores that wait for a short trail.
func (s *Solver) restart() {
	s.restarts.noteRestart()
	s.backtrack(s.assumedLevels)

	s.reportProgress()
	s.rephase()
	s.reduceIfDue()
	s.importClauses()
}

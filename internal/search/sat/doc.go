// Package sat is a CDCL (conflict-driven clause learning) SAT solver with a native Life constraint.
//
// It knows nothing of grids. A problem is variables, clauses, and cell
// constraints, each of which says that one literal is the next generation of
// nine others. No clause of the rule is ever stored: a table says what a
// constraint forces, and its reason is read from marks left at that moment.
// Each reason is an implicate of the rule, so the learned clauses are a DRAT
// proof against the plain CNF.
//
// Start at Solve, in search.go. Each technique has a file, with its state and its constants:
//
//	trail.go          assigning, decision levels, backtracking
//	propagate.go      unit propagation with two watched literals
//	cell.go           the cell constraint, and its propagation under a B/S rule
//	table.go          what each state of that constraint forces, and why
//	nontotalistic.go  the same two for all other rules
//	occurrences.go    the cell constraints that each literal occurs in
//	clauses.go        the arena of clauses
//	analyze.go        conflict analysis to the first UIP, and LBD
//	minimise.go       shortening the learned clause
//	assume.go         assumptions, and which of them failed
//	backbone.go       the literals that are true in every solution
//	totalizer.go      a bound on how many literals are true
//	proof.go          DRAT output
//	invariants.go     what a build with the tag "invariants" asserts
//
// These steer the search. A change to them alters its speed and the solution that it finds, but never a verdict:
//
//	order.go          which variable to decide: the most active (VSIDS)
//	bump.go           which variables gain activity from a conflict
//	phase.go          which value to try first
//	restart.go        when to restart
//	reduce.go         which learned clauses to forget, and when
//	memory.go         forgetting more of them, to stay within a limit
//	portfolio.go      several solvers on one problem, sharing clauses
//	branching.go      which variables to cut a problem by, for many machines
package sat

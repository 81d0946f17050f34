// Package proof writes a problem as CNF, and checks DRAT proofs against it. docs/proofs.md defines the CNFs:
// that for a parent, and that for a pattern that recurs.
//
// The checker has its own clauses, its own layout of cells and its own unit propagation. It imports no method of
// search and nothing that drives one, so a fault in those cannot hide here too.
//
// It does share with the search the statement of the problem and what that is made of: the grids, the rule's table of
// neighbourhoods, and the geometry of joined edges and of symmetries. A fault in one of those would have both work on
// the same wrong problem. The search also writes its lemmas by the Numbering here, but a fault in that use can only
// get a proof rejected. To prove that no pattern recurs, it takes from here the clauses that are not of the rule.
//
//	numbering.go   the variable of each cell, which is a stored format
//	formula.go     the clauses of each cell
//	periodic.go    the variables and clauses for a pattern that recurs
//	implicates.go  the rule as clauses
//	dimacs.go      writing the CNF
//	writer.go      writing a proof
//	cube.go        the parts of a problem, and joining their refutations
//	steps.go       reading a proof
//	check.go       checking it, lemma by lemma
//	lazy.go        making a cell's clauses when the proof first reaches it
//	database.go    unit propagation, RUP and RAT
//	store.go       keeping clauses, and finding one to delete
package proof

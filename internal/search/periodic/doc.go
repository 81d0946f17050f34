// Package periodic searches for a pattern that recurs. It chooses the methods, and shares the time among them.
//
// One search is complete, can be saved, and says how much of it is done: the main lane, by rows or by backtracking.
// Two others run beside it, since either may be far quicker. Scouts search smaller and more symmetric boxes, in which
// small objects are found at once. The CDCL solver is at its best where cells are given, or the period is long.
//
// Every goal starts with the search for any pattern, which is the quickest way to "none".
//
//	task.go        what is asked, and what comes of it
//	run.go         the stages, and the lanes' time slices
//	plan.go        the choice of method, and the spaces that make a problem
//	lane.go        searching spaces one after another
//	scouts.go      the smaller problems
//	cdcl.go        the solver's lane
//	prove.go       proofs, whole or by cubes
//	keep.go        checking the patterns that are found, and keeping them
//	checkpoint.go  the stored form of a search
//	piece.go       a search in pieces, for many machines
//
// The packages below it are:
//
//	rows, backtrack  the two complete methods
//	model            a box as variables and constraints; its copies
//	tree             a depth-first search on all threads, with a memo
package periodic

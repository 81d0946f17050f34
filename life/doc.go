// Package life reads, writes and advances patterns of Conway's Game of Life and
// of other two-state rules.
//
// A [Pattern] is a rectangle of cells, its frame, with a position, a generation
// and a [Rule]. A [World] says what lies beyond the frame. X grows to the right
// and y downward.
//
// [Advance] runs a pattern once. A [Universe] serves to run it again and again.
//
// Patterns and rules are immutable, so calls may share them and run at the same
// time. Generations, populations and coordinates can outgrow an int64, so they
// are big integers; a function never keeps or changes one that it is given, and
// one that it returns belongs to the caller.
package life

package object

import (
	"slices"
	"strings"

	"github.com/vida-life/vida/internal/ash/names"
)

// A Known is a well-known object or reaction of Conway's Life. [life.Named] gives its cells, by any of its names.
type Known struct {
	Name string
	// Aliases has its other names.
	Aliases []string
	Kind    Kind
	// Apgcode is empty for a pattern that does not recur.
	Apgcode string
}

// Names lists the known patterns that have a word in one of their names, or as their apgcode. The word's case, spaces,
// hyphens and apostrophes do not count, and an empty one lists all. They are in the order of their names.
func Names(word string) (list []Known) {
	plain := names.Plain(word)
	hasWord := func(name string) bool { return strings.Contains(names.Plain(name), plain) }
	for _, e := range names.All() {
		all := e.Names()
		known := Known{Name: all[0], Aliases: all[1:], Kind: Kind(e.Kind)}
		if e.Recurs() {
			known.Apgcode = e.Code
		}
		if known.Apgcode == word || slices.ContainsFunc(all, hasWord) {
			list = append(list, known)
		}
	}
	return list
}

// SimilarNames returns up to three known names that a word may be a slip for, the likeliest first.
func SimilarNames(word string) []string { return names.Similar(word) }

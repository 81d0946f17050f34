// Package prior learns what evolved patterns look like under a rule, as a weight for each 3 x 3 neighbourhood.
//
// The product of the weights of all its neighbourhoods estimates how likely a pattern is to come out of a soup.
// Neighbourhoods overlap, so their plain frequencies would count each cell nine times. Kikuchi's approximation
// corrects for that: it divides by the frequencies of the 2 x 3 blocks that two neighbourhoods share, and multiplies
// by those of the 2 x 2 blocks that four share.
//
// A neighbourhood's 3 x 3 children follow from 5 x 5 cells. So a prior that knows the children sees further, and
// costs nothing more to use when a parent is sought, since they are given.
package prior

import (
	"math"

	"github.com/vida-life/vida/internal/cells/rule"
)

// states is the number of states of a neighbourhood.
const states = rule.Full + 1

// A Table has the natural logarithm of each neighbourhood's weight.
type Table [states]float32

// A Prior says how likely each pattern is.
type Prior struct {
	// Alone holds where the children are not all known. The empty neighbourhood has 0.
	Alone Table
	// Given has a table for each state of the nine children. It may be nil.
	Given *[states]Table
	// Random is the mean in Alone of a random grid's neighbourhoods that are not empty, if the prior is learned.
	// A pattern with a lower mean is unlikely to have evolved.
	Random float32
}

// Bytes is the most memory that a prior takes while it is learned.
const Bytes = 16 << 20

// Independent returns the prior in which each cell is alive with one chance, strictly between 0 and 1.
func Independent(density float64) *Prior {
	var p Prior
	for cells := range p.Alone {
		if cells&rule.Centre != 0 {
			p.Alone[cells] = float32(math.Log(density / (1 - density)))
		}
	}
	return &p
}

package proof

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// A Cube is literals of a CNF that are taken to be true, as in cube-and-conquer. It stands for the solutions that have
// them. The empty cube stands for all.
//
// To cut a cube is to append a variable, once with each sign. So the cubes of a problem are the paths of a tree.
type Cube []int32

// ParseCube reads the text of String.
func ParseCube(text string) (c Cube, err error) {
	for word := range strings.FieldsSeq(text) {
		lit, err := strconv.ParseInt(word, 10, 31)
		if err != nil || lit == 0 || c.Has(int32(lit)) {
			return nil, fmt.Errorf("%.40q is not a part of a problem", text)
		}
		c = append(c, int32(lit))
	}
	return c, nil
}

// String returns the literals as in DIMACS, without the 0.
func (c Cube) String() string { return strings.Trim(fmt.Sprint([]int32(c)), "[]") }

// Has reports whether the cube has a literal, or its negation.
func (c Cube) Has(lit int32) bool { return slices.Contains(c, lit) || slices.Contains(c, -lit) }

// Within returns an error unless each of the cube's variables is from 1 to some last one.
func (c Cube) Within(last int) error {
	if slices.ContainsFunc(c, func(lit int32) bool { return int(abs(lit)) > last }) {
		return c.foreign()
	}
	return nil
}

func (c Cube) foreign() error { return fmt.Errorf("%.40q is not a part of this problem", c.String()) }

// mostCutCells bounds the cells of one cut. More would be chosen blind, since each changes which others matter.
const mostCutCells = 10

// CellsFor returns how many cells to fix for about n parts: at least one.
func CellsFor(n int) int { return min(bits.Len(uint(max(n, 2)-1)), mostCutCells) }

// Cut returns a cube for each way to add some variables to c.
func (c Cube) Cut(variables []int32) []Cube {
	if len(variables) == 0 {
		return []Cube{c}
	}
	dead := slices.Concat(c, Cube{-variables[0]})
	alive := slices.Concat(c, Cube{variables[0]})
	return append(dead.Cut(variables[1:]), alive.Cut(variables[1:])...)
}

// negated returns the clause that says that the cube has no solution.
func (c Cube) negated() (clause []int32) {
	for _, lit := range c {
		clause = append(clause, -lit)
	}
	return clause
}

// Join takes cubes that have no solution, and replaces the two halves of a cube by that cube, for as long as it can.
// So they cover the whole problem just if the result has the empty cube.
//
// Out, which may be nil, gets the negation of each cube that is made. That follows from those of its halves.
func Join(refuted []Cube, out *Lemmas) (joined []Cube) {
	single := map[string]Cube{} // those that lack their other half
	for _, c := range refuted {
		for len(c) > 0 {
			last := len(c) - 1
			other := slices.Concat(c[:last], Cube{-c[last]}).String()
			if single[other] == nil {
				break
			}
			delete(single, other)
			c = c[:last]
			if out != nil {
				out.Add(c.negated())
			}
		}
		if len(c) == 0 {
			return []Cube{c}
		}
		single[c.String()] = c
	}
	for _, c := range single {
		joined = append(joined, c)
	}
	slices.SortFunc(joined, slices.Compare)
	return joined
}

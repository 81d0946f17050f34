package rule

import (
	"encoding/base64"
	"strconv"
)

// String returns the rule's name, in the first of these that can hold it: B/S,
// B/S with H or V, Hensel's notation, Wolfram's, and MAP.
func (r Rule) String() string {
	if r == life { // a search prints it for each of thousands of results a second
		return "B3/S23"
	}
	for _, kind := range []struct {
		neighbours int
		suffix     string
	}{{moore, ""}, {hexagonal, "H"}, {vonNeumann, "V"}} {
		if c, ok := r.countsOver(kind.neighbours); ok {
			return "B" + digits(c.Birth) + "/S" + digits(c.Survival) + kind.suffix
		}
	}
	if r.Isotropic() {
		return "B" + r.list(0) + "/S" + r.list(Centre)
	}
	if number, ok := r.wolframNumber(); ok {
		return "W" + strconv.Itoa(number)
	}
	table := make([]byte, 64)
	for cells := range Full + 1 {
		if i := mapIndex(cells, Full); r.Next(cells) {
			table[i/8] |= 0x80 >> (i % 8)
		}
	}
	return "MAP" + base64.RawStdEncoding.EncodeToString(table)
}

func digits(counts uint16) string {
	var list []byte
	for n := range byte(9) {
		if counts>>n&1 != 0 {
			list = append(list, '0'+n)
		}
	}
	return string(list)
}

const rowAbove = nw | north | ne

// wolfram returns the rule that draws the history of an elementary automaton
// down the plane: the three cells above a cell give birth to it, and nothing dies.
func wolfram(number int) Rule {
	return FromFunc(func(cells int) bool { return cells&Centre != 0 || number>>mapIndex(cells, rowAbove)&1 != 0 })
}

// wolframNumber is the inverse of wolfram.
func (r Rule) wolframNumber() (number int, ok bool) {
	for cells := range rowAbove + 1 {
		if r.Next(cells) {
			number |= 1 << mapIndex(cells, rowAbove)
		}
	}
	return number, number%2 == 0 && r == wolfram(number)
}

// mapIndex reads the used cells of a neighbourhood as a binary number, with the first cell highest.
func mapIndex(cells, used int) (index int) {
	for i := range 9 {
		if used>>i&1 != 0 {
			index = index<<1 | cells>>i&1
		}
	}
	return index
}

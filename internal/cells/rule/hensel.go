package rule

import (
	"errors"
	"fmt"
	"strings"

	"github.com/vida-life/vida/internal/cells/geom"
)

// Hensel's notation follows a count with letters. Each stands for one shape that this number of live neighbours can
// have, however it is turned or mirrored.

// shapes returns the letters of a count in alphabetical order, and a shape for each.
func shapes(count int) (letters string, cells []int) {
	switch min(count, 8-count) {
	case 0:
		letters, cells = " ", []int{0}
	case 1:
		letters, cells = "ce", []int{ne, north}
	case 2:
		letters, cells = "aceikn", []int{north | ne, ne | se, north | east, north | south, north | se, ne | sw}
	case 3:
		letters, cells = "aceijknqry", []int{
			north | ne | east, ne | se | sw, north | east | south, nw | north | ne, north | ne | west,
			north | east | sw, north | ne | se, north | ne | sw, north | ne | south, north | se | sw,
		}
	default:
		const a = north | ne
		letters, cells = "aceijknqrtwyz", []int{
			a | east | se, nw | ne | sw | se, vonNeumann, a | se | south, a | south | west, a | se | west, a | se | nw,
			a | east | sw, a | east | south, a | south | nw, a | sw | west, a | se | sw, a | south | sw,
		}
	}
	if count > 4 { // a letter then stands for the shape of the dead neighbours
		for i := range cells {
			cells[i] ^= moore
		}
	}
	return letters, cells
}

// henselLetters is all that may follow a count.
const henselLetters = "-aceijknqrtwyz"

// add makes a list such as "2-i34q" give a live cell. Centre is Centre for survival, and 0 for birth.
//
// As in Golly, a count that comes again only adds its letters, or takes them away. So "2-a2-c" is "2-ac".
func (r *Rule) add(list string, centre int) error {
	var seen [9]bool
	for list != "" {
		count := int(list[0] - '0')
		if count > 8 {
			return errors.New("a cell has at most 8 neighbours")
		}
		end := len(list) - len(strings.TrimLeft(list[1:], henselLetters))
		named, except := strings.CutPrefix(list[1:end], "-")
		letters, cells := shapes(count)
		if rest := strings.TrimLeft(named, letters); rest != "" {
			return fmt.Errorf("%d neighbours have no shape %q", count, rest[0])
		}
		for i, shape := range cells {
			if strings.IndexByte(named, letters[i]) >= 0 {
				r.setShape(shape|centre, !except)
			} else if !seen[count] && (named == "" || except) {
				r.setShape(shape|centre, true)
			}
		}
		seen[count] = true
		list = list[end:]
	}
	return nil
}

// setShape gives a neighbourhood its next state, however it is turned or mirrored.
func (r *Rule) setShape(cells int, alive bool) {
	for t := range geom.Transforms {
		r.Set(Turned(cells, t), alive)
	}
}

// list is the inverse of add, for an isotropic rule. It gives the shortest form.
func (r Rule) list(centre int) string {
	var list []byte
	for count := range 9 {
		var with, without []byte
		letters, cells := shapes(count)
		for i, shape := range cells {
			if r.Next(shape | centre) {
				with = append(with, letters[i])
			} else {
				without = append(without, letters[i])
			}
		}
		switch digit := '0' + byte(count); {
		case len(with) == 0:
		case len(without) == 0:
			list = append(list, digit)
		case len(with) <= len(without)+1:
			list = append(append(list, digit), with...)
		default:
			list = append(append(list, digit, '-'), without...)
		}
	}
	return string(list)
}

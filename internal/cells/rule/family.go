package rule

import "strings"

// A Family is the further states that a suffix gives to a two-state rule. The zero Family has none.
type Family int

// The families.
const (
	// History has states 0 to 6, of which the odd ones are alive.
	History Family = iota + 1
	// Super has states 0 to 25, of which the odd ones are alive.
	Super
	// Investigator has states above 1 that are neither alive nor dead.
	Investigator
)

// FamilyOf returns the family that a rule's name ends in, whether or not the rest of it is a rule.
func FamilyOf(s string) Family {
	name, _, _ := strings.Cut(withoutSpaces(s), ":")
	_, family := cutFamily(name)
	return family
}

// Marks reports whether the family's further states only mark cells, which are alive in the odd ones.
func (f Family) Marks() bool { return f == History || f == Super }

// LastState returns the highest state that is either alive or dead.
func (f Family) LastState() int {
	switch f {
	case History:
		return 6
	case Super:
		return 25
	}
	return 1
}

func cutFamily(name string) (rest string, f Family) {
	if isMap(name) && mapCells(name[len("map"):]) != 0 { // base 64 can spell any word
		return name, 0
	}
	for f, suffix := range [...]string{History: "history", Super: "super", Investigator: "investigator"} {
		if end := len(name) - len(suffix); f > 0 && end >= 0 && strings.EqualFold(name[end:], suffix) {
			return name[:end], Family(f)
		}
	}
	return name, 0
}

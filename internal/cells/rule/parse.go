package rule

import (
	"encoding/base64"
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"github.com/vida-life/vida/internal/cells/geom"
)

var (
	errUnknown = errors.New("not a two-state rule that Vida knows, and it does not run rule tables; " +
		"give a rule such as B3/S23")
	errGenerations = errors.New("this is a Generations rule, which has more than two states; " +
		"Vida runs two-state rules, such as B3/S23")
)

const decimal = "0123456789"

// Parse reads a rule by its name or in any of Golly's two-state notations. A suffix such as History may follow, which
// changes nothing, and then a bounded grid such as :T64,64. Spaces count for nothing, and nor does case outside a MAP.
func Parse(s string) (Rule, geom.Topology, error) {
	name, grid, _ := strings.Cut(withoutSpaces(s), ":")
	name, _ = cutFamily(name)
	r, err := parseName(name)
	var topology geom.Topology
	if err == nil {
		topology, err = geom.ParseTopology(strings.ToUpper(grid))
	}
	if err != nil {
		return Rule{}, geom.Topology{}, fmt.Errorf("rule %.60q: %w", s, err)
	}
	return r, topology, nil
}

func withoutSpaces(s string) string { return strings.Join(strings.Fields(s), "") }

func parseName(name string) (Rule, error) {
	if isMap(name) {
		return parseMap(name[len("map"):])
	}
	if notation, ok := lookUp(name); ok {
		name = notation
	}
	s := strings.ReplaceAll(strings.ToLower(name), "_", "/")
	if number, ok := cutWolfram(s); ok {
		return parseWolfram(number)
	}
	if isLargerThanLife(s) {
		return parseLargerThanLife(s)
	}
	neighbours := moore
	switch {
	case strings.HasSuffix(s, "h"):
		s = s[:len(s)-1]
		neighbours = hexagonal
	case strings.HasSuffix(s, "v"):
		s = s[:len(s)-1]
		neighbours = vonNeumann
	}
	s, states := cutStates(s)
	birth, survival, ok := split(s)
	switch {
	case !ok:
		return Rule{}, errUnknown
	case states != 2:
		return Rule{}, errGenerations
	case neighbours != moore:
		return parseCounts(birth, survival, neighbours)
	}
	var r Rule
	if err := r.add(birth, 0); err != nil {
		return r, err
	}
	err := r.add(survival, Centre)
	return r, err
}

// cutWolfram returns the digits of "w110", "wolfram110" or "rule110".
func cutWolfram(s string) (number string, ok bool) {
	word := strings.TrimRight(s, decimal)
	number = s[len(word):]
	return number, word == "w" || number != "" && (word == "wolfram" || word == "rule")
}

func parseWolfram(digits string) (Rule, error) {
	number, err := strconv.Atoi("0" + digits)
	if err != nil || number > 254 || number%2 != 0 {
		return Rule{}, errors.New("the number of a Wolfram rule must be even, from 0 to 254")
	}
	return wolfram(number), nil
}

// cutStates takes the number of states out of a Generations rule: "345/2/4", "b2/s345/c4" or "g4b2s345".
// Any other rule has two.
func cutStates(s string) (rest string, states int) {
	rest = s
	number := "2"
	if strings.Count(s, "/") == 2 {
		last := strings.LastIndexByte(s, '/')
		rest = s[:last]
		number = strings.TrimLeft(s[last+1:], "cg")
	} else if after, ok := strings.CutPrefix(s, "g"); ok {
		rest = strings.TrimLeft(after, decimal)
		number = after[:len(after)-len(rest)]
	}
	states, err := strconv.Atoi(number)
	if err != nil || states < 2 {
		return s, 2 // split refuses it
	}
	return rest, states
}

// split finds the two lists of counts, which a slash or a letter parts. A list without a letter is of the kind that
// the other is not. With no letter at all, survival comes first.
func split(s string) (birth, survival string, ok bool) {
	first, second, ok := strings.Cut(s, "/")
	if letter := strings.LastIndexAny(s, "bs"); !ok && letter >= 0 {
		first, second = s[:letter], s[letter:]
		ok = true
	}
	birth, survival = second, first
	if strings.Contains(first, "b") || strings.Contains(second, "s") {
		birth, survival = first, second
	}
	birth = strings.Replace(birth, "b", "", 1)
	survival = strings.Replace(survival, "s", "", 1)
	return birth, survival, ok && isList(birth) && isList(survival)
}

// isList reports whether s can be a list of counts, with or without Hensel's letters.
func isList(s string) bool {
	return s == "" || strings.IndexByte(decimal, s[0]) >= 0 && strings.Trim(s, decimal+henselLetters) == ""
}

// parseCounts reads a B/S rule over some of the neighbours.
func parseCounts(birth, survival string, neighbours int) (Rule, error) {
	if strings.Trim(birth+survival, decimal) != "" {
		return Rule{}, errUnknown
	}
	c := Counts{counts(birth), counts(survival)}
	if most := bits.OnesCount(uint(neighbours)); (c.Birth|c.Survival)>>most > 1 {
		return Rule{}, fmt.Errorf("a cell has at most %d neighbours in this neighbourhood", most)
	}
	return c.over(neighbours), nil
}

func counts(list string) uint16 {
	var set uint16
	for _, c := range list {
		set |= 1 << (c - '0')
	}
	return set
}

func isMap(name string) bool { return len(name) >= 3 && strings.EqualFold(name[:3], "map") }

// mapCells returns the cells that a table in base 64 is over, which its length tells, or 0.
func mapCells(text string) int {
	switch len(strings.TrimSuffix(text, "==")) {
	case 86:
		return Full
	case 22:
		return hexagonal | Centre
	case 6:
		return vonNeumann | Centre
	}
	return 0
}

// parseMap reads a table in base 64. A slash and a number of states may follow it.
func parseMap(text string) (Rule, error) {
	if slash := strings.LastIndexByte(text, '/'); slash > 0 && mapCells(text[:slash]) != 0 && mapCells(text) == 0 {
		if text[slash:] != "/2" {
			return Rule{}, errGenerations
		}
		text = text[:slash]
	}
	used := mapCells(text)
	table, err := base64.RawStdEncoding.DecodeString(strings.TrimSuffix(text, "=="))
	if used == 0 || err != nil {
		return Rule{}, errors.New("MAP must be followed by 86 characters of base 64, " +
			"or by 22 (hexagonal) or 6 (von Neumann)")
	}
	return FromFunc(func(cells int) bool {
		i := mapIndex(cells, used)
		return table[i/8]<<(i%8)&0x80 != 0
	}), nil
}

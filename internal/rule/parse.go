package rule

import (
	"encoding/base64"
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"strings"
)

var errUnknown = errors.New("not a two-state rule that Vida knows, and it does not run rule tables; give a rule such as B3/S23")

// Parse reads a rule in any of Golly's two-state notations, with an optional bounded grid such as :T64,64.
func Parse(s string) (Rule, Bounds, error) {
	name, suffix, bounded := strings.Cut(s, ":")
	r, err := parseName(strings.TrimSpace(name))
	var b Bounds
	if err == nil && bounded {
		b, err = parseBounds(strings.ToUpper(strings.Join(strings.Fields(suffix), "")))
	}
	if err != nil {
		return Rule{}, Bounds{}, fmt.Errorf("rule %.60q: %w", s, err)
	}
	return r, b, nil
}

func parseName(name string) (Rule, error) {
	const states = "which has more than two states; Vida runs two-state rules, such as B3/S23"
	s := strings.ReplaceAll(strings.ToLower(name), "_", "/")
	switch {
	case s == "life":
		return Life(), nil
	case strings.HasPrefix(s, "map"):
		return parseMap(name[len("map"):])
	case len(s) > 1 && s[0] == 'w' && strings.Trim(s[1:], "0123456789") == "":
		number, err := strconv.Atoi(s[1:])
		if err != nil || number > 254 || number%2 != 0 {
			return Rule{}, errors.New("the number of a Wolfram rule must be even, from 0 to 254")
		}
		return wolfram(number), nil
	case strings.HasPrefix(s, "r") && strings.Contains(s, ",c"):
		return Rule{}, errors.New("this is a Larger than Life rule; Vida runs two-state rules of range 1, such as B3/S23")
	case strings.Count(s, "/") == 2 && strings.Trim(s[strings.LastIndex(s, "/"):], "/cg0123456789hv") == "",
		len(s) > 2 && s[0] == 'g' && strings.HasPrefix(strings.TrimLeft(s[1:], "0123456789"), "b") && s[1] != 'b':
		return Rule{}, errors.New("this is a Generations rule, " + states)
	}
	for suffix, neighbours := range map[string]int{"h": hexagonal, "v": vonNeumann} {
		if rest, ok := strings.CutSuffix(s, suffix); ok {
			return parseCounts(rest, neighbours)
		}
	}
	birth, survival, ok := split(s)
	if !ok {
		return Rule{}, errUnknown
	}
	var r Rule
	if err := r.add(birth, 0); err != nil {
		return r, err
	}
	return r, r.add(survival, Centre)
}

// parseCounts reads a B/S rule over some of the neighbours.
func parseCounts(s string, neighbours int) (Rule, error) {
	birth, survival, ok := split(s)
	if !ok || strings.Trim(birth+survival, "0123456789") != "" {
		return Rule{}, errUnknown
	}
	c := Counts{counts(birth), counts(survival)}
	if most := bits.OnesCount(uint(neighbours)); (c.Birth|c.Survival)>>most > 1 {
		return Rule{}, fmt.Errorf("a cell has at most %d neighbours in this neighbourhood", most)
	}
	return c.over(neighbours), nil
}

// split finds the two lists of counts. Without letters, survival comes first.
func split(s string) (birth, survival string, ok bool) {
	switch {
	case strings.HasPrefix(s, "b"):
		birth, survival = splitLettered(s[1:], "s")
		return birth, survival, true
	case strings.HasPrefix(s, "s"):
		survival, birth = splitLettered(s[1:], "b")
		return birth, survival, true
	}
	survival, birth, ok = strings.Cut(s, "/")
	return birth, survival, ok
}

func splitLettered(s, letter string) (first, second string) {
	if first, second, ok := strings.Cut(s, "/"); ok {
		return first, strings.TrimPrefix(second, letter)
	}
	first, second, _ = strings.Cut(s, letter)
	return first, second
}

func counts(list string) uint16 {
	var set uint16
	for _, c := range list {
		set |= 1 << (c - '0')
	}
	return set
}

// parseMap reads a table in base 64. Its length says which neighbourhood it is over.
func parseMap(text string) (Rule, error) {
	text = strings.TrimSuffix(text, "==")
	used := map[int]int{86: Full, 22: hexagonal | Centre, 6: vonNeumann | Centre}[len(text)]
	table, err := base64.RawStdEncoding.DecodeString(text)
	if used == 0 || err != nil || len(table) != len(text)*6/8 {
		return Rule{}, errors.New("MAP must be followed by 86 characters of base 64, or by 22 (hexagonal) or 6 (von Neumann)")
	}
	return FromFunc(func(cells int) bool {
		i := mapIndex(cells, used)
		return table[i/8]<<(i%8)&0x80 != 0
	}), nil
}

package rule

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// maxSide is the longest side of a bounded grid, as in Golly.
const maxSide = 2_000_000_000

// Parse reads a rule such as B3/S23, b3s23, S23/B3, 23/3 or Life, with an
// optional suffix such as :T64,64.
func Parse(s string) (Rule, Bounds, error) {
	name, suffix, bounded := strings.Cut(strings.ToLower(strings.TrimSpace(s)), ":")
	r, err := parseCounts(strings.TrimSpace(name))
	var b Bounds
	if err == nil && bounded {
		b, err = parseBounds(strings.TrimSpace(suffix))
	}
	if err != nil {
		return Rule{}, Bounds{}, fmt.Errorf("rule %.60q: %w", s, err)
	}
	return r, b, nil
}

func parseCounts(s string) (Rule, error) {
	if s == "life" {
		return Life(), nil
	}
	birth, survival, ok := split(s)
	if !ok || strings.Trim(birth+survival, "0123456789") != "" {
		return Rule{}, refusal(s)
	}
	if strings.Contains(birth+survival, "9") {
		return Rule{}, errors.New("a cell has at most 8 neighbours")
	}
	return Rule{Birth: counts(birth), Survival: counts(survival)}, nil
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

// refusal names the kind of a rule that is not Life-like.
func refusal(s string) error {
	const hint = "Vida takes two-state B/S rules, such as B3/S23"
	kind := ""
	switch {
	case strings.HasPrefix(s, "map"):
		kind = "a MAP rule"
	case strings.HasPrefix(s, "r") && strings.Contains(s, ",c"):
		kind = "a Larger than Life rule"
	case strings.Count(s, "/") == 2:
		kind = "a Generations rule"
	case strings.Trim(s, "bs/012345678") == "h":
		kind = "a hexagonal rule"
	case strings.Trim(s, "bs/012345678") == "v":
		kind = "a von Neumann rule"
	case strings.ContainsAny(s, "12345678") && strings.HasPrefix(s, "b") && strings.Trim(s, "bs/012345678-cekainyqjrtwz") == "":
		kind = "an isotropic rule"
	default:
		return errors.New("not a known rule; " + hint)
	}
	return fmt.Errorf("this is %s; %s", kind, hint)
}

func parseBounds(s string) (Bounds, error) {
	unsupported := errors.New("the bounded grid must be :Pw,h or :Tw,h, with sides from 1 to 2000000000")
	if s == "" || s[0] != 'p' && s[0] != 't' {
		return Bounds{}, unsupported
	}
	width, height, both := strings.Cut(s[1:], ",")
	if !both {
		height = width
	}
	w, errW := strconv.ParseUint(strings.TrimSpace(width), 10, 31)
	h, errH := strconv.ParseUint(strings.TrimSpace(height), 10, 31)
	switch {
	case errW != nil || errH != nil || w > maxSide || h > maxSide || (w == 0) != (h == 0):
		return Bounds{}, unsupported
	case w == 0:
		return Bounds{}, nil // unbounded both ways: the plane
	}
	return Bounds{Width: int(w), Height: int(h), Torus: s[0] == 't'}, nil
}

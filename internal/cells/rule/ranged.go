package rule

import (
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"strings"
)

// Larger than Life counts the cells within a range. With a range of 1 and two states, that is a B/S rule. Life is
//
//	r1,c0,m1,s3..4,b3..3,nm   in MCell's notation, where m1 makes a cell count itself,
//	r1,c2,s2-3,b3             in the notation of higher-range outer-totalistic rules, and
//	1,3,3,3,4                 in Evans's: the range, then the limits of birth and of survival, with m1.

var errLargerThanLife = errors.New("this is a Larger than Life rule; " +
	"Vida runs two-state rules of range 1, such as B3/S23")

func isLargerThanLife(s string) bool {
	return strings.HasPrefix(s, "r") && strings.Contains(s, ",c") ||
		strings.Count(s, ",") == 4 && strings.Trim(s, decimal+",") == ""
}

// rangeOne returns the neighbours that a neighbourhood's letter stands for at a range of 1, or 0.
func rangeOne(letter string) int {
	switch letter {
	case "", "m", "c", "*", "#": // Moore's, the circle, the star and the hash
		return moore
	case "n", "2", "+", "b": // von Neumann's, the Euclidean disc, the cross and the chequerboard
		return vonNeumann
	case "h", "a": // the hexagon and the asterisk
		return hexagonal
	case "3": // the tripod
		return north | west | se
	case "x", "d": // the saltire and the aligned chequerboard
		return moore &^ vonNeumann
	}
	return 0
}

func parseLargerThanLife(s string) (Rule, error) {
	if s[0] != 'r' {
		n := strings.Split(s, ",")
		s = fmt.Sprintf("r%s,c0,m1,s%s-%s,b%s-%s", n[0], n[3], n[4], n[1], n[2])
	}
	// A field that starts with a digit goes on with the list before it.
	fields := map[byte][]string{}
	var key byte
	for field := range strings.SplitSeq(strings.ReplaceAll(s, "..", "-"), ",") {
		if field != "" && strings.IndexByte(decimal, field[0]) < 0 {
			key, field = field[0], field[1:]
		}
		if strings.IndexByte("rcmsbn", key) < 0 {
			return Rule{}, errLargerThanLife
		}
		fields[key] = append(fields[key], field)
	}
	value := func(key byte) string { return strings.Join(fields[key], ",") }
	states, errStates := strconv.Atoi(value('c'))
	middle, errMiddle := strconv.Atoi("0" + value('m'))
	neighbours := rangeOne(value('n'))
	if value('r') != "1" || errStates != nil || states > 2 || errMiddle != nil || middle > 1 || neighbours == 0 {
		return Rule{}, errLargerThanLife
	}
	most := bits.OnesCount(uint(neighbours)) + middle
	birth, okBirth := parseRanges(fields['b'], most)
	survival, okSurvival := parseRanges(fields['s'], most)
	if !okBirth || !okSurvival {
		return Rule{}, fmt.Errorf("the lists B and S must each have counts from 0 to %d, or ranges of them", most)
	}
	return Counts{Birth: birth, Survival: survival >> middle}.over(neighbours), nil
}

// parseRanges reads counts such as "3" and "5-7".
func parseRanges(list []string, most int) (set uint16, ok bool) {
	for _, item := range list {
		if item == "" {
			continue
		}
		first, last, isRange := strings.Cut(item, "-")
		if !isRange {
			last = first
		}
		from, errFrom := strconv.Atoi(first)
		to, errTo := strconv.Atoi(last)
		if errFrom != nil || errTo != nil || from > to || to > most {
			return 0, false
		}
		set |= 2<<to - 1<<from
	}
	return set, list != nil
}

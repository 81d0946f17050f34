package soup

import (
	"crypto/md5"
	"fmt"
	"math"
)

const (
	// maxLinearPeriod is what the period in a yl code must be below, and linearGenerations is how many it is sought in.
	maxLinearPeriod   = 4800
	linearGenerations = 3 * maxLinearPeriod
)

// linearCode returns Catagolue's code for an engine that grows steadily, from linearGenerations of its populations.
func linearCode(populations []int) string {
	gain := func(i, lag int) int { return populations[i+lag] - populations[i] }
	// gainRepeats reports whether the gain over a lag is the same again after a period.
	gainRepeats := func(lag, period int) bool {
		for i := range maxLinearPeriod {
			if gain(i, lag) != gain(i+period, lag) {
				return false
			}
		}
		return true
	}
	p := 1
	for ; !gainRepeats(p, p); p++ {
		if p == maxLinearPeriod-1 {
			return "zz_LINEAR"
		}
	}
	q := 1
	for !gainRepeats(p, q) {
		q++
	}

	var sum, squares, cubes int32 // Catagolue lets these overflow
	for i := range p {
		e := int32(gain(i, q))
		sum += e
		squares += e * e
		cubes += e * e * e
	}
	return fmt.Sprintf("yl%d_%d_%d_%x", p, q, sum, md5.Sum(fmt.Appendf(nil, "%d#%d", squares, cubes)))
}

// powerCode returns Catagolue's code for a population whose running sum rises as a power of the generation.
// With a power of 1 the population is level, and does not grow.
func powerCode(power float64) (code string, grows bool) {
	switch {
	case power < 1.15:
		return "", false
	case power < 1.65:
		return "zz_REPLICATOR", true
	case power < 2.1:
		return "zz_LINEAR", true
	case power < 2.9:
		return "zz_EXPLOSIVE", true
	}
	return "zz_QUADRATIC", true
}

// powerOf returns the power of the generation as which the running sum of some populations rises, in their later half.
// They are evenly spaced.
func powerOf(populations []int) float64 {
	var firstHalf, all float64
	for i, population := range populations {
		all += float64(population)
		if i < len(populations)/2 {
			firstHalf = all
		}
	}
	return math.Log2(all / firstHalf)
}

package object

import (
	"cmp"
	"fmt"
	"math/bits"
)

// A Range is the soups from From up to To, but for To itself.
type Range struct{ From, To int64 }

// String returns the range in words.
func (r Range) String() string { return fmt.Sprintf("soups %d to %d", r.From, r.To-1) }

func (r Range) check() error {
	if r.From < 0 || r.To < r.From {
		return fmt.Errorf("there are no soups from %d to %d", r.From, r.To)
	}
	return nil
}

// Shard cuts the range into n parts whose sizes differ by at most one soup, and returns part i.
// Parts count from 1, and 0 stands for n, so counting from either covers every soup once.
//
// Give each part to [Soups], on any machine, and join the tallies with [Merge].
func (r Range) Shard(i, n int) (Range, error) {
	if err := r.check(); err != nil {
		return Range{}, err
	}
	if n < 1 || i < 0 || i > n {
		return Range{}, fmt.Errorf("there is no shard %d of %d", i, n)
	}
	end := func(part int) int64 {
		high, low := bits.Mul64(uint64(r.To-r.From), uint64(part))
		soups, _ := bits.Div64(high, low, uint64(n))
		return r.From + int64(soups)
	}
	i = cmp.Or(i, n)
	return Range{end(i - 1), end(i)}, nil
}

// Missing returns the soups of a range that the tally lacks, in order.
// After a [Merge], those are the shards that are still to come.
func (t *Tally) Missing(soups Range) []Range {
	var missing []Range
	next := soups.From
	for _, done := range t.Ranges {
		if end := min(done.From, soups.To); next < end {
			missing = append(missing, Range{next, end})
		}
		next = max(next, done.To)
	}
	if next < soups.To {
		missing = append(missing, Range{next, soups.To})
	}
	return missing
}

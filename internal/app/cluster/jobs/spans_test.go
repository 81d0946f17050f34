package jobs

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/app/cluster/queue"
)

// However far each part comes, in whatever order and time, each item is done once.
func TestADealerDealsEachItemOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		total := rapid.Int64Range(1, 300).Draw(t, "items")
		d := dealer{Todo: []span{{0, total}}, Size: 1, total: total, slice: time.Second}
		times := make([]int, total)
		var open []queue.Part
		for !d.IsOver() {
			demand := queue.Demand{Idle: rapid.IntRange(0, 4).Draw(t, "idle"), Queued: len(open)}
			open = append(open, d.Deal(demand)...)
			i := rapid.IntRange(0, len(open)-1).Draw(t, "part")
			part := open[i].Body.(span)
			r := spanResult{To: part.To}
			if part.size() > 1 {
				r.To = rapid.Int64Range(part.From, part.To).Draw(t, "end")
				r.IsStuck = r.To == part.From || rapid.Bool().Draw(t, "stuck")
			}
			for item := part.From; item < r.To; item++ {
				times[item]++
			}
			took := time.Duration(rapid.Int64Range(0, int64(3*time.Second)).Draw(t, "time"))
			open = append(slices.Delete(open, i, i+1), d.take(part, r, took)...)
		}
		if len(open) > 0 || !slices.Equal(times, slices.Repeat([]int{1}, int(total))) {
			t.Fatalf("the items were done %v times, and %v are open", times, open)
		}
	})
}

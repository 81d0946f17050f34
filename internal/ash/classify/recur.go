package classify

import (
	"image"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/ash/stride"
	"github.com/vida-life/vida/internal/cells/geom"
)

// A pattern may recur as a whole though it never comes apart into objects that do: a glider loop, say.
//
// A run sees only one generation of each stride. So it notes all the generations of one stride, and then meets one of
// them again within a period and a stride, whatever the period is. It notes another stride after each deep inspection,
// for a pattern that falls into its cycle later. A fingerprint only suggests a period: comparing cells shows it.

// maxFingerprints bounds those that a run keeps. Each skip adds one, so a loop with more in its period is missed.
const maxFingerprints = 1 << 14

// farLag is the generations above which HashLife tests a period. It is slower than tiles
// for one run through a short period, but a long one is run many times, and may have been mostly skipped.
const farLag = 4096

// A recurrenceDetector watches for a generation that has been seen before.
type recurrenceDetector struct {
	// seen has the generation of each fingerprint, and populations has those of the noted strides.
	seen        map[uint64]int
	populations map[int]bool
	// noted says that a stride has been noted since the last deep inspection.
	noted bool
	// lag, if not 0, is the generations between two with the same fingerprint.
	lag int
}

func (d *recurrenceDetector) noteAnotherStride() { d.noted = false }

// see compares a generation with those that were seen, and notes it.
func (d *recurrenceDetector) see(fingerprint uint64, generation int) {
	d.compare(fingerprint, generation)
	if d.seen == nil || len(d.seen) >= maxFingerprints {
		d.seen = make(map[uint64]int, stride.Length)
	}
	d.seen[fingerprint] = generation
}

func (d *recurrenceDetector) compare(fingerprint uint64, generation int) {
	if earlier, ok := d.seen[fingerprint]; ok && d.lag == 0 {
		d.lag = generation - earlier
	}
}

// fingerprint returns a hash of some cells that depends neither on their order nor on where they are.
func fingerprint(m *meter.Meter, cells []image.Point) (hash uint64) {
	if len(cells) == 0 {
		return 0
	}
	first := cells[0]
	for _, p := range cells {
		if geom.Precedes(p, first) {
			first = p
		}
	}
	// Each cell's offset from the first is mixed by itself, and a sum does not depend on the order.
	for _, p := range cells {
		h := (uint64(p.X-first.X)*0x9e3779b97f4a7c15 + uint64(p.Y-first.Y) + 1) * 0xd6e8feb86659fd93
		hash += (h ^ h>>32) * 0x9e3779b97f4a7c15 >> 7
	}
	m.Spend(3 * len(cells))
	return hash
}

// advanceStride runs the tiles for a stride, and notes its generations if that is due.
func (r *run) advanceStride() {
	const minAge = 4 * stride.Length // it spares the many small patterns that settle sooner
	d := &r.recurrences
	if d.noted || r.Age() < minAge {
		r.Advance(stride.Length)
		return
	}
	d.noted = true
	if d.populations == nil {
		d.populations = map[int]bool{}
	}
	for t := range stride.Length {
		cells := r.tiles.Unordered()
		for _, ship := range r.Escaped {
			cells = ship.AppendAt(cells, t)
		}
		d.populations[len(cells)] = true
		d.see(fingerprint(r.meter, cells), r.Now)
		r.Advance(1)
	}
}

// recurrence returns the fate of a pattern whose present generation is seen to recur, and otherwise nil.
func (r *run) recurrence() *Fate {
	d := &r.recurrences
	if d.populations[r.Populations[len(r.Populations)-1]] {
		d.compare(fingerprint(r.meter, r.tiles.Unordered(r.Escaped...)), r.Now)
	}
	lag := d.lag
	if lag == 0 {
		return nil
	}
	d.lag = 0

	// Taking it apart is cheaper, and is enough for most.
	cells := ash.Clone(r.meter, r.Cells())
	r.addCheckpoint(cells)
	if bodies, ok := r.rec.Resolve(cells, ash.Short()); ok && ash.NeverMeet(r.meter, bodies) {
		return r.settledInto(bodies)
	}

	far := lag > farLag
	period, move, ok := r.leastPeriod(cells, lag, far)
	if !ok { // the fingerprints agreed by chance
		r.Start(cells)
		return nil
	}
	if period <= ash.MaxCycleCells/len(cells) {
		return r.settledInto([]ash.Body{r.rec.KnownBody(cells, period, move)})
	}
	fate := &Fate{Oversized: &Oversized{Period: period, Move: move, cells: cells}, Generation: r.Now}
	fate.Lifespan, fate.Oversized.Population = r.lifespan(func(_ int, cells ash.Cells) bool {
		_, same := cells.OffsetTo(r.after(cells, period, far))
		return same
	})
	return fate
}

// leastPeriod returns the least period of cells that recur after the given generations, and whether they do.
func (c *Classifier) leastPeriod(cells ash.Cells, generations int, far bool) (period int, move image.Point, ok bool) {
	move, ok = cells.OffsetTo(c.after(cells, generations, far))
	if !ok {
		return 0, move, false
	}
	period = leastDivisor(c.meter, generations, func(shorter int) bool {
		_, same := cells.OffsetTo(c.after(cells, shorter, far))
		return same
	})
	return period, move.Div(generations / period), true
}

// leastDivisor returns the least divisor of n that passes a test. Those that pass must be the multiples of that one.
func leastDivisor(m *meter.Meter, n int, passes func(int) bool) int {
	least := n
	for prime := 2; n > 1; prime++ {
		m.Spend(10)
		if prime*prime > n { // what is left of n is prime
			prime = n
		}
		// Take the prime out of n, and out of least for as long as that passes.
		for failed := false; n%prime == 0; n /= prime {
			failed = failed || !passes(least/prime)
			if !failed {
				least /= prime
			}
		}
	}
	return least
}

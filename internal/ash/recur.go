package ash

import (
	"image"
)

// A pattern may recur as a whole though it never comes apart into objects that do: a glider loop, say.
//
// A run sees only every stride-th generation. So it notes all the generations of one stride, and then meets one of
// them again within a period and a stride, whatever the period is. It notes another stride after each deep look,
// for a pattern that falls into its cycle later. A fingerprint only suggests a period: comparing cells shows it.

// mostSeen bounds the fingerprints that a run keeps. Each jump adds one.
const mostSeen = 1 << 14

// longLag is the generations from which HashLife tests a period. It is slower than tiles
// for one run through a short period, but a long one is run many times, and may have been mostly skipped.
const longLag = 4096

// A recurrenceDetector watches for a generation that has been seen before.
type recurrenceDetector struct {
	// seen has the generation of each fingerprint, and populations has those of the noted strides.
	seen        map[uint64]int
	populations map[int]bool
	// noted says that a stride has been noted since the last deep look.
	noted bool
	// lag, if not 0, is the generations between two with the same fingerprint.
	lag int
}

func (s *recurrenceDetector) watchAnew() { s.noted = false }

// see compares a generation with those that were seen, and notes it.
func (s *recurrenceDetector) see(fingerprint uint64, generation int) {
	s.compare(fingerprint, generation)
	if s.seen == nil || len(s.seen) >= mostSeen {
		s.seen = make(map[uint64]int, stride)
	}
	s.seen[fingerprint] = generation
}

func (s *recurrenceDetector) compare(fingerprint uint64, generation int) {
	if earlier, ok := s.seen[fingerprint]; ok && s.lag == 0 {
		s.lag = generation - earlier
	}
}

// fingerprint returns a hash of some cells that depends neither on their order nor on where they are.
func (l *Lab) fingerprint(cells []image.Point) (hash uint64) {
	if len(cells) == 0 {
		return 0
	}
	first := cells[0]
	for _, p := range cells {
		if precedes(p, first) {
			first = p
		}
	}
	for _, p := range cells {
		h := (uint64(p.X-first.X)*0x9e3779b97f4a7c15 + uint64(p.Y-first.Y) + 1) * 0xd6e8feb86659fd93
		hash += (h ^ h>>32) * 0x9e3779b97f4a7c15 >> 7
	}
	l.Spend(3 * len(cells))
	return hash
}

// advanceStride runs the tiles for a stride, and notes its generations if that is due.
func (r *run) advanceStride() {
	// noteFromAge spares the many small patterns that settle sooner.
	const noteFromAge = 4 * stride
	if !r.Thorough || r.recurrences.noted || r.age() < noteFromAge {
		r.advance(stride)
		r.now += stride
		return
	}
	r.recurrences.noted = true
	if r.recurrences.populations == nil {
		r.recurrences.populations = map[int]bool{}
	}
	for t := range stride {
		cells := r.unordered(nil)
		for _, ship := range r.escaped {
			cells = ship.AppendAt(cells, t)
		}
		r.recurrences.populations[len(cells)] = true
		r.recurrences.see(r.fingerprint(cells), r.now)
		r.advance(1)
		r.now++
	}
}

// recurrence returns the fate of a pattern whose present generation is seen to recur, and otherwise nil.
func (r *run) recurrence() *Fate {
	if r.recurrences.populations[r.populations[len(r.populations)-1]] {
		r.recurrences.compare(r.fingerprint(r.unordered(r.escaped)), r.now)
	}
	lag := r.recurrences.lag
	if lag == 0 {
		return nil
	}
	r.recurrences.lag = 0
	// Taking it apart is cheaper, and is enough for most.
	cells := r.clone(r.present(r.escaped...))
	r.remember(cells)
	if bodies, ok := r.resolve(cells, shortPeriod); ok && r.neverMeet(bodies) {
		return r.settledInto(bodies)
	}
	far := lag > longLag
	period, move, ok := r.leastPeriod(cells, lag, far)
	if !ok {
		r.start(cells)
		return nil
	}
	if period <= mostHeld/len(cells) {
		cycle := r.cycleOf(r.atOrigin(cells), period, move)
		return r.settledInto([]Body{{cycle, cells[0]}})
	}
	giant := &Giant{Period: period, Move: move, cells: cells}
	fate := &Fate{Giant: giant, Generation: r.now}
	fate.Lifespan, giant.Population = r.lifespan(func(_ int, cells Cells) bool {
		_, same := cells.offsetTo(r.after(cells, period, far))
		return same
	})
	return fate
}

// leastPeriod returns the least period of cells that recur after so many generations, and whether they do.
func (l *Lab) leastPeriod(cells Cells, generations int, far bool) (period int, move image.Point, ok bool) {
	move, ok = cells.offsetTo(l.after(cells, generations, far))
	if !ok {
		return 0, move, false
	}
	period = l.leastDivisor(generations, func(shorter int) bool {
		_, same := cells.offsetTo(l.after(cells, shorter, far))
		return same
	})
	return period, move.Div(generations / period), true
}

// leastDivisor returns the least divisor of n that passes a test. Those that pass must be the multiples of that one.
func (l *Lab) leastDivisor(n int, passes func(int) bool) int {
	least := n
	for prime := 2; n > 1; prime++ {
		l.Spend(10)
		if prime*prime > n {
			prime = n
		}
		for failed := false; n%prime == 0; n /= prime {
			failed = failed || !passes(least/prime)
			if !failed {
				least /= prime
			}
		}
	}
	return least
}

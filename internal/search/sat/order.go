package sat

import (
	"math"
	"math/bits"

	"github.com/vida-life/vida/internal/simd/argmax"
)

// The search decides the open variable that has been most active in recent
// conflicts. A conflict rewards dozens of variables and is followed by about two
// decisions, so there is no heap: a reward is one addition, and a decision is a
// vector scan of a block of keys.
const (
	// taken is the sign bit of a key, set while its variable is assigned. The rest is the activity, as a float32.
	taken     = math.MinInt32
	blockBits = 9

	noPhase = 2

	// Rewards reach so many constraints behind a clause, and fade over about so many conflicts.
	rewardDepth  = 4
	rewardMemory = 150
)

type order struct {
	keys []int32 // by variable, padded with taken keys
	// bounds has, for each block, at least the greatest of its keys. It is padded likewise.
	bounds    []int32
	increment float32

	// A phase is the low bit of the literal to try first. The target phases are those of the
	// longest trail so far without a conflict; the saved ones are each variable's last value.
	saved, target []uint8
	longest       int
}

func (o *order) emptied() order {
	return order{keys: o.keys[:0], bounds: o.bounds[:0], saved: o.saved[:0], target: o.target[:0], increment: 1}
}

func (o *order) add(vars int) {
	o.keys = padded(extend(o.keys[:len(o.saved)], vars))
	o.bounds = padded(extend(o.bounds[:0], (len(o.keys)-1)>>blockBits+1))
	for block := range (len(o.keys)-1)>>blockBits + 1 {
		o.bounds[block] = math.MaxInt32
	}
	for range vars {
		o.saved, o.target = append(o.saved, uint8(False)), append(o.target, noPhase)
	}
}

func padded(keys []int32) []int32 {
	for len(keys)%argmax.Multiple != 0 {
		keys = append(keys, taken)
	}
	return keys
}

// SetPhase makes the search try l before its opposite, until it knows better. By default it tries dead cells first.
func (s *Solver) SetPhase(l Lit) {
	s.saved[l>>1], s.target[l>>1], s.longest = uint8(l&1), uint8(l&1), 0
}

// Shuffle makes the search take another course for each seed but 0, which changes nothing.
func (s *Solver) Shuffle(seed uint64) {
	if seed == 0 {
		return
	}
	s.random.Seed(seed, seed)
	for v := range s.vars {
		s.bump(Var(v), s.increment*float32(s.random.Uint64()>>54)*1e-6)
		s.bounds[v>>blockBits] = math.MaxInt32
	}
}

// release makes the variable of l, which was true, open to decisions again.
func (o *order) release(l Lit) {
	key, bound := at(o.keys, l>>1), at(o.bounds, l>>(1+blockBits))
	*key &^= taken
	*bound = max(*bound, *key)
	*at(o.saved, l>>1) = uint8(l & 1)
}

// mostActive returns an open variable of the greatest activity. There must be one.
func (o *order) mostActive() int {
	if len(o.keys) <= 4<<blockBits {
		return argmax.Of(o.keys)
	}
	for {
		block := argmax.Of(o.bounds)
		keys := o.keys[block<<blockBits : min((block+1)<<blockBits, len(o.keys))]
		i := argmax.Of(keys)
		if keys[i] == o.bounds[block] {
			return block<<blockBits + i
		}
		o.bounds[block] = keys[i]
	}
}

// pickBranchLit returns the next decision.
func (s *Solver) pickBranchLit() Lit {
	v := s.mostActive()
	switch {
	case s.aliveFirst:
		return Var(v)
	case s.target[v] != noPhase:
		return Var(v) | Lit(s.target[v])
	}
	return Var(v) | Lit(s.saved[v])
}

// noteTarget takes the trail below the level of a conflict as the target, if it is the longest yet.
func (s *Solver) noteTarget() {
	if n := int(s.levels[len(s.levels)-1]); n > s.longest {
		s.longest = n
		for _, l := range s.trail[:n] {
			*at(s.target, l>>1) = uint8(l & 1)
		}
	}
}

// bump adds to a variable's activity. If the variable is open, the caller must raise its block's bound.
func (o *order) bump(l Lit, amount float32) {
	key := at(o.keys, l>>1)
	*key = int32(math.Float32bits(math.Float32frombits(uint32(*key&^taken))+amount)) | *key&taken
}

// bumpConflict bumps the variables involved in a conflict, and those that lie a few
// cell constraints behind the learned clause. The second part keeps the search
// inside one compact region, where its clauses are short and are used again. It
// about halves the conflicts on an orphan.
func (s *Solver) bumpConflict(involved, clause []Lit, lbd Lit) {
	amount := s.increment / float32(math.Sqrt(float64(lbd+1)))
	for _, l := range involved {
		s.bump(l, amount)
	}
	fresh, again := amount, amount/8
	s.front = append(s.front[:0], clause...)
	front, from := s.front, 0
	for range rewardDepth {
		end := len(front)
		for _, l := range front[from:end] {
			v := at(s.vars, l>>1)
			if v.level == 0 {
				continue
			}
			for marks := v.reason.marks &^ fromCell; marks != 0; marks &= marks - 1 {
				a := *at(at(s.cells, v.reason.ref)[:], bits.TrailingZeros32(marks)>>1)
				if seen := at(s.seen, a>>1); *seen&(resolved|bumped) == 0 {
					*seen |= bumped
					front = append(front, a)
					s.bump(a, fresh)
				} else {
					s.bump(a, again)
				}
			}
		}
		from = end
	}
	s.touched, s.front = append(s.touched, front[len(clause):]...), front

	// Growing the increment makes older rewards fade.
	const ceiling = 1e18
	if s.increment *= 1 + 1.0/rewardMemory; s.increment > ceiling {
		for v, key := range s.keys {
			activity := math.Float32frombits(uint32(key &^ taken))
			if activity < 1/ceiling { // a subnormal number would be slow
				activity = 0
			}
			s.keys[v] = int32(math.Float32bits(activity/ceiling)) | key&taken
		}
		s.increment /= ceiling
	}
}

package sat

import (
	"math"

	"github.com/vida-life/vida/internal/simd/argmax"
)

// The decision order is VSIDS: the search decides the unassigned variable that has been most active in recent
// conflicts, and so stays where the problem is hard. What counts as activity is in bump.go.
//
// A conflict bumps dozens of variables and is followed by about two decisions, so a heap would spend its time on
// an order that is never read. Instead a bump is one addition, and a decision is a vector scan of a block of keys.

const (
	// A key is a variable's activity: the bits of a float32 that is not negative, which sort as an integer's do.
	// assignedBit, the sign, is set while the variable is assigned, and puts its key below all unassigned ones.
	assignedBit = math.MinInt32

	// A block has 1<<blockBits variables. Smaller blocks make the scan of their bounds longer, and more of those stale.
	// Larger ones make the scan of each longer.
	blockBits = 9
	// flatScanKeys is the most keys that are scanned in one go.
	// Below it, keeping to blocks takes more scans than it saves. Above it, one scan takes too long.
	flatScanKeys = 4 << blockBits
)

// An order finds the most active unassigned variable.
//
// Invariants:
//   - A key has assignedBit exactly if its variable is assigned, or is padding.
//   - A block's bound is at least the key of each unassigned variable in it. This stands in for a heap's order.
type order struct {
	keys   []int32 // by variable, padded for argmax
	bounds []int32 // by block, padded likewise
}

func (o *order) emptied() order { return order{keys: o.keys[:0], bounds: o.bounds[:0]} }

// addVars adds n variables after the old ones.
func (o *order) addVars(old, n int) {
	o.keys = padded(extend(o.keys[:old], n))
	blocks := (len(o.keys)-1)>>blockBits + 1
	o.bounds = padded(extend(o.bounds[:0], blocks))
	for block := range blocks {
		o.bounds[block] = math.MaxInt32
	}
}

// bytes leaves out the bounds, which are few.
func (o *order) bytes() int { return bytesOf(o.keys) }

func padded(keys []int32) []int32 {
	for len(keys)%argmax.Multiple != 0 {
		keys = append(keys, assignedBit)
	}
	return keys
}

// removeFromOrder closes a literal's variable to decisions. The bound is left too high, for mostActive to lower.
func (o *order) removeFromOrder(l Lit) { *at(o.keys, l>>1) |= assignedBit }

// returnToOrder opens a literal's variable to decisions again.
func (o *order) returnToOrder(l Lit) {
	key := at(o.keys, l>>1)
	*key &^= assignedBit
	bound := at(o.bounds, l>>(1+blockBits))
	*bound = max(*bound, *key)
}

// bump adds to the activity of a literal's variable. If that is unassigned, the caller must raise its block's bound.
func (o *order) bump(l Lit, amount float32) {
	key := at(o.keys, l>>1)
	activity := math.Float32frombits(uint32(*key &^ assignedBit))
	// Without the conversion, ARM would fuse this sum with the caller's product, and come to other proofs.
	*key = int32(math.Float32bits(activity+float32(amount))) | *key&assignedBit
}

// rescale divides all activities by maxIncrement. The keys only fall, so the bounds still hold.
func (o *order) rescale() {
	for v, key := range o.keys {
		activity := math.Float32frombits(uint32(key &^ assignedBit))
		if activity < 1/maxIncrement { // it would end as a subnormal number, and those are slow
			activity = 0
		}
		o.keys[v] = int32(math.Float32bits(activity/maxIncrement)) | key&assignedBit
	}
}

// mostActive returns an unassigned variable of the greatest activity. There must be one.
func (o *order) mostActive() int {
	if len(o.keys) <= flatScanKeys {
		return argmax.Of(o.keys)
	}
	for {
		block := argmax.Of(o.bounds)
		first := block << blockBits
		keys := o.keys[first:min(first+1<<blockBits, len(o.keys))]
		i := argmax.Of(keys)
		if keys[i] == o.bounds[block] { // it meets the highest bound, so no block has a greater key
			return first + i
		}
		o.bounds[block] = keys[i] // the bound was stale, and is exact for the next try
	}
}

// Shuffle makes the search take another course for each seed but 0, which changes nothing.
func (s *Solver) Shuffle(seed uint64) {
	if seed == 0 {
		return
	}
	// Each variable gains up to a thousandth of a bump: enough to break ties, and too little to outweigh a conflict.
	const (
		noiseBits = 10
		noiseUnit = 1e-6
	)
	s.random.Seed(seed, seed)
	for v := range s.vars {
		noise := float32(s.random.Uint64() >> (64 - noiseBits))
		s.bump(Var(v), s.increment*noise*noiseUnit)
		s.bounds[v>>blockBits] = math.MaxInt32
	}
}

package collide

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/contact"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/geom"
)

// An opening is a ship on its way to a target, or to another ship. A sweep of two ships adds one more body to each.
type opening struct {
	// bodies has the ship, and then what it flies at, unless that is a target that does not recur.
	bodies []ash.Body
	// contact is nil if the two miss each other.
	contact *contact.Contact
	// near has the generations in which they may have a neighbour in common.
	near ash.Span
	lane int64
	// isSymmetric says that a turn or a mirror leaves their last generation before contact as it is.
	isSymmetric bool
}

// An aimer lists the openings of a ship and a target that recurs, on every lane and in every phase.
type aimer struct {
	parts
	target ash.Body
	// keepsMisses says that the openings without a contact are wanted too.
	keepsMisses bool
	// listed is called for each opening that has one.
	listed func()

	// openings has each collision once, by direction and then by lane.
	openings []opening
	passes   []Course
	seen     collisionSet
}

// orientations returns a ship in each orientation that is not just another phase of an earlier one.
func (s parts) orientations(ship ash.Body) (list []ash.Body) {
	const bytesPerCell = 20
	seen := map[string]bool{}
	for transform := range geom.Transforms {
		oriented := s.fromPhase(ship, 0, transform)
		if seen[ash.Shape(s.meter, oriented.Phases[0])] {
			continue
		}
		list = append(list, oriented)
		s.meter.Keep(bytesPerCell*len(list)*oriented.Period()*len(oriented.Phases[0]), "turning the ship")
		for _, cells := range oriented.Phases {
			seen[ash.Shape(s.meter, cells)] = true
		}
	}
	return list
}

const (
	// lead is the fewest generations that a scene starts before its two parts come near, so that they read as two.
	lead = 4
	// maxStarts is the most places that a ship is tried in, for one orientation and timing. They take some seconds.
	maxStarts = 1 << 27
	// bytesPerOpening has room for the list to grow.
	bytesPerOpening = 250
)

// aimAll tries a ship in each of its orientations.
func (a *aimer) aimAll(orientations []ash.Body) error {
	for _, ship := range orientations {
		if err := a.aim(ship); err != nil {
			return err
		}
	}
	return nil
}

// aim tries each place and timing of a ship in one orientation.
func (a *aimer) aim(ship ash.Body) error {
	period, drift := driftOf(ship.Cycle, a.target.Cycle)
	if drift == (image.Point{}) {
		return nil
	}
	first := len(a.openings)
	hits, misses := map[int64]bool{}, map[int64]bool{} // by lane
	for timing := range geom.GCD(ship.Period(), a.target.Period()) {
		// Each course and timing occurs once among the starts from which the two come near within one common period.
		target := a.fromPhase(a.target, timing, geom.Identity)
		starts := image.Rectangle{target.Box().Min.Sub(ship.Box().Max), target.Box().Max.Sub(ship.Box().Min)}
		starts = starts.Union(starts.Sub(drift.Mul(2 + lead/period))).Inset(-3)
		if float64(starts.Dx())*float64(starts.Dy()) > maxStarts {
			return fmt.Errorf("a target of %d x %d cells is too large to sweep", target.Box().Dx(), target.Box().Dy())
		}
		for i := range starts.Dx() * starts.Dy() {
			a.meter.Spend(40)
			start := starts.Min.Add(image.Pt(i%starts.Dx(), i/starts.Dx()))
			flier := ash.Body{Cycle: ship.Cycle, At: ship.At.Add(start)}
			near, ok := ash.Meeting(flier, target)
			if !ok || near.From < lead || near.From >= lead+period {
				continue
			}
			o := opening{bodies: []ash.Body{flier, target}, near: near, lane: laneOf(start, drift)}
			var err error
			o.contact, err = contact.First(a.rec, o.bodies, nil, math.MaxInt)
			if err != nil {
				return err
			}
			if o.contact == nil {
				misses[o.lane] = true
			} else {
				hits[o.lane] = true
			}
			a.record(o)
		}
	}
	slices.SortStableFunc(a.openings[first:], func(a, b opening) int { return cmp.Compare(a.lane, b.lane) })
	a.recordPasses(direction(ship.Move), hits, misses)
	return nil
}

// record adds an opening, unless it is a collision that has been seen in some orientation, or a miss that is unwanted.
func (a *aimer) record(o opening) {
	isWanted := a.keepsMisses
	if o.contact != nil {
		isWanted, o.isSymmetric = a.seen.add(a.meter, ash.CellsAt(a.meter, o.bodies, o.contact.Generation-1))
	}
	if !isWanted {
		return
	}
	a.openings = append(a.openings, o)
	a.meter.Keep(bytesPerOpening*len(a.openings), "the list of collisions")
	if o.contact != nil {
		a.listed()
	}
}

// recordPasses adds the lanes that miss between two that hit.
func (a *aimer) recordPasses(heading string, hits, misses map[int64]bool) {
	if len(hits) == 0 || a.target.Moves() {
		return
	}
	hit := slices.Sorted(maps.Keys(hits))
	for _, lane := range slices.Sorted(maps.Keys(misses)) {
		if hit[0] < lane && lane < hit[len(hit)-1] {
			a.passes = append(a.passes, Course{heading, lane})
		}
	}
}

// A collisionSet has collisions by their last generations before contact, in any place and orientation.
// It keeps half of the SHA-256 of each.
type collisionSet map[[sha256.Size / 2]byte]bool

// add adds a collision. It reports whether that is new, and whether a turn or a mirror leaves it as it is.
func (s *collisionSet) add(m *meter.Meter, last ash.Cells) (isNew, isSymmetric bool) {
	const bytesPerKey = 50
	own := ash.Shape(m, last)
	least := own
	for transform := geom.Identity + 1; transform < geom.Transforms; transform++ {
		shape := ash.Shape(m, ash.Transformed(m, last, transform))
		least = min(least, shape)
		isSymmetric = isSymmetric || shape == own
	}
	sum := sha256.Sum256([]byte(least))
	key := [sha256.Size / 2]byte(sum[:])
	if (*s)[key] {
		return false, isSymmetric
	}
	if *s == nil {
		*s = collisionSet{}
	}
	(*s)[key] = true
	m.Keep(bytesPerKey*len(*s), "the list of collisions")
	return true, isSymmetric
}

// driftOf returns the common period of a ship and a target, and the ship's move in that as seen from the target.
func driftOf(ship, target *ash.Cycle) (period int, drift image.Point) {
	period = geom.LCM(ship.Period(), target.Period())
	return period, ship.Move.Mul(period / ship.Period()).Sub(target.Move.Mul(period / target.Period()))
}

// laneOf returns the lane of a ship that is at some offset from the target. Opposite courses number their lanes alike.
func laneOf(offset, drift image.Point) int64 {
	along := drift.Div(geom.GCD(drift.X, drift.Y))
	if along.Y < 0 || along.Y == 0 && along.X > 0 {
		along = along.Mul(-1)
	}
	return int64(offset.X*along.Y - offset.Y*along.X)
}

// direction returns a point of the compass, or the move itself if that is oblique.
func direction(move image.Point) string {
	if move.X != 0 && move.Y != 0 && move.X != move.Y && move.X != -move.Y {
		return move.String()
	}
	compass := [3][3]string{{"NW", "N", "NE"}, {"W", "", "E"}, {"SW", "S", "SE"}}
	return compass[1+cmp.Compare(move.Y, 0)][1+cmp.Compare(move.X, 0)]
}

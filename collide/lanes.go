package collide

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"math/big"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/life"
)

type sweep struct {
	*ash.Lab
	Survey
	work     int64
	progress func(found, followed int)
	kept     int // the bytes of the survey and of seen
	target   ash.Body
	seen     map[string]bool // the last generation before each contact, in any orientation
}

var errTooLarge = errors.New("has too many cells in all its phases to sweep")

// list finds the collisions and the passes.
func (s *sweep) list(ship, target *life.Pattern) error {
	flier, err := s.recurring(ship)
	if err == nil && !flier.Moves() {
		err = errors.New("it stays in place")
	}
	if errors.Is(err, errTooLarge) {
		return fmt.Errorf("the ship %w", err)
	} else if err != nil {
		return advice.Errorf("the ship is not a spaceship: %w", err)
	}
	s.target, err = s.recurring(target)
	if errors.Is(err, errTooLarge) {
		return fmt.Errorf("the target %w", err)
	} else if err != nil {
		return advice.Errorf("the target is not a still life, an oscillator or a spaceship: %w", err)
	}
	for _, turned := range s.orientations(flier) {
		if err := s.aim(turned); err != nil {
			return err
		}
	}
	return nil
}

// recurring returns a pattern as one body, with its top-left cell at the origin.
func (s *sweep) recurring(p *life.Pattern) (ash.Body, error) {
	if err := ash.Check(open(p)); err != nil {
		return ash.Body{}, err
	}
	cells := s.FromPattern(open(p))
	fate, err := s.Settle(cells, s.Usual(cells, s.work))
	if err != nil {
		return ash.Body{}, err
	}
	whole, ok := s.Together(fate.Bodies)
	switch {
	case fate.Lifespan > 0 || fate.Giant == nil && (len(fate.Bodies) == 0 || s.CommonPeriod(fate.Bodies) == nil):
		return whole, errors.New("it does not recur as a whole")
	case !ok:
		return whole, errTooLarge
	}
	return s.fromPhase(whole, -fate.Generation, geom.Identity), nil
}

// fromPhase returns a body that starts in another generation, after a transform, with its top-left cell at the origin.
func (s *sweep) fromPhase(b ash.Body, start int, turn geom.Transform) ash.Body {
	phases := make([]ash.Cells, b.Period())
	for t := range phases {
		phases[t] = s.Turned(b.AppendAt(nil, start+t), turn)
	}
	return ash.Body{Cycle: s.NewCycle(phases, turn.Apply(b.Move)), At: phases[0].Bounds().Min.Mul(-1)}
}

// orientations returns the ship in each orientation that is not just another phase of an earlier one.
func (s *sweep) orientations(ship ash.Body) (list []ash.Body) {
	seen := map[string]bool{}
	for turn := range geom.Transforms {
		if turned := s.fromPhase(ship, 0, turn); !seen[s.Shape(turned.Phases[0])] {
			list = append(list, turned)
			s.kept += 20 * turned.Period() * len(turned.Phases[0])
			s.Keep(s.kept, "turning the ship")
			for _, cells := range turned.Phases {
				seen[s.Shape(cells)] = true
			}
		}
	}
	return list
}

func gcd(a, b int) int {
	return int(new(big.Int).GCD(nil, nil, big.NewInt(int64(a)), big.NewInt(int64(b))).Int64())
}

// lead is the fewest generations that a scene starts before its two parts come near.
const lead = 4

// aim tries each place and timing of a ship in one orientation.
func (s *sweep) aim(ship ash.Body) error {
	timings := gcd(ship.Period(), s.target.Period())
	period := ship.Period() / timings * s.target.Period()
	drift := ship.Move.Mul(period / ship.Period()).Sub(s.target.Move.Mul(period / s.target.Period()))
	if drift == (image.Point{}) {
		return nil
	}
	way := drift.Div(gcd(drift.X, drift.Y))
	if way.Y < 0 || way.Y == 0 && way.X > 0 {
		way = way.Mul(-1)
	}
	hits, misses, first := map[int]bool{}, map[int]bool{}, len(s.Collisions)
	for timing := range timings {
		// Each course and timing occurs once among the starts from which the two come near within one common period.
		target, start := s.fromPhase(s.target, timing, 0), ship.At
		reach := image.Rectangle{target.Box().Min.Sub(ship.Box().Max), target.Box().Max.Sub(ship.Box().Min)}
		reach = reach.Union(reach.Sub(drift.Mul(2 + lead/period))).Inset(-3)
		if float64(reach.Dx())*float64(reach.Dy()) > 1<<27 {
			return fmt.Errorf("a target of %d x %d cells is too large to sweep", target.Box().Dx(), target.Box().Dy())
		}
		for i := range reach.Dx() * reach.Dy() {
			s.Spend(40)
			at := reach.Min.Add(image.Pt(i%reach.Dx(), i/reach.Dx()))
			flier := ash.Body{Cycle: ship.Cycle, At: start.Add(at)}
			if t, ok := ash.Approach(flier, target); !ok || t < lead || t >= lead+period {
				continue
			}
			pair, lane := []ash.Body{flier, target}, at.X*way.Y-at.Y*way.X
			c, err := s.FirstContact(pair, nil, math.MaxInt)
			switch {
			case err != nil:
				return err
			case c == nil:
				misses[lane] = true
			default:
				hits[lane] = true
				s.record(pair, c, Course{direction(ship.Move), int64(lane)})
			}
		}
	}
	slices.SortStableFunc(s.Collisions[first:], func(a, b Collision) int { return cmp.Compare(a.Lane, b.Lane) })
	if lanes := slices.Sorted(maps.Keys(hits)); len(lanes) > 0 && !s.target.Moves() {
		for _, lane := range slices.Sorted(maps.Keys(misses)) {
			if lanes[0] < lane && lane < lanes[len(lanes)-1] {
				s.Passes = append(s.Passes, Course{direction(ship.Move), int64(lane)})
			}
		}
	}
	return nil
}

func (s *sweep) record(pair []ash.Body, c *ash.Contact, course Course) {
	last := s.At(pair, c.Generation-1)
	key := s.Shape(last)
	for turn := geom.Identity + 1; turn < geom.Transforms; turn++ {
		key = min(key, s.Shape(s.Turned(last, turn)))
	}
	if s.seen[key] {
		return
	}
	s.seen[key] = true
	cells := s.At(pair, 0)
	corner := cells.Bounds().Min
	scene := s.ToPattern(cells.Moved(corner.Mul(-1)))
	const bytesPerCollision, bytesPerSquare = 1500, 40
	s.kept += bytesPerCollision + len(key)
	if scene.Sparse != nil {
		s.kept += bytesPerSquare * scene.Sparse.Alive.Size()
	} else {
		s.kept += int(pattern.DenseBytes(scene.Frame()))
	}
	s.Keep(s.kept, "the list of collisions")
	c.Cell = c.Cell.Sub(corner)
	s.Collisions = append(s.Collisions, Collision{Course: course, Scene: (*life.Pattern)(pattern.Hide(scene)), Contact: *placed(c, scene)})
	s.progress(len(s.Collisions), 0)
}

func direction(move image.Point) string {
	if move.X != 0 && move.Y != 0 && move.X != move.Y && move.X != -move.Y {
		return move.String()
	}
	return [3]string{"N", "", "S"}[1+cmp.Compare(move.Y, 0)] + [3]string{"W", "", "E"}[1+cmp.Compare(move.X, 0)]
}

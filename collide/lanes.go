package collide

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/classify"
	"github.com/vida-life/vida/internal/ash/contact"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/life"
)

// A sweep lists the collisions and the passes of a ship and a target. It does not follow a collision past its contact.
type sweep struct {
	meter      *meter.Meter
	rec        *ash.Recogniser
	classifier *classify.Classifier
	work       int64 // for the ship, and for the target
	progress   func(found, followed int)

	target ash.Body
	survey Survey
	seen   map[string]bool // the last generation before each contact, in any orientation
	kept   int             // the bytes of the survey and of seen
}

func newSweep(m *meter.Meter, r rule.Rule, opts Options, progress func(found, followed int)) *sweep {
	rec := ash.NewRecogniser(m, r)
	return &sweep{
		meter: m, rec: rec, classifier: classify.New(rec, opts.Threads),
		work: classify.Work(m.Context(), opts.MaxWork), progress: progress, seen: map[string]bool{},
	}
}

var errTooLarge = errors.New("has too many cells in all its phases to sweep")

// list returns the survey, without the ash of its collisions.
func (s *sweep) list(ship, target *life.Pattern) (Survey, error) {
	flier, err := s.recurring(ship)
	if err == nil && !flier.Moves() {
		err = errors.New("it stays in place")
	}
	if err != nil {
		return Survey{}, unfit("ship", "a spaceship", err)
	}
	s.target, err = s.recurring(target)
	if err != nil {
		return Survey{}, unfit("target", "a still life, an oscillator or a spaceship", err)
	}
	for _, oriented := range s.orientations(flier) {
		if err := s.aim(oriented); err != nil {
			return Survey{}, err
		}
	}
	return s.survey, nil
}

// unfit returns the error for a pattern that cannot play its part.
func unfit(part, wanted string, cause error) error {
	if errors.Is(cause, errTooLarge) {
		return fmt.Errorf("the %s %w", part, cause)
	}
	return advice.Errorf("the %s is not %s: %w", part, wanted, cause)
}

// recurring returns a pattern as one body, with its top-left cell at the origin.
func (s *sweep) recurring(p *life.Pattern) (ash.Body, error) {
	if err := ash.Check(open(p)); err != nil {
		return ash.Body{}, err
	}
	fate, err := s.classifier.Settle(ash.FromPattern(s.meter, open(p)), s.work)
	if err != nil {
		return ash.Body{}, err
	}
	whole, ok := ash.Together(s.meter, fate.Bodies)
	periodic := fate.Oversized != nil || len(fate.Bodies) > 0 && ash.CommonPeriod(s.meter, fate.Bodies) != nil
	switch {
	case fate.Lifespan > 0 || !periodic:
		return whole, errors.New("it does not recur as a whole")
	case !ok:
		return whole, errTooLarge
	}
	return s.fromPhase(whole, -fate.Generation, geom.Identity), nil
}

// fromPhase returns a body that starts in another generation, after a transform, with its top-left cell at the origin.
func (s *sweep) fromPhase(b ash.Body, start int, transform geom.Transform) ash.Body {
	phases := make([]ash.Cells, b.Period())
	for t := range phases {
		phases[t] = ash.Transformed(s.meter, b.AppendAt(nil, start+t), transform)
	}
	return ash.Body{Cycle: ash.NewCycle(s.meter, phases, transform.Apply(b.Move)), At: phases[0].Bounds().Min.Mul(-1)}
}

// orientations returns the ship in each orientation that is not just another phase of an earlier one.
func (s *sweep) orientations(ship ash.Body) (list []ash.Body) {
	const bytesPerCell = 20
	seen := map[string]bool{}
	for transform := range geom.Transforms {
		oriented := s.fromPhase(ship, 0, transform)
		if seen[ash.Shape(s.meter, oriented.Phases[0])] {
			continue
		}
		list = append(list, oriented)
		s.kept += bytesPerCell * oriented.Period() * len(oriented.Phases[0])
		s.meter.Keep(s.kept, "turning the ship")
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
)

// aim tries each place and timing of a ship in one orientation.
func (s *sweep) aim(ship ash.Body) error {
	period := ash.LCM(ship.Period(), s.target.Period())
	// The drift is the ship's move in that period, as seen from the target.
	drift := ship.Move.Mul(period / ship.Period()).Sub(s.target.Move.Mul(period / s.target.Period()))
	if drift == (image.Point{}) {
		return nil
	}
	// Opposite courses number their lanes alike.
	along := drift.Div(ash.GCD(drift.X, drift.Y))
	if along.Y < 0 || along.Y == 0 && along.X > 0 {
		along = along.Mul(-1)
	}

	first := len(s.survey.Collisions)
	hits, misses := map[int]bool{}, map[int]bool{} // by lane
	for timing := range ash.GCD(ship.Period(), s.target.Period()) {
		// Each course and timing occurs once among the starts from which the two come near within one common period.
		target := s.fromPhase(s.target, timing, geom.Identity)
		starts := image.Rectangle{target.Box().Min.Sub(ship.Box().Max), target.Box().Max.Sub(ship.Box().Min)}
		starts = starts.Union(starts.Sub(drift.Mul(2 + lead/period))).Inset(-3)
		if float64(starts.Dx())*float64(starts.Dy()) > maxStarts {
			return fmt.Errorf("a target of %d x %d cells is too large to sweep", target.Box().Dx(), target.Box().Dy())
		}
		for i := range starts.Dx() * starts.Dy() {
			s.meter.Spend(40)
			start := starts.Min.Add(image.Pt(i%starts.Dx(), i/starts.Dx()))
			flier := ash.Body{Cycle: ship.Cycle, At: ship.At.Add(start)}
			if near, ok := ash.Meeting(flier, target); !ok || near.From < lead || near.From >= lead+period {
				continue
			}
			pair := []ash.Body{flier, target}
			lane := start.X*along.Y - start.Y*along.X
			c, err := contact.First(s.rec, pair, nil, math.MaxInt)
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
	slices.SortStableFunc(s.survey.Collisions[first:], func(a, b Collision) int { return cmp.Compare(a.Lane, b.Lane) })
	s.recordPasses(direction(ship.Move), hits, misses)
	return nil
}

// recordPasses adds the lanes that miss between two that hit.
func (s *sweep) recordPasses(heading string, hits, misses map[int]bool) {
	if len(hits) == 0 || s.target.Moves() {
		return
	}
	hit := slices.Sorted(maps.Keys(hits))
	for _, lane := range slices.Sorted(maps.Keys(misses)) {
		if hit[0] < lane && lane < hit[len(hit)-1] {
			s.survey.Passes = append(s.survey.Passes, Course{heading, int64(lane)})
		}
	}
}

// record adds a collision, unless it has been seen in some orientation.
func (s *sweep) record(pair []ash.Body, c *contact.Contact, course Course) {
	m := s.meter
	last := ash.CellsAt(m, pair, c.Generation-1)
	key := ash.Shape(m, last)
	for transform := geom.Identity + 1; transform < geom.Transforms; transform++ {
		key = min(key, ash.Shape(m, ash.Transformed(m, last, transform)))
	}
	if s.seen[key] {
		return
	}
	s.seen[key] = true

	cells := ash.CellsAt(m, pair, 0)
	corner := cells.Bounds().Min
	scene := ash.ToPattern(m, cells.Moved(corner.Mul(-1)), s.rec.Rule)
	c.Cell = c.Cell.Sub(corner)

	const bytesPerCollision, bytesPerSquare = 1500, 40
	s.kept += bytesPerCollision + len(key)
	if scene.Sparse != nil {
		s.kept += bytesPerSquare * scene.Sparse.Alive.Size()
	} else {
		s.kept += int(pattern.DenseBytes(scene.Frame()))
	}
	m.Keep(s.kept, "the list of collisions")

	collision := Collision{Course: course, Scene: (*life.Pattern)(pattern.Hide(scene)), Contact: *placed(c, scene)}
	s.survey.Collisions = append(s.survey.Collisions, collision)
	s.progress(len(s.survey.Collisions), 0)
}

// direction returns a point of the compass, or the move itself if that is oblique.
func direction(move image.Point) string {
	if move.X != 0 && move.Y != 0 && move.X != move.Y && move.X != -move.Y {
		return move.String()
	}
	return [3]string{"N", "", "S"}[1+cmp.Compare(move.Y, 0)] + [3]string{"W", "", "E"}[1+cmp.Compare(move.X, 0)]
}

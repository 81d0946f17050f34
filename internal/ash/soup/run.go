package soup

import (
	"image"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/stride"
)

// The limits of one soup, which are tested after each stride. Its age leaves out the generations that are skipped
// while ships only fly.
const (
	maxAge        = 1 << 20 // generations
	maxPopulation = 100_000
	// maxCellGenerations bounds the sum of the populations over the age, and so the time, to some seconds.
	// Life's longest-lived known soups reach a tenth of it.
	maxCellGenerations = 2_000_000_000
)

const (
	// firstDeepInspection is the age, in generations, at which long periods and growth are first looked for.
	// That is done again at each doubling. A replicator's cost rises with more than the square of it.
	firstDeepInspection = 4096
	// deepSteps is the most cells that one deep inspection steps in search of long periods.
	deepSteps = 2_500_000
	// maxLoose is the most loose clusters that are gathered into larger bodies.
	maxLoose = 200
)

// shortEffort is that of an inspection that is not deep.
func shortEffort() ash.Effort {
	return ash.Effort{MaxPeriod: ash.ShortPeriod, MaxLoose: maxLoose, WithoutShips: true}
}

// A run is one soup on its way, on tiles.
type run struct {
	stride.Run
	// The next inspection is not before the generation notBefore, unless it is the deep one at the age deepAt.
	notBefore, deepAt int
	// early has the bodies of the first deep inspection, if that has passed.
	early fate
}

func (r *Runner) newRun(setsAside bool) *run {
	return &run{
		Run:    stride.Run{Recogniser: r.recogniser, Tiles: r.tiles, SetsAside: setsAside},
		deepAt: firstDeepInspection,
	}
}

// finish runs a soup until its fate is known or it is over a limit. The only error is stride.ErrOvertaken.
func (s *run) finish(cells ash.Cells) (fate, error) {
	s.Start(cells)
	var cellGenerations int64
	for {
		s.Advance(stride.Length)
		if err := s.FollowShips(); err != nil {
			return fate{}, err
		}
		population := s.NotePopulation()
		cellGenerations += int64(stride.Length * population)
		if s.Age() > maxAge || population > maxPopulation || cellGenerations > maxCellGenerations {
			return s.fateAtLimit(), nil
		}
		if s.PopulationRepeats() && s.Now >= s.notBefore || s.Age() >= s.deepAt {
			if f := s.inspect(); f != nil {
				f.generation = s.Now
				return *f, nil
			}
		}
	}
}

// inspect takes the present generation apart. It returns the fate, or else leaves the tiles ready to go on.
func (s *run) inspect() *fate {
	m := s.Recogniser.Meter
	cells := s.Cells()
	deep := s.Age() >= s.deepAt
	if deep {
		s.deepAt = 2 * s.Age()
	}
	bodies, resolved := s.Recogniser.Resolve(cells, shortEffort())
	if !resolved && deep {
		cells = ash.Clone(m, cells) // the search for growth uses the tiles
		if f := s.growth(cells); f != nil {
			return f
		}
		s.Start(cells)
	}
	if deep && s.SeemsPeriodic() && (!resolved || !ash.NeverMeet(m, bodies)) {
		if larger, ok := s.resolveDeeply(cells); ok {
			bodies, resolved = larger, true
		}
	}
	if !resolved {
		s.notBefore = s.Wait()
		return nil
	}

	next, over := ash.NextMeeting(m, bodies)
	if next == ash.Forever {
		return &fate{bodies: bodies}
	}
	s.notBefore = s.WaitForMeeting(next, over)
	if next >= stride.MinSkip {
		s.Skip(next, ash.CellsAt(m, bodies, next))
	}
	return nil
}

// resolveDeeply is ash.Recogniser.Resolve for periods up to half the age, and for bodies that have ships among their
// parts: a glider shuttle, or a ship whose front would fly alone.
func (s *run) resolveDeeply(cells ash.Cells) (bodies []ash.Body, ok bool) {
	// What earlier soups have left in the cache would save steps, and so could change the result.
	rec := ash.NewRecogniser(s.Recogniser.Meter, s.Recogniser.Rule)
	effort := ash.Effort{MaxPeriod: s.Age() / 2, MaxLoose: maxLoose, Steps: &ash.StepBudget{Left: deepSteps}}
	bodies, ok = rec.Resolve(cells, effort)
	if !ok || ash.NeverMeet(rec.Meter, bodies) {
		return bodies, ok
	}
	if joined, ok := rec.AroundShips(bodies, effort); ok {
		return joined, true
	}
	return bodies, true
}

// growth returns the fate of the present cells if they grow, and otherwise nil. It uses the tiles.
func (s *run) growth(cells ash.Cells) *fate {
	bodies, loose := s.Recogniser.Gather(cells, shortEffort())
	if s.early.generation == 0 {
		s.early = fate{generation: s.Now, bodies: slices.Clone(bodies)}
	}
	if f := s.replicators(cells, bodies, loose); f != nil {
		return f
	}
	if g := (&steady{cells: cells, bodies: bodies, loose: loose}); s.findPeriod(g) {
		return s.takeApart(g)
	}
	return nil
}

// fateAtLimit gives a soup that is still growing a code for its rate. Its ash is what has lasted since it was young:
// the rest is what the growth has made, of which there is more the longer it runs.
func (s *run) fateAtLimit() fate {
	f := fate{generation: s.Now, atLimit: true}
	if code, grows := powerCode(powerOf(s.Populations)); grows {
		f.engines = []string{code}
		f.bodies = lasting(s.early.bodies, s.Now-s.early.generation, s.Cells())
	}
	return f
}

// lasting keeps the bodies that are intact in the cells of some generations later.
func lasting(bodies []ash.Body, generations int, later ash.Cells) []ash.Body {
	return slices.DeleteFunc(bodies, func(b ash.Body) bool {
		return !later.HasAll(b.AppendAt(nil, generations), image.Point{})
	})
}

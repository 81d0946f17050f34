package soup

import (
	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/stride"
)

// The limits of one soup.
const (
	// maxCost is in the prices of the reference mesh. Life's longest-lived known soups take a tenth of it.
	maxCost = 500_000_000
	// maxPopulation is the most live cells at the end of a stride.
	maxPopulation = 100_000
	// firstDeepInspection is the age, in generations, at which long periods and steady growth are first looked for.
	// That is done again at each doubling.
	firstDeepInspection = 16384
	// deepSteps is the most cells that one deep inspection steps in search of long periods.
	deepSteps = 2_500_000
	// maxLoose is the most loose clusters that are gathered into larger bodies.
	maxLoose = 200
)

// A run is one soup on its way.
type run struct {
	stride.Run
	fate Fate
	// began is the work of the tiles once the soup was loaded.
	began int64
	// The next inspection is not before the generation notBefore, unless it is the deep one at the age deepAt.
	notBefore, deepAt int
}

// cost returns the work of the tiles on this soup.
func (s *run) cost() int64 { return s.Tiles.Work() - s.began }

// settle runs a soup until its fate is known or it is over a limit. The only error is stride.ErrOvertaken.
func (s *run) settle(cells ash.Cells) error {
	s.Start(cells)
	s.began = s.Tiles.Work()
	s.deepAt = firstDeepInspection
	for !s.fate.Settled && s.fate.GrowthPeriod == 0 {
		s.Advance(stride.Length)
		if err := s.FollowShips(); err != nil {
			return err
		}
		population := s.NotePopulation()
		if population > maxPopulation || s.cost() > maxCost {
			break
		}
		if s.SeemsSettled() && s.Now >= s.notBefore || s.Age() >= s.deepAt {
			s.inspect()
		}
	}
	return nil
}

// inspect takes the present generation apart. It sets the fate, or else leaves the tiles ready to go on.
func (s *run) inspect() {
	m := s.Recogniser.Meter
	cells := s.Cells()
	effort := ash.Effort{MaxPeriod: ash.ShortPeriod, MaxLoose: maxLoose, WithoutShips: true}
	deep := s.Age() >= s.deepAt
	if deep {
		s.deepAt = 2 * s.Age()
	}
	if deep && s.SeemsPeriodic() {
		effort.MaxPeriod = s.Age() / 2
		effort.Steps = &ash.StepBudget{Left: deepSteps}
	}

	bodies, resolved := s.Recogniser.Resolve(cells, effort)
	if !resolved {
		s.notBefore = s.Wait()
		if deep {
			cells = ash.Clone(m, cells) // the search for growth uses the tiles
			s.fate.GrowthPeriod = s.growthPeriod(cells)
			if s.fate.GrowthPeriod == 0 {
				s.Start(cells)
			}
		}
		return
	}

	next, over := ash.NextMeeting(m, bodies)
	if next == ash.Forever {
		s.fate = Fate{Settled: true, Bodies: bodies}
		return
	}
	s.notBefore = s.WaitForMeeting(next, over)
	if next >= stride.MinSkip {
		s.Skip(next, ash.CellsAt(m, bodies, next))
	}
}

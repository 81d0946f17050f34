package classify

import (
	"fmt"
	"image"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/stride"
)

// A run is one pattern on its way.
type run struct {
	*Classifier
	stride.Run
	limits limits
	// The work of stepping, and that on the meter, when the run began.
	steppingBegan, meterBegan int64
	// The next inspection is not before the generation notBefore, unless it is the deep one at the age deepAt.
	notBefore, deepAt int
	// forecastAt is the age before which a forecast is not worth another try.
	forecastAt int

	history     history
	recurrences recurrenceDetector
	pace        pace
	bounds      image.Rectangle // when seemsConfined was last asked
}

func (c *Classifier) newRun(l limits) *run {
	return &run{
		Classifier: c, Run: stride.Run{Recogniser: c.rec, Tiles: c.tiles},
		limits: l, steppingBegan: c.steppingWork(), meterBegan: c.meter.Work(), deepAt: l.deepFrom,
	}
}

// workLeft returns what the tiles and HashLife may still do.
func (r *run) workLeft() int64 { return r.limits.work - (r.steppingWork() - r.steppingBegan) }

// outOfWork reports whether the limit on work is passed.
func (r *run) outOfWork() bool {
	return r.workLeft() < 0 || r.meter.Work()-r.meterBegan > r.limits.work
}

func (r *run) settle(cells ash.Cells) (Fate, error) {
	fate := r.inspect(cells)
	for fate == nil {
		if r.outOfWork() {
			return Fate{}, unsettledBy(r.Now, r.Population())
		}
		if err := r.runStride(); err != nil {
			return Fate{}, err
		}
		fate = r.recurrence()
		if fate == nil && (r.SeemsSettled() && r.Now >= r.notBefore || r.Age() >= r.deepAt) {
			fate = r.inspect(r.Cells())
		}
	}
	return *fate, nil
}

func unsettledBy(generation, population int) error {
	return fmt.Errorf("%w by generation %d, when it has %d cells", ash.ErrUnsettled, generation, population)
}

// runStride runs the next stride, or a leap in its place.
func (r *run) runStride() error {
	if !r.leap() {
		r.advanceStride()
		if err := r.FollowShips(); err != nil {
			return err
		}
	}
	population := r.NotePopulation()
	if r.Progress != nil {
		r.Progress(r.Now)
	}
	if population > r.limits.population && !r.pace.leapt || r.outOfWork() {
		return unsettledBy(r.Now, population)
	}
	return nil
}

// inspect takes the present generation apart, and returns its fate if that gives it. Otherwise the
// tiles are left ready to go on. They hold the present generation, unless that is the first.
func (r *run) inspect(cells ash.Cells) *Fate {
	effort := ash.Short()
	deep := r.Age() >= r.deepAt
	if deep {
		r.deepAt = 2 * r.Age()
		effort = r.deepEffort(cells)
	}
	r.addCheckpoint(cells)

	r.notBefore = r.Wait()
	bodies, resolved := r.rec.Resolve(cells, effort)
	next := 0 // the generations until the next meeting, if only bodies are left
	if resolved {
		var over int
		next, over = ash.NextMeeting(r.meter, bodies)
		if next == ash.Forever {
			return r.settledInto(bodies)
		}
		if loops, ok := r.asLoops(bodies, effort); ok {
			return r.settledInto(loops)
		}
		r.notBefore = r.WaitForMeeting(next, over)
	}

	if deep {
		cells = ash.Clone(r.meter, cells) // the search for growth uses the tiles
		if growth := r.growth(cells); growth != nil {
			return &Fate{Growth: growth}
		}
	}
	switch {
	case r.skipByForecast(cells, next):
	case next >= stride.MinSkip:
		r.skip(next, ash.CellsAt(r.meter, bodies, next))
	case deep || r.Age() == 0:
		r.Start(cells)
	}
	return nil
}

// collectionPeriod is the longest period that is sought in each part of a pattern that only seems confined.
// That is a guess, so it must cost little where it is wrong.
const collectionPeriod = 400

// deepEffort returns how hard a deep inspection looks for long periods.
func (r *run) deepEffort(cells ash.Cells) ash.Effort {
	switch {
	case r.SeemsPeriodic():
		const workPerStep = 200 // several times what a cell's step takes, so that a search in vain leaves most work
		steps := int(min(r.limits.work, defaultWork) / workPerStep)
		return ash.Effort{MaxPeriod: r.Age() / 2, Steps: &ash.StepBudget{Left: steps}}
	case r.seemsConfined(cells):
		// Each cell is in several gatherings. Beyond maxCells the search would take over half a second.
		const periodsPerCell, maxCells = 24, 1500
		steps := periodsPerCell * collectionPeriod * min(len(cells), maxCells)
		return ash.Effort{MaxPeriod: min(r.Age()/2, collectionPeriod), Steps: &ash.StepBudget{Left: steps}}
	}
	return ash.Short()
}

// seemsConfined says whether the pattern is about where it was when this was last asked.
// A collection of oscillators is, long before its population repeats.
func (r *run) seemsConfined(cells ash.Cells) bool {
	const sway = 16 // cells by which an oscillator's edge may move
	before := r.bounds
	r.bounds = cells.Bounds()
	return r.bounds.In(before.Inset(-sway))
}

// asLoops joins bodies that will meet into larger ones that never do, if the effort is for long periods.
// A glider loop may be nothing but still lifes and gliders at this moment.
func (r *run) asLoops(bodies []ash.Body, effort ash.Effort) ([]ash.Body, bool) {
	if effort.MaxPeriod <= ash.ShortPeriod {
		return nil, false
	}
	forShuttles := effort
	forShuttles.MaxPeriod = min(effort.MaxPeriod, collectionPeriod)
	loops, ok := r.rec.AroundShips(bodies, forShuttles)
	if !ok {
		loops, ok = r.rec.AsOne(bodies, nil, effort)
	}
	return loops, ok && ash.NeverMeet(r.meter, loops)
}

// growth returns the steady growth of the present cells, if they have any. It uses the tiles.
func (r *run) growth(cells ash.Cells) *Growth {
	r.recurrences.noteAnotherStride()
	r.pace.note(len(cells), r.steppingWork())
	growth := r.steadyGrowth(cells)
	r.pace.began = r.steppingWork()
	return growth
}

// skip goes on from the cells of a later generation.
func (r *run) skip(generations int, cells ash.Cells) {
	r.history.markFar()
	r.Skip(generations, cells)
	r.addCheckpoint(cells)
	r.recurrences.see(fingerprint(r.meter, cells), r.Now)
}

// settledInto returns the fate of a pattern that is now some bodies, which never meet.
func (r *run) settledInto(bodies []ash.Body) *Fate {
	fate := &Fate{Bodies: bodies, Generation: r.Now}
	fate.Lifespan, _ = r.lifespan(func(generation int, cells ash.Cells) bool {
		t := generation - fate.Generation
		return len(cells) == ash.Population(bodies, t) && slices.Equal(cells, ash.CellsAt(r.meter, bodies, t))
	})
	return fate
}

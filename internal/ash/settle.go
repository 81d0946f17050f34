package ash

import (
	"errors"
	"fmt"
	"image"
	"slices"
)

// ErrUnsettled is wrapped by the error for a pattern that has not settled within its budget.
var ErrUnsettled = errors.New("it has not settled")

// A Budget says how long a pattern may run. It counts work and not time, so a pattern's fate is always the same.
type Budget struct {
	// Work is in rough nanoseconds.
	Work int64
	// Population is the most live cells.
	Population int
	// DeepFrom is the first generation at which long periods and steady growth are looked for.
	// That is done again at each doubling.
	DeepFrom int
	// Thorough is for a pattern that somebody asks about. It gets a lifespan, and every means of finding its fate.
	// A soup does not: which soups settle is part of the census format, so their means must not change.
	Thorough bool
}

// A Fate is what becomes of a pattern: it settles into bodies or into a giant, or it grows steadily.
type Fate struct {
	// Bodies count their generations from Generation. Each may be several objects.
	Bodies     []Body
	Generation int
	// Lifespan is the first generation from which there is nothing but those bodies, or the giant.
	Lifespan int
	Giant    *Giant
	Growth   *Growth
}

const (
	// stride is how often the population is looked at. Most periods divide it, or five times it.
	stride = 48
	// leastJump is the fewest generations that are skipped while the bodies are far apart.
	leastJump = 1000
	// soupLoose is the most clusters of a soup that are gathered into larger objects.
	soupLoose = 200
	// collectionPeriod is the longest period that is sought in each part of a pattern that only seems confined.
	// That is a guess, so it must cost little where it is wrong.
	collectionPeriod = 400
	// mostPopulations bounds the strides that are remembered. It is more than a soup's budget allows.
	mostPopulations = 1 << 19
	// eagerCells is the most cells of a pattern whose ships are set aside. In a larger one, those few would save little.
	eagerCells = 2000
)

// A run is one pattern on its way.
type run struct {
	*Lab
	Budget
	now, skipped int // generations
	// The work of the engines, and the lab's own, when the run began.
	began, labBegan int64
	populations     []int
	// A look at the objects is not worth while before notBefore, and looks deep at deepAt.
	notBefore, deepAt int
	// escaped is the ships that are set aside, with their generations counted from now. There are none unless eager.
	escaped []Body
	eager   bool

	// The rest is only for a thorough run.
	history     history
	recurrences recurrenceDetector
	pace        pace
	bounds      image.Rectangle // at the last deep look
	// forecastAt is the age before which a forecast is not worth another try.
	forecastAt int
}

// Settle runs cells until their fate is certain. The error, if any, wraps ErrUnsettled.
func (l *Lab) Settle(cells Cells, budget Budget) (Fate, error) {
	fate, err := (&run{Lab: l, Budget: budget, eager: len(cells) <= eagerCells}).settle(cells)
	if errors.Is(err, errOvertaken) {
		return (&run{Lab: l, Budget: budget}).settle(cells)
	}
	return fate, err
}

// start puts all the cells into the tiles.
func (r *run) start(cells Cells) {
	r.load(cells)
	r.escaped, r.engine.Hold = nil, r.eager
}

// age returns the generations that have been run, without those that were skipped.
func (r *run) age() int { return r.now - r.skipped }

func (r *run) population() int { return r.engine.Population() + Population(r.escaped, 0) }

// spent reports whether the budget of work is used up.
func (r *run) spent() bool {
	return r.engineWork()-r.began > r.Work || r.Thorough && r.work-r.labBegan > r.Work
}

func (r *run) settle(cells Cells) (Fate, error) {
	r.began, r.labBegan, r.deepAt = r.engineWork(), r.work, r.DeepFrom
	r.mostLoose = soupLoose
	var fate *Fate
	if r.Thorough {
		r.mostLoose = forever
		fate = r.look(cells)
	} else {
		r.start(cells)
		r.began = r.engineWork()
	}
	r.populations = make([]int, 0, 64)
	for fate == nil {
		if r.spent() && r.Thorough {
			return Fate{}, r.unsettled(r.population())
		}
		if err := r.runStride(); err != nil {
			return Fate{}, err
		}
		if fate = r.recurrence(); fate != nil {
			break
		}
		if r.seemsSettled() && r.now >= r.notBefore || r.age() >= r.deepAt {
			fate = r.look(nil)
		}
	}
	return *fate, nil
}

func (r *run) unsettled(population int) error {
	return fmt.Errorf("%w by generation %d, when it has %d cells", ErrUnsettled, r.now, population)
}

// runStride runs the next stride, or a leap in its place.
func (r *run) runStride() error {
	if !r.leap() {
		r.advanceStride()
		if err := r.follow(); err != nil {
			return err
		}
	}
	if len(r.populations) == mostPopulations {
		r.populations = slices.Delete(r.populations, 0, mostPopulations/2)
	}
	population := r.population()
	r.populations = append(r.populations, population)
	if r.Progress != nil {
		r.Progress(r.now)
	}
	if population > r.Population && !r.pace.leapt || r.spent() {
		return r.unsettled(population)
	}
	return nil
}

// seemsSettled says when the objects are worth a look. It proves nothing.
func (r *run) seemsSettled() bool {
	repeats := func(lag int) bool {
		p := r.populations
		return len(p) > 2*lag && p[len(p)-1] == p[len(p)-1-lag] && p[len(p)-1] == p[len(p)-1-2*lag]
	}
	return repeats(1) || repeats(5) || r.engine.Asleep()
}

// seemsPeriodic says when a long period is worth looking for.
func (r *run) seemsPeriodic() bool {
	const samples = 16
	end := len(r.populations)
	for lag := 1; lag+samples <= end; lag++ {
		if slices.Equal(r.populations[end-samples:], r.populations[end-samples-lag:end-lag]) {
			return true
		}
	}
	return false
}

// seemsConfined is asked at each deep look, and says whether the pattern is about where it was at the last.
// A collection of oscillators is, long before its population repeats.
func (r *run) seemsConfined(cells Cells) bool {
	const sway = 16 // cells by which an oscillator's edge may move
	before := r.bounds
	r.bounds = cells.Bounds()
	return r.bounds.In(before.Inset(-sway))
}

// look takes the present generation apart, and returns its fate if that gives it. Otherwise the
// tiles are left ready to go on. They hold the present generation, unless it is given as the first.
func (r *run) look(first Cells) *Fate {
	defer func() { r.allowed = 0 }()
	cells, age, longest := first, r.age(), shortPeriod
	if age > 0 {
		cells = r.present(r.escaped...)
	}
	deep := age >= r.deepAt
	if deep {
		r.deepAt = 2 * age
	}
	switch {
	case !deep:
	case r.seemsPeriodic():
		longest = age / 2
		r.steps, r.allowed = 0, int(min(r.Work, 6e9)/200)
	case r.Thorough && r.seemsConfined(cells):
		longest = min(age/2, collectionPeriod)
		r.steps, r.allowed = 0, 24*collectionPeriod*min(len(cells), 1500)
	}
	if r.Thorough {
		r.remember(cells)
	}

	bodies, resolved := r.resolve(cells, longest)
	next, past := 0, 0
	if resolved {
		next, past = r.nextEncounter(bodies)
	}
	if resolved && next != forever && r.Thorough && longest > shortPeriod {
		// A glider loop may be nothing but still lifes and gliders at this moment.
		machines, ok := r.aroundShips(bodies, min(longest, collectionPeriod))
		if !ok {
			machines, ok = r.asOne(bodies, nil, longest)
		}
		if ok && r.neverMeet(machines) {
			bodies, next = machines, forever
		}
	}
	if next == forever {
		return r.settledInto(bodies)
	}

	r.notBefore = r.now + age/8
	if resolved {
		r.notBefore = r.now + min(past, next+leastJump)
	}
	r.allowed = 0
	unloaded := age == 0
	if deep && (r.Thorough || !resolved) {
		cells, unloaded = r.clone(cells), true
		if growth := r.growth(cells); growth != nil {
			return &Fate{Growth: growth}
		}
	}
	switch {
	case r.Thorough && r.jumpByForecast(cells, next):
	case next >= leastJump:
		r.jump(next, r.At(bodies, next))
	case unloaded:
		r.start(cells)
	}
	return nil
}

// growth returns the steady growth of the present cells, if they have any. It uses the tiles.
func (r *run) growth(cells Cells) *Growth {
	if !r.Thorough {
		return r.soupGrowth(cells, min(r.age(), 1<<15))
	}
	r.recurrences.watchAnew()
	r.pace.note(len(cells), r.engineWork())
	defer func() { r.pace.began = r.engineWork() }()
	return r.steadyGrowth(cells)
}

// jump goes on from the cells of a later generation.
func (r *run) jump(generations int, cells Cells) {
	if r.Thorough {
		r.history.markSkip()
	}
	r.now += generations
	r.skipped += generations
	if r.Thorough {
		r.remember(cells)
		r.recurrences.see(r.fingerprint(cells), r.now)
	}
	r.start(cells)
}

// settledInto returns the fate of a pattern that is now some bodies, which never meet.
func (r *run) settledInto(bodies []Body) *Fate {
	fate := &Fate{Bodies: bodies, Generation: r.now}
	if r.Thorough {
		fate.Lifespan, _ = r.lifespan(func(generation int, cells Cells) bool {
			t := generation - fate.Generation
			return len(cells) == Population(bodies, t) && slices.Equal(cells, r.At(bodies, t))
		})
	}
	return fate
}

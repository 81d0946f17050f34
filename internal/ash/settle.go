package ash

import (
	"errors"
	"fmt"
	"slices"
)

// ErrUnsettled is wrapped by the error for a pattern that has not settled within its budget.
var ErrUnsettled = errors.New("it has not settled")

// A Budget says how long a pattern may run. It counts work and not time, so a pattern's fate is always the same.
type Budget struct {
	// Work is in rough nanoseconds of the tiles.
	Work int64
	// Population is the most live cells.
	Population int
	// DeepFrom is the first generation at which long periods and steady growth are looked for. That is done again at each doubling.
	DeepFrom int
	// Lifespan asks for the generation at which the pattern settled.
	Lifespan bool
}

// A Fate is what becomes of a pattern: it settles into bodies, or it grows steadily.
type Fate struct {
	// Bodies count their generations from Generation. Each may be several objects.
	Bodies     []Body
	Generation int
	// Lifespan is the first generation from which there is nothing but those bodies.
	Lifespan int
	Growth   *Growth
}

const (
	// stride is how often the population is looked at. Most periods divide it, or five times it.
	stride = 48
	// leastJump is the fewest generations that are skipped while the bodies are far apart.
	leastJump = 1000
	// soupLoose is the most clusters of a soup that are gathered into larger objects.
	soupLoose = 200
)

// A checkpoint is a generation to run from again.
type checkpoint struct {
	generation int
	cells      Cells
}

// A run is one pattern on its way.
type run struct {
	*Lab
	Budget
	now, skipped int // generations
	began        int64
	populations  []int
	// A look at the objects is not worth while before notBefore, and looks deep at deepAt.
	notBefore, deepAt int
	checkpoints       []checkpoint
	// escaped is the ships that are set aside, with their generations counted from now. There are none unless eager.
	escaped []Body
	eager   bool
}

// Settle runs cells until their fate is certain. The error, if any, wraps ErrUnsettled.
func (l *Lab) Settle(cells Cells, budget Budget) (Fate, error) {
	fate, err := (&run{Lab: l, Budget: budget, eager: true}).settle(cells)
	if errors.Is(err, errOvertaken) {
		return (&run{Lab: l, Budget: budget}).settle(cells)
	}
	return fate, err
}

// start puts all the cells into the engine.
func (r *run) start(cells Cells) {
	r.load(cells)
	r.escaped, r.engine.Hold = nil, r.eager
}

func (r *run) population() int {
	n := r.engine.Population()
	for _, ship := range r.escaped {
		n += len(ship.Phases[0])
	}
	return n
}

func (r *run) settle(cells Cells) (Fate, error) {
	r.mostLoose = forever
	if !r.Lifespan {
		r.mostLoose = soupLoose
	}
	r.start(cells)
	r.began, r.deepAt, r.populations = r.engine.Work, r.DeepFrom, make([]int, 0, 64)
	for due := r.Lifespan; ; due = r.seemsSettled() {
		if age := r.now - r.skipped; due && r.now >= r.notBefore || age >= r.deepAt {
			if fate, done := r.look(); done {
				return fate, nil
			}
		}
		r.advance(stride)
		r.now += stride
		if err := r.follow(); err != nil {
			return Fate{}, err
		}
		r.populations = append(r.populations, r.population())
		if r.Progress != nil {
			r.Progress(r.now)
		}
		if population := r.populations[len(r.populations)-1]; population > r.Population || r.engine.Work-r.began > r.Work {
			return Fate{}, fmt.Errorf("%w by generation %d, when it has %d cells", ErrUnsettled, r.now, population)
		}
	}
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

// look takes the present generation apart, and says whether that gives its fate.
func (r *run) look() (fate Fate, done bool) {
	defer func() { r.allowed = 0 }()
	cells, age, longest := r.present(r.escaped...), r.now-r.skipped, shortPeriod
	deep := age >= r.deepAt
	if deep {
		r.deepAt = 2 * age
	}
	if deep && r.seemsPeriodic() {
		longest = age / 2
		r.steps, r.allowed = 0, int(min(r.Work, 6e9)/200)
	}
	if r.Lifespan {
		r.checkpoints = append(r.checkpoints, checkpoint{r.now, slices.Clone(cells)})
	}
	bodies, ok := r.resolve(cells, longest)
	if !ok {
		if r.notBefore = r.now + age/8; deep {
			cells = slices.Clone(cells)
			fate.Growth = r.growth(cells, min(age, 1<<15))
			if fate.Growth == nil {
				r.start(cells)
			}
		}
		return fate, fate.Growth != nil
	}
	next, past := r.nextEncounter(bodies)
	if next == forever {
		fate = Fate{Bodies: bodies, Generation: r.now}
		if r.Lifespan {
			fate.Lifespan = r.lifespan(fate)
		}
		return fate, true
	}
	if r.notBefore = r.now + min(past, next+leastJump); next >= leastJump {
		cells = r.At(bodies, next)
		r.now, r.skipped = r.now+next, r.skipped+next
		r.checkpoints = append(r.checkpoints, checkpoint{r.now, cells})
		r.start(cells)
	}
	return fate, false
}

// lifespan finds, by halving, the first generation that is just the final bodies taken back in time.
func (r *run) lifespan(fate Fate) int {
	settled := func(c checkpoint) bool { return slices.Equal(c.cells, r.At(fate.Bodies, c.generation-fate.Generation)) }
	i := len(r.checkpoints) - 1
	for i >= 0 && settled(r.checkpoints[i]) {
		i--
	}
	if i < 0 {
		return 0
	}
	early, late := r.checkpoints[i], r.checkpoints[i+1].generation
	for late-early.generation > 1 {
		half := (late - early.generation) / 2
		r.load(early.cells)
		r.advance(half)
		if middle := (checkpoint{early.generation + half, slices.Clone(r.present())}); settled(middle) {
			late = middle.generation
		} else {
			early = middle
		}
	}
	return late
}

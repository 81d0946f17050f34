// Package outcome finds what each of many small scenes leaves. A board settles most, and a classifier the rest.
package outcome

import (
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/board"
	"github.com/vida-life/vida/internal/ash/classify"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/rule"
)

// An Outcome is what a scene leaves. It lasts until the next call of its runner.
type Outcome struct {
	// The objects count their generations from generation.
	classify.Remains
	generation int

	lifespan int
	// board and its bodies are set if the lifespan and the population are still to be found.
	board  *board.Board
	bodies []ash.Body
}

// A Runner runs scenes under one rule, on one goroutine.
type Runner struct {
	Meter      *meter.Meter
	recogniser *ash.Recogniser
	board      *board.Board // nil if the memory is too small for one
	classifier *classify.Classifier
	// These are scratch.
	segments []board.Segment
	objects  []ash.Body
}

const (
	// cachedForBoard is the cells of the shapes that are remembered, as in package soup.
	cachedForBoard = 1 << 17
	// maxOnBoard is the generations after which the board gives up. It cannot find long periods or growth, so more
	// would be wasted on those. With fewer, more methuselahs would be run twice.
	maxOnBoard = 16384
)

// NewRunner returns a runner for a rule that ash.CheckRule accepts.
func NewRunner(m *meter.Meter, r rule.Rule) *Runner {
	runner := &Runner{Meter: m, recogniser: ash.NewRecogniser(m, r)}
	runner.classifier = classify.New(ash.NewRecogniser(m, r), 1) // its long runs would fill the cache of the board
	runner.recogniser.MaxCached = cachedForBoard
	if m.CanKeep(board.HistoryBytes / 2) { // so it has a quarter of the limit at most
		m.Reserve(board.HistoryBytes, "a board")
		runner.board = board.NewWithHistory(runner.recogniser)
	}
	return runner
}

// Run returns what some cells leave. They should lie near the origin. If they grow for ever, or do not settle within
// some seconds of work, the error wraps ash.ErrUnsettled.
func (r *Runner) Run(cells ash.Cells) (Outcome, error) {
	r.segments = r.segments[:0]
	for _, p := range cells {
		r.segments = append(r.segments, board.Segment{From: p, Bits: 1})
	}
	if r.board != nil {
		if bodies, generation, ok := r.board.Settle(r.segments, maxOnBoard); ok {
			r.objects = r.recogniser.Objects(r.objects[:0], bodies)
			remains := classify.Remains{Objects: r.objects}
			return Outcome{Remains: remains, generation: generation, board: r.board, bodies: bodies}, nil
		}
	}
	work := classify.DefaultMaxWork.Nanoseconds()
	fate, err := r.classifier.Settle(cells, work)
	if err != nil {
		return Outcome{}, err
	}
	remains, err := r.classifier.Remains(fate, work)
	return Outcome{Remains: remains, generation: fate.Generation, lifespan: fate.Lifespan}, err
}

// Lifespan returns the first generation that has nothing but the objects, and its population.
func (o *Outcome) Lifespan() (lifespan, population int) {
	if o.board == nil {
		return o.lifespan, o.Population
	}
	lifespan = o.board.Lifespan(o.bodies)
	return lifespan, ash.Population(o.bodies, lifespan-o.generation)
}

// Without returns the remains without a body of the scene, if that is left just as it would be had it been alone.
// Otherwise it returns them all, and false.
func (o *Outcome) Without(remains classify.Remains, b ash.Body) (_ classify.Remains, survives bool) {
	own := ash.Cells(b.AppendAt(nil, o.generation))
	found := 0
	rest := remains
	rest.Objects = slices.DeleteFunc(slices.Clone(remains.Objects), func(object ash.Body) bool {
		isPart := own.HasAll(object.Phases[0], object.At)
		if isPart {
			found += len(object.Phases[0])
		}
		return isPart
	})
	if found < len(own) {
		return remains, false
	}
	return rest, true
}

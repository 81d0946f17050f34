package collide

import (
	"errors"
	"fmt"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/classify"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/life"
)

// Parts makes bodies of the patterns that a search is given: its ship, its target or its catalysts.
type parts struct {
	meter      *meter.Meter
	rec        *ash.Recogniser
	classifier *classify.Classifier
	work       int64 // for each pattern
}

func newParts(m *meter.Meter, r rule.Rule, opts Options) parts {
	rec := ash.NewRecogniser(m, r)
	return parts{m, rec, classify.New(rec, opts.Threads), classify.Work(m.Context(), opts.MaxWork)}
}

var (
	errTooLarge = errors.New("has too many cells in all its phases")
	errEvolves  = errors.New("it does not recur as a whole")
)

// unfit returns the error for a pattern that cannot play its part.
func unfit(part, wanted string, cause error) error {
	if errors.Is(cause, errTooLarge) {
		return fmt.Errorf("%s %w", part, cause)
	}
	return advice.Errorf("%s is not %s: %w", part, wanted, cause)
}

// recurring returns a pattern as one body, with its top-left cell at the origin.
func (s parts) recurring(p *life.Pattern) (ash.Body, error) {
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
		return whole, errEvolves
	case !ok:
		return whole, errTooLarge
	}
	return s.fromPhase(whole, -fate.Generation, geom.Identity), nil
}

// fromPhase returns a body that starts in another generation, after a transform, with its top-left cell at the origin.
func (s parts) fromPhase(b ash.Body, start int, transform geom.Transform) ash.Body {
	phases := make([]ash.Cells, b.Period())
	for t := range phases {
		phases[t] = ash.Transformed(s.meter, b.AppendAt(nil, start+t), transform)
	}
	return ash.Body{Cycle: ash.NewCycle(s.meter, phases, transform.Apply(b.Move)), At: phases[0].Bounds().Min.Mul(-1)}
}

// catalyst returns a pattern as a body, if it can be a catalyst.
func (s parts) catalyst(p *life.Pattern) (ash.Body, error) {
	if err := ash.Check(open(p)); err != nil {
		return ash.Body{}, err
	}
	cells := ash.FromPattern(s.meter, open(p))
	switch {
	case len(cells) == 0:
		return ash.Body{}, errors.New("it has no live cell")
	case cells.Side() > maxCatalystSide:
		return ash.Body{}, fmt.Errorf("it is over %d cells across", maxCatalystSide)
	}
	switch b, ok := s.rec.Body(cells, maxCatalystPeriod); {
	case !ok:
		return b, fmt.Errorf("it does not recur within %d generations", maxCatalystPeriod)
	case b.Moves():
		return b, errors.New("it moves")
	default:
		return b, nil
	}
}

package film

import (
	"context"
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/draw/action"
)

// An outline is what a run shows of a film, before anything is drawn.
type outline struct {
	step   *big.Int
	frames []extent
	last   pattern.Data
	// hasAction is false if no frame was seen to hold more than ships that part.
	hasAction bool
	// repeated, if not nil, is a generation that the last whole step did not change.
	repeated *pattern.Data
}

// An extent is where the cells of one frame lie. Action is empty if they are all escaped ships, or were not looked at.
type extent struct {
	age           *big.Int
	whole, action quadtree.Rect
}

// An actionSearch says in which frames an outline looks for the action.
type actionSearch int

const (
	noAction actionSearch = iota
	// outerAction is for a fixed camera. It spares the frames that lie in the room of those before them.
	outerAction
	everyAction
)

// maxActionCells is the most cells of a frame in which escaped ships are sought. They take as long as drawing it does.
const maxActionCells = 1 << 17

func nowhere() quadtree.Rect { return quadtree.RectOf(image.Rectangle{}) }

// outlineOf runs n generations without drawing them.
func (f *film) outlineOf(ctx context.Context, n, step *big.Int, s actionSearch) (outline, error) {
	o := outline{step: step}
	wholeSteps := int(new(big.Int).Div(n, step).Int64())
	actionSoFar := nowhere()
	err := f.run(ctx, n, step, func(d pattern.Data, age *big.Int) (err error) {
		if len(o.frames) == wholeSteps && step.Cmp(number(1)) > 0 && wholeSteps > 0 && d.SameCells(o.last) {
			o.repeated = &d
		}
		e := extent{age: age, whole: d.Frame(), action: nowhere()}
		isCovered := s == outerAction && o.hasAction && e.whole.In(action.WithMargin(actionSoFar))
		if s != noAction && !isCovered {
			e.action, err = action.Bounds(ctx, d, maxActionCells, f.Run.Memory)
			o.hasAction = o.hasAction || !e.action.Empty()
		}
		if age.Sign() == 0 && d.Generation.Sign() <= 0 { // nothing has escaped from a pattern that was never run
			e.action = e.whole
		}
		actionSoFar = actionSoFar.Union(e.action)
		o.frames = append(o.frames, e)
		o.last = d
		return err
	})
	return o, err
}

// seenBy returns what the first frame must show, for a camera to hold all the action, and all the cells.
func (o outline) seenBy(c camera) (bounds, whole quadtree.Rect) {
	bounds, whole = nowhere(), nowhere()
	for _, e := range o.frames {
		bounds = bounds.Union(c.sees(e.action, e.age))
		whole = whole.Union(c.sees(e.whole, e.age))
	}
	if !o.hasAction {
		return whole, whole
	}
	return bounds, whole
}

// drift returns the camera that goes with the action, or with the ships if the film starts or ends with nothing else.
func (o outline) drift() camera {
	first, last := o.frames[0], o.frames[len(o.frames)-1]
	if first.action.Empty() || last.action.Empty() {
		return cameraBetween(first.whole, last.whole, last.age)
	}
	return cameraBetween(first.action, last.action, last.age)
}

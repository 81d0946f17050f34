package film

import (
	"context"
	"errors"
	"math/big"

	"github.com/vida-life/vida/internal/cells/pattern"
)

// errEnough ends a run early.
var errEnough = errors.New("the run has gone far enough")

// maxWarmUp is the most periods that an engine is given to fill its view. A stream crosses 1000 cells in fewer.
const maxWarmUp = 300

// warmUp moves the start on by whole periods, until the output of an engine has reached the edge of the view, and each
// period looks like the last. It moves the engine's rectangles and the viewport along. If that time does not come, it
// changes nothing.
func (f *film) warmUp(ctx context.Context, engine *subject) (isSteady bool, err error) {
	c, period := engine.camera, engine.camera.generations
	f.setRoom(engine.room)
	var early pattern.Data
	var earlyAge *big.Int
	err = f.run(ctx, new(big.Int).Mul(period, number(maxWarmUp)), period, func(d pattern.Data, age *big.Int) error {
		if earlyAge != nil {
			room := f.room.Moved(c.cell(earlyAge))
			seen, isAlike, err := c.compare(early, d, room, period, f.Run.Memory)
			if err != nil {
				return err
			}
			if isAlike && !seen.Live().Empty() {
				return errEnough
			}
		}
		early, earlyAge = d, age
		return nil
	})
	if !errors.Is(err, errEnough) {
		return false, err
	}
	f.start = early
	engine.bounds = engine.bounds.Moved(c.cell(earlyAge))
	engine.room = engine.room.Moved(c.cell(earlyAge))
	if f.Viewport != nil {
		f.Viewport = new(f.Viewport.Moved(c.cell(earlyAge)))
	}
	return true, nil
}

package film

import (
	"context"
	"math/big"

	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/draw/action"
)

// plan chooses the generations, the camera and the room, and makes the outline.
func (f *film) plan(ctx context.Context) error {
	if f.Generations.Sign() == 0 && !f.Loop {
		return f.planWhole(ctx)
	}
	limit := maxPeriod
	if !f.Loop && !f.Follow && f.Generations.Cmp(number(limit)) < 0 {
		limit = int(f.Generations.Int64())
	}
	cycle, recurs, err := f.findCycle(ctx, limit)
	switch {
	case err != nil:
		return err
	case recurs:
		return f.planCycle(ctx, cycle)
	case !f.isPlane && !f.Follow:
		return f.planWhole(ctx)
	case !f.Loop && !f.Follow && f.Generations.Cmp(number(maxSteps)) <= 0: // too short for an engine to get far
		return f.planAction(ctx, nil)
	}

	fate, err := f.fate(ctx)
	if err != nil {
		return err
	}
	engine, err := f.engine(ctx, fate.Growth)
	switch {
	case err != nil:
		return err
	case engine != nil:
		return f.planEngine(ctx, engine)
	case f.Follow:
		return f.planFollowing(ctx, f.fleet(fate))
	}
	return f.planAction(ctx, nil)
}

// mayUse reports whether the options let the view go with a camera.
func (f *film) mayUse(c camera) bool { return f.Viewport == nil || f.Follow || !c.moves() }

// setRoom takes the viewport if there is one, and else the given room.
func (f *film) setRoom(room quadtree.Rect) {
	f.room = room
	if f.Viewport != nil {
		f.room = *f.Viewport
	}
}

// followMargin is the dead cells around a pattern that is followed. With fewer, too little of the grid passes by for
// it to be seen to move.
const followMargin = 3

// seen returns what the first frame must show for the camera to hold all the action, and all the cells with a margin.
func (f *film) seen() (bounds, whole quadtree.Rect) {
	bounds, whole = f.outline.seenBy(f.camera)
	switch {
	case f.isFinite:
		return bounds, whole
	case f.camera.moves():
		return bounds, whole.Grown(followMargin)
	}
	return bounds, whole.Grown(1)
}

// planWhole shows every cell of every frame.
func (f *film) planWhole(ctx context.Context) error {
	if err := f.makeOutline(ctx, noAction); err != nil {
		return err
	}
	_, whole := f.seen()
	f.setRoom(whole)
	return nil
}

// planCycle is for a pattern that recurs as a whole, as the given camera sees it.
func (f *film) planCycle(ctx context.Context, cycle camera) error {
	f.period = int(cycle.generations.Int64())
	if f.mayUse(cycle) {
		f.camera = cycle
		// One period, played again and again, looks the same as many.
		isWholePeriods := new(big.Int).Mod(f.Generations, cycle.generations).Sign() == 0
		isLong := f.Generations.Cmp(number(maxSteps)) > 0
		if f.Loop || isWholePeriods && isLong || f.period == 1 {
			f.Generations = cycle.generations
		}
	}
	return f.planWhole(ctx)
}

// widestFixedSide is the most cells across a view that stays behind while an engine goes on. Past it, a cell would
// have under 3 pixels.
const widestFixedSide = 266

// planAction keeps the view fixed, and lets ships leave it. But if that view is too wide, it takes that of an engine,
// unless that is nil.
func (f *film) planAction(ctx context.Context, engine *subject) error {
	if f.Viewport != nil {
		return f.planWhole(ctx)
	}
	if err := f.makeOutline(ctx, outerAction); err != nil {
		return err
	}
	f.room = action.Room(f.seen())
	if engine != nil && action.Side(f.room) > widestFixedSide {
		f.aimAt(engine)
	}
	return nil
}

// planFollowing goes with a subject, or if that is nil with all of the action.
func (f *film) planFollowing(ctx context.Context, s *subject) error {
	if s != nil {
		err := f.makeOutline(ctx, noAction)
		f.aimAt(s)
		return err
	}
	if err := f.makeOutline(ctx, everyAction); err != nil {
		return err
	}
	f.camera = f.outline.drift()
	f.setRoom(action.Room(f.seen()))
	return nil
}

// aimAt has the view go with a subject. It leaves out the sides of its room that stay empty, but Follow keeps as much
// of them as has the subject in the middle.
func (f *film) aimAt(s *subject) {
	f.camera = s.camera
	_, whole := f.seen()
	room := action.Within(s.room, whole)
	if f.Follow {
		room = room.Union(opposite(room, s.bounds))
	}
	f.setRoom(room)
}

// opposite returns r after half a turn about the middle of another rectangle.
func opposite(r, about quadtree.Rect) quadtree.Rect {
	x, y := new(big.Int).Add(about.X, about.EndX()), new(big.Int).Add(about.Y, about.EndY())
	return quadtree.Rect{X: x.Sub(x, r.EndX()), Y: y.Sub(y, r.EndY()), W: r.W, H: r.H}
}

// planEngine is for a gun or a puffer.
func (f *film) planEngine(ctx context.Context, engine *subject) error {
	f.period = int(engine.camera.generations.Int64())
	if f.Loop && f.mayUse(engine.camera) {
		isSteady, err := f.warmUp(ctx, engine)
		if err != nil {
			return err
		}
		if isSteady {
			f.Generations = engine.camera.generations
			return f.planFollowing(ctx, engine)
		}
	}
	if f.Follow {
		return f.planFollowing(ctx, engine)
	}
	return f.planAction(ctx, engine)
}

// Package film writes the run of a pattern as a GIF, and chooses its length, its view and its pace.
//
// plan.go makes those choices. It goes by whether the pattern recurs (cycle.go), by whether it is a gun or a puffer or
// leaves a ship (fate.go), and by a first run that draws nothing (outline.go). warmup.go runs an engine until its view
// recurs. camera.go moves the view, and pace.go says which generations are shown, and for how long.
//
// A film loops if its last frame would look like its first. That frame is then left out. Any other film rests on its
// last frame, so that the outcome can be seen.
package film

import (
	"context"
	"errors"
	"io"
	"math/big"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/draw/picture"
	"github.com/vida-life/vida/internal/forward"
	"github.com/vida-life/vida/internal/sys/budget"
)

// Options says what to film. The fields are as in render.Options.
type Options struct {
	Generations  *big.Int
	Loop, Follow bool
	// Viewport may be nil.
	Viewport *quadtree.Rect
	// Delay is the time for a frame, in hundredths of a second. If it is 0, one is chosen.
	Delay int
	// MaxSide is the most pixels along a side of the view.
	MaxSide int
	Style   picture.Style
	Run     forward.Options
	// Progress is told of the generations that each run has done.
	Progress func(generations *big.Int)
}

// A film is a pattern with the choices that have been made so far. Generations counts from start.
type film struct {
	Options
	start pattern.Data
	// isPlane is false for any bounded grid, and isFinite is true for one that has an end on every side.
	isPlane, isFinite bool

	// period is that of the pattern or of its engine, or 0 if none is known.
	period  int
	camera  camera
	outline outline
	// room is what the first frame shows.
	room quadtree.Rect
}

// Write writes the film of a pattern.
func Write(ctx context.Context, w io.Writer, d pattern.Data, opts Options) error {
	// The engine and the picture are in memory together.
	opts.Run.Memory = budget.Memory(opts.Run.Memory.Bytes()/2 + 1)
	d, shape, err := d.In(opts.Run.World, opts.Run.Memory)
	if err != nil {
		return err
	}
	f := &film{Options: opts, start: d, camera: fixedCamera()}
	f.isPlane = shape == geom.Plane
	f.isFinite = picture.IsFinite(d, opts.Run.World)
	if f.Follow && f.isFinite {
		return errors.New("a view cannot follow a pattern on a bounded grid, which is shown whole; use the plane")
	}
	if err := f.plan(ctx); err != nil {
		return err
	}
	return f.draw(ctx, w)
}

// run calls show with the start, and with a later generation after every step. The last is n generations on.
// Each comes with its age, which is the generations since the start.
func (f *film) run(ctx context.Context, n, step *big.Int, show func(d pattern.Data, age *big.Int) error) error {
	opts := f.Run
	opts.Progress = func(left *big.Int) { f.Progress(new(big.Int).Sub(n, left)) }
	return picture.Frames(ctx, f.start, n, step, opts, func(d pattern.Data) error {
		return show(d, new(big.Int).Sub(d.Generation, f.start.Generation))
	})
}

// draw runs the pattern as the outline did, and writes each frame.
func (f *film) draw(ctx context.Context, w io.Writer) error {
	loops, err := f.loops()
	if err != nil {
		return err
	}
	f.outline.last = pattern.Data{} // its memory is needed
	frames := len(f.outline.frames)
	if loops {
		frames--
	}
	reel := picture.Reel{Out: w, Delays: f.delays(frames, loops), Memory: f.Run.Memory}
	return f.run(ctx, f.outline.frames[frames-1].age, f.outline.step, func(d pattern.Data, age *big.Int) error {
		frame, err := f.frame(d, age)
		if err != nil {
			return err
		}
		return reel.Add(ctx, frame)
	})
}

// loops reports whether the view has the same cells at the end as at the start.
func (f *film) loops() (bool, error) {
	if f.Generations.Sign() == 0 || !f.camera.isOnCell(f.Generations) {
		return false, nil
	}
	_, isAlike, err := f.camera.compare(f.start, f.outline.last, f.room, f.Generations, f.Run.Memory)
	return isAlike, err
}

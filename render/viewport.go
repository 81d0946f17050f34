package render

import (
	"cmp"
	"context"
	"fmt"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/draw/action"
	"github.com/vida-life/vida/internal/draw/picture"
	"github.com/vida-life/vida/internal/sys/brief"
	"github.com/vida-life/vida/life"
)

// maxActionCells is the most cells in which [Action] seeks escaped ships. They take some tenths of a second.
const maxActionCells = 1 << 20

// Action returns a Viewport for a pattern that has been run. It leaves out the ships that have escaped, if those would
// make the rest look much smaller. Otherwise it is what [Write] shows by default.
//
// No cell is left out in generation 0 or before, on a bounded grid, or if there are over a million.
// Of opts, which may be nil, only World and MaxMemory count.
func Action(ctx context.Context, p *life.Pattern, opts *Options) (life.Rect, error) {
	o := *cmp.Or(opts, &Options{})
	d, shape, err := contents(p).In(pattern.World(o.World), o.memory())
	if err != nil {
		return life.Rect{}, err
	}
	room := o.whole(d)
	if shape == geom.Plane && d.Generation.Sign() > 0 {
		bounds, err := action.Bounds(ctx, d, maxActionCells, o.memory())
		if err != nil {
			return life.Rect{}, err
		}
		room = action.Room(bounds, room)
	}
	return life.Rect{X: copyOf(room.X), Y: copyOf(room.Y), Width: copyOf(room.W), Height: copyOf(room.H)}, nil
}

// whole returns a pattern's frame, with a dead cell on each side unless it is a bounded grid.
func (o Options) whole(d pattern.Data) quadtree.Rect {
	if picture.IsFinite(d, pattern.World(o.World)) {
		return d.Frame()
	}
	return d.Frame().Grown(1)
}

func (o Options) checkViewport() error {
	if o.Viewport == nil {
		return nil
	}
	if r := rectOf(*o.Viewport); r.W.Sign() <= 0 || r.H.Sign() <= 0 {
		return fmt.Errorf("a view cannot be %s x %s cells", brief.Number(r.W), brief.Number(r.H))
	}
	return nil
}

// maxSide returns the most pixels along a side of a view, before it is scaled. That is the usual number, unless a
// viewport and a scale together say how large the picture is to be.
func (o Options) maxSide(usual int) int {
	if o.Viewport == nil || o.Scale == 0 {
		return usual
	}
	return max(usual, maxViewSide/o.Scale)
}

func rectOf(r life.Rect) quadtree.Rect {
	return quadtree.Rect{X: copyOf(r.X), Y: copyOf(r.Y), W: copyOf(r.Width), H: copyOf(r.Height)}
}

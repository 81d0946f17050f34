package dense

import (
	"cmp"
	"context"
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A Placed grid has its top-left cell at (X, Y) on the plane.
type Placed struct {
	*grid.Grid
	X, Y *big.Int
}

// crop returns the cells in r, in their place.
func (p Placed) crop(r image.Rectangle) Placed {
	if r == p.Rect() {
		return p
	}
	return Placed{
		p.Crop(r),
		new(big.Int).Add(p.X, big.NewInt(int64(r.Min.X))),
		new(big.Int).Add(p.Y, big.NewInt(int64(r.Min.Y))),
	}
}

// leap is how many generations the plane advances between crops. It is even, so that each starts in the same phase.
const leap = 120

// AdvanceOpen is Advance on the plane, or on a grid of which one side has no
// end. Along such a side the result is cropped to its live cells. Nothing travels
// faster than a cell a generation, so it runs p on a grid whose ends are just out of
// reach, crops, and repeats. It skips ahead once the whole pattern recurs, in
// place or moved. The rule must not have B0.
func AdvanceOpen(ctx context.Context, p Placed, n *big.Int, opts Options) (_ Placed, left *big.Int, err error) {
	// around returns the live cells and so many more, along each side that has no end.
	around := func(room int) image.Rectangle {
		r, live := p.Rect(), p.Bounds()
		if opts.Grid.Width == 0 {
			r.Min.X, r.Max.X = live.Min.X-room, live.Max.X+room
		}
		if opts.Grid.Height == 0 {
			r.Min.Y, r.Max.Y = live.Min.Y-room, live.Max.Y+room
		}
		return r
	}
	inner := opts
	inner.Grid, inner.Progress = geom.Topology{Shape: cmp.Or(opts.Grid.Shape, geom.Box)}, nil
	inner.Held += 2 * grid.Bytes(p.W, p.H) // the first grid, and about as much for the one that is kept
	p = p.crop(around(0))
	kept, keptAt := p, 0
	left = new(big.Int).Set(n)
	for leaps := 1; left.Sign() > 0 && !p.Rect().Empty(); leaps++ {
		step := big.NewInt(leap)
		if left.Cmp(step) < 0 {
			step.Set(left)
		}
		room := around(int(step.Int64()))
		bytes := 6 * grid.Bytes(room.Dx(), room.Dy())
		if err := opts.room().Claim(bytes, "running a pattern of %d x %d cells", p.W, p.H); err != nil {
			return p, left, err
		}
		wide := p.crop(room)
		fetch, _, err := AdvanceLazily(ctx, wide.Grid, step, inner)
		if err != nil { // the leap is dropped, since to fetch and crop a large grid takes long
			return p, left, err
		}
		p = wide
		p.Grid = fetch()
		p = p.crop(around(0))
		left.Sub(left, step)
		if p.Equal(kept.Grid) {
			turns, _ := new(big.Int).DivMod(left, big.NewInt(int64(leaps-keptAt)*leap), left)
			p.X, p.Y = extrapolate(kept.X, p.X, turns), extrapolate(kept.Y, p.Y, turns)
		}
		if leaps >= 2*keptAt {
			kept, keptAt = p, leaps
		}
		if opts.Progress != nil {
			opts.Progress(left)
		}
	}
	return p, new(big.Int), nil
}

// StepOpen is to AdvanceOpen on the plane as Step is to Advance. It returns the live cells, and their corner in g.
func StepOpen(g *grid.Grid, n int, phases rule.Phases) (*grid.Grid, image.Point) {
	start := Placed{g, new(big.Int), new(big.Int)}
	opts := Options{Rule: phases, Threads: 1, Memory: budget.Unlimited}
	end, _, _ := AdvanceOpen(context.Background(), start, big.NewInt(int64(n)), opts) // so nothing can fail
	return end.Grid, image.Pt(int(end.X.Int64()), int(end.Y.Int64()))
}

// extrapolate returns where a move from before to now leads when it is repeated so many more times.
func extrapolate(before, now, times *big.Int) *big.Int {
	x := new(big.Int).Sub(now, before)
	return x.Add(now, x.Mul(x, times))
}

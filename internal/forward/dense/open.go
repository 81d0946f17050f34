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

// cropToLive returns p cropped to its live cells, along each side of the shape that has no end.
func (p Placed) cropToLive(shape geom.Topology) Placed { return p.crop(p.around(shape, 0)) }

// around returns p's rectangle, but along each side of the shape that has no end, the live cells and a margin.
func (p Placed) around(shape geom.Topology, margin int) image.Rectangle {
	r := p.Rect()
	live := p.Bounds()
	if shape.Width == 0 {
		r.Min.X = live.Min.X - margin
		r.Max.X = live.Max.X + margin
	}
	if shape.Height == 0 {
		r.Min.Y = live.Min.Y - margin
		r.Max.Y = live.Max.Y + margin
	}
	return r
}

// cropEvery is the generations from one crop to the next, and so the margin in cells. With fewer, more time goes on
// cropping and loading. With more, it goes on the empty margin. It is even, so that each crop is in the same phase.
const cropEvery = 120

// AdvanceOpen is Advance on the plane, or on a grid of which one side has no
// end. Along such a side the result is cropped to its live cells. Nothing travels
// faster than a cell a generation, so it runs p on a grid whose ends are just out of
// reach, crops, and repeats. It skips ahead once the whole pattern recurs, in
// place or moved. The rule must not have B0.
func AdvanceOpen(ctx context.Context, p Placed, n *big.Int, opts Options) (_ Placed, left *big.Int, err error) {
	bounded := opts
	bounded.Grid = geom.Topology{Shape: cmp.Or(opts.Grid.Shape, geom.Box)}
	bounded.Progress = nil
	bounded.Held += 2 * grid.Bytes(p.W, p.H) // the first grid, and about as much for the snapshot

	p = p.cropToLive(opts.Grid)
	snapshot := p
	snapshotAt := 0 // the crop after which it was taken
	left = new(big.Int).Set(n)
	for crops := 1; left.Sign() > 0 && !p.Rect().Empty(); crops++ {
		generations := big.NewInt(cropEvery)
		if left.Cmp(generations) < 0 {
			generations.Set(left)
		}

		// Add the margin, run, and crop.
		const copies = 6 // of the grid, that are held at one time
		room := p.around(opts.Grid, int(generations.Int64()))
		bytes := copies * grid.Bytes(room.Dx(), room.Dy())
		if err := opts.room().Claim(bytes, "running a pattern of %d x %d cells", p.W, p.H); err != nil {
			return p, left, err
		}
		wide := p.crop(room)
		fetch, _, err := AdvanceLazily(ctx, wide.Grid, generations, bounded)
		if err != nil { // go back to the last crop, since to fetch and crop a large grid takes long
			return p, left, err
		}
		p = wide
		p.Grid = fetch()
		p = p.cropToLive(opts.Grid)
		left.Sub(left, generations)

		// Brent's method, as in run. The pattern moves as far in each turn of the cycle that is skipped.
		if p.Equal(snapshot.Grid) {
			period := big.NewInt(int64(crops-snapshotAt) * cropEvery)
			turns := new(big.Int).Div(left, period)
			left.Mod(left, period)
			p.X = extrapolate(snapshot.X, p.X, turns)
			p.Y = extrapolate(snapshot.Y, p.Y, turns)
		}
		if crops >= 2*snapshotAt {
			snapshot = p
			snapshotAt = crops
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

// extrapolate returns where a move from before to now leads when it is repeated the given number of times.
func extrapolate(before, now, times *big.Int) *big.Int {
	move := new(big.Int).Sub(now, before)
	move.Mul(move, times)
	return move.Add(now, move)
}

package dense

import (
	"context"
	"image"
	"math/big"

	"github.com/vida-life/vida/internal/grid"
)

// A Placed grid has its top-left cell at (X, Y) on the plane.
type Placed struct {
	*grid.Grid
	X, Y *big.Int
}

// crop returns the cells in r, in their place.
func (p Placed) crop(r image.Rectangle) Placed {
	return Placed{
		p.Crop(r),
		new(big.Int).Add(p.X, big.NewInt(int64(r.Min.X))),
		new(big.Int).Add(p.Y, big.NewInt(int64(r.Min.Y))),
	}
}

// leap is how many generations the plane advances between crops.
const leap = 120

// AdvancePlane returns p after n generations on the infinite plane, cropped to
// its live cells. Nothing travels faster than a cell a generation, so it runs p
// in a box whose walls are just out of reach, crops, and repeats. It skips
// ahead once the whole pattern recurs, in place or moved. The rule must not
// have B0.
func AdvancePlane(ctx context.Context, p Placed, n *big.Int, opts Options) (Placed, error) {
	progress := opts.Progress
	opts.Torus, opts.Progress = false, nil
	p = p.crop(p.Bounds())
	kept, keptAt := p, 0
	left := new(big.Int).Set(n)
	for leaps := 1; left.Sign() > 0 && p.W > 0; leaps++ {
		step := big.NewInt(leap)
		if left.Cmp(step) < 0 {
			step.Set(left)
		}
		room := p.Rect().Inset(-int(step.Int64()))
		err := opts.Memory.Check(5*grid.Bytes(room.Dx(), room.Dy()), "running a pattern of %d x %d cells", p.W, p.H)
		if err != nil {
			return Placed{}, err
		}
		p = p.crop(room)
		if p.Grid, err = Advance(ctx, p.Grid, step, opts); err != nil {
			return Placed{}, err
		}
		p = p.crop(p.Bounds())
		left.Sub(left, step)

		if p.W > 0 && p.Equal(kept.Grid) {
			turns, _ := new(big.Int).DivMod(left, big.NewInt(int64(leaps-keptAt)*leap), left)
			p.X, p.Y = extrapolate(kept.X, p.X, turns), extrapolate(kept.Y, p.Y, turns)
		}
		if leaps >= 2*keptAt {
			kept, keptAt = p, leaps
		}
		if progress != nil {
			progress(left)
		}
	}
	if p.W == 0 {
		p.X, p.Y = new(big.Int), new(big.Int)
	}
	return p, nil
}

// extrapolate returns where a move from before to now leads when it is repeated so many more times.
func extrapolate(before, now, times *big.Int) *big.Int {
	x := new(big.Int).Sub(now, before)
	return x.Add(now, x.Mul(x, times))
}

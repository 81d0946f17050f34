package picture

import (
	"context"
	"math/big"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/forward"
)

// Film calls show with d, and with a later generation after every step. The last is n generations on.
// Any progress that opts asks for is of the generations left in the whole film.
func Film(
	ctx context.Context, d pattern.Data, n, step *big.Int, opts forward.Options, show func(pattern.Data) error,
) error {
	u, err := forward.New(d, opts)
	if err != nil {
		return err
	}
	defer u.Close()
	for left := new(big.Int).Set(n); ; left.Sub(left, step) {
		d, err = u.Pattern()
		if err == nil {
			err = show(d)
		}
		if err != nil || left.Sign() == 0 {
			return err
		}
		if left.Cmp(step) < 0 {
			step = new(big.Int).Set(left)
		}
		if progress := opts.Progress; progress != nil {
			later := new(big.Int).Sub(left, step)
			u.Progress = func(ofStep *big.Int) { progress(new(big.Int).Add(later, ofStep)) }
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := u.Advance(ctx, step); err != nil {
			return err
		}
	}
}

// Frames is Film, but shows a pattern that is not run as it is, unknown cells and all.
func Frames(
	ctx context.Context, d pattern.Data, n, step *big.Int, opts forward.Options, show func(pattern.Data) error,
) error {
	if n.Sign() > 0 {
		return Film(ctx, d, n, step, opts, show)
	}
	d, _, err := d.In(opts.World, opts.Memory)
	if err != nil {
		return err
	}
	return show(d)
}

// LeastStep returns the fewest generations to a step that cover n within maxSteps.
func LeastStep(n *big.Int, maxSteps int64) *big.Int {
	step := new(big.Int).Add(n, big.NewInt(maxSteps-1))
	return step.Div(step, big.NewInt(maxSteps))
}

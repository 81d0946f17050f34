package film

import (
	"context"
	"math/big"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/draw/action"
	"github.com/vida-life/vida/internal/forward"
)

// The limits of the search for a period. With more, every film of a pattern that has none would wait longer for it.
const (
	maxPeriod = 1 << 14
	// cycleWork is in generations times the bytes of the pattern. It takes about a tenth of a second.
	cycleWork = 1 << 27
	// leastTried generations are run whatever that costs, as a film would run them anyway.
	leastTried = 60
)

// findCycle returns the camera that sees the start again after the fewest generations, if those are at most limit.
// Unlike package ash it takes any rule and any world.
func (f *film) findCycle(ctx context.Context, limit int) (c camera, ok bool, err error) {
	u, err := forward.New(f.start, f.Run)
	if err != nil {
		return c, false, err
	}
	defer u.Close()
	first, err := u.Pattern()
	if err != nil {
		return c, false, err
	}
	population, bounds := first.Population(), first.Live()
	// What has grown or spread this far does not come back.
	mostCells := pattern.Plus(new(big.Int).Mul(population, number(8)), 1000)
	mostSide := 4*action.Side(bounds) + 200

	limit = min(limit, max(leastTried, int(cycleWork/max(1, first.Bytes()))))
	for age := 1; age <= limit; age++ {
		if err := u.Advance(ctx, number(1)); err != nil {
			return c, false, err
		}
		f.Progress(number(age))
		cells, live := u.Population(), u.Bounds()
		if cells.Cmp(mostCells) > 0 || !f.isFinite && action.Side(live) > mostSide {
			break
		}
		// Under B0, odd generations may follow another rule than even ones.
		if cells.Cmp(population) != 0 || !haveSameSize(live, bounds) || age%2 == 1 && first.Rule.HasB0() {
			continue
		}
		later, err := u.Pattern()
		if err != nil {
			return c, false, err
		}
		// A frame moves with the cells, but only along a side that has no end.
		if later.PlacedAt(first.X, first.Y).SameCells(first) {
			dx, dy := new(big.Int).Sub(later.X, first.X), new(big.Int).Sub(later.Y, first.Y)
			return camera{dx, dy, number(age)}, true, nil
		}
	}
	return c, false, nil
}

func haveSameSize(a, b quadtree.Rect) bool { return a.W.Cmp(b.W) == 0 && a.H.Cmp(b.H) == 0 }

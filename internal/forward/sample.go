package forward

import (
	"context"
	"fmt"
	"math/big"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A Sample is the figures of one generation. Its numbers are new ones.
type Sample struct {
	Generation, Population *big.Int
	Bounds                 quadtree.Rect
}

// oftenSampled is an interval, in generations. A run with a shorter one starts on tiles, and gets a twin if the
// interval is odd. With less, more runs would spend their time on steps of one generation, in which no tile sleeps.
// With more, a twin would double the work to save few of those.
const oftenSampled = 32

// Sample runs n generations, and calls visit with the present one, one after each interval of every, and the last.
// It stops if visit returns false. With an error, the universe is at the last whole generation that it reached.
func (u *Universe) Sample(ctx context.Context, n, every *big.Int, visit func(Sample) bool) error {
	if n == nil || every == nil || n.Sign() < 0 || every.Sign() <= 0 {
		return fmt.Errorf("cannot sample %v generations, every %v", n, every)
	}
	progress, memory := u.Progress, u.Memory
	u.startsOnTiles = every.Cmp(big.NewInt(oftenSampled)) < 0
	defer func() { u.Progress, u.Memory, u.startsOnTiles = progress, memory, false }()

	// Tiles sleep only in steps of two generations. So for an odd number, a twin takes every other sample.
	ahead, behind := u, u
	if u.startsOnTiles && every.Bit(0) == 1 && u.shape == geom.Plane && u.Engine != Hash && u.Engine != Dense {
		twin, err := u.split()
		if err != nil {
			return err
		}
		behind = twin
		defer func() {
			if twin.d.Generation.Cmp(u.d.Generation) > 0 {
				*u, *twin = *twin, *u
			}
			twin.Close()
		}()
	}

	end := new(big.Int).Add(u.d.Generation, n)
	next, generations, later := new(big.Int), new(big.Int), new(big.Int) // later is from the next sample to the end
	if progress != nil {
		left := new(big.Int)
		ahead.Progress = func(untilNext *big.Int) { progress(left.Add(untilNext, later)) }
		behind.Progress = ahead.Progress
	}
	for visit(ahead.sample()) && ahead.d.Generation.Cmp(end) < 0 {
		if next.Add(ahead.d.Generation, every).Cmp(end) > 0 {
			next.Set(end)
		}
		later.Sub(end, next)
		ahead, behind = behind, ahead
		if err := ahead.Advance(ctx, generations.Sub(next, ahead.d.Generation)); err != nil {
			return err
		}
	}
	return nil
}

// split starts the universe anew from its present generation, with half of its memory. It returns a twin that has the
// other half, and that must be closed.
func (u *Universe) split() (*Universe, error) {
	d, err := u.Pattern()
	if err != nil {
		return nil, err
	}
	opts := u.Options
	opts.Memory = budget.Memory(max(1, u.Memory.Bytes()/2))
	twin, err := New(d, opts)
	if err != nil {
		return nil, err
	}
	u.Close()
	*u = *twin // it holds nothing yet that either would change
	return twin, nil
}

func (u *Universe) sample() Sample {
	s := Sample{Generation: new(big.Int).Set(u.d.Generation)}
	if u.onPlane && u.plane.tiles != nil {
		population, bounds := u.plane.tiles.Measure()
		s.Population, s.Bounds = big.NewInt(int64(population)), bounds
		return s
	}
	if u.onPlane {
		u.plane.chargeForSample()
	}
	s.Population, s.Bounds = u.Population(), u.Bounds()
	return s
}

package forward

import (
	"context"
	"errors"
	"math"
	"math/big"

	"github.com/vida-life/vida/internal/forward/tiles"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A race chooses between tiles and HashLife while the pattern runs.
//
// Tiles have a steady pace, which is easy to measure. HashLife is slow while it
// learns, and may then be faster without limit. So HashLife runs on credit: each
// leap earns what the tiles would have spent on it, and pays what it took. When the
// credit is gone, tiles take over, and a share of their work becomes credit for the
// next trial. The longer the tiles still have to go, the more is advanced against that.
//
// Work is counted and not timed, so the same run makes the same choices.
type race struct {
	// tileRate is the work of one generation on tiles. It is 0 until it has been estimated.
	tileRate float64
	leaves   float64 // at the last estimate
	tileWork float64
	// order is near 0 for a soup, and near 1 for a pattern that is sparse or repeats itself.
	order     float64
	credit    float64
	advanced  float64 // the credit given so far against the tiles' future
	lastTrial float64 // the credit with which the last trial began
	// noTiles and noHash say that an engine has run out of memory.
	noTiles, noHash bool
}

const (
	// creditShare of the tiles' work goes to trials.
	creditShare = 0.08
	// A share of the work that tiles have left may be advanced: more for an orderly
	// pattern. But no more than firstAdvance and their work so far.
	leastFutureShare = 0.002
	futureShare      = 0.2
	firstAdvance     = 200e6
	// A pattern with less than leastOrder starts on tiles.
	leastOrder = 0.1
	// leastTrial is the least work that is worth a trial.
	leastTrial = 200e3
)

// ranTiles notes a stride. Large patterns gain from threads.
func (p *plane) ranTiles(work, generations float64) {
	if generations > 0 {
		work /= max(1, min(0.9*float64(p.threads), work/generations/5000))
		p.tileRate, p.tileWork, p.credit = work/generations, p.tileWork+work, p.credit+creditShare*work
	}
}

// estimate guesses the tiles' pace as if all of them were awake, and returns the work of moving to them and back.
func (p *plane) estimate() float64 {
	s := p.hash.Survey(p.sq)
	p.leaves = min(s.Leaves, 1e100)
	p.tileRate = 40 + p.leaves/3*float64(8+p.stepper.Cost())
	// Machines and ash have about 10 cells in a leaf, and soups several times as many.
	sparse, repeated := 2-float64(s.Cells)/float64(16*max(1, s.Distinct)), 1-float64(s.Distinct)/max(1, s.Leaves)
	p.order = min(1, max(sparse, repeated))
	return p.leaves * tiles.ConversionCost
}

func (p *plane) advanceCredit(left *big.Int) {
	generations, _ := left.Float64()
	due := min((leastFutureShare+futureShare*p.order)*p.tileRate*generations, firstAdvance+p.tileWork)
	if due > p.advanced {
		p.credit, p.advanced = p.credit+due-p.advanced, due
	}
}

func lacksMemory(err error) bool { return errors.Is(err, budget.ErrMemory) }

// compete makes one leap or one stride, or changes the engine.
func (p *plane) compete(ctx context.Context, left *big.Int) error {
	if p.tileRate == 0 {
		p.credit = p.estimate()
		if p.credit *= p.order; p.order < leastOrder {
			p.noTiles = lacksMemory(p.toTiles(ctx))
		}
	}
	p.advanceCredit(left)
	if p.tiles == nil {
		return p.tryHash(ctx, left)
	}
	err := p.stride(ctx, left)
	switch {
	case p.noHash:
	case lacksMemory(err):
		p.noTiles = true
		return p.toHash(ctx)
	case err == nil && left.Sign() > 0 && p.credit >= max(leastTrial, 2*p.lastTrial, 3*p.tiles.SaveCost()):
		p.lastTrial, p.credit = p.credit, p.credit-p.tiles.SaveCost()
		// Leaps start short again, since the last trial has shown that its length was too long.
		p.exponent = max(firstExponent, min(p.exponent-2, int(p.age.TrailingZeroBits())))
		switch failed := p.toHash(ctx); {
		case failed == nil:
			p.leaves = p.hash.Survey(p.sq).Leaves
		case lacksMemory(failed):
			p.noHash = true
			p.hash.Forget(0)
		}
	}
	return err
}

func (p *plane) tryHash(ctx context.Context, left *big.Int) error {
	worth, before := math.Ldexp(p.tileRate, p.nextExponent(left)), p.hash.Work
	allowed := int64(min(worth+max(0, p.credit), 1<<62))
	if p.noTiles {
		allowed = math.MaxInt64
	}
	done, err := p.leap(ctx, left, allowed)
	p.credit -= float64(p.hash.Work - before)
	switch {
	case done: // what has been saved is not all staked again: the pattern may turn chaotic
		p.credit = min(p.credit+worth, max(p.credit, float64(p.hash.Work)+leastTrial))
		return nil
	case err != nil && (p.noTiles || !lacksMemory(err)):
		return err
	}
	p.credit, p.noHash = 0, err != nil
	leaves, rate := p.leaves, p.tileRate
	switch move := p.estimate(); {
	case err != nil:
	case p.leaves > 2*leaves+16: // the pattern has grown, so the leap is worth more than was thought
		p.tileRate = min(p.tileRate, rate*p.leaves/max(1, leaves))
		return nil
	case move*p.order > 2*float64(p.hash.Work)+leastTrial: // it stays until HashLife has spent as much as a move would take
		p.credit = float64(p.hash.Work) + leastTrial
		return nil
	}
	p.noTiles = lacksMemory(p.toTiles(ctx))
	if p.noTiles {
		return err
	}
	return nil
}

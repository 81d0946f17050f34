package forward

import (
	"context"
	"errors"
	"math"
	"math/big"

	"github.com/vida-life/vida/internal/forward/tiles"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A choice decides between tiles and HashLife while the pattern runs.
//
// Tiles have a steady pace, which is easy to measure. HashLife is slow until its results start to recur, and may then
// be faster without limit. So HashLife keeps running while it has cost no more than tiles would have, plus an
// allowance. When it has used that up, tiles take over. A share of their work is added to the allowance, and
// once that is large enough HashLife gets another trial. The longer the run still has to go, the more a
// trial could save, so the allowance also gets a head start in proportion to the work that tiles have left.
//
// Work is in rough nanoseconds. It is counted and not timed, so on one thread the same run makes the same choices.
type choice struct {
	// tileRate is the work of one generation on tiles. It is 0 until it has been estimated.
	tileRate float64
	// tileWork is all that tiles have done.
	tileWork float64
	// leaves is the pattern's number of live leaves when it was last surveyed.
	leaves float64
	// regularity is near 0 for a soup, and near 1 for a pattern that is sparse or repeats itself.
	regularity float64

	// allowance is the work that HashLife may still do beyond what tiles would.
	allowance float64
	// headStart is all that has been added to the allowance for the sake of the work that is left.
	headStart float64
	// lastTrial is the allowance with which the last trial began.
	lastTrial float64

	// noTiles and noHash say that an engine has run out of memory.
	noTiles, noHash bool
	// isOverdrawn says that samples have used up the allowance.
	isOverdrawn bool
	// startsOnTiles is as in Options.
	startsOnTiles bool
}

const (
	// trialShare of the tiles' work is added to the allowance, and so is what trials cost a pattern that stays
	// chaotic. With less, a pattern that has settled would stay on tiles for longer.
	trialShare = 0.08
	// The head start is a share of the work that tiles have left: soupHeadStart, and up to regularHeadStart more by
	// the pattern's regularity. With less, HashLife would be stopped while it learns a large machine.
	// With more, it would spend longer on a soup that it cannot speed up.
	soupHeadStart    = 0.002
	regularHeadStart = 0.2
	// maxHeadStart is the most by which the head start may exceed the tiles' work. Without it, a run of 10^18
	// generations would never try tiles.
	maxHeadStart = 200e6
	// minRegularity is the least for a pattern to start on HashLife. A soup has about 0.
	minRegularity = 0.1
	// minTrial is the least allowance for a trial. A smaller one would end before any result recurs.
	minTrial = 200e3
	// workPerThread is the work in a generation of tiles that keeps one thread busy.
	workPerThread = 5000
	// threadEfficiency is the share of a thread's time that goes to tiles.
	threadEfficiency = 0.9
)

// advanceAuto makes one leap or one spell, or changes the engine.
func (p *plane) advanceAuto(ctx context.Context, left *big.Int) error {
	if p.tileRate == 0 {
		moveWork := p.estimate()
		p.allowance = moveWork * p.regularity
		if p.regularity < minRegularity || p.startsOnTiles {
			p.noTiles = lacksMemory(p.toTiles(ctx))
		}
	}
	p.addHeadStart(left)
	if p.tiles == nil {
		return p.tryLeap(ctx, left)
	}
	err := p.runTiles(ctx, left)
	switch {
	case p.noHash:
	case lacksMemory(err):
		p.noTiles = true
		return p.toHash(ctx)
	case err == nil && left.Sign() > 0 && p.trialIsDue():
		p.startTrial(ctx)
	}
	return err
}

// chargeForSample takes from the allowance what a sample costs HashLife more than it costs tiles.
func (p *plane) chargeForSample() {
	const sampleWork = 10_000
	p.allowance -= sampleWork
	p.isOverdrawn = p.allowance < -minTrial
}

func lacksMemory(err error) bool { return errors.Is(err, budget.ErrMemory) }

// estimate surveys the store. It sets the regularity, and the tiles' rate as if all of them were awake.
// It returns the work of moving to tiles and back.
func (p *plane) estimate() (moveWork float64) {
	// Machines and ash have about 10 cells in a leaf, and soups several times as many.
	// Up to this number is sparse, and twice it is not at all.
	const sparseCells = 16
	s := p.hash.Survey(p.sq)
	p.leaves = min(s.Leaves, 1e100) // so that products stay finite
	p.tileRate = tiles.GenerationCost(p.leaves, p.stepper)
	sparse := 2 - float64(s.Cells)/float64(sparseCells*max(1, s.Distinct))
	repeated := 1 - float64(s.Distinct)/max(1, s.Leaves)
	p.regularity = min(1, max(sparse, repeated))
	return p.leaves * tiles.ConversionCost
}

// measureTiles takes the tiles' rate from a spell, and adds its share to the allowance.
func (p *plane) measureTiles(work, generations float64) {
	if generations == 0 {
		return
	}
	// Tiles and HashLife count the work of one thread, but tiles gain more from further threads.
	// HashLife is taken to speed up by the square root of their number.
	speedup := min(threadEfficiency*float64(p.threads), work/generations/workPerThread)
	work /= max(1, speedup/math.Sqrt(float64(p.threads)))
	p.tileRate = work / generations
	p.tileWork += work
	p.allowance += trialShare * work
}

// addHeadStart adds to the allowance whatever more is due than has been given.
func (p *plane) addHeadStart(left *big.Int) {
	generations, _ := left.Float64()
	share := soupHeadStart + regularHeadStart*p.regularity
	due := min(share*p.tileRate*generations, maxHeadStart+p.tileWork)
	if due > p.headStart {
		p.allowance = p.allowance + due - p.headStart
		p.headStart = due
	}
}

// trialIsDue reports whether the allowance is twice the last trial's, and well above the work of moving the cells.
func (p *plane) trialIsDue() bool {
	return p.allowance >= max(minTrial, 2*p.lastTrial, 3*p.tiles.SaveCost())
}

// startTrial moves the cells to HashLife. If that fails, they stay on tiles.
func (p *plane) startTrial(ctx context.Context) {
	p.lastTrial = p.allowance
	p.allowance -= p.tiles.SaveCost()
	// The last trial has shown that its leap was too long. A leap also starts at a multiple of its length.
	p.exponent = max(firstExponent, min(p.exponent-2, int(p.age.TrailingZeroBits())))
	switch err := p.toHash(ctx); {
	case err == nil:
		p.leaves = p.hash.Survey(p.sq).Leaves
	case lacksMemory(err):
		p.noHash = true
		p.hash.Forget(0)
	}
}

// tryLeap makes a leap if the allowance covers it. If not, it moves the cells to tiles, or grants another try.
func (p *plane) tryLeap(ctx context.Context, left *big.Int) error {
	onTiles := math.Ldexp(p.tileRate, p.nextExponent(left)) // the work of the same generations
	maxWork := int64(min(onTiles+max(0, p.allowance), 1<<62))
	if p.noTiles {
		maxWork = math.MaxInt64
	} else if p.isOverdrawn {
		p.allowance, p.isOverdrawn = 0, false
		p.noTiles = lacksMemory(p.toTiles(ctx))
		return nil
	}
	before := p.hash.Work
	done, err := p.leap(ctx, left, maxWork)
	p.allowance -= float64(p.hash.Work - before)
	if done {
		// What HashLife saves raises the allowance only to about its own total work: the pattern may turn chaotic.
		ceiling := max(p.allowance, float64(p.hash.Work)+minTrial)
		p.allowance = min(p.allowance+onTiles, ceiling)
		return nil
	}
	if err != nil && (p.noTiles || !lacksMemory(err)) {
		return err
	}

	// HashLife has used up its allowance or its memory.
	p.allowance = 0
	p.noHash = err != nil
	oldLeaves := p.leaves
	oldRate := p.tileRate
	moveWork := p.estimate()
	switch {
	case p.noHash:
	case p.leaves > 2*oldLeaves+16:
		// The pattern has grown, so tiles would be slower than was thought. Try again at the higher rate.
		p.tileRate = min(p.tileRate, oldRate*p.leaves/max(1, oldLeaves))
		return nil
	case moveWork*p.regularity > 2*float64(p.hash.Work)+minTrial:
		// Moving would take more than HashLife has spent, so it may spend as much again.
		p.allowance = float64(p.hash.Work) + minTrial
		return nil
	}
	p.noTiles = lacksMemory(p.toTiles(ctx))
	if p.noTiles {
		return err
	}
	return nil
}

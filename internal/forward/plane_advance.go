package forward

import (
	"context"
	"math"
	"math/big"
	"math/bits"

	"github.com/vida-life/vida/internal/forward/tiles"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/internal/sys/invariant"
)

// advance runs the generations in left, by leaps of HashLife and spells of tiles. Progress may be nil.
func (p *plane) advance(ctx context.Context, left *big.Int, progress func(*big.Int)) (err error) {
	for left.Sign() > 0 && err == nil {
		if err := ctx.Err(); err != nil {
			return err
		}
		budget.MakeWay(0)
		switch p.engine {
		case Hash:
			_, err = p.leap(ctx, left, math.MaxInt64)
		case Tiles:
			err = p.toTiles(ctx)
			if err == nil {
				err = p.runTiles(ctx, left)
			}
		default:
			err = p.advanceAuto(ctx, left)
		}
		if invariant.Checked {
			invariant.Assert(p.tiles == nil || p.sq.Root == 0, "the cells are both in tiles and in the store")
		}
		if progress != nil {
			progress(left)
		}
	}
	return err
}

// record notes that an engine has run some generations.
func (p *plane) record(left, done *big.Int, engine string) {
	left.Sub(left, done)
	p.age.Add(p.age, done)
	p.lastEngine = engine
}

// parity returns the phase of the present generation.
func (p *plane) parity() uint {
	if p.alternates {
		return p.age.Bit(0)
	}
	return 0
}

// firstExponent makes the first leap 16 generations. A leap of less than step.LeafGenerations cannot use the kernel
// that keeps four leaves in registers. A longer one would lose more work on a pattern that suits tiles.
const firstExponent = 4

// nextExponent returns the exponent of the next leap.
func (p *plane) nextExponent(left *big.Int) int {
	if p.parity() == 1 { // a longer leap must start in the even phase
		return 0
	}
	return min(p.exponent, left.BitLen()-1)
}

// leap has HashLife make one leap, unless that takes more than maxWork.
//
// Leaps double, so that an interruption loses at most half of the way. Each starts
// at a multiple of its length, where it meets the squares that one long leap would.
func (p *plane) leap(ctx context.Context, left *big.Int, maxWork int64) (done bool, err error) {
	exponent := p.nextExponent(left)
	workLimit := p.hash.Work + min(maxWork, math.MaxInt64-p.hash.Work)
	done, err = p.hash.Leap(ctx, &p.sq, exponent, p.parity(), workLimit)
	if !done {
		return false, err
	}
	p.record(left, new(big.Int).Lsh(big.NewInt(1), uint(exponent)), Hash)
	if exponent == p.exponent && p.age.Bit(exponent) == 0 {
		p.exponent++
	}
	return true, nil
}

// A spell is one call of the tiles engine. Between spells, progress is reported and the engine may change.
const (
	// The generations in a spell are a power of two between these, and at most an eighth of the age.
	minSpell, maxSpell = 16, 1 << 30
	// maxSpellWork is in rough nanoseconds. With less, the threads of a large pattern would start and stop too often.
	// With more, progress and trials of HashLife would come late.
	maxSpellWork = 20_000_000
)

// runTiles runs one spell.
func (p *plane) runTiles(ctx context.Context, left *big.Int) error {
	if p.tiles.Asleep() && left.Cmp(big.NewInt(tiles.Period)) >= 0 {
		wholePeriods := new(big.Int).AndNot(left, big.NewInt(tiles.Period-1))
		p.record(left, wholePeriods, Tiles)
		return nil
	}
	before := p.tiles.Work
	done, err := p.tiles.Advance(ctx, p.spellLength(left))
	p.record(left, big.NewInt(done), Tiles)
	p.measureTiles(float64(p.tiles.Work-before), float64(done))
	return err
}

// spellLength returns the generations to the next multiple of a power of two, where a long leap could start.
func (p *plane) spellLength(left *big.Int) int64 {
	length := int64(minSpell)
	for length < maxSpell {
		young := p.age.BitLen() <= 4+bits.Len64(uint64(length))
		if young || 2*float64(length)*p.tileRate >= maxSpellWork {
			break
		}
		length *= 2
	}
	// The length stays even, since a step of one generation wakes every tile.
	past := new(big.Int).Mod(p.age, big.NewInt(length)).Int64()
	length -= past &^ 1
	if left.IsInt64() {
		length = min(length, left.Int64())
	}
	return length
}

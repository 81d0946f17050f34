package forward

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"math/bits"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/forward/hashlife"
	"github.com/vida-life/vida/internal/forward/tiles"
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A plane is a pattern with no edges, held by HashLife or by tiles. HashLife keeps what it has learned while tiles run.
type plane struct {
	choice, engine string // as asked for, and as last used
	threads        int
	memory         budget.Memory
	held           int64 // the bytes of memory that copies of the pattern take
	stepper        *step.Stepper
	alternate      bool // its two phases differ

	hash  *hashlife.Engine
	sq    quadtree.Square // out of date while there are tiles
	tiles *tiles.Engine
	// age counts the generations since the pattern was loaded. The stepper's phases count from then too.
	age *big.Int
	// exponent is that of HashLife's next leap.
	exponent int
	race
	// crowded says that the dense engine should take a bounded grid over.
	crowded bool
}

// firstExponent keeps the first leap short, and yet lets the kernel make whole leaps of its own.
const firstExponent = 4

func newPlane(phases rule.Phases, opts Options) *plane {
	p := &plane{
		choice: opts.Engine, engine: Hash, threads: budget.Threads(opts.Threads), memory: budget.Memory(opts.Memory.Bytes()),
		stepper: step.NewStepper(phases[0], phases[1]), alternate: phases.Alternate(), age: new(big.Int), exponent: firstExponent,
	}
	p.hash = hashlife.New(quadtree.NewStore(p.memory), p.stepper)
	return p
}

func (p *plane) close() {
	p.dropTiles()
	p.hash.Close()
}

func (p *plane) load(ctx context.Context, d pattern.Data) error {
	stopped := p.hash.Until(ctx.Err, func() { p.sq = d.Square(p.hash.Store) })
	return cmp.Or(stopped, p.hash.Err())
}

// making runs work, which makes squares. If the store fills up, it makes room and runs it once more.
func (p *plane) making(ctx context.Context, work func() quadtree.Square) (sq quadtree.Square, err error) {
	stopped := p.hash.Until(ctx.Err, func() {
		sq = work()
		if p.hash.Full() && !p.hash.Stopped() {
			p.sq.Root = p.hash.Forget(p.sq.Root)
			sq = work()
		}
	})
	return sq, cmp.Or(stopped, p.hash.Err())
}

// square returns the present cells. Tiles, if there are any, stay.
func (p *plane) square(ctx context.Context) (quadtree.Square, error) {
	if p.tiles == nil {
		return p.making(ctx, func() quadtree.Square { return p.hash.Trim(p.sq) })
	}
	p.limitStore()
	budget.MakeWay(1.5 * float64(p.tiles.Bytes()))
	return p.making(ctx, func() quadtree.Square { return p.tiles.Save(p.hash.Store) })
}

func (p *plane) export(ctx context.Context) (t *quadtree.Tree, err error) {
	sq, err := p.square(ctx)
	if err == nil {
		sq, err = p.makeWayForTree(sq)
	}
	if err != nil {
		return nil, err
	}
	stopped := p.hash.Until(ctx.Err, func() { t, err = p.hash.Export(sq) })
	return t, cmp.Or(stopped, err)
}

func (p *plane) dropTiles() {
	if p.tiles != nil {
		p.tiles.Close()
	}
	p.tiles = nil
	p.limitStore()
}

// toHash leaves the cells in the store. If it fails, they are still in the tiles.
func (p *plane) toHash(ctx context.Context) error {
	if p.tiles == nil {
		return nil
	}
	sq, err := p.square(ctx)
	if err == nil {
		p.sq = sq
		p.dropTiles()
	}
	return err
}

// toTiles is the reverse.
func (p *plane) toTiles(ctx context.Context) (err error) {
	if p.tiles != nil {
		return nil
	}
	if p.hash.Bytes() > int64(p.memory)-p.held-int64(p.tileMemory()) {
		p.sq.Root = p.hash.Shrink(p.sq.Root)
	}
	opts := tiles.Options{Stepper: p.stepper, Parity: p.parity(), Threads: p.threads, Memory: p.tileMemory()}
	stopped := p.hash.Until(ctx.Err, func() { p.tiles, err = tiles.Load(p.hash.Store, p.sq, opts) })
	if p.tiles == nil {
		return cmp.Or(stopped, err)
	}
	p.sq = quadtree.Empty()
	if p.hash.Bytes() > int64(p.tileMemory())*2/3 {
		p.hash.Close()
		p.hash = hashlife.New(quadtree.NewStore(p.memory), p.stepper)
		p.limitStore()
	}
	return nil
}

// advance runs the generations in left, and counts them off.
func (p *plane) advance(ctx context.Context, left *big.Int, progress func(*big.Int)) (err error) {
	for left.Sign() > 0 && err == nil {
		if err := ctx.Err(); err != nil {
			return err
		}
		budget.MakeWay(0)
		switch p.choice {
		case Hash:
			_, err = p.leap(ctx, left, math.MaxInt64)
		case Tiles:
			err = p.toTiles(ctx)
			if err == nil {
				err = p.stride(ctx, left)
			}
		default:
			err = p.compete(ctx, left)
		}
		if progress != nil {
			progress(left)
		}
	}
	return err
}

func (p *plane) count(left, done *big.Int, engine string) {
	left.Sub(left, done)
	p.age.Add(p.age, done)
	p.engine = engine
}

// parity returns the phase of the present generation.
func (p *plane) parity() uint {
	if p.alternate {
		return p.age.Bit(0)
	}
	return 0
}

func (p *plane) nextExponent(left *big.Int) int {
	if p.parity() == 1 {
		return 0
	}
	return min(p.exponent, left.BitLen()-1)
}

// leap has HashLife make one leap, unless that takes more than the given work.
//
// Leaps double, so that an interruption loses at most half of the way. Each starts
// at a multiple of its length, where it meets the squares that one long leap would.
func (p *plane) leap(ctx context.Context, left *big.Int, work int64) (done bool, err error) {
	exponent := p.nextExponent(left)
	done, err = p.hash.Leap(ctx, &p.sq, exponent, p.parity(), p.hash.Work+min(work, math.MaxInt64-p.hash.Work))
	if !done {
		return false, err
	}
	p.count(left, new(big.Int).Lsh(big.NewInt(1), uint(exponent)), Hash)
	if exponent == p.exponent && p.age.Bit(exponent) == 0 {
		p.exponent++
	}
	return true, nil
}

// strideWork is about the most work in one stride of the tiles.
const strideWork = 20_000_000

// stride has the tiles run to the next multiple of a power of two, which grows as the run does.
func (p *plane) stride(ctx context.Context, left *big.Int) error {
	if p.tiles.Asleep() && left.Cmp(big.NewInt(tiles.Period)) >= 0 {
		p.count(left, new(big.Int).AndNot(left, big.NewInt(tiles.Period-1)), Tiles)
		return nil
	}
	length := int64(16)
	for p.age.BitLen() > 4+bits.Len64(uint64(length)) && 2*float64(length)*p.tileRate < strideWork && length < 1<<30 {
		length *= 2
	}
	length -= new(big.Int).Mod(p.age, big.NewInt(length)).Int64() &^ 1
	if left.IsInt64() {
		length = min(length, left.Int64())
	}
	before := p.tiles.Work
	done, err := p.tiles.Advance(ctx, length)
	p.count(left, big.NewInt(done), Tiles)
	p.ranTiles(float64(p.tiles.Work-before), float64(done))
	return err
}

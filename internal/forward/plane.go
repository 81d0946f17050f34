package forward

import (
	"cmp"
	"context"
	"math/big"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/forward/hashlife"
	"github.com/vida-life/vida/internal/forward/tiles"
	"github.com/vida-life/vida/internal/simd/step"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A plane is a pattern with no edges, held by HashLife or by tiles. HashLife keeps its results while tiles run.
//
// If tiles is set the cells are there, and the root of sq is the empty square. Otherwise they are in sq.
// A move from one to the other that fails leaves them where they were.
type plane struct {
	engine     string // as asked for
	lastEngine string
	threads    int
	memory     budget.Memory
	heldBytes  int64 // what copies of the pattern take, outside the engines
	stepper    *step.Stepper
	alternates bool // the rule's two phases differ

	hash  *hashlife.Engine
	sq    quadtree.Square
	tiles *tiles.Engine
	// age counts the generations since the pattern was loaded. The stepper's phases count from then too.
	age *big.Int
	// exponent says that HashLife's next leap is of 2^exponent generations, if that many are left.
	exponent int
	choice
	// crowded says that the dense engine should take a bounded grid over.
	crowded bool
}

func newPlane(phases rule.Phases, opts Options) *plane {
	p := &plane{
		engine:     opts.Engine,
		lastEngine: Hash,
		threads:    budget.Threads(opts.Threads),
		memory:     budget.Memory(opts.Memory.Bytes()),
		stepper:    step.NewStepper(phases[0], phases[1]).WithOwnCost(),
		alternates: phases.Alternate(),
		age:        new(big.Int),
		exponent:   firstExponent,
		choice:     choice{startsOnTiles: opts.startsOnTiles},
	}
	p.newHash()
	return p
}

// newHash starts HashLife with an empty store.
func (p *plane) newHash() {
	p.hash = hashlife.New(quadtree.NewStore(p.memory), p.stepper)
	p.hash.Threads = p.threads
}

func (p *plane) close() {
	p.dropTiles()
	p.hash.Close()
}

func (p *plane) load(ctx context.Context, d pattern.Data) error {
	stopped := p.hash.Until(ctx.Err, func() { p.sq = d.Square(p.hash.Store) })
	return cmp.Or(stopped, p.hash.Err())
}

// build returns the square that work makes. If the store fills up, it drops all but the pattern and tries once more.
// That renumbers the squares, so work must read p.sq each time.
func (p *plane) build(ctx context.Context, work func() quadtree.Square) (sq quadtree.Square, err error) {
	stopped := p.hash.Until(ctx.Err, func() {
		sq = work()
		if p.hash.Full() && !p.hash.Stopped() {
			p.sq.Root = p.hash.Forget(p.sq.Root)
			sq = work()
		}
	})
	return sq, cmp.Or(stopped, p.hash.Err())
}

// replace makes the cells those that work returns, as in build.
func (p *plane) replace(ctx context.Context, work func() quadtree.Square) error {
	if err := p.toHash(ctx); err != nil {
		return err
	}
	sq, err := p.build(ctx, work)
	if err == nil {
		p.sq = sq
	}
	return err
}

// square returns the present cells, trimmed. Tiles, if there are any, stay.
func (p *plane) square(ctx context.Context) (quadtree.Square, error) {
	if p.tiles == nil {
		return p.build(ctx, func() quadtree.Square { return p.hash.Trim(p.sq) })
	}
	p.limitStore()
	budget.MakeWay(saveBytesPerByte * float64(p.tiles.Bytes()))
	return p.build(ctx, func() quadtree.Square { return p.tiles.Save(p.hash.Store) })
}

// export returns a copy of the present cells.
func (p *plane) export(ctx context.Context) (t *quadtree.Tree, err error) {
	sq, err := p.square(ctx)
	if err != nil {
		return nil, err
	}
	sq, err = p.makeWayForTree(sq)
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

// toHash moves the cells to HashLife's store, unless they are there.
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

// toTiles moves the cells to tiles, unless they are there.
func (p *plane) toTiles(ctx context.Context) (err error) {
	if p.tiles != nil {
		return nil
	}
	memory := p.tileMemory()
	if p.hash.Bytes() > int64(p.memory)-p.heldBytes-int64(memory) {
		p.sq.Root = p.hash.Shrink(p.sq.Root)
	}
	opts := tiles.Options{Stepper: p.stepper, Parity: p.parity(), Threads: p.threads, Memory: memory}
	stopped := p.hash.Until(ctx.Err, func() { p.tiles, err = tiles.Load(p.hash.Store, p.sq, opts) })
	if p.tiles == nil {
		return cmp.Or(stopped, err)
	}
	p.sq = quadtree.Empty()
	// A large store would leave no room to move the cells back, so its results are given up.
	if p.hash.Bytes() > int64(memory)*2/3 {
		p.hash.Close()
		p.newHash()
		p.limitStore()
	}
	return nil
}

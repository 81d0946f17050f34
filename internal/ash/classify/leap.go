package classify

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/ash/stride"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/forward/hashlife"
	"github.com/vida-life/vida/internal/simd/step"
)

// Tiles pay for each glider in each generation, so a pattern that keeps sending
// them out costs the square of its age. HashLife takes such a pattern from one deep inspection to the next.

const (
	// minLeapAge is the least age for a leap, in generations. Before it, tiles are cheap whatever the pattern.
	minLeapAge = 8192
	// leapPopulation is how many times the limit's population a leap may reach. Regular growth is cheap to run,
	// but the inspection after the leap still takes all cells apart.
	leapPopulation = 4
	// hashShare is what the memory limit is divided by, to give that of HashLife. The tiles have half.
	hashShare = 4
)

// A pace is how a run has gone from one deep inspection to the next.
type pace struct {
	// population is that at the last deep inspection, and began is the work of stepping just after it.
	population int
	began      int64
	// cost is the work that the last doubling of the age took on tiles, or would have taken.
	cost int64
	// due says that a leap is worth a try, and leapt that the last stride was one.
	due, leapt bool
}

// note is told of each deep inspection.
func (p *pace) note(population int, work int64) {
	if p.leapt {
		p.cost = min(3*p.cost, meter.Unlimited) // between the 2 of a steady pattern and the 4 of a gun
	} else {
		p.cost = work - p.began
	}
	p.due = p.population > 0 && 4*population > 5*p.population // it has grown by over a quarter
	p.population = population
}

// leap goes to the next deep inspection by HashLife, if the pattern grows and that is quicker than tiles.
func (r *run) leap() bool {
	due := r.pace.due && r.Age() >= minLeapAge
	r.pace.due, r.pace.leapt = false, false
	if !due {
		return false
	}
	strides := (r.deepAt - r.Age() + stride.Length - 1) / stride.Length
	generations := strides * stride.Length
	work := min(r.pace.cost, r.workLeft())
	square, ok := r.hashAdvance(r.square(r.Cells()), generations, work)
	if !ok || r.tree(square).Population().Cmp(big.NewInt(int64(leapPopulation*r.limits.population))) > 0 {
		return false
	}
	r.history.markFar()
	r.Now += generations
	r.Populations = r.Populations[:0]
	r.pace.leapt = true
	r.Start(r.cellsOf(square))
	return true
}

// after returns a later generation of some cells. If it is far, HashLife makes it, and otherwise the tiles do.
func (c *Classifier) after(cells ash.Cells, generations int, far bool) ash.Cells {
	const alwaysNear = 1024 // generations: up to here the tiles are quicker, whatever the pattern
	if !far || generations <= alwaysNear {
		return c.tiles.After(cells, generations)
	}
	square, _ := c.hashAdvance(c.square(cells), generations, meter.Unlimited)
	return c.cellsOf(square)
}

// square puts cells into HashLife's store. Earlier squares are not valid afterwards.
func (c *Classifier) square(cells ash.Cells) quadtree.Square {
	if c.hash == nil {
		store := quadtree.NewStore(c.meter.Share(hashShare, 0))
		c.hash = hashlife.New(store, step.NewStepper(c.rec.Rule, c.rec.Rule))
		c.meter.Own(c.hash)
	}
	square := ash.TreeBuilder(c.meter, cells).Build(c.hash.Store)
	if c.hash.Full() {
		c.hash.Forget(quadtree.Empty().Root)
		square = ash.TreeBuilder(c.meter, cells).Build(c.hash.Store)
	}
	c.meter.Must(c.hash.Err())
	return square
}

// hashAdvance advances a square, unless that takes more than the given work.
// If the work has a limit, running out of memory is only a failure too.
func (c *Classifier) hashAdvance(square quadtree.Square, generations int, work int64) (_ quadtree.Square, ok bool) {
	ctx := c.meter.Context()
	until := c.hash.Work + min(work, meter.Unlimited)
	for ; generations > 0; generations &= generations - 1 { // by each power of two in it
		done, err := c.hash.Leap(ctx, &square, bits.TrailingZeros(uint(generations)), 0, until)
		if work < meter.Unlimited && ctx.Err() == nil && !done {
			return square, false
		}
		c.meter.Must(err)
	}
	return square, true
}

// tree copies a square out of HashLife's store.
func (c *Classifier) tree(square quadtree.Square) *quadtree.Tree {
	t, err := c.hash.Export(square)
	c.meter.Must(err)
	c.meter.Spend(100 * t.Size())
	return t
}

func (c *Classifier) cellsOf(square quadtree.Square) ash.Cells {
	t := c.tree(square)
	population := int(t.Population().Int64())
	ash.NeedCells(c.meter, population)
	return slices.AppendSeq(make(ash.Cells, 0, population), ash.LiveInTree(c.meter, t))
}

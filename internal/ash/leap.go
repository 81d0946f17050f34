package ash

import (
	"image"
	"math/big"
	"math/bits"

	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/forward/hashlife"
)

// Tiles pay for each glider in each generation, so a pattern that keeps sending
// them out costs the square of its age. HashLife takes such a pattern from one deep look to the next.

const (
	// leapFromAge is the least age for a leap. Before it, tiles are cheap whatever the pattern.
	leapFromAge = 8192
	// leapPopulation is how many times the budget's population a leap may reach. Regular growth is cheap to run.
	leapPopulation = 4
	// hashShare is what the memory limit is divided by, to give that of HashLife.
	hashShare = 4
)

// A pace is how a run has gone from one deep look to the next.
type pace struct {
	// population is that at the last deep look, and began is the engines' work just after it.
	population int
	began      int64
	// cost is the work that the last doubling of the age took on tiles, or would have taken.
	cost int64
	// due says that a leap is worth a try, and leapt that the last stride was one.
	due, leapt bool
}

// note is told of each deep look.
func (p *pace) note(population int, work int64) {
	if p.leapt {
		p.cost = min(3*p.cost, forever) // between the 2 of a steady pattern and the 4 of a gun
	} else {
		p.cost = work - p.began
	}
	p.due = p.population > 0 && 4*population > 5*p.population
	p.population = population
}

// leap goes to the next deep look by HashLife, if the pattern grows and that is quicker than tiles.
func (r *run) leap() bool {
	due := r.pace.due && r.age() >= leapFromAge
	r.pace.due, r.pace.leapt = false, false
	if !due {
		return false
	}
	generations := (r.deepAt - r.age() + stride - 1) / stride * stride
	work := min(r.pace.cost, r.Work-(r.engineWork()-r.began))
	square, ok := r.leapFrom(r.square(r.present(r.escaped...)), generations, work)
	if !ok || r.populationOf(square).Cmp(big.NewInt(int64(leapPopulation*r.Population))) > 0 {
		return false
	}
	r.history.markSkip()
	r.now += generations
	r.populations, r.pace.leapt = r.populations[:0], true
	r.start(r.cellsOf(square))
	return true
}

// engineWork returns the work of the tiles and of HashLife.
func (l *Lab) engineWork() (work int64) {
	if l.engine != nil {
		work += l.engine.Work
	}
	if l.hash != nil {
		work += l.hash.Work
	}
	return work
}

// square puts cells into HashLife's store. Earlier squares are not valid afterwards.
func (l *Lab) square(cells Cells) quadtree.Square {
	if l.hash == nil {
		l.hash = hashlife.New(quadtree.NewStore(l.share(hashShare, 0)), stepperOf(l.rule))
	}
	square := l.builder(cells).Build(l.hash.Store)
	if l.hash.Full() {
		l.hash.Forget(quadtree.Empty().Root)
		square = l.builder(cells).Build(l.hash.Store)
	}
	l.mustFit(l.hash.Err())
	return square
}

// leapFrom advances a square, unless that takes more than the given work.
func (l *Lab) leapFrom(square quadtree.Square, generations int, work int64) (_ quadtree.Square, ok bool) {
	until := l.hash.Work + min(work, forever)
	for ; generations > 0; generations &= generations - 1 {
		done, err := l.hash.Leap(l.ctx, &square, bits.TrailingZeros(uint(generations)), 0, until)
		if work < forever && l.ctx.Err() == nil && !done { // a try that runs out of memory has only failed
			return square, false
		}
		l.mustFit(err)
	}
	return square, true
}

func (l *Lab) tree(square quadtree.Square) *quadtree.Tree {
	t, err := l.hash.Export(square)
	l.mustFit(err)
	l.Spend(100 * t.Size())
	return t
}

func (l *Lab) populationOf(square quadtree.Square) *big.Int { return l.tree(square).Population() }

func (l *Lab) cellsOf(square quadtree.Square) Cells {
	t := l.tree(square)
	population := int(t.Population().Int64())
	l.need(bytesPerCell*population, "taking the pattern apart")
	cells := make(Cells, 0, population)
	l.walk(t, func(p image.Point) bool {
		cells = append(cells, p)
		return true
	})
	return cells
}

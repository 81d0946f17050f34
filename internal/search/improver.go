package search

import (
	"cmp"
	"context"
	"image"
	"math"
	"math/rand/v2"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search/belief"
)

// An improver looks for ancestors with fewer live cells. It thins the best one
// strip by strip. That cannot change much at once, so where the space is small it
// also makes fresh starts, by annealing with a strong leaning toward dead cells.
type improver struct {
	*searcher
	record *record
	best   *thinner

	fresh    *space // nil if there are to be no fresh starts
	annealer belief.Annealer
	random   *rand.Rand
}

const (
	// largestFresh is the most positions for which a fresh start stands a chance of beating the best.
	largestFresh = 48 * 48
	// stripWork is the most states for one strip.
	stripWork = 1 << 24
	// Fresh starts differ in the density that they expect, and get so many conflicts for each flaw.
	sparsest, densest = 0.06, 0.45
	mendingEffort     = 3000
)

func newImprover(ctx context.Context, s *searcher, r *record) (*improver, error) {
	b := s.around(r.best, 1)
	sp, err := newSpace(ctx, s.Statement, b, s.room)
	if err != nil {
		return nil, err
	}
	if err := sp.adopt(ctx, r.best); err != nil {
		return nil, err
	}
	m := &improver{searcher: s.within(s.room.After(sp.bytes())), record: r, random: rand.New(rand.NewPCG(0, 2))}
	freshBytes := sp.bytes() + float64(area(grow(sp.area, annealRing+1)))*belief.BytesPerSite
	if m.annealable() && sp.size <= largestFresh && m.room.Fits(freshBytes+2*sp.solverBytes(sp.size)) {
		m.fresh, err = newSpace(ctx, s.Statement, b, m.room)
		m.room = m.room.After(freshBytes).Share(2) // a fresh start works beside the best one's thinner
	}
	m.best = newThinner(sp, stripWork, m.room, 0)
	return m, err
}

// turn works for about so many states.
func (m *improver) turn(ctx context.Context, work int) error {
	// Copying a large ancestor out takes longer than a gain, so that is done once in a while.
	slice := max(firstWork/3, 20*m.best.sp.size)
	for ; work > 0; work -= firstWork / 2 {
		// The other half of the search finds ancestors too.
		if best, _, upper := m.record.read(); upper < m.best.population && m.fits(best) {
			if err := m.best.sp.adopt(ctx, best); err != nil {
				return err
			}
			m.best.population = upper
		}
		err := m.best.run(ctx, slice)
		if m.fresh != nil && err == nil {
			err = m.startAfresh(ctx)
		}
		if _, _, upper := m.record.read(); m.best.population < upper {
			err = cmp.Or(m.record.note(m.best.sp.ancestor(), 0), err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// fits reports whether an ancestor lies within the improver's margin.
func (m *improver) fits(ancestor *grid.Grid) bool {
	return !m.best.sp.confined || (ancestor.W-m.Frame().Dx())/2 <= m.best.sp.rings
}

// startAfresh anneals the whole space, has the solver mend the flaws, and thins the result. It takes the best's place if it is no worse.
func (m *improver) startAfresh(ctx context.Context) error {
	sp := m.fresh
	for i := range sp.layer(0) {
		sp.cell[i] &^= pinned
	}
	all := grow(sp.area, annealRing)
	job := belief.Job{Rule: m.Rule, Size: all.Size(), Iterations: 50 + m.random.IntN(150), Seed: m.random.Uint64()}
	job.Sites, _ = sp.sites(ctx, all, sp.area)
	job.Density = sparsest * math.Pow(densest/sparsest, m.random.Float64())
	cells, err := m.annealer.Run(ctx, job)
	if err != nil {
		return err
	}
	if err := sp.adopt(ctx, cells.Crop(grow(cells.Rect(), -annealRing))); err != nil {
		return err
	}
	if mended, err := m.mend(ctx, sp); !mended {
		return err
	}
	t := newThinner(sp, stripWork, m.room, m.random.Uint64())
	err = t.run(ctx, sp.size*thinningWork)
	if t.population <= m.best.population {
		m.best, m.fresh = t, m.best.sp
	}
	return err
}

// mend has the solver meet, in small windows, each position that the adopted cells do not.
func (m *improver) mend(ctx context.Context, sp *space) (bool, error) {
	for p := range points(sp.area) {
		if f := sp.layer(1)[sp.place(p)]; f&given != 0 && f.isAlive() != sp.next(0, p) {
			sp.marks[sp.index(p)] = 0
		}
	}
	alone := m.within(m.room)
	alone.Threads = 1
	w := alone.newSweep(sp)
	for _, p := range sp.flaws(sp.area) {
		if solved, _, err := w.workers[0].solve(ctx, image.Rect(0, 0, 1, 1).Add(p), mendingEffort); !solved {
			return false, err
		}
	}
	return true, nil
}

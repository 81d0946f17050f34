package least

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/belief"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/prior"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/thin"
	"github.com/vida-life/vida/internal/search/window"
)

// An improver looks for ancestors with fewer live cells. It thins the best one strip by strip. That cannot change much
// at once, so where the area is small it also makes fresh starts, by annealing with a leaning toward dead cells.
type improver struct {
	search.Task
	bounds *bounds
	best   *thin.Thinner

	fresh    *draft.Draft // nil if there are to be no fresh starts
	annealer belief.Annealer
	random   *rand.Rand
}

const (
	// stripStates is the most states for one strip, about 200 MB. Fewer would rule out the thick strips that find the
	// last gains.
	stripStates = 1 << 24

	// A turn is made of slices, each of which counts as sliceStates. Its thinning gets thinningStates of those, or
	// copyStates for each cell if that is more: copying a large ancestor out takes longer than finding a gain.
	sliceStates    = firstStates / 2
	thinningStates = firstStates / 3
	copyStates     = 20

	// largestFresh is the most cells in an area that gets fresh starts. In a larger one, a fresh start is bound to be
	// worse than the best somewhere.
	largestFresh = 48 * 48
	// A fresh start expects a share of live cells between these, and anneals for a number of iterations between these.
	// No one value suits all targets, and starts must differ anyway.
	sparsest, densest                  = 0.06, 0.45
	leastIterations, tooManyIterations = 50, 200
	// repairEffort is the most conflicts for each of its flaws. Past that, another start is the better bet.
	repairEffort = 3000
)

func newImprover(ctx context.Context, task search.Task, b *bounds) (*improver, error) {
	st := task.Problem
	first, _ := b.incumbent()
	border := draft.Confine(st, st.MarginOf(first)+1)
	d, err := draft.New(ctx, st, border, task.Room)
	if err != nil {
		return nil, err
	}
	if err := d.Adopt(ctx, first); err != nil {
		return nil, err
	}
	m := &improver{Task: task.Within(task.Room.After(d.Bytes())), bounds: b, random: rand.New(rand.NewPCG(0, 2))}

	annealed := rect.Grow(d.Area, draft.AnnealingRim+1) // the annealer adds a ring of its own
	freshBytes := d.Bytes() + float64(rect.Area(annealed))*belief.BytesPerSite
	if d.CanAnneal() && d.Size <= largestFresh && m.Room.Fits(freshBytes+2*d.SolverBytes(d.Size)) {
		m.fresh, err = draft.New(ctx, st, border, m.Room)
		if err != nil {
			return nil, err
		}
		m.Room = m.Room.After(freshBytes).Share(2) // a fresh start works beside the best one's thinner
	}
	m.best = thin.New(d, stripStates, m.Room, 0)
	return m, nil
}

func (m *improver) turn(ctx context.Context, states int) error {
	for ; states > 0; states -= sliceStates {
		if err := m.catchUp(ctx); err != nil {
			return err
		}
		err := m.best.Run(ctx, max(thinningStates, copyStates*m.best.Draft.Size))
		if m.fresh != nil && err == nil {
			err = m.startAfresh(ctx)
		}
		// A slice that was cut short may have made gains all the same.
		if _, upper := m.bounds.incumbent(); m.best.Population < upper {
			err = cmp.Or(m.bounds.offer(m.best.Draft.Ancestor()), err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// catchUp takes over an ancestor that the prover has found, if it is better.
func (m *improver) catchUp(ctx context.Context) error {
	best, upper := m.bounds.incumbent()
	if upper >= m.best.Population || !m.fits(best) {
		return nil
	}
	if err := m.best.Draft.Adopt(ctx, best); err != nil {
		return err
	}
	m.best.Population = upper
	return nil
}

// fits reports whether an ancestor lies within the improver's border.
func (m *improver) fits(ancestor *grid.Grid) bool {
	border := m.best.Draft.Border
	return !border.Confined || m.Problem.MarginOf(ancestor) <= border.Rings
}

// startAfresh anneals the whole area, has the solver repair the flaws, and thins the result.
// That takes the best's place if it is no worse.
func (m *improver) startAfresh(ctx context.Context) error {
	d := m.fresh
	d.Unpin()
	all := rect.Grow(d.Area, draft.AnnealingRim)
	job := belief.Job{Size: all.Size(), Schedule: belief.Strict}
	job.Sites = d.Sites(ctx, all, d.Area)
	job.Iterations = leastIterations + m.random.IntN(tooManyIterations-leastIterations)
	job.Seed = m.random.Uint64()
	density := sparsest * math.Pow(densest/sparsest, m.random.Float64())
	job.Model = belief.NewModel(d.Rule, prior.Independent(density), 1)
	cells, err := m.annealer.Run(ctx, job)
	if err != nil {
		return err
	}
	if err := d.Adopt(ctx, cells); err != nil {
		return err
	}
	d.MarkWrong()
	if repaired, err := window.Repair(ctx, m.Task, d, repairEffort); !repaired {
		return err
	}

	thinner := thin.New(d, stripStates, m.Room, m.random.Uint64())
	err = thinner.Run(ctx, d.Size*thin.StatesPerCell)
	if thinner.Population <= m.best.Population {
		m.fresh = m.best.Draft
		m.best = thinner
	}
	return err
}

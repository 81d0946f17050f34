package ancestor

// The natural search, of package lineage, goes back a generation at a time. It finds lean ancestors, and much earlier
// ones than the solver does. But its failure shows nothing, so it only takes turns with the complete search.

import (
	"context"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/lineage"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/thin"
)

// naturalShares has the work of the natural search for each unit of the complete one, by how many generations it has
// gone back. Where it is stuck at one of the first, there may well be no ancestor, and more would delay the proof.
// Further back the solver has little chance, and less would only delay the answer.
var naturalShares = [...]float64{0.1, 0.2, 4, 16, 32}

const (
	// A turn has at least leastWorkPerCell for each active cell and each generation that is reached: a few passes.
	// With less, the solver often wins with a crowded ancestor. With more, a target that has none waits longer.
	leastWorkPerCell = 400
	// Off the plane, up to mostTinyCells in all generations are left to the solver and to thinning.
	// With fewer, a table of tiny cases takes much longer for the same parents. With more, those are less lean.
	mostTinyCells = 50
	// mostNaturalCells is the largest frame for the natural search, whose set-up would outlast the window search.
	mostNaturalCells = 1 << 22
	// mostActiveForParent is the most active cells for a natural parent, which takes under half a second up to there.
	// Beyond, the wait would be felt, since the window search finds a crowded parent ten times as fast.
	mostActiveForParent = 25_000

	// Where the complete search does not fit in memory, the natural one goes on alone for mostIdleTurns with no gain.
	// With fewer, it is given up just before its next gain. With more, a hopeless search does not end.
	mostIdleTurns = 4

	// The complete search's ancestor is thinned if it has at most mostThinnedCells, with thinningStripStates a strip.
	// With more of either, thinning takes longer than the search did.
	thinningStripStates = 1 << 16
	mostThinnedCells    = 4000
)

// A natural is the natural search, between its turns.
type natural struct {
	*lineage.Search
	// conflicts is the status's count when its last turn ended.
	conflicts int64
	// idleTurns counts its turns since it last reached a further generation.
	idleTurns int
}

// isAdvancing reports whether there is a natural search that may well go further back.
func (n *natural) isAdvancing() bool {
	return n != nil && n.Reached() > 0 && n.idleTurns < mostIdleTurns
}

// openNatural sets up the natural search, unless it is not wanted or would take over half of the memory.
func (f *finder) openNatural(ctx context.Context) {
	if !f.wantsNatural() {
		return
	}
	task := f.Within(f.freeRoom().Share(2))
	whole := *f.Problem
	whole.Fixed = nil // it could seldom meet them
	task.Problem = &whole
	s, err := lineage.New(ctx, task, lineage.Exact)
	if err != nil || s.Contradictory { // the complete search will say so, if it matters
		return
	}
	if s.IsCrowded() && f.Problem.Back == 1 && search.IsLarge(f.Problem) { // it has no natural parent
		return
	}
	f.natural = &natural{Search: s, conflicts: f.Status.Conflicts.Load()}
}

// wantsNatural reports whether the natural search is worth setting up.
func (f *finder) wantsNatural() bool {
	st := f.Problem
	switch {
	case f.mostRounds > 0 || rect.Area(st.Frame()) > mostNaturalCells:
		return false
	case st.Topology.Shape != geom.Plane && rect.Area(st.Frame())*st.Back <= mostTinyCells:
		return false
	case st.Back == 1:
		return !f.Any && len(st.Fixed) == 0 && lineage.Active(st.Target.Alive) <= mostActiveForParent
	}
	return true
}

// tryNatural gives the natural search its turn in a round. The verdict is Found or Unknown.
// A turn is as long as the complete search's last one calls for, and starts anew with each generation that is reached.
func (f *finder) tryNatural(ctx context.Context, round int, effort int64) (search.Result, error) {
	if round == 0 || f.natural == nil && f.Problem.Back > 1 { // it may have had to give way
		f.openNatural(ctx)
	}
	n := f.natural
	if n == nil {
		return search.Result{}, ctx.Err()
	}
	if f.Problem.Back == 1 && n.IsCrowded() { // it may well have no parent, so that is settled first: see leanest
		return search.Result{}, ctx.Err()
	}
	if f.Problem.Back == 1 {
		return f.tryNaturalParent(ctx)
	}
	conflicts := float64(max(effort, f.Status.Conflicts.Load()-n.conflicts))
	before := n.Reached()
	for reached := -1; reached < n.Reached(); {
		reached = n.Reached()
		work := leastWorkPerCell * int64(n.Active+1) * int64(reached+1)
		share := naturalShares[min(reached, len(naturalShares)-1)]
		work = max(work, int64(min(share*conflicts*lineage.WorkPerConflict, 1<<60)))
		if err := n.Run(ctx, work); err != nil {
			return search.Result{}, err
		}
		if ancestor, wrong := n.Best(); ancestor != nil && wrong == 0 {
			return search.Result{Verdict: search.Found, Ancestor: ancestor}, nil
		}
	}
	n.conflicts = f.Status.Conflicts.Load()
	n.idleTurns++
	if n.Reached() > before {
		n.idleTurns = 0
	}
	return search.Result{}, nil
}

// tryNaturalParent gives the natural search its only turn, for one generation.
// A large target gets just one pass. The window search is the quicker at what flaws that leaves.
func (f *finder) tryNaturalParent(ctx context.Context) (search.Result, error) {
	n := f.natural
	f.natural = nil
	work := leastWorkPerCell * int64(n.Active+1)
	if search.IsLarge(f.Problem) {
		work = 1
	}
	if err := n.Run(ctx, work); err != nil {
		return search.Result{}, err
	}
	parent, wrong := n.Best()
	if parent != nil && wrong == 0 {
		return search.Result{Verdict: search.Found, Ancestor: parent}, nil
	}
	f.guess = parent
	return search.Result{}, nil
}

// startFromGuess has the window search of a draft start with only the flaws of the natural parent left to do.
func (f *finder) startFromGuess(ctx context.Context, d *draft.Draft) error {
	if f.guess == nil || f.isRelaxation(d.Border) {
		return nil
	}
	if err := d.Adopt(ctx, f.guess); err != nil {
		return err
	}
	d.MarkWrong()
	return nil
}

// leanest returns the ancestor of a solved draft, with what is easy to take out of it gone.
// But if the search for a natural parent has waited for this, it has its turn first.
func (f *finder) leanest(ctx context.Context, d *draft.Draft) *grid.Grid {
	if f.Problem.Back == 1 && f.natural != nil {
		if result, _ := f.tryNaturalParent(ctx); result.Verdict == search.Found { // if ctx ends, the draft will do
			return result.Ancestor
		}
	}
	if !f.Any && d.Size <= mostThinnedCells {
		t := thin.New(d, thinningStripStates, f.freeRoom().After(d.Bytes()), f.Seed)
		_ = t.Run(ctx, d.Size*thin.StatesPerCell) // the draft stays solved, however that ends
	}
	return d.Ancestor()
}

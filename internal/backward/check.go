package backward

import (
	"cmp"
	"context"
	"image"
	"math"
	"math/big"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/forward"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/sys/budget"
)

// check joins the islands' pasts, runs them forward, and keeps the best answer. If the whole is worse than its islands
// are, it returns rectangles that hold the cause: a wrong cell depends only on the cells within Back of it.
func (s *scene) check(islands []*island) (clashes []image.Rectangle, err error) {
	ctx := s.m.Context()
	isGuess := s.Near && hasLoose(islands)
	if isGuess { // the searches may have ended with ctx, and what they have is still to be the answer
		ctx = context.WithoutCancel(ctx)
	}
	expected := 0
	for _, i := range islands {
		expected += i.distance
	}
	ancestor, margin, err := s.join(ctx, islands)
	if err != nil {
		return nil, err
	}
	wrong, err := s.wrongCells(ctx, ancestor)
	if err != nil {
		return nil, err
	}
	distance := int(wrong.Population().Int64())
	if distance == 0 || isGuess && (s.best.Verdict == search.Unknown || distance < s.best.Distance) {
		s.best = s.resultOf(ancestor, margin, distance)
	}
	if distance <= expected {
		return nil, nil
	}
	s.m.Need(bytesPerCell*distance, "listing the cells that a guess gets wrong")
	for _, cluster := range ash.Clusters(s.m, s.appendCells(nil, wrong)) {
		clashes = append(clashes, cluster.Bounds().Inset(-s.st.Back))
	}
	return clashes, nil
}

// join returns the islands' pasts as one pattern, and how far its frame reaches beyond the target's.
func (s *scene) join(ctx context.Context, islands []*island) (_ pattern.Data, margin int, _ error) {
	var bounds image.Rectangle
	for _, i := range islands {
		bounds = bounds.Union(i.pastBox)
	}
	margin = s.marginFor(bounds)
	frame := s.frame.Inset(-margin)
	points := func(yield func(x, y *big.Int) bool) {
		for _, i := range islands {
			if ctx.Err() != nil {
				return
			}
			for _, p := range i.past {
				if s.isTorus() {
					p = p.Mod(frame)
				}
				// In the free world, what lies beyond the ancestor's frame cannot reach the target's in time.
				if p.In(frame) && !yield(s.x.toReal(p.X), s.y.toReal(p.Y)) {
					return
				}
			}
		}
	}
	store := quadtree.NewStore(s.Memory)
	defer store.Close()
	tree, err := store.Export(store.FromPoints(points))
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return pattern.Data{}, 0, err
	}
	return s.blankAncestor().WithTree(tree, s.target.Frame().Grown(margin)), margin, nil
}

// marginFor returns how far the frame of an ancestor with the given bounds reaches beyond the target's.
func (s *scene) marginFor(bounds image.Rectangle) int {
	switch {
	case s.isBounded():
		return 0
	case s.st.Topology.Shape == geom.Free:
		return s.st.Back
	case bounds.Empty():
		return s.st.KnownMargin()
	}
	return max(s.st.KnownMargin(), -clearance(bounds, s.frame))
}

// blankAncestor returns all of an ancestor but its cells, at the target's place.
func (s *scene) blankAncestor() pattern.Data {
	t := s.target
	return pattern.Data{
		X: t.X, Y: t.Y, Placed: true,
		Generation: pattern.Plus(t.Generation, -s.st.Back), Rule: t.Rule, Topology: t.Topology, Format: t.Format,
	}
}

func (s *scene) resultOf(ancestor pattern.Data, margin, distance int) Result {
	if s.st.Topology.Shape != geom.Plane {
		margin = 0
	}
	return Result{Verdict: search.Found, Ancestor: ancestor, Margin: margin, Distance: distance}
}

// Distance returns in how many cells the outcome of an ancestor differs from a target. Either may be sparse.
// Of the task's problem, it heeds what Find does.
func Distance(ctx context.Context, target, ancestor pattern.Data, task search.Task, memory budget.Memory) (int, error) {
	s := &scene{Options: Options{Memory: memory}, task: task, st: task.Problem, target: target.Successor()}
	wrong, err := s.wrongCells(ctx, ancestor)
	if err != nil {
		return 0, err
	}
	if population := wrong.Population(); population.IsInt64() {
		return int(population.Int64()), nil
	}
	return math.MaxInt, nil
}

// wrongCells returns the cells in which the outcome of an ancestor differs from the target.
func (s *scene) wrongCells(ctx context.Context, ancestor pattern.Data) (pattern.Data, error) {
	outcome, err := s.outcome(ctx, ancestor)
	if err != nil || outcome.SameCells(s.target) {
		return pattern.Open(nil), err
	}
	extra, err := outcome.Difference(ctx, s.target, s.Memory)
	if err != nil {
		return pattern.Data{}, err
	}
	missing, err := s.target.Difference(ctx, outcome, s.Memory)
	if err != nil {
		return pattern.Data{}, err
	}
	return extra.Union(ctx, missing, s.Memory)
}

// outcome runs an ancestor forward, in its true place. It uses nothing of the way in which that was found.
func (s *scene) outcome(ctx context.Context, ancestor pattern.Data) (pattern.Data, error) {
	// The free world runs as the plane does, and the rule names any other shape that is not listed.
	worlds := map[geom.Shape]pattern.World{geom.Box: pattern.Box, geom.Torus: pattern.Torus}
	opts := forward.Options{World: worlds[s.st.Topology.Shape], Threads: s.task.Threads, Memory: s.Memory}
	u, err := forward.New(ancestor, opts)
	if err != nil {
		return pattern.Data{}, err
	}
	defer u.Close()
	if err := u.Advance(ctx, big.NewInt(int64(s.st.Back))); err != nil {
		return pattern.Data{}, err
	}
	outcome, err := u.Pattern()
	if err != nil || s.st.Topology.Shape != geom.Free {
		return outcome, err
	}
	return outcome.Cropped(s.target.Frame(), s.Memory)
}

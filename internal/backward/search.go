package backward

import (
	"cmp"
	"context"
	"errors"
	"image"
	"slices"
	"sync"
	"time"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/ancestor"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A query is one search, for all islands that have the same shape and layout.
type query struct {
	layout
	islands []*island
	// weight is the cells that the search covers, which its time is taken to follow.
	weight float64

	verdict search.Verdict
	err     error
	// refuted is the problem that has given None, and corner the top-left cell of its frame.
	refuted *problem.Statement
	corner  image.Point
	// past counts from the top-left cell of an island's bounds. Distance is as in island.
	past     ash.Cells
	distance int
}

// queries returns the searches that the waiting islands need, smallest first, and the area of their extents.
// It fails if some island cannot be searched by itself.
func (s *scene) queries(islands []*island) (queries []*query, area float64, ok bool) {
	type key struct {
		shape string
		layout
	}
	known := map[key]*query{}
	for _, i := range islands {
		if !i.isWaiting {
			continue
		}
		l, ok := s.layOut(i.box)
		if !ok || areaOf(l.frame) > draft.MostTargetCells {
			return nil, 0, false
		}
		k := key{ash.Shape(s.m, i.cells), l}
		if known[k] == nil {
			known[k] = &query{layout: l, weight: areaOf(i.box.Inset(-s.st.Back))}
			queries = append(queries, known[k])
			if !i.hasPast {
				area += s.costOf(i.box)
			}
		}
		known[k].islands = append(known[k].islands, i)
	}
	slices.SortStableFunc(queries, func(a, b *query) int { return cmp.Compare(a.weight, b.weight) })
	return queries, area, true
}

// costOf returns the cells of an island's extent that count against searchableArea.
func (s *scene) costOf(box image.Rectangle) float64 {
	if s.st.Topology.Shape == geom.Plane || s.isTorus() {
		return areaOf(s.extent(box))
	}
	return areaOf(s.extent(box).Intersect(s.frame))
}

// errOrphan ends the other searches once one has shown that there is no ancestor.
var errOrphan = errors.New("an island has no ancestor")

// search answers queries. The small ones go first, side by side, with a thread each. Any that would keep the other
// threads waiting goes afterwards, and has them all.
func (s *scene) search(queries []*query) error {
	ctx, cancel := context.WithCancelCause(s.m.Context())
	defer cancel(nil)
	if q := s.withoutParent(ctx, queries); q != nil {
		s.answer(ctx, q, s.task, cancel)
		if q.verdict == search.None {
			return nil
		}
	}
	left := weightOf(queries)
	small := len(queries)
	for small > 0 && queries[small-1].weight*float64(s.task.Threads) > weightOf(queries[:small]) {
		small--
	}
	batches := slices.AppendSeq([][]*query{queries[:small]}, slices.Chunk(queries[small:], 1))
	for _, batch := range batches {
		weight := weightOf(batch)
		turn, stop := s.share(ctx, weight/max(left, 1))
		s.searchBatch(turn, batch, cancel)
		stop()
		left -= weight
	}
	for _, q := range queries {
		if s.task.Threads > 1 && errors.Is(q.err, budget.ErrMemory) { // it may fit once it has all the room
			alone := s.task
			alone.Threads = 1
			s.answer(ctx, q, alone, cancel)
		}
	}
	return s.firstError(queries)
}

// withoutParent returns a query whose island plainly has no parent, or nil.
// Over several generations, that one might otherwise wait for ever behind a hard one.
func (s *scene) withoutParent(ctx context.Context, queries []*query) *query {
	if s.Near || s.st.Back == 1 || len(queries) < 2 {
		return nil
	}
	for _, q := range queries[1:] {
		task, err := s.taskOf(ctx, q.islands[0], q.layout, s.task)
		if err == nil && ancestor.LacksParent(ctx, task) {
			return q
		}
	}
	return nil
}

func weightOf(queries []*query) (weight float64) {
	for _, q := range queries {
		weight += q.weight
	}
	return weight
}

// searchBatch answers queries in their order, as many at once as there are threads.
func (s *scene) searchBatch(ctx context.Context, queries []*query, cancel context.CancelCauseFunc) {
	workers := min(s.task.Threads, len(queries))
	if workers == 0 {
		return
	}
	task := s.task.Within(s.task.Room.Share(workers))
	task.Threads /= workers

	var running sync.WaitGroup
	seats := make(chan struct{}, workers)
	left := weightOf(queries)
	for _, q := range queries {
		seats <- struct{}{}
		turn, stop := s.share(ctx, float64(workers)*q.weight/left)
		left -= q.weight
		running.Go(func() {
			defer stop()
			s.answer(turn, q, task, cancel)
			<-seats
		})
	}
	running.Wait()
}

// share returns a context that has a share of the time that is left, if a near search would use all of that.
func (s *scene) share(ctx context.Context, share float64) (context.Context, context.CancelFunc) {
	deadline, ok := ctx.Deadline()
	if !s.Near || !ok || share >= 1 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, time.Duration(share*float64(time.Until(deadline))))
}

// answer makes the search of one query. It may run beside others, so it does not use the meter.
func (s *scene) answer(ctx context.Context, q *query, task search.Task, cancel context.CancelCauseFunc) {
	var found search.Result
	var st *problem.Statement
	found, st, q.err = s.solve(ctx, q.islands[0], q.layout, task)
	q.verdict = found.Verdict
	switch {
	case q.verdict == search.Found:
		corner := q.frame.Inset(-st.MarginOf(found.Ancestor)).Min
		q.past = ash.Cells(slices.Collect(found.Ancestor.Live())).Moved(corner)
		if s.Near {
			q.distance = st.Distance(found.Ancestor)
		}
	case s.Near && ctx.Err() != nil: // every island gets a guess, if only the empty one
		q.verdict, q.distance, q.err = search.Found, len(q.islands[0].cells), nil
	case s.Near:
		q.verdict = search.Unknown
	case q.verdict == search.None && q.shape != geom.Plane:
		s.refuteWindow(ctx, q, task)
	case q.verdict == search.None:
		q.refuted, q.corner = st, q.frame.Min
	}
	if q.verdict == search.None {
		cancel(errOrphan)
	}
}

// refuteWindow leaves the verdict None only if the window of an island at an edge is an orphan.
func (s *scene) refuteWindow(ctx context.Context, q *query, task search.Task) {
	task.Any = true
	found, st, err := s.solve(ctx, q.islands[0], layout{shape: geom.Free, frame: q.window}, task)
	if found.Verdict == search.None {
		q.refuted, q.corner = st, q.window.Min
	} else {
		q.verdict, q.err = search.Unknown, err
	}
}

func (s *scene) solve(
	ctx context.Context, i *island, l layout, task search.Task,
) (search.Result, *problem.Statement, error) {
	task, err := s.taskOf(ctx, i, l, task)
	if err != nil {
		return search.Result{}, nil, err
	}
	found, err := s.Solve(ctx, task)
	return found, task.Problem, err
}

// taskOf returns a task with the problem of an island in a layout.
func (s *scene) taskOf(ctx context.Context, i *island, l layout, task search.Task) (_ search.Task, err error) {
	if err := ctx.Err(); err != nil {
		return task, err
	}
	task.Problem, err = s.statement(i, l, task.Room)
	if err != nil {
		return task, err
	}
	return task.Within(task.Room.After(task.Problem.Bytes())), nil
}

// firstError returns the error of the first query that has failed, unless another has found an orphan.
func (s *scene) firstError(queries []*query) (err error) {
	for _, q := range queries {
		if q.verdict == search.None {
			return nil
		}
		err = cmp.Or(err, q.err)
	}
	return err
}

// judge gives the islands the pasts that were found. With neither of its results set, each island has one.
// The rounds are over if the target is refuted, or if some search has failed and no merging can help.
//
// An island with no ancestor is an orphan of the target only if no other island reaches into its window.
// If some does, the window is returned as a clash.
func (s *scene) judge(islands []*island, queries []*query) (clashes []image.Rectangle, isOver bool) {
	for _, q := range queries {
		for _, i := range q.islands {
			switch q.verdict {
			case search.Found:
				i.adopt(q)
			case search.None:
				clashes = append(clashes, q.window.Add(i.box.Min))
				if s.isAlone(i, islands, q.window.Add(i.box.Min)) {
					s.best = s.refutation(i, q)
					return nil, true
				}
			default:
				isOver = true
			}
		}
	}
	return clashes, isOver && clashes == nil
}

// refutation returns the result for an island that is an orphan.
func (s *scene) refutation(i *island, q *query) Result {
	causes := q.window.Add(i.box.Min).Inset(-s.st.Back)
	if s.isBounded() && !causes.In(s.frame) {
		return Result{Verdict: search.None}
	}
	return Result{Verdict: search.None, Refuted: q.refuted, Origin: q.corner.Add(i.box.Min)}
}

// adopt takes the past that a query has found, unless the island has one that is as good.
func (i *island) adopt(q *query) {
	if !i.hasPast || q.distance < i.distance {
		i.setPast(q.past.Moved(i.box.Min))
		i.distance = q.distance
	}
	i.isWaiting = false
}

// isAlone reports whether no other island reaches into a window.
func (s *scene) isAlone(i *island, islands []*island, window image.Rectangle) bool {
	isAlone := true
	s.newIndex(islands, func(other *island) image.Rectangle { return other.box }).each(window, func(other int) {
		isAlone = isAlone && islands[other] == i
	})
	return isAlone
}

// resumeNear has the islands that are not exact searched again, if time is left before a deadline.
// It reports whether there are any.
func (s *scene) resumeNear(islands []*island) (hasAny bool) {
	if !HasTimeLeft(s.m.Context()) {
		return false
	}
	for _, i := range islands {
		i.isWaiting = i.distance > 0
		hasAny = hasAny || i.isWaiting
	}
	s.task.Seed++
	return hasAny
}

// HasTimeLeft reports whether ctx has a deadline, and has not ended.
func HasTimeLeft(ctx context.Context) bool {
	_, hasDeadline := ctx.Deadline()
	return hasDeadline && ctx.Err() == nil
}

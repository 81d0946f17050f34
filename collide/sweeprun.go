package collide

import (
	"context"
	"iter"
	"slices"
	"sync"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/ash/outcome"
	"github.com/vida-life/vida/object"
)

// Run yields each collision that the filter keeps, as its outcome becomes known. Their order is always the same.
// If the sweep is cut short, the last thing yielded is the error.
func (p *SweepPlan) Run(ctx context.Context) iter.Seq2[Collision, error] {
	return func(yield func(Collision, error) bool) {
		r := &sweepRun{plan: p, yield: yield}
		if err := r.run(ctx); err != nil && !r.isAbandoned {
			yield(Collision{}, err)
		}
	}
}

// A sweepRun lists shots on the caller's goroutine, and has threads follow them a round at a time.
type sweepRun struct {
	plan *SweepPlan
	// yield gives a collision to the caller. IsAbandoned says that the caller wants no more.
	yield       func(Collision, error) bool
	isAbandoned bool
	progress    Progress

	// toFollow goes to the threads. It is nil if there is but one, which is then the caller's and has the taker.
	toFollow chan *round
	taker    *censusTaker
	// waiting has the rounds that are not yet yielded, in order.
	waiting []*round
}

// A round is some shots, and the collisions of those that the filter keeps, which are whole once done is closed.
type round struct {
	shots []shot
	kept  []Collision
	done  chan struct{}
}

const (
	// roundCells is the cells of the shots that make a round: some thirty of three gliders, or one of a large target.
	// With fewer, handing a round over would take a fair part of the time. With more, results would come in bursts.
	roundCells = 500
	// roundsPerThread is how many may wait. With fewer, one long collision would leave the other threads idle sooner.
	roundsPerThread = 32
)

func (r *sweepRun) run(ctx context.Context) error {
	threads, memory := r.plan.opts.threadBudgets(0)
	ctx, cancel := context.WithCancelCause(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel(nil)
	if threads > 1 {
		r.toFollow = make(chan *round, threads*roundsPerThread)
		defer close(r.toFollow)
		for range threads {
			running.Go(func() { cancel(meter.Run(ctx, memory, r.followRounds)) })
		}
	}

	err := r.plan.opts.metered(ctx, func(m *meter.Meter) error {
		if threads == 1 {
			r.taker = newCensusTaker(m, r.plan.rule)
		}
		return r.list(m)
	})
	if err != nil && ctx.Err() != nil { // a thread may have ended it
		return context.Cause(ctx)
	}
	return err
}

// list lists the shots, and yields all that is kept of them.
func (r *sweepRun) list(m *meter.Meter) error {
	next, cells := new(round), 0
	for s := range r.plan.shots(newParts(m, r.plan.rule, r.plan.opts.Options)) {
		next.shots = append(next.shots, s)
		cells += len(s.cells)
		// The shots of a plan that has them all are few, and any one may take seconds.
		if cells < roundCells && r.plan.families[0].added != nil {
			continue
		}
		if err := r.submit(m.Context(), next, cap(r.toFollow)); err != nil {
			return err
		}
		next, cells = new(round), 0
	}
	if err := r.submit(m.Context(), next, 0); err != nil {
		return err
	}
	r.progress.Done = 1
	r.plan.report(r.progress)
	return nil
}

// submit has a round followed. It yields the rounds that are done, and waits until fewer than most are not.
func (r *sweepRun) submit(ctx context.Context, next *round, most int) error {
	next.done = make(chan struct{})
	r.waiting = append(r.waiting, next)
	if r.toFollow == nil {
		r.plan.follow(r.taker, next)
	} else {
		r.toFollow <- next
	}
	for len(r.waiting) > 0 {
		first := r.waiting[0]
		if len(r.waiting) < most && !isClosed(first.done) {
			return nil
		}
		select {
		case <-first.done:
		case <-ctx.Done():
			return ctx.Err()
		}
		r.waiting[0], r.waiting = nil, r.waiting[1:]
		if !r.yieldRound(first) {
			r.isAbandoned = true
			return context.Canceled
		}
	}
	return nil
}

func isClosed(c chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

func (r *sweepRun) yieldRound(done *round) bool {
	for _, c := range done.kept {
		if !r.yield(c, nil) {
			return false
		}
	}
	const nearlyDone = 0.99 // the size is an estimate
	r.progress.Scenes += int64(len(done.shots))
	r.progress.Results += int64(len(done.kept))
	r.progress.Done = min(nearlyDone, float64(r.progress.Scenes)/max(1, r.plan.size.Scenes))
	r.plan.report(r.progress)
	return true
}

// followRounds is one thread's work.
func (r *sweepRun) followRounds(m *meter.Meter) error {
	taker := newCensusTaker(m, r.plan.rule)
	for next := range r.toFollow {
		m.Poll()
		r.plan.follow(taker, next)
	}
	return nil
}

// follow runs the shots of a round until they settle.
func (p *SweepPlan) follow(t *censusTaker, r *round) {
	for _, s := range r.shots {
		left, isKept := p.ashOf(t, s)
		if !isKept {
			continue
		}
		scene := ash.ToPattern(t.Meter, s.cells, p.rule)
		c := Collision{Course: s.courses[0], Scene: hide(scene), Contact: *placed(&s.contact, scene), Ash: left}
		if len(s.courses) > 1 {
			c.Second = &s.courses[1]
		}
		r.kept = append(r.kept, c)
	}
	close(r.done)
}

// ashOf returns what a shot leaves, or nil if it does not settle. It reports whether the filter keeps it.
func (p *SweepPlan) ashOf(t *censusTaker, s shot) (_ *object.Ash, isKept bool) {
	key := ""
	if s.stage.cells != nil {
		key = s.stage.key(t.Meter)
	}
	f, isKnown := t.memo.fates[key]
	if !isKnown {
		left, err := t.Run(s.cells)
		if err != nil {
			return nil, p.opts.keepsAll()
		}
		f = p.fateOf(t, s, left)
		if key != "" && (f.lifespan > 0 || !f.isKept) {
			t.memo.put(t.Meter, key, f)
		}
	}
	if !f.isKept {
		return nil, false
	}
	lifespan := number(s.stage.generation + f.lifespan)
	return &object.Ash{Lifespan: lifespan, Population: number(f.population), Objects: slices.Clone(f.objects)}, true
}

// fateOf puts an outcome to the filter.
func (p *SweepPlan) fateOf(t *censusTaker, s shot, left outcome.Outcome) fate {
	objects := t.count(left.Remains)
	isKept := !p.opts.Survives && p.opts.accepts(objects)
	for _, target := range s.targets {
		rest, survives := left.Without(left.Remains, target)
		isKept = isKept || survives && p.opts.accepts(t.count(rest))
	}
	if !isKept {
		return fate{}
	}
	lifespan, population := left.Lifespan()
	return fate{true, objects, lifespan - s.stage.generation, population}
}

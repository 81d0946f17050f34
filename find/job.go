package find

import (
	"context"
	"errors"
	"math/big"
	"time"

	"github.com/vida-life/vida/internal/ash/apgcode"
	"github.com/vida-life/vida/internal/ash/names"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/format"
	"github.com/vida-life/vida/internal/search/periodic"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

// progressInterval is what Options.Progress promises.
const progressInterval = 100 * time.Millisecond

// A job is one call: its problem, checked, and its options.
type job struct {
	*statement
	Options
	task       periodic.Task
	turns      []geom.Transform // those that keep the rule
	nextReport time.Time
}

func newJob(p Problem, opts *Options, goal periodic.Goal) (j *job, err error) {
	j = &job{nextReport: time.Now().Add(progressInterval)}
	if opts != nil {
		j.Options = *opts
	}
	memory := budget.Memory(j.MaxMemory)
	j.statement, err = p.state(memory)
	if err != nil {
		return nil, err
	}
	for turn := range geom.Transforms {
		if j.Rule.Keeps(turn) {
			j.turns = append(j.turns, turn)
		}
	}
	j.task = periodic.Task{
		Problem:  &j.Periodic,
		Goal:     goal,
		Identify: j.identify,
		Threads:  j.Threads,
		Room:     memory.Room(),
		Report:   j.report,
		Save:     j.Save,
	}
	return j, nil
}

// newBoxJob is newJob for a call that refuses a strip, with some message.
func newBoxJob(p Problem, opts *Options, goal periodic.Goal, refusal string) (*job, error) {
	j, err := newJob(p, opts, goal)
	if err == nil && j.IsStrip() {
		return nil, errors.New(refusal)
	}
	return j, err
}

func (j *job) run(ctx context.Context) (periodic.Outcome, error) {
	if j.Resume != nil {
		j.task.Resume = format.Decode(budget.Interruptible(ctx, j.Resume))
	}
	return periodic.Run(ctx, j.task)
}

// identify gives a pattern its apgcode. Under a rule that is not isotropic, different objects can have the same.
func (j *job) identify(h problem.History) (id periodic.Identity) {
	phases := h[:j.Period]
	prefix := apgcode.Prefix(big.NewInt(int64(j.Period)), j.Moves(), len(phases[0]))
	id.Code = apgcode.Canonical(prefix, phases, func(int) {})
	if len(j.turns) == int(geom.Transforms) {
		return id
	}
	for _, turn := range j.turns {
		for _, cells := range phases {
			id.Orientation = max(id.Orientation, apgcode.Encode(cells, turn))
		}
	}
	return id
}

func (j *job) report(status periodic.Status) {
	if j.Progress == nil || time.Now().Before(j.nextReport) {
		return
	}
	p := Progress{Done: -1, Steps: status.Steps, Longest: j.pattern(status.Farthest)}
	if status.Done != nil {
		p.Done = status.Done()
	}
	if len(status.Objects) > 0 {
		p.Best = big.NewInt(int64(status.Objects[0].Population))
	}
	j.Progress(p)
	j.nextReport = time.Now().Add(progressInterval)
}

// results returns one for each object of an outcome, or else one that has its verdict.
func (j *job) results(outcome periodic.Outcome) (results []Result) {
	for _, o := range outcome.Objects {
		r := j.result(o)
		r.Optimal = j.task.Goal == periodic.Least && outcome.IsComplete
		results = append(results, r)
	}
	if results != nil {
		return results
	}
	r := Result{Longest: j.pattern(outcome.Farthest)}
	if outcome.IsComplete {
		r.Verdict = None
	}
	return []Result{r}
}

func (j *job) result(o periodic.Object) Result {
	r := Result{Verdict: Found, Apgcode: o.Code, Name: names.OfObject(o.Code, j.Rule)}
	r.Pattern = j.pattern(o.First).WithName(r.Name).WithComments(r.Apgcode)
	return r
}

// pattern returns cells with the problem's rule, and with a partial pattern's place and format. They may be nil.
func (j *job) pattern(cells *grid.Grid) *life.Pattern {
	if cells == nil {
		return nil
	}
	d := pattern.New(cells)
	d.Rule, d.Format = j.like.Rule, j.like.Format
	if j.like.Placed {
		d = d.PlacedAt(j.like.X, j.like.Y)
	}
	return (*life.Pattern)(pattern.Hide(d))
}

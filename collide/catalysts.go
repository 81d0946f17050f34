package collide

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"iter"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/vida-life/vida/internal/ash"
	"github.com/vida-life/vida/internal/ash/catalyst"
	"github.com/vida-life/vida/internal/ash/meter"
	"github.com/vida-life/vida/internal/ash/names"
	"github.com/vida-life/vida/internal/ash/touch"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

// CatalystOptions says which catalysts to seek. The zero value is the default.
//
// A catalyst is touched in the first generation in which the scene differs from it and the rest evolving apart.
// It is intact while its own cells are alive and those next to them dead, and otherwise absent.
type CatalystOptions struct {
	Options
	// MaxCatalysts is the most in one scene: 1, which is the default, 2 or 3.
	MaxCatalysts int
	// By is the generation by which each is touched. The default is 60.
	By int
	// FirstBy is that by which one of them is. The default is By.
	FirstBy int
	// MaxAbsent is the most generations in a row for which one may be absent. The default is 20. With a negative
	// value, none may ever be absent.
	MaxAbsent int
	// MinStable is the generations in a row for which all must be intact, once each has been touched. The default
	// is 15. Those must begin within 500 generations after By.
	MinStable int

	Filter
	// Progress, if set, is called often, and on the caller's goroutine.
	Progress func(Progress)
}

// A Catalysis is a reaction with some catalysts, of which each takes part and recovers.
type Catalysis struct {
	// Scene is the reaction, where it was given, and the catalysts.
	Scene *life.Pattern
	// Catalysts are in the order in which they are touched.
	Catalysts []Catalyst
	// Recovered is the first of the generations for which all are intact.
	Recovered int

	// Settles says that the scene does. If not, the two fields below mean nothing.
	Settles bool
	// Objects is what the scene leaves, without the catalysts that are left as and where they were.
	Objects []object.Count
	// Survives says that all of them are. The reaction may come back and destroy one after it has recovered.
	Survives bool
}

// A Catalyst is one of a [Catalysis].
type Catalyst struct {
	// Pattern is it in generation 0, in its place.
	Pattern       *life.Pattern
	Apgcode, Name string
	// TouchedAt is the generation of its first contact.
	TouchedAt int
}

// A CatalystPlan is a search for catalysts that is ready to run.
type CatalystPlan struct {
	opts     CatalystOptions
	reaction pattern.Data
	problem  catalyst.Problem
	// kinds has the code and the name of each.
	kinds []Catalyst
	plan  *catalyst.Plan
}

// The limits of a search.
const (
	// maxGenerations bounds By and the like. Memory grows with the square of them.
	maxGenerations = 5000
	// A catalyst has up to eight variants for each of its phases, and each has a table for each phase.
	maxCatalystPeriod, maxCatalystSide = 64, 64
)

// PlanCatalysts readies a search for the ways to put some still lifes or oscillators around a reaction, on the plane.
// Each kind is tried in every place, orientation and phase, under the reaction's rule. Opts may be nil.
func PlanCatalysts(
	ctx context.Context, reaction *life.Pattern, kinds []*life.Pattern, opts *CatalystOptions,
) (*CatalystPlan, error) {
	p := &CatalystPlan{opts: *cmp.Or(opts, &CatalystOptions{}), reaction: open(reaction)}
	if err := cmp.Or(p.takeOptions(), ash.Check(p.reaction)); err != nil {
		return nil, err
	}
	switch {
	case reaction.Population().Sign() == 0:
		return nil, errors.New("the reaction has no live cell")
	case len(kinds) == 0:
		return nil, errors.New("no kind of catalyst is given")
	}
	err := p.opts.metered(ctx, func(m *meter.Meter) error {
		parts := newParts(m, p.reaction.Rule, p.opts.Options)
		bodies := make([]ash.Body, len(kinds))
		for i, kind := range kinds {
			var err error
			bodies[i], err = parts.catalyst(kind.WithRule(reaction.Rule()))
			if err != nil {
				which := fmt.Sprintf("catalyst %d of %d", i+1, len(kinds))
				return unfit(which, "a still life or a small oscillator", err)
			}
			code := ash.Code(m, bodies[i].Cycle)
			p.kinds = append(p.kinds, Catalyst{Apgcode: code, Name: names.OfObject(code, p.reaction.Rule)})
		}
		p.problem.Reaction = ash.FromPattern(m, p.reaction)
		p.problem.Variants = touch.NewVariants(parts.rec, bodies)
		report := func(sampled int64) { p.report(Progress{Scenes: sampled}) }
		p.plan = catalyst.NewPlan(m, &p.problem, samplingTime(ctx), report)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return p, nil
}

// samplingTime returns how long the estimate of the size may take. With more, it would delay the first results.
// With less, it would be further off.
func samplingTime(ctx context.Context) time.Duration {
	const most, shareOfDeadline = 500 * time.Millisecond, 5
	if deadline, ok := ctx.Deadline(); ok {
		return min(most, time.Until(deadline)/shareOfDeadline)
	}
	return most
}

// takeOptions states the problem, but for its patterns.
func (p *CatalystPlan) takeOptions() error {
	const defaultAbsent, defaultStable = 20, 15
	o := p.opts
	by := cmp.Or(o.By, defaultBy)
	p.problem = catalyst.Problem{
		Rule: p.reaction.Rule, Most: cmp.Or(o.MaxCatalysts, 1), By: by, FirstBy: min(cmp.Or(o.FirstBy, by), by),
		Absent: max(0, cmp.Or(o.MaxAbsent, defaultAbsent)), Stable: cmp.Or(o.MinStable, defaultStable),
	}
	if o.MaxCatalysts < 0 || o.MaxCatalysts > catalyst.MaxCatalysts {
		return fmt.Errorf("a scene can have 1 to %d catalysts, and not %d", catalyst.MaxCatalysts, o.MaxCatalysts)
	}
	return checkGenerations(o.By, o.FirstBy, p.problem.Absent, o.MinStable)
}

func checkGenerations(numbers ...int) error {
	for _, n := range numbers {
		if n < 0 || n > maxGenerations {
			return fmt.Errorf("a search can take up to %d generations, and not %d", maxGenerations, n)
		}
	}
	return nil
}

// Size says how large the search is.
func (p *CatalystPlan) Size() Size {
	threads, _ := p.opts.threadBudgets(p.plan.ThreadBytes)
	return Size{Scenes: p.plan.Sets, Time: p.plan.Time / time.Duration(threads)}
}

// Run yields each result that the filter keeps, once, as it is found. With several threads their order varies;
// [CompareCatalyses] gives one that does not. If the search is cut short, the last thing yielded is the error.
func (p *CatalystPlan) Run(ctx context.Context) iter.Seq2[Catalysis, error] {
	return func(yield func(Catalysis, error) bool) {
		const queued, reportEvery = 256, 50 * time.Millisecond
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		search := p.plan.Start()
		results := make(chan Catalysis, queued)
		var err error
		go func() {
			err = p.runThreads(ctx, search, results)
			close(results)
		}()
		defer func() { // so that no thread outlasts the loop
			cancel()
			for range results {
				continue
			}
		}()

		ticker := time.NewTicker(reportEvery)
		defer ticker.Stop()
		var progress Progress
		for isOpen := true; isOpen; {
			var result Catalysis
			select {
			case <-ticker.C:
			case result, isOpen = <-results:
			}
			if result.Scene != nil {
				if !yield(result, nil) {
					return
				}
				progress.Results++
			}
			progress.Done, progress.Scenes = search.Progress()
			p.report(progress)
		}
		if err != nil {
			yield(Catalysis{}, err)
		}
	}
}

func (p *CatalystPlan) report(progress Progress) {
	if p.opts.Progress != nil {
		p.opts.Progress(progress)
	}
}

// runThreads runs a search to its end, and sends each result that the filter keeps.
func (p *CatalystPlan) runThreads(ctx context.Context, search *catalyst.Search, results chan<- Catalysis) error {
	threads, memory := p.opts.threadBudgets(p.plan.ThreadBytes)
	group, ctx := errgroup.WithContext(ctx)
	for range threads {
		group.Go(func() error {
			return meter.Run(ctx, memory, func(m *meter.Meter) error {
				taker := newCensusTaker(m, p.problem.Rule)
				search.Work(m, func(s catalyst.Solution) {
					if result, isKept := p.follow(taker, s); isKept {
						results <- result
					}
				})
				return nil
			})
		})
	}
	return group.Wait()
}

// follow runs a solution until it settles. It reports whether the filter keeps it.
func (p *CatalystPlan) follow(t *censusTaker, s catalyst.Solution) (c Catalysis, isKept bool) {
	points := ash.Append(t.Meter, nil, p.problem.Reaction)
	for _, b := range s.Catalysts {
		points = b.AppendAt(points, 0)
	}
	scene := ash.Sorted(t.Meter, points)

	isKept = p.opts.keepsAll()
	if left, err := t.Run(scene); err == nil {
		c.Settles, c.Survives = true, true
		remains := left.Remains
		for _, b := range s.Catalysts {
			var survives bool
			remains, survives = left.Without(remains, b.Body)
			c.Survives = c.Survives && survives
		}
		c.Objects = t.count(remains)
		isKept = p.opts.accepts(c.Objects) && (c.Survives || !p.opts.Survives)
	}
	if !isKept {
		return c, false
	}

	c.Scene, c.Recovered = p.placed(t.Meter, scene), s.Recovered
	for _, b := range s.Catalysts {
		one := p.kinds[b.Kind]
		one.Pattern, one.TouchedAt = p.placed(t.Meter, b.AppendAt(nil, 0)), b.Contact
		c.Catalysts = append(c.Catalysts, one)
	}
	return c, true
}

// placed returns some cells of the search as a pattern, in the coordinates of the reaction.
func (p *CatalystPlan) placed(m *meter.Meter, cells []image.Point) *life.Pattern {
	return hide(ash.ToPattern(m, cells, p.problem.Rule)).Translate(p.reaction.X, p.reaction.Y)
}

package web

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"net/url"
	"time"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// This file has the job that goes back some generations: exactly if it can, and else as nearly as it can.

const (
	// usualPatience is the seconds that going back may take, unless the request says otherwise.
	usualPatience = 10
	// exactShare is the part of that time in which only an exact ancestor is sought. With less, a word that has one
	// gets a near one. With more, a photograph, which has none, waits in vain.
	exactShare = 0.4
	// orphanTime is how long an orphan is sought, once it is proved that there is no ancestor.
	orphanTime = 20 * time.Second
	// maxBack is the library's limit on the generations to go back.
	maxBack = 65536
)

// asAncestor returns a new drawing that starts with an ancestor of a target. The target's own drawing stays as it is.
func (s scene) asAncestor(ancestor, target *life.Pattern) scene {
	next := newDrawing(ancestor.WithName(target.Name()), s.world)
	next.edited = true
	next.target = target
	return next
}

// leadsToTarget reports whether the scene is on the way from an ancestor to its target, or has just come there.
func (s scene) leadsToTarget() bool {
	return s.target != nil && generationsBetween(s.pattern, s.target).Sign() >= 0
}

// An ancestorSearch is the work of one job that goes back.
type ancestorSearch struct {
	now    scene
	target *life.Pattern
	// opts has the generations from the ancestor to the target.
	opts     parent.Options
	patience time.Duration
	// takesNearest puts the nearest ancestor on the board even if it is proved that there is no exact one.
	takesNearest bool
	began        time.Time
	report       reporter
}

// earlierInRun returns the generation that a request to go back asks for, if the scene's run has come through it.
func (s scene) earlierInRun(query url.Values) (generation *big.Int, ok bool) {
	steps, err := smallNumber(query, "generations", 1)
	if err != nil || steps < 1 || query.Has("emerge") {
		return nil, false
	}
	generation = minus(s.pattern.Generation(), big.NewInt(int64(steps)))
	return generation, generation.Cmp(s.start.pattern.Generation()) >= 0
}

func (s *server) planBack(now scene, query url.Values) (work, error) {
	steps, err := smallNumber(query, "generations", 1)
	if err != nil {
		return nil, err
	}
	seconds, err := smallNumber(query, "seconds", usualPatience)
	if err != nil {
		return nil, err
	}
	if steps < 1 || seconds < 1 {
		return nil, errors.New("going back needs at least one generation, and one second")
	}
	a := ancestorSearch{now: now, target: now.pattern, opts: s.searchOptions(now)}
	back := big.NewInt(int64(steps))
	generation := minus(now.pattern.Generation(), back)
	switch {
	case query.Has("emerge"): // the generations count from the target
		a.takesNearest = true
		if now.leadsToTarget() {
			a.target = now.target
		}
	case now.target != nil && generationsBetween(now.pattern, now.target).Sign() > 0:
		// An ancestor that was found is one of many, and may have no parent where another has.
		a.target = now.target
		back = minus(a.target.Generation(), generation)
	}
	if back.Cmp(big.NewInt(maxBack)) > 0 {
		return nil, fmt.Errorf("an ancestor may lie up to %s generations back", figure(maxBack))
	}
	a.opts.Back = int(back.Int64())
	a.patience = min(time.Duration(seconds)*time.Second, searchTime)
	return func(ctx context.Context, report reporter) (outcome, error) {
		a.began = time.Now()
		a.report = report
		return a.run(ctx)
	}, nil
}

func (a *ancestorSearch) run(ctx context.Context) (outcome, error) {
	result, err := a.findExact(ctx)
	switch {
	case result.Verdict == parent.Found:
		next := a.now.asAncestor(result.Parent, a.target)
		if a.target == a.now.target && generationsBetween(result.Parent, a.now.start.pattern).Sign() > 0 {
			next.drawing = a.now.drawing // it is better than the last ancestor, which need not be kept
		}
		const format = "This ancestor has %s. After %s it is exactly the pattern that you went back from."
		text := fmt.Sprintf(format, counted(result.Parent.Population(), "cell"), a.generations())
		return outcome{text: text, next: &next, scope: forTheRun}, nil
	case result.Verdict == parent.None:
		return a.afterNone(ctx), nil
	case ctx.Err() != nil:
		return outcome{}, ctx.Err()
	case err != nil && !errors.Is(err, context.DeadlineExceeded) && !errors.Is(err, life.ErrMemory):
		return outcome{}, err
	}

	ctx, cancel := context.WithDeadline(ctx, a.began.Add(a.patience))
	defer cancel()
	result, err = a.findNear(ctx, "No exact ancestor yet. Looking for the nearest")
	if err != nil {
		return outcome{}, err
	}
	if !a.isNear(result) {
		const format = "No ancestor, exact or near, was found in %s. One may exist. Try fewer generations or more time."
		return outcome{text: fmt.Sprintf(format, spoken(time.Since(a.began)))}, nil
	}
	o := outcome{next: new(a.now.asAncestor(result.Parent, a.target)), scope: forTheRun}
	o.text = fmt.Sprintf("After %s this is exactly the pattern that you went back from.", a.generations())
	if result.Distance.Sign() > 0 {
		const format = "This is the nearest ancestor found in %s: after %s it has %s wrong. " +
			"An exact one may exist: try more time, or fewer generations."
		o.text = fmt.Sprintf(format, spoken(time.Since(a.began)), a.generations(), counted(result.Distance, "cell"))
	}
	return o, nil
}

// isNear reports whether a near search has done better than the empty pattern would.
func (a *ancestorSearch) isNear(result parent.Result) bool {
	return result.Distance.Sign() == 0 || result.Distance.Cmp(a.target.Population()) < 0
}

func (a *ancestorSearch) generations() string {
	return counted(big.NewInt(int64(a.opts.Back)), "generation")
}

// tell reports progress as the share of the time that has passed, since nothing else is known of a search.
func (a *ancestorSearch) tell(doing string) {
	a.report(doing, time.Since(a.began).Seconds()/a.patience.Seconds())
}

func (a *ancestorSearch) findExact(ctx context.Context) (parent.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Duration(exactShare*float64(a.patience)))
	defer cancel()
	doing := "Going back " + a.generations()
	a.tell(doing)
	opts := a.opts
	opts.Progress = func(p parent.Progress) {
		if p.Reached > 0 {
			a.tell(fmt.Sprintf("%s: %d so far", doing, p.Reached))
		} else {
			a.tell(doing)
		}
	}
	return parent.Find(ctx, a.target, &opts)
}

// findNear returns the nearest ancestor that it has found when the context ends.
func (a *ancestorSearch) findNear(ctx context.Context, doing string) (parent.Result, error) {
	a.tell(doing)
	opts := a.opts
	opts.Near = true
	opts.Progress = func(p parent.Progress) {
		if p.Distance != nil {
			a.tell(fmt.Sprintf("%s: %s wrong", doing, counted(p.Distance, "cell")))
		}
	}
	result, err := parent.Find(ctx, a.target, &opts)
	if err == nil && result.Verdict != parent.Found {
		err = errors.New("no near ancestor was found")
	}
	return result, err
}

// afterNone words the proof that there is no ancestor. It adds the nearest one and an orphan, unless it is stopped.
func (a *ancestorSearch) afterNone(ctx context.Context) outcome {
	o := outcome{text: a.noneInWords()}
	proved := o.text

	// Without a deadline, the search ends by itself after work that follows the target's size.
	patient, cancel := context.WithCancel(ctx)
	defer cancel()
	timer := time.AfterFunc(a.patience-time.Since(a.began), cancel)
	defer timer.Stop()
	nearest, err := a.findNear(patient, proved+" Looking for the nearest")

	hasNearest := err == nil && a.isNear(nearest)
	if hasNearest && a.takesNearest {
		o.text += fmt.Sprintf(" The nearest ancestor found is here, with %s wrong.", counted(nearest.Distance, "cell"))
		o.next = new(a.now.asAncestor(nearest.Parent, a.target))
		o.scope = forTheRun
		return o
	}
	if a.target == a.now.pattern && a.opts.Back == 1 {
		a.report(proved+" Looking for the cells that are to blame", unknownShare)
		o.lightOrphan(ctx, a.target, a.opts)
	}
	if hasNearest {
		o.text += fmt.Sprintf(" The nearest ancestor found has %s wrong.", counted(nearest.Distance, "cell"))
		o.offer = new(a.now.asAncestor(nearest.Parent, a.target))
		o.action = "Use the nearest"
	}
	return o
}

// noneInWords says just what has been proved: of which pattern, how far back, and in which world.
func (a *ancestorSearch) noneInWords() string {
	subject := "This pattern"
	if a.target != a.now.pattern || a.takesNearest {
		subject = "The pattern that you went back from"
	}
	where := underRule(a.target)
	if shape := a.now.shape(); shape != life.Plane && shape != life.Free {
		where = " on this grid" + where
	}
	switch {
	case a.opts.Back > 1:
		return fmt.Sprintf("%s has no ancestor %s before it%s.", subject, a.generations(), where)
	case where != "":
		return fmt.Sprintf("%s has no parent%s.", subject, where)
	}
	return subject + " is a Garden of Eden: nothing could have come before it."
}

// lightOrphan marks an orphan in a target that has no parent, if it finds one in time. The verdict stands without it.
func (o *outcome) lightOrphan(ctx context.Context, target *life.Pattern, opts parent.Options) {
	ctx, cancel := context.WithTimeout(ctx, orphanTime)
	defer cancel()
	if orphan, err := parent.Orphan(ctx, target, &opts); err == nil && orphan != nil {
		o.marks.orphan = orphan
		o.text += " The lit cells are an orphan: they have no parent, whatever lies around them."
	}
}

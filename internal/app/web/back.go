package web

import (
	"cmp"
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

// A descent is one search for an ancestor.
type descent struct {
	now    scene
	target *life.Pattern
	// opts has the generations from the ancestor to the target.
	opts     parent.Options
	patience time.Duration
	began    time.Time
	report   reporter
}

// earlierInRun returns the generation that a request to go back asks for, if the scene's run has come through it.
func (s scene) earlierInRun(query url.Values) (generation *big.Int, ok bool) {
	steps, err := smallNumber(query, "generations", 1)
	if err != nil || steps < 1 || query.Has("anew") {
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
	d := descent{now: now, target: now.pattern, opts: s.searchOptions(now)}
	back := big.NewInt(int64(steps))
	generation := minus(now.pattern.Generation(), back)
	switch {
	case query.Has("anew"): // the generations count from the target
		d.target = cmp.Or(now.target, now.pattern)
	case now.target != nil && generationsBetween(now.pattern, now.target).Sign() > 0:
		// An ancestor that was found is one of many, and may have no parent where another has.
		d.target = now.target
		back = minus(d.target.Generation(), generation)
	}
	if back.Cmp(big.NewInt(maxBack)) > 0 {
		return nil, fmt.Errorf("an ancestor may lie up to %s generations back", figure(maxBack))
	}
	d.opts.Back = int(back.Int64())
	d.patience = min(time.Duration(seconds)*time.Second, searchTime)
	return func(ctx context.Context, report reporter) (outcome, error) {
		d.began = time.Now()
		d.report = report
		return d.run(ctx)
	}, nil
}

func (d *descent) run(ctx context.Context) (outcome, error) {
	result, err := d.findExact(ctx)
	switch {
	case result.Verdict == parent.Found:
		next := d.now.asAncestor(result.Parent, d.target)
		if d.target == d.now.target && generationsBetween(result.Parent, d.now.start.pattern).Sign() > 0 {
			next.drawing = d.now.drawing // it is better than the last ancestor, which need not be kept
		}
		const format = "This ancestor has %s. After %s it is exactly the pattern that you went back from."
		text := fmt.Sprintf(format, counted(result.Parent.Population(), "cell"), d.generations())
		return outcome{text: text, next: &next, scope: forTheRun}, nil
	case result.Verdict == parent.None:
		return d.afterNone(ctx), nil
	case ctx.Err() != nil:
		return outcome{}, ctx.Err()
	case err != nil && !errors.Is(err, context.DeadlineExceeded) && !errors.Is(err, life.ErrMemory):
		return outcome{}, err
	}

	ctx, cancel := context.WithDeadline(ctx, d.began.Add(d.patience))
	defer cancel()
	result, err = d.findNear(ctx, "No exact ancestor yet. Looking for the nearest")
	if err != nil {
		return outcome{}, err
	}
	if !d.isNear(result) {
		const format = "No ancestor, exact or near, was found in %s. One may exist. Try fewer generations, or more time."
		return outcome{text: fmt.Sprintf(format, spoken(time.Since(d.began)))}, nil
	}
	o := outcome{next: new(d.now.asAncestor(result.Parent, d.target)), scope: forTheRun}
	o.text = fmt.Sprintf("After %s this is exactly the pattern that you went back from.", d.generations())
	if result.Distance.Sign() > 0 {
		const format = "This is the nearest ancestor found in %s: after %s it has %s wrong. An exact one may exist."
		o.text = fmt.Sprintf(format, spoken(time.Since(d.began)), d.generations(), counted(result.Distance, "cell"))
	}
	return o, nil
}

// isNear reports whether a near search has done better than the empty pattern would.
func (d *descent) isNear(result parent.Result) bool {
	return result.Distance.Sign() == 0 || result.Distance.Cmp(d.target.Population()) < 0
}

func (d *descent) generations() string { return counted(big.NewInt(int64(d.opts.Back)), "generation") }

// tell reports progress as the share of the time that has passed, since nothing else is known of a search.
func (d *descent) tell(doing string) {
	d.report(doing, time.Since(d.began).Seconds()/d.patience.Seconds())
}

func (d *descent) findExact(ctx context.Context) (parent.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Duration(exactShare*float64(d.patience)))
	defer cancel()
	doing := "Going back " + d.generations()
	d.tell(doing)
	opts := d.opts
	opts.Progress = func(p parent.Progress) {
		if p.Reached > 0 {
			d.tell(fmt.Sprintf("%s: %d so far", doing, p.Reached))
		} else {
			d.tell(doing)
		}
	}
	return parent.Find(ctx, d.target, &opts)
}

// findNear returns the nearest ancestor that it has found when the context ends.
func (d *descent) findNear(ctx context.Context, doing string) (parent.Result, error) {
	d.tell(doing)
	opts := d.opts
	opts.Near = true
	opts.Progress = func(p parent.Progress) {
		if p.Distance != nil {
			d.tell(fmt.Sprintf("%s: %s wrong", doing, counted(p.Distance, "cell")))
		}
	}
	result, err := parent.Find(ctx, d.target, &opts)
	if err == nil && result.Verdict != parent.Found {
		err = errors.New("no near ancestor was found")
	}
	return result, err
}

// afterNone words the proof that there is no ancestor. It adds the nearest one and an orphan, unless it is stopped.
func (d *descent) afterNone(ctx context.Context) outcome {
	o := outcome{text: d.noneInWords()}
	proved := o.text

	// Without a deadline, the search ends by itself after work that follows the target's size.
	patient, cancel := context.WithCancel(ctx)
	defer cancel()
	timer := time.AfterFunc(d.patience-time.Since(d.began), cancel)
	defer timer.Stop()
	nearest, err := d.findNear(patient, proved+" Looking for the nearest")

	if d.target == d.now.pattern && d.opts.Back == 1 {
		d.report(proved+" Looking for the cells that are to blame", unknownShare)
		o.lightOrphan(ctx, d.target, d.opts)
	}
	if err == nil && d.isNear(nearest) {
		o.text += fmt.Sprintf(" The nearest ancestor found has %s wrong.", counted(nearest.Distance, "cell"))
		o.offer = new(d.now.asAncestor(nearest.Parent, d.target))
		o.action = "Use the nearest"
	}
	return o
}

// noneInWords says just what has been proved: of which pattern, how far back, and in which world.
func (d *descent) noneInWords() string {
	subject := "This pattern"
	if d.target != d.now.pattern {
		subject = "The pattern that you went back from"
	}
	where := ""
	if shape := d.now.shape(); shape != life.Plane && shape != life.Free {
		where = " on this grid"
	}
	switch {
	case d.opts.Back > 1:
		return fmt.Sprintf("%s has no ancestor %s before it%s.", subject, d.generations(), where)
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

package jobs

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"github.com/vida-life/vida/find"
	"github.com/vida-life/vida/internal/app/cli"
	"github.com/vida-life/vida/internal/app/cluster/queue"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
	"github.com/vida-life/vida/parent"
)

// ended is a context with which a search only checks what it is asked.
func ended() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}

// refusal returns the error of a search that was given the context of ended, unless that is only the context's.
func refusal(err error) error {
	if errors.Is(err, context.Canceled) || errors.Is(err, life.ErrMemory) { // a worker may have more
		return nil
	}
	return err
}

// checkpointTime is how often the census of a running job is read, to be saved and to tell of rare finds.
const checkpointTime = 2 * time.Second

// Soups implements cli.Remote.
func (r *Remote) Soups(
	ctx context.Context, seed string, soups object.Range, opts *object.SoupOptions,
) (*object.Tally, error) {
	best, err := object.Soups(ended(), seed, soups, opts) // that has the soups of opts.Resume, and no others
	if best == nil {
		return nil, err
	}
	err = r.handOver(ctx, func(p *plan) error {
		p.Soups = &soupPlan{span(soups), best}
		_, err := object.Soups(ctx, seed, object.Range{}, &object.SoupOptions{Rule: opts.Rule, Symmetry: opts.Symmetry})
		return err // that refuses a rule in which soups explode
	})
	if err != nil {
		return nil, err
	}

	var m soupMerge
	told, read := 0, time.Now()
	take := func() { // the file of -o may be further than the job
		if len(m.Total) > 0 && m.Total[0].Soups() >= best.Soups() {
			best = m.Total[0]
		}
		for ; told < len(m.Rare); told++ {
			opts.Found(m.Rare[told])
		}
	}
	stopped, err := r.await(ctx, &m, func(record *queue.Record) error {
		opts.Progress(record.Progress.Done)
		if time.Since(read) < checkpointTime || record.Progress.Done <= best.Soups() {
			return nil
		}
		_, err := r.job.State(ctx, &m)
		take()
		if read = time.Now(); err == nil && opts.Checkpoint != nil {
			err = opts.Checkpoint(best)
		}
		return err
	})
	take()
	if stopped = cmp.Or(err, stopped); stopped != nil {
		return best, stopped
	}
	// The census is checked against the command, and any soups that version 1 of the file left out are run again.
	last := *opts
	last.Resume = best
	return object.Soups(ctx, seed, soups, &last)
}

// Parent implements cli.Remote.
func (r *Remote) Parent(ctx context.Context, target *life.Pattern, opts *parent.Options) (parent.Result, error) {
	if !r.IsHandedOver() {
		asked := *opts
		asked.Proof, asked.Progress = nil, nil
		if _, err := parent.Find(ended(), target, &asked); refusal(err) != nil {
			return parent.Result{}, err
		}
	}
	err := r.handOver(ctx, func(p *plan) (err error) {
		p.Parent, err = newParentPlan(target, opts)
		return err
	})
	if err != nil {
		return parent.Result{}, err
	}
	var s searchState
	stopped, err := r.await(ctx, &s, func(record *queue.Record) error {
		if opts.Progress != nil {
			opts.Progress(parent.Progress{Done: record.Progress.Share})
		}
		return nil
	})
	switch {
	case err != nil || stopped != nil:
		return parent.Result{}, cmp.Or(err, stopped)
	case s.Verdict == parent.Found:
		quiet := *opts
		quiet.OnWarning = nil // they were given as the job was submitted
		return s.Found.VerifyAsParent(ctx, target, &quiet)
	case s.Margin != nil:
		return parent.Result{Verdict: parent.NoneWithinMargin, Margin: *s.Margin}, nil
	}
	if err := r.checkCover(ctx, &s.cubeState, opts.Proof); err != nil {
		return parent.Result{}, err
	}
	return parent.Result{Verdict: parent.None}, nil
}

var errNoCover = errors.New("the job is damaged: its parts do not cover the problem, so nothing is proved")

// checkCover fails unless the refuted cubes are the whole problem. It writes their proof, unless drat is nil.
func (r *Remote) checkCover(ctx context.Context, s *cubeState, drat io.Writer) error {
	cubes := s.Refuted
	if drat != nil {
		cubes = nil
		pieces, err := s.allPieces(ctx, r.job)
		for _, piece := range pieces {
			if err == nil {
				err = r.job.Get(ctx, piece.Proof, drat)
			}
			cubes = append(cubes, piece.Cube)
		}
		if err != nil {
			return err
		}
	}
	joined, err := parent.Join(drat, cubes)
	if err == nil && !covers(joined, "") {
		return errNoCover
	}
	return err
}

// Find implements cli.Remote.
func (r *Remote) Find(ctx context.Context, drat io.Writer, p find.Problem, opts *find.Options) (find.Result, error) {
	var err error
	if drat == nil {
		_, err = find.Any(ended(), p, opts)
	} else {
		_, err = find.Prove(ended(), io.Discard, p, opts)
	}
	if err = refusal(err); err == nil {
		err = r.handOver(ctx, func(plan *plan) (err error) {
			plan.Find, err = newFindPlan(p, drat != nil)
			return err
		})
	}
	if err != nil {
		return find.Result{}, err
	}
	var s searchState
	stopped, err := r.await(ctx, &s, func(record *queue.Record) error {
		if opts.Progress != nil {
			opts.Progress(find.Progress{Done: record.Progress.Share})
		}
		return nil
	})
	var result find.Result
	halt, _ := errors.AsType[cli.Halt](stopped)
	isExhausted := s.IsAtCubes || s.Verdict == find.None && s.OpenBranches == 0
	if isExhausted && halt.Code != exitFailed { // the proof may have failed because there is a pattern
		result.Verdict = find.None
	}
	switch {
	case err != nil:
		return find.Result{}, err
	case s.Verdict == find.Found:
		return verifyPattern(p, s.Found, opts)
	case stopped == nil && result.Verdict != find.None:
		return find.Result{}, errNoCover
	case stopped == nil && drat != nil:
		return result, r.checkCover(ctx, &s.cubeState, drat)
	case s.Longest != nil:
		result.Longest, err = s.Longest.Pattern.Restore(opts.MaxMemory)
	}
	return result, cmp.Or(err, stopped)
}

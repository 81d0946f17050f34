package jobs

import (
	"context"
	"errors"
	"io"
	"math/big"
	"sync"

	"github.com/vida-life/vida/find"
	"github.com/vida-life/vida/internal/app/cli"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// A problem is that of parent or of find, on one thread of a worker.
type problem interface {
	// solve searches a cube. Drat is nil if no proof is wanted.
	solve(ctx context.Context, cube parent.Part, drat io.Writer) (parent.Result, error)
	cut(ctx context.Context, cube parent.Part, ways int) ([]parent.Part, error)
	// explore is find.Explore. Only a problem of find has branches.
	explore(ctx context.Context, b find.Branches, cut func() int) (find.Result, []find.Branches, error)
	// verify runs a pattern that a worker has found forward.
	verify(ctx context.Context, found *cli.StoredPattern) error
}

// The threads from which one of them is spared to search the whole problem, uncut, beside the parts.
const (
	// spareAlways is for a problem whose cuts may gain nothing. The job is then about as quick as one thread of
	// vida, at worst.
	spareAlways = 1
	// spareIfMany is for one whose parts together seldom take longer than the whole.
	spareIfMany = 4
)

// mostSmallCells is the largest frame in which a few cells bear on most of the search. A larger one is hard in places.
const mostSmallCells = 700

// A parentPlan is the target and the options of parent.Find.
type parentPlan struct {
	searchPlan
	Target   *cli.StoredPattern `json:"target"`
	Known    *cli.StoredPattern `json:"known,omitempty"`
	World    life.World         `json:"world"`
	Back     int                `json:"back"`
	Margin   *int               `json:"margin,omitempty"`
	Symmetry parent.Symmetry    `json:"symmetry,omitempty"`
	Unmarked parent.Unmarked    `json:"unmarked,omitempty"`
	Any      bool               `json:"any,omitempty"`
}

func newParentPlan(target *life.Pattern, opts *parent.Options) (*parentPlan, error) {
	p := &parentPlan{
		World: opts.World, Back: opts.Back, Margin: opts.Margin, Symmetry: opts.Symmetry, Unmarked: opts.Unmarked,
		Any: opts.Any,
	}
	p.searchPlan = searchPlan{WantsProof: opts.Proof != nil, SpareFrom: spareIfMany}
	frame := target.Frame()
	if opts.Back > 1 || new(big.Int).Mul(frame.Width, frame.Height).Cmp(big.NewInt(mostSmallCells)) > 0 {
		p.SpareFrom = spareAlways
	}
	var errs [2]error
	p.Target, errs[0] = cli.Store(target)
	p.Known, errs[1] = cli.Store(opts.Known)
	return p, errors.Join(errs[:]...)
}

// A parentProblem reads its patterns when they are first needed, so that a lack of memory is the failure of a part.
type parentProblem struct {
	state func() (parentState, error)
}

type parentState struct {
	target *life.Pattern
	opts   parent.Options
}

func (p *parentPlan) open(memory int64) problem {
	return parentProblem{sync.OnceValues(func() (s parentState, err error) {
		s.opts = parent.Options{
			World: p.World, Back: p.Back, Margin: p.Margin, Symmetry: p.Symmetry, Unmarked: p.Unmarked, Any: p.Any,
			Threads: 1, MaxMemory: memory,
		}
		if s.target, err = p.Target.Restore(memory); err == nil {
			s.opts.Known, err = p.Known.Restore(memory)
		}
		return s, err
	})}
}

func (p parentProblem) solve(ctx context.Context, cube parent.Part, drat io.Writer) (parent.Result, error) {
	s, err := p.state()
	if err != nil {
		return parent.Result{}, err
	}
	s.opts.Proof = drat
	return parent.FindIn(ctx, s.target, cube, &s.opts)
}

func (p parentProblem) cut(ctx context.Context, cube parent.Part, ways int) ([]parent.Part, error) {
	s, err := p.state()
	if err != nil {
		return nil, err
	}
	return parent.Cut(ctx, s.target, cube, ways, &s.opts)
}

func (parentProblem) explore(context.Context, find.Branches, func() int) (find.Result, []find.Branches, error) {
	return find.Result{}, nil, errors.New("a search for a parent has no branches")
}

func (p parentProblem) verify(ctx context.Context, found *cli.StoredPattern) error {
	s, err := p.state()
	if err == nil {
		_, err = found.VerifyAsParent(ctx, s.target, &s.opts)
	}
	return err
}

// A findPlan is a find.Problem.
type findPlan struct {
	searchPlan
	// Problem has no partial pattern, since that is stored beside it.
	Problem find.Problem       `json:"problem"`
	Partial *cli.StoredPattern `json:"partial,omitempty"`
}

func newFindPlan(problem find.Problem, wantsProof bool) (p *findPlan, err error) {
	p = &findPlan{searchPlan: searchPlan{HasBranches: true, WantsProof: wantsProof}, Problem: problem}
	p.Problem.Partial = nil
	switch { // only the whole search has the solver, which is at its best where cells are given, and takes no strip
	case problem.Partial != nil:
		p.SpareFrom = spareAlways
	case problem.Strip == 0:
		p.SpareFrom = spareIfMany
	}
	p.Partial, err = cli.Store(problem.Partial)
	return p, err
}

type findProblem struct {
	opts  *find.Options
	state func() (find.Problem, error)
}

func (p *findPlan) open(memory int64) problem {
	opts := &find.Options{Threads: 1, MaxMemory: memory}
	return findProblem{opts, sync.OnceValues(func() (s find.Problem, err error) {
		s = p.Problem
		s.Partial, err = p.Partial.Restore(memory)
		return s, err
	})}
}

// solve is only for the proof, once the branches have shown that there is no pattern.
func (p findProblem) solve(ctx context.Context, cube parent.Part, drat io.Writer) (parent.Result, error) {
	s, err := p.state()
	if err == nil {
		err = find.Refute(ctx, drat, s, cube, p.opts)
	}
	return parent.Result{Verdict: parent.None}, err
}

func (p findProblem) cut(ctx context.Context, cube parent.Part, ways int) ([]parent.Part, error) {
	s, err := p.state()
	if err != nil {
		return nil, err
	}
	return find.Cut(ctx, s, cube, ways, p.opts)
}

func (p findProblem) explore(
	ctx context.Context, b find.Branches, cut func() int,
) (find.Result, []find.Branches, error) {
	s, err := p.state()
	if err != nil {
		return find.Result{}, nil, err
	}
	return find.Explore(ctx, s, b, cut, p.opts)
}

func (p findProblem) verify(_ context.Context, found *cli.StoredPattern) error {
	s, err := p.state()
	if err == nil {
		_, err = verifyPattern(s, found, p.opts)
	}
	return err
}

func verifyPattern(p find.Problem, found *cli.StoredPattern, opts *find.Options) (find.Result, error) {
	pattern, err := found.Restore(opts.MaxMemory)
	if err != nil {
		return find.Result{}, err
	}
	return find.Verify(p, pattern, opts)
}

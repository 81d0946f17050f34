package jobs

import (
	"context"
	"errors"

	"github.com/vida-life/vida/internal/app/cli"
	"github.com/vida-life/vida/internal/app/cluster/queue"
	"github.com/vida-life/vida/internal/sys/files"
	"github.com/vida-life/vida/parent"
)

// A search has up to two stages. That of find goes through its branches, and then, for a proof, through cubes.
// That of parent has only cubes. Each stage starts with one part, which is cut when it runs long.

type searchPlan struct {
	HasBranches bool `json:"branches,omitempty"`
	WantsProof  bool `json:"proof,omitempty"`
	// SpareFrom is the threads from which one is spared for the whole problem, or 0 if none ever is.
	SpareFrom int `json:"spare_from,omitempty"`
}

// A searchPart is some branches, or else a cube.
type searchPart struct {
	Branches *branches   `json:"branches,omitempty"`
	Cube     parent.Part `json:"cube,omitempty"`
	// IsSpare says that it is the whole of its stage, and is never cut.
	IsSpare bool `json:"spare,omitempty"`
}

// A searchResult has a verdict on its part, or else what that was cut into.
type searchResult struct {
	Verdict parent.Verdict     `json:"verdict"`
	Found   *cli.StoredPattern `json:"found,omitempty"`
	Margin  int                `json:"margin,omitempty"`
	Proof   *queue.Payload     `json:"proof,omitempty"`
	Longest *partialShip       `json:"longest,omitempty"`

	Cubes    []parent.Part `json:"cubes,omitempty"`
	Branches []branches    `json:"branches,omitempty"`
}

type searchKind struct {
	job *queue.Job
	problem
	searchPlan
	drafts        *files.Drafts
	piecesPerList int
}

func newSearchKind(j *queue.Job, p problem, plan searchPlan) *searchKind {
	return &searchKind{j, p, plan, new(files.Drafts), piecesPerList}
}

func (k *searchKind) Close() { k.drafts.Close() }

func (k *searchKind) Work(ctx context.Context, t *queue.Task) (any, error) {
	var part searchPart
	if err := t.Read(&part); err != nil {
		return nil, err
	}
	ways := t.Ways
	if part.IsSpare {
		ways = never
	}
	if part.Branches != nil {
		return k.searchBranches(ctx, *part.Branches, ways)
	}
	return k.searchCube(ctx, part.Cube, ways)
}

func never() int { return 0 }

// A searchState is what a search has come to.
type searchState struct {
	// Verdict is Unknown until the search has ended. Found has been run forward.
	Verdict parent.Verdict     `json:"verdict"`
	Found   *cli.StoredPattern `json:"found,omitempty"`
	Longest *partialShip       `json:"longest,omitempty"`

	// IsAtCubes says which stage it is in. The next three are about that stage.
	IsAtCubes bool `json:"at_cubes"`
	HasBegun  bool `json:"begun"`
	IsCut     bool `json:"cut"`
	HasSpare  bool `json:"has_spare"`

	branchState
	cubeState
}

type searchMerge struct {
	searchState
	kind *searchKind
}

func (k *searchKind) Merge(context.Context) (queue.Merge, error) {
	return &searchMerge{searchState{IsAtCubes: !k.HasBranches}, k}, nil
}

func (m *searchMerge) IsOver() bool { return m.Verdict != parent.Unknown }

func (m *searchMerge) Deal(demand queue.Demand) []queue.Part {
	var whole searchPart
	if !m.IsAtCubes {
		whole.Branches = &branches{Share: 1}
	}
	spareFrom := m.kind.SpareFrom
	if m.IsAtCubes && m.kind.HasBranches {
		spareFrom = spareIfMany
	}
	switch {
	case !m.HasBegun:
		m.HasBegun = true
		m.branchState = branchState{OpenBranches: 1, ShareLeft: 1}
	case m.IsCut && !m.HasSpare && spareFrom > 0 && demand.Threads() >= spareFrom:
		m.HasSpare, whole.IsSpare = true, true
	default:
		return nil
	}
	return []queue.Part{{Body: whole, IsSpare: whole.IsSpare}}
}

var errNoVerdict = errors.New("a result has neither a verdict on its part, nor parts that cover that")

func (m *searchMerge) Take(ctx context.Context, result queue.Result) (queue.Taken, error) {
	var part searchPart
	var r searchResult
	if err := result.Read(&part, &r); err != nil {
		return queue.Taken{}, err
	}
	switch {
	case r.Verdict == parent.Found && r.Found != nil:
		err := m.kind.verify(ctx, r.Found)
		if err == nil {
			m.Verdict, m.Found = parent.Found, r.Found
		}
		return queue.Taken{}, err
	case part.Branches != nil:
		return m.takeBranches(part, r)
	}
	return m.takeCube(ctx, part.Cube, r)
}

func (m *searchMerge) Progress() queue.Progress {
	switch {
	case m.IsOver():
		return queue.Progress{Share: 1}
	case m.IsAtCubes:
		return queue.Progress{Share: m.share()}
	case m.HasBegun:
		return queue.Progress{Share: min(max(0, 1-m.ShareLeft), 1)}
	}
	return queue.Progress{}
}

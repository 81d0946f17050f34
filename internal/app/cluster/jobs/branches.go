package jobs

import (
	"context"
	"strings"

	"github.com/vida-life/vida/find"
	"github.com/vida-life/vida/internal/app/cli"
	"github.com/vida-life/vida/internal/app/cluster/queue"
	"github.com/vida-life/vida/parent"
)

// branches is a find.Branches, whose text may be megabytes. With none, it is the whole search.
type branches struct {
	Text  queue.Payload `json:"text,omitzero"`
	Share float64       `json:"share"`
}

// A partialShip is the longest that a search has met.
type partialShip struct {
	Pattern *cli.StoredPattern `json:"pattern"`
	// Length is the sum of the sides of its bounds.
	Length int64 `json:"length"`
}

// searchBranches searches until there is a verdict, or until ways says to hand in what is left.
func (k *searchKind) searchBranches(ctx context.Context, b branches, ways func() int) (r searchResult, err error) {
	var text []byte
	if b.Text.Size > 0 {
		if text, err = k.job.Bytes(ctx, b.Text); err != nil {
			return r, err
		}
	}
	found, rest, err := k.explore(ctx, find.Branches{Text: string(text), Share: b.Share}, ways)
	if err != nil {
		return r, err
	}
	for _, left := range rest {
		stored, err := k.job.Put(ctx, strings.NewReader(left.Text))
		if err != nil {
			return r, err
		}
		r.Branches = append(r.Branches, branches{stored, left.Share})
	}
	if found.Longest != nil {
		bounds := found.Longest.Bounds()
		r.Longest = &partialShip{Length: bounds.Width.Int64() + bounds.Height.Int64()}
		if r.Longest.Pattern, err = cli.Store(found.Longest); err != nil {
			return r, err
		}
	}
	r.Verdict = found.Verdict
	r.Found, err = cli.Store(found.Pattern)
	return r, err
}

// A branchState counts the parts that have branches to search. A result closes its part and opens all that is left of
// that, in one step. So the open parts always cover what is not refuted, and there is no pattern once none is open.
type branchState struct {
	OpenBranches int64   `json:"open_branches"`
	ShareLeft    float64 `json:"share_left"`
}

func (m *searchMerge) takeBranches(part searchPart, r searchResult) (taken queue.Taken, _ error) {
	isRefuted := r.Verdict == parent.None && len(r.Branches) == 0
	isCut := r.Verdict == parent.Unknown && len(r.Branches) > 0 && !part.IsSpare
	if !isRefuted && !isCut {
		return taken, errNoVerdict
	}
	if r.Longest != nil && (m.Longest == nil || r.Longest.Length > m.Longest.Length) {
		m.Longest = r.Longest
	}
	taken.Spent = []queue.Payload{part.Branches.Text}
	m.IsCut = true
	m.OpenBranches += int64(len(r.Branches)) - 1
	m.ShareLeft -= part.Branches.Share
	for _, left := range r.Branches {
		taken.Parts = append(taken.Parts, queue.Part{Body: searchPart{Branches: &left}})
		m.ShareLeft += left.Share
	}
	if part.IsSpare {
		m.OpenBranches = 0
	}
	switch {
	case m.OpenBranches > 0:
	case m.kind.WantsProof:
		m.searchState = searchState{IsAtCubes: true}
		taken.EndsOthers = true
	default:
		m.Verdict = parent.None
	}
	return taken, nil
}

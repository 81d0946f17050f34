package jobs

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/vida-life/vida/internal/app/cli"
	"github.com/vida-life/vida/internal/app/cluster/queue"
	"github.com/vida-life/vida/parent"
)

// askTime is how often the search of a cube asks whether it is to be cut. With less, a short slice could have it
// cut sooner than a cut can be made.
const askTime = 200 * time.Millisecond

// searchCube searches a cube until there is a verdict, or until ways says to cut it.
func (k *searchKind) searchCube(ctx context.Context, cube parent.Part, ways func() int) (r searchResult, err error) {
	limited, stop := context.WithCancel(ctx)
	asked := make(chan int, 1)
	go func() {
		n := 0
		for n < 2 && limited.Err() == nil { // one way is of no use: the work on a cube cannot be handed in half done
			queue.Sleep(limited, askTime)
			n = ways()
		}
		stop()
		asked <- n
	}()
	r, err = k.solveCube(ctx, limited, cube)
	stop()
	n := <-asked
	if !errors.Is(err, context.Canceled) || ctx.Err() != nil {
		return r, err
	}
	if cubes, _ := k.cut(ctx, cube, n); len(cubes) > 0 { // a cube that cannot be cut, for whatever cause, stays whole
		return searchResult{Cubes: cubes}, nil
	}
	return k.solveCube(ctx, ctx, cube)
}

// solveCube searches until limited ends. The proof waits in a temporary file, since most are of no use.
func (k *searchKind) solveCube(ctx, limited context.Context, cube parent.Part) (r searchResult, err error) {
	piece := k.drafts.Spool()
	defer piece.Close()
	var drat io.Writer
	if k.WantsProof {
		drat = &piece
	}
	found, err := k.solve(limited, cube, drat)
	if err != nil {
		return r, err
	}
	r.Verdict, r.Margin = found.Verdict, found.Margin
	if r.Verdict == parent.None && k.WantsProof {
		r.Proof = new(queue.Payload)
		*r.Proof, err = k.job.Put(ctx, piece.Reader())
		return r, err
	}
	r.Found, err = cli.Store(found.Parent)
	return r, err
}

// A cubeState shows by itself whether the cubes cover the problem, whatever has become of their parts.
type cubeState struct {
	// Refuted has the cubes that have no answer, joined as far as they can be.
	Refuted []parent.Part `json:"refuted,omitempty"`
	// Margin is set if some cube has been refuted only within it.
	Margin *int `json:"margin,omitempty"`
	// Pieces has each cube as it was refuted, if a proof is wanted. The earlier ones are in lists of their own, since
	// the state is stored again and again.
	Pieces  []proofPiece    `json:"pieces,omitempty"`
	Earlier []queue.Payload `json:"earlier_pieces,omitempty"`
}

// piecesPerList is how many pieces make a list. With fewer, the lists would fill the state as the pieces would.
const piecesPerList = 500

// storePieces moves the pieces to a list, if there are enough.
func (s *cubeState) storePieces(ctx context.Context, j *queue.Job, enough int) error {
	if len(s.Pieces) < enough {
		return nil
	}
	data, err := json.Marshal(s.Pieces)
	if err != nil {
		return err
	}
	list, err := j.Put(ctx, bytes.NewReader(data))
	if err == nil {
		s.Pieces, s.Earlier = nil, append(s.Earlier, list)
	}
	return err
}

func (s *cubeState) allPieces(ctx context.Context, j *queue.Job) (all []proofPiece, _ error) {
	for _, list := range s.Earlier {
		var pieces []proofPiece
		if err := j.Unpack(ctx, list, &pieces); err != nil {
			return nil, err
		}
		all = append(all, pieces...)
	}
	return append(all, s.Pieces...), nil
}

type proofPiece struct {
	Cube  parent.Part   `json:"cube"`
	Proof queue.Payload `json:"proof"`
}

// share takes each fixed cell to halve the work.
func (s *cubeState) share() (done float64) {
	for _, cube := range s.Refuted {
		done += math.Ldexp(1, -len(strings.Fields(string(cube))))
	}
	return done
}

// covers reports whether some cubes are together just another.
func covers(cubes []parent.Part, whole parent.Part) bool {
	joined, err := parent.Join(nil, cubes)
	return err == nil && slices.Equal(joined, []parent.Part{whole})
}

func (m *searchMerge) takeCube(ctx context.Context, cube parent.Part, r searchResult) (taken queue.Taken, _ error) {
	if r.Verdict == parent.Unknown && len(r.Cubes) > 1 && covers(r.Cubes, cube) {
		m.IsCut = true
		for _, smaller := range r.Cubes {
			taken.Parts = append(taken.Parts, queue.Part{Body: searchPart{Cube: smaller}})
		}
		return taken, nil
	}
	isRefuted := r.Verdict == parent.None && (r.Proof != nil || !m.kind.WantsProof)
	if !isRefuted && r.Verdict != parent.NoneWithinMargin {
		return taken, errNoVerdict
	}
	refuted, err := parent.Join(nil, append(slices.Clone(m.Refuted), cube))
	if err := cmp.Or(err, m.storePieces(ctx, m.kind.job, m.kind.piecesPerList)); err != nil {
		return taken, err
	}
	if cube == "" { // it needs none of the others
		m.cubeState = cubeState{}
	}
	m.Refuted = refuted
	if r.Proof != nil {
		m.Pieces = append(m.Pieces, proofPiece{cube, *r.Proof})
	}
	if r.Verdict == parent.NoneWithinMargin {
		m.Margin = &r.Margin
	}
	if slices.Equal(refuted, []parent.Part{""}) {
		m.Verdict = parent.None
	}
	if m.IsOver() && m.Margin != nil {
		m.Verdict = parent.NoneWithinMargin
	}
	return taken, nil
}

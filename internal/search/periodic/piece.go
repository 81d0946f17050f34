package periodic

import (
	"context"
	"strings"
)

// A Piece is some of what is left of a search for any pattern. The zero Piece is the whole search.
//
// Its text is a checkpoint but for its title, so that the end of a piece is never taken for that of the search.
type Piece struct {
	Text string
	// Share is an estimate of its part of the whole search.
	Share float64
}

const pieceTitle = "vida find branches"

// Explore searches a piece, until that is complete or cut returns a number from 1 up. Then it returns what is left, in
// about that many pieces. Cut is called after each time slice, so every call of Explore gets somewhere.
func Explore(ctx context.Context, task Task, piece Piece, cut func() int) (Outcome, []Piece, error) {
	r := newRun(task, pieceTitle)
	defer r.closeLanes()
	if piece.Text == "" {
		piece.Share = 1
		r.begin(seekingAny, plan{})
	} else if err := r.read(ctx, strings.NewReader(piece.Text)); err != nil {
		return Outcome{}, nil, err
	}
	if piece.Text != "" {
		r.solver = nil // it would start on the whole problem again in each piece
	}
	first, ways := r.main.next, 0
	r.Report = func(s Status) {
		if task.Report != nil {
			task.Report(s)
		}
		ways = cut()
		r.isStopped = ways > 0
	}
	outcome, err := r.finish(ctx)
	if err != nil || outcome.IsComplete {
		return outcome, nil, err
	}
	return outcome, r.pieces(ways, piece.Share/float64(len(r.main.parts)-first)), nil
}

// pieces returns what is left of the search. Each part of the main lane is taken to be some share of the whole.
// The first piece has the scouts.
func (r *run) pieces(ways int, partShare float64) (pieces []Piece) {
	add := func(s stored, share float64) {
		s.stage, s.plan, s.scout = r.stage, r.plan, r.scouts.next
		if len(pieces) > 0 {
			s.scout = len(r.scouts.parts)
		}
		var text strings.Builder
		_ = r.writeStored(&text, s) // a Builder cannot fail
		pieces = append(pieces, Piece{text.String(), share})
	}
	main := r.main
	unopened := main.next
	if main.search != nil {
		for _, hand := range main.search.Deal(ways) {
			add(stored{part: main.next, until: main.next + 1, branches: hand.Branches, trips: hand.Trips},
				partShare*hand.Share)
		}
		unopened++
	}
	if end := len(main.parts); unopened < end {
		add(stored{part: unopened, until: end}, partShare*float64(end-unopened))
	}
	return pieces
}

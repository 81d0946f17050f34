package ancestor

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/vida-life/vida/internal/search"
	"github.com/vida-life/vida/internal/search/draft"
	"github.com/vida-life/vida/internal/search/frontier"
	"github.com/vida-life/vida/internal/sys/budget"
)

// Count returns the number of ancestors: on the plane, of those within the margin.
// The later layers follow from the first, so each ancestor is just one solution of the circuit.
func Count(ctx context.Context, task search.Task) (*big.Int, error) {
	st := task.Problem
	none, err := lacksRecentAncestor(ctx, task)
	if err != nil {
		return nil, err
	}
	if none {
		return new(big.Int), nil
	}
	d, err := draft.New(ctx, st, draft.Widest(st), task.Room)
	if err != nil {
		return nil, err
	}
	if d.Contradictory {
		return new(big.Int), nil
	}
	room := task.Room.After(d.Bytes())
	if frontier.SuitsTorus(st) {
		return frontier.CountTorus(ctx, st, task.Threads, room, task.Status.Advance)
	}

	circuitBytes := d.CircuitBytes(d.Size)
	if err := room.Claim(circuitBytes, "counting"); err != nil {
		return nil, err
	}
	c, err := d.Entire(ctx)
	if err != nil {
		return nil, err
	}
	n, err := frontier.Count(ctx, d.ForFrontier(c), room.After(circuitBytes), task.Status.Advance)
	if errors.Is(err, frontier.ErrTooWide) {
		err = fmt.Errorf("%w: counting over %d x %d cells would have to keep more than 64 of them at a time",
			budget.ErrMemory, d.Area.Dx(), d.Area.Dy())
	}
	return n, err
}

package search

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/search/frontier"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/sys/budget"
)

// exact returns the border within which a statement's ancestors are counted.
func exact(st *problem.Statement) border {
	if st.Topology.Shape == geom.Plane {
		return border{st.Margin, true}
	}
	return border{}
}

func (sp *space) forFrontier(c *circuit) frontier.Circuit {
	return frontier.Circuit{Rule: sp.Rule, Vars: c.vars(), Cells: c.cells}
}

// Count returns the number of ancestors: on the plane, of those within the margin.
func Count(ctx context.Context, st *problem.Statement, opts Options) (*big.Int, error) {
	s := newSearcher(st, opts)
	sp, err := newSpace(ctx, st, exact(st), s.room)
	if err != nil {
		return nil, err
	}
	if sp.clash {
		return new(big.Int), nil
	}
	room := s.room.After(sp.bytes())
	if frontier.SuitsTorus(st) {
		return frontier.CountTorus(ctx, st, s.Threads, room, s.Status.advance)
	}
	if err := room.Claim(sp.circuitBytes(sp.size), "counting"); err != nil {
		return nil, err
	}
	c, err := sp.entire(ctx)
	if err != nil {
		return nil, err
	}
	n, err := frontier.Count(ctx, sp.forFrontier(c), room.After(sp.circuitBytes(sp.size)), s.Status.advance)
	if errors.Is(err, frontier.ErrTooWide) {
		err = fmt.Errorf("%w: counting over %d x %d cells would have to keep more than 64 of them at a time",
			budget.ErrMemory, sp.area.Dx(), sp.area.Dy())
	}
	return n, err
}

func (s *Status) advance(done, total int) {
	s.Total.Store(int64(total))
	s.Done.Store(int64(done))
}

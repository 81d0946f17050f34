package cli

import (
	"bytes"
	"context"
	"errors"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// A StoredPattern is a pattern on its way to another machine. Unlike a pattern in JSON, it keeps its format, and it is
// parsed only within a limit on memory.
type StoredPattern struct {
	Text   []byte      `json:"text"`
	Format life.Format `json:"format"`
}

// Store returns nil for nil.
func Store(p *life.Pattern) (*StoredPattern, error) {
	if p == nil {
		return nil, nil
	}
	text, err := p.MarshalText()
	return &StoredPattern{text, p.Format()}, err
}

// Restore is the inverse of Store.
func (s *StoredPattern) Restore(maxMemory int64) (*life.Pattern, error) {
	if s == nil {
		return nil, nil
	}
	_, err := life.ReadWith(bytes.NewReader(s.Text), &life.ReadOptions{MaxMemory: maxMemory})
	if errors.Is(err, life.ErrMemory) { // UnmarshalText has no limit but the default
		return nil, err
	}
	p := new(life.Pattern)
	if err := p.UnmarshalText(s.Text); err != nil {
		return nil, err
	}
	return p.WithFormat(s.Format), nil
}

// VerifyAsParent is parent.Verify for a parent that another machine has found.
func (s *StoredPattern) VerifyAsParent(
	ctx context.Context, target *life.Pattern, opts *parent.Options,
) (parent.Result, error) {
	found, err := s.Restore(opts.MaxMemory)
	if err != nil {
		return parent.Result{}, err
	}
	return parent.Verify(ctx, target, found, opts)
}

// replay has the app take its patterns from an order, and read no input.
func (a *app) replay(order *Order) {
	left := order.Patterns
	a.nextStored = func() (*life.Pattern, error) {
		if len(left) == 0 {
			return nil, errors.New("the job lacks a pattern that its command reads")
		}
		stored := &left[0]
		left = left[1:]
		return stored.Restore(int64(a.memory))
	}
}

// keepInOrder adds a pattern that has been read to the app's order, if it has one.
func (a *app) keepInOrder(p *life.Pattern) error {
	if a.order == nil {
		return nil
	}
	stored, err := Store(p)
	if err == nil {
		a.order.Patterns = append(a.order.Patterns, *stored)
	}
	return err
}

package life

import (
	"cmp"
	"context"
	"math/big"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A Change is a step of [Edit]. Each of its fields that is set applies, in their order here.
type Change struct {
	// Transform is as for [Pattern.Transform].
	Transform Transform
	// DX and DY are as for [Pattern.Translate].
	DX, DY *big.Int
	// Crop is as for [Pattern.Crop].
	Crop *Rect
	// Add is as for [Pattern.Union], and Remove as for [Pattern.Difference].
	Add, Remove *Pattern
}

// Edit returns p after some changes, in their order. Unlike the methods that make one each, it has a context and a
// limit on memory throughout. Of opts, which may be nil, only MaxMemory counts.
func Edit(ctx context.Context, p *Pattern, changes []Change, opts *Options) (*Pattern, error) {
	memory := budget.Memory(cmp.Or(opts, &Options{}).MaxMemory)
	d := p.data()
	for _, c := range changes {
		var err error
		d, err = c.apply(ctx, d, memory)
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
	}
	return wrap(d), nil
}

func (c Change) apply(ctx context.Context, d pattern.Data, memory budget.Memory) (_ pattern.Data, err error) {
	if c.Transform != Identity {
		d, err = turned(d, c.Transform, memory)
	}
	if err == nil && (c.DX != nil || c.DY != nil) {
		d = moved(d, c.DX, c.DY)
	}
	if err == nil && c.Crop != nil {
		d, err = cropped(d, *c.Crop, memory)
	}
	if err == nil && c.Add != nil {
		d, err = d.Union(ctx, c.Add.data(), memory)
	}
	if err == nil && c.Remove != nil {
		d, err = d.Difference(ctx, c.Remove.data(), memory)
	}
	return d, err
}

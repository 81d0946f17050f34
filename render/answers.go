package render

import (
	"context"
	"io"
	"math/big"

	"github.com/vida-life/vida/internal/draw/picture"
	"github.com/vida-life/vida/life"
)

// WriteParent draws a parent beside its child, both in the parent's frame. A GIF has one frame.
// Of opts, which may be nil, only the look and MaxMemory count.
func WriteParent(ctx context.Context, w io.Writer, parent, child *life.Pattern, f Format, opts *Options) error {
	o, err := checked(f, opts)
	if err != nil {
		return err
	}
	return o.writeStill(ctx, w, picture.Lineage(contents(parent), contents(child)), f)
}

// WriteOrphan draws a Garden of Eden, with the cells of its orphan marked: those that are not unknown.
// A GIF has one frame. Of opts, which may be nil, only the look and MaxMemory count.
func WriteOrphan(ctx context.Context, w io.Writer, target, orphan *life.Pattern, f Format, opts *Options) error {
	o, err := checked(f, opts)
	if err != nil {
		return err
	}
	cells, err := contents(orphan).Dense(o.memory())
	if err != nil {
		return err
	}
	return o.writeStill(ctx, w, picture.Orphan(contents(target), cells), f)
}

// WriteFlight draws a scene with the trail of all that moves, and beside it the scene opts.Generations later.
// If that is nil, it runs until a glider could have crossed the scene from top to bottom. A GIF has one frame.
//
// Contact is the cell to mark as that of the first contact, which the package collide finds. It is nil if there is
// none. Opts may be nil, and its Viewport, Follow, Loop and FPS do not count.
func WriteFlight(
	ctx context.Context, w io.Writer, scene *life.Pattern, contact *life.Point, f Format, opts *Options,
) error {
	o, err := checked(f, opts)
	if err != nil {
		return err
	}
	if opts == nil || opts.Generations == nil {
		o.Generations = crossingTime(scene)
	}
	var x, y *big.Int
	if contact != nil {
		x, y = copyOf(contact.X), copyOf(contact.Y)
	}
	flight, err := picture.Flight(ctx, contents(scene), o.Generations, x, y, o.run())
	if err != nil {
		return err
	}
	return o.writeStill(ctx, w, flight, f)
}

// crossingTime returns the generations in which a glider passes all rows of a scene, and gets clear of them.
func crossingTime(scene *life.Pattern) *big.Int {
	const generationsPerRow, clearRows = 4, 4
	rows := new(big.Int).Add(scene.Bounds().Height, big.NewInt(clearRows))
	return rows.Mul(rows, big.NewInt(generationsPerRow))
}

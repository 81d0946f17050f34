package picture

import (
	"context"
	"math/big"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/forward"
)

// Film calls frame with d, and with a later generation after every step. The last is n generations on.
func Film(ctx context.Context, d pattern.Data, n, step *big.Int, opts forward.Options, frame func(pattern.Data) error) error {
	u, err := forward.New(d, opts)
	if err != nil {
		return err
	}
	defer u.Close()
	for left := new(big.Int).Set(n); ; left.Sub(left, step) {
		if d, err = u.Pattern(); err == nil {
			err = frame(d)
		}
		if err != nil || left.Sign() == 0 {
			return err
		}
		if left.Cmp(step) < 0 {
			step = new(big.Int).Set(left)
		}
		if progress := opts.Progress; progress != nil {
			later := new(big.Int).Sub(left, step)
			u.Progress = func(ofStep *big.Int) { progress(new(big.Int).Add(later, ofStep)) }
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := u.Advance(ctx, step); err != nil {
			return err
		}
	}
}

// LeastStep returns the fewest generations to a step that cover n in at most so many steps.
func LeastStep(n *big.Int, mostSteps int64) *big.Int {
	step := new(big.Int).Add(n, big.NewInt(mostSteps-1))
	return step.Div(step, big.NewInt(mostSteps))
}

// Lineage shows a parent beside its child.
func Lineage(parent, child pattern.Data) *Picture {
	v := Fit(parent.Frame(), Usual/2)
	return &Picture{View: v, Title: "A parent and its child", Panels: []Panel{{"parent", Sample(parent, v)}, {"child", Sample(child, v)}}}
}

// Orphan shows a Garden of Eden, with the cells of its core marked.
func Orphan(target, core pattern.Data) *Picture {
	v := Fit(Around(target.Frame(), 1), Usual)
	shades := Sample(target, v)
	MarkCore(shades, core, v)
	return &Picture{View: v, Title: "A Garden of Eden", Panels: []Panel{{"no parent: the orphan is marked", shades}}}
}

// MarkCore marks the cells of a dense pattern that are not unknown.
func MarkCore(shades []Shade, core pattern.Data, v View) {
	kept := grid.New(core.Cells.W, core.Cells.H)
	if core.Unknown != nil {
		kept = core.Unknown.Clone()
	}
	kept.Invert()
	core.Cells, core.Unknown = kept, nil
	for i, shade := range Sample(core, v) {
		if shade != Dead && shades[i] >= Faintest {
			shades[i] = MarkedAlive
		} else if shade != Dead {
			shades[i] = MarkedDead
		}
	}
}

// Flight shows a scene with the trail of what moves, and beside it the scene n generations on. The cell (x, y) is marked, unless x is nil.
func Flight(ctx context.Context, scene pattern.Data, n, x, y *big.Int, opts forward.Options) (*Picture, error) {
	const mostSteps = 400
	step := LeastStep(n, mostSteps)
	room := scene.Live()
	widen := func(d pattern.Data) error {
		room = room.Union(d.Live())
		return nil
	}
	if err := Film(ctx, scene, n, step, opts, widen); err != nil {
		return nil, err
	}
	v := Fit(Around(room, 2), Usual/2)
	start, end := Sample(scene, v), []Shade(nil)
	err := Film(ctx, scene, n, step, opts, func(d pattern.Data) error {
		end = Sample(d, v)
		for i, shade := range end {
			if shade != Dead && start[i] == Dead {
				start[i] = Trail
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	caption := "generation " + pattern.Brief(n) + ": no contact"
	if x != nil {
		caption = "generation " + pattern.Brief(n) + ": first contact"
		if i, ok := v.Pixel(x, y); ok {
			start[i], end[i] = Contact, Contact
		}
	}
	return &Picture{View: v, Title: "A flight", Panels: []Panel{{"the flight", start}, {caption, end}}}, nil
}

package life

import (
	"fmt"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A World says what lies beyond a pattern's frame. The zero World is the
// bounded grid that the pattern's rule names, or else Plane.
type World int

// The worlds.
const (
	// Plane is infinite, with nothing else alive.
	Plane = World(pattern.Plane)
	// Box is the frame alone. Outside it, cells are dead in every generation.
	Box = World(pattern.Box)
	// Torus is the frame with its opposite edges joined.
	Torus = World(pattern.Torus)
	// Free leaves the cells outside the frame open, in every generation. It serves only to look for parents.
	Free = World(pattern.Free)
)

// String returns the world's name in lower case.
func (w World) String() string {
	names := [...]string{0: "default", Plane: "plane", Box: "box", Torus: "torus", Free: "free"}
	if w < 0 || int(w) >= len(names) {
		return fmt.Sprintf("World(%d)", int(w))
	}
	return names[w]
}

// CheckGrid returns an error if a live or unknown cell lies outside the bounded grid that the pattern's rule names.
// Such a pattern can be read and written, but not run.
func (p *Pattern) CheckGrid() error { return p.data().CheckInside() }

// InWorld returns the pattern as a run or a search in opts.World starts from it. Of opts, which may be nil, only
// that and MaxMemory count.
//
// If the rule names a bounded grid, the grid becomes the frame, along each side that has an end, and the error is that
// of CheckGrid. But a world of another shape drops the grid from the rule, and leaves the frame as it is.
func (p *Pattern) InWorld(opts *Options) (*Pattern, error) {
	if opts == nil {
		opts = &Options{}
	}
	d, _, err := p.data().In(pattern.World(opts.World), budget.Memory(opts.MaxMemory))
	return wrapResult(d, err)
}

package picture

import "github.com/vida-life/vida/internal/sys/advice"

// A Style says how a still looks.
type Style struct {
	Theme Theme
	// Scale is the side of a view's pixel in the picture. If it is 0, one is chosen.
	Scale int
	// GridOn and GridOff overrule the default, which goes by the scale.
	GridOn, GridOff bool
}

// The sides of a cell, in pixels, that bear on grid lines. A line takes one pixel of each side.
const (
	// usualGridScale is the least that has lines by default. Below it, they would hide much of the cell.
	usualGridScale = 6
	// roomyGridScale is the least that is chosen if lines are asked for. With less, they would be most of the picture.
	roomyGridScale = 4
	// leastGridScale leaves a pixel of the cell.
	leastGridScale = 2
)

// ScaleFor returns the side of a view's pixel in a picture that has the given number of panels.
func (s Style) ScaleFor(v View, panels int) int {
	if s.Scale > 0 {
		return s.Scale
	}
	least := 1
	if s.GridOn && v.Shift == 0 {
		least = roomyGridScale
	}
	totalWidth := usualSide * (panels + 1) / 2 // each further panel adds half
	return max(least, min(largestScale, usualSide/v.H, totalWidth/panels/v.W))
}

// hasGrid reports whether the picture has lines between its cells.
func (p *Picture) hasGrid() bool {
	switch {
	case p.GridOff || p.Shift > 0:
		return false
	case p.GridOn:
		return p.scale() >= leastGridScale
	}
	return p.scale() >= usualGridScale
}

// errNoRoomForGrid says why lines that were asked for cannot be drawn.
func (p *Picture) errNoRoomForGrid() error {
	if p.Shift > 0 {
		return advice.Errorf("there is no room for a grid, since several cells share a pixel; show fewer with %v",
			advice.Viewport)
	}
	return advice.Errorf("there is no room for a grid at a pixel a cell; set %v to %d or more",
		advice.Scale, leastGridScale)
}

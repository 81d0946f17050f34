package problem

import (
	"image"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/rule"
)

// A Periodic asks for a pattern that recurs: a still life, an oscillator or a spaceship. The empty one is no answer.
type Periodic struct {
	// Rule has no B0.
	Rule rule.Rule
	// Period is the least period. Generation Period is generation 0, moved by Move.
	Period int
	Move   image.Point
	// Size is that of the box, which holds each generation before Period. Its top-left cell is (0, 0).
	// In a strip, the side along the move is 0.
	Size image.Point
	// Symmetry holds about the centre of the box or the strip.
	Symmetry geom.Symmetry
	// Glide says that half way through the period, the pattern is its own mirror image, about any axis.
	Glide bool
	// Given fixes cells of generation 0. Both its grids are nil, or have the size of the box.
	Given Cells
}

// Box returns the box's rectangle.
func (p *Periodic) Box() image.Rectangle { return image.Rectangle{Max: p.Size} }

// IsStrip reports whether a ship may have any length.
func (p *Periodic) IsStrip() bool { return p.Size.X == 0 || p.Size.Y == 0 }

// Moves reports whether the pattern is a spaceship.
func (p *Periodic) Moves() bool { return p.Move != image.Point{} }

// HasGiven reports whether some cells may be fixed. The pattern is then not free to be moved, turned or phased.
func (p *Periodic) HasGiven() bool { return p.Given.Alive != nil }

// GivenAt returns what Given says of a cell of generation 0.
func (p *Periodic) GivenAt(cell image.Point) (alive, given bool) {
	if !p.HasGiven() {
		return false, false
	}
	return p.Given.At(cell)
}

// A Recurrence says that generation After is generation 0, mirrored and then shifted.
type Recurrence struct {
	After int
	// Mirror is a reflection, or geom.Identity.
	Mirror geom.Transform
	Shift  image.Point
}

// To returns where a cell of generation 0 recurs.
func (r Recurrence) To(cell image.Point) image.Point { return r.Mirror.Apply(cell).Add(r.Shift) }

// From is the inverse of To.
func (r Recurrence) From(cell image.Point) image.Point { return r.Mirror.Apply(cell.Sub(r.Shift)) }

// Whole returns the recurrence after the whole period.
func (p *Periodic) Whole() Recurrence { return Recurrence{After: p.Period, Shift: p.Move} }

// Barred returns the recurrences that would make the period shorter. Any shorter period divides one of them.
// There is one for each prime that divides the period and the move, the least first.
func (p *Periodic) Barred() (barred []Recurrence) {
	rest := p.Period
	for factor := 2; rest > 1; factor++ {
		if rest%factor != 0 {
			continue
		}
		for rest%factor == 0 {
			rest /= factor
		}
		if shift := p.Move.Div(factor); shift.Mul(factor) == p.Move {
			barred = append(barred, Recurrence{After: p.Period / factor, Shift: shift})
		}
	}
	return barred
}

// Mirrors returns the reflections that a glide could have: those that keep the rule and the move.
func (p *Periodic) Mirrors() (mirrors []geom.Transform) {
	for _, mirror := range []geom.Transform{geom.FlipX, geom.FlipY, geom.FlipDiagonal, geom.FlipAntidiagonal} {
		if p.Rule.Keeps(mirror) && mirror.Apply(p.Move) == p.Move {
			mirrors = append(mirrors, mirror)
		}
	}
	return mirrors
}

// Glides returns each way in which a pattern in the box could be its own mirror image half way through the period.
// The CNF numbers them in this order: by mirror, and then by the shift's y and its x.
func (p *Periodic) Glides() (glides []Recurrence) {
	for _, mirror := range p.Mirrors() {
		// These shifts leave some cell of the box in it.
		far := mirror.Apply(p.Size.Sub(image.Pt(1, 1)))
		mirrored := image.Rect(0, 0, far.X, far.Y)
		for y := -mirrored.Max.Y; y < p.Size.Y-mirrored.Min.Y; y++ {
			for x := -mirrored.Max.X; x < p.Size.X-mirrored.Min.X; x++ {
				glide := Recurrence{After: p.Period / 2, Mirror: mirror, Shift: image.Pt(x, y)}
				if twice := glide.To(glide.Shift); twice == p.Move {
					glides = append(glides, glide)
				}
			}
		}
	}
	return glides
}

// Turned returns the same problem after a transform of the plane.
func (p *Periodic) Turned(t geom.Transform) *Periodic {
	turned := *p
	turned.Move = t.Apply(p.Move)
	turned.Size = t.Size(p.Size)
	turned.Symmetry = p.Symmetry.Turned(t)
	turned.Rule = rule.FromFunc(func(cells int) bool { return p.Rule.Next(rule.Turned(cells, t.Inverse())) })
	if p.HasGiven() {
		turned.Given = Cells{Alive: p.Given.Alive.Turned(t), Open: p.Given.Open.Turned(t)}
	}
	return &turned
}

// Within returns the problem in a rectangle of its box, with another symmetry.
func (p *Periodic) Within(box image.Rectangle, symmetry geom.Symmetry) *Periodic {
	within := *p
	within.Size = box.Size()
	within.Symmetry = symmetry
	if p.HasGiven() {
		within.Given = Cells{Alive: p.Given.Alive.Crop(box), Open: p.Given.Open.Crop(box)}
	}
	return &within
}

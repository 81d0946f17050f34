package rows

import (
	"image"
	"math/bits"

	"github.com/vida-life/vida/internal/cells/grid"
)

// unfold returns all cells across the ship, the leftmost lowest.
func (s *Space) unfold(r row) uint64 {
	cells := uint64(r >> s.unused)
	if s.mirrored != 0 {
		cells |= bits.Reverse64(cells) >> (64 - s.fullWidth)
	}
	return cells
}

// A phase is one generation of a ship: rows of cells, from the first live one to the last.
type phase struct {
	top        int // its y
	cells      []uint64
	population int
}

// phase returns any generation of the ship that a sequence makes.
func (s *Space) phase(sequence []row, t int) (p phase) {
	laps := t / s.period
	first := s.place(t%s.period, 0) - s.start
	for at := (first%s.period + s.period) % s.period; at < len(sequence); at += s.period {
		r := sequence[at]
		if s.glides && laps%2 == 1 {
			r = s.mirror(r)
		}
		if r == 0 && p.cells == nil {
			continue
		}
		if p.cells == nil {
			p.top = (at-first)/s.period - laps*s.rise
		}
		p.cells = append(p.cells, s.unfold(r))
		p.population += bits.OnesCount64(s.unfold(r))
	}
	for len(p.cells) > 0 && p.cells[len(p.cells)-1] == 0 {
		p.cells = p.cells[:len(p.cells)-1]
	}
	return p
}

// fit returns the phase with the fewest cells among those in which a ship can start, at the top of the box.
// It reports false if there is none. In a strip the grid is as long as the phase.
func (s *Space) fit(sequence []row) (ship *grid.Grid, fits bool) {
	period := s.problem.Period
	phases := make([]phase, 2*period)
	for t := range phases {
		phases[t] = s.phase(sequence, t)
	}
	starts := period
	if s.drifts() {
		starts = 1
	}
	for t, first := range phases[:starts] {
		if ship != nil && first.population >= ship.Population() {
			continue
		}
		if s.problem.IsStrip() {
			ship = s.grid(first, 0, len(first.cells))
			continue
		}
		var swept image.Rectangle
		for _, p := range phases[t : t+period] {
			swept = swept.Union(image.Rect(0, p.top, 1, p.top+len(p.cells)))
		}
		if swept.Dy() <= s.problem.Size.Y {
			ship = s.grid(first, first.top-swept.Min.Y, s.problem.Size.Y)
		}
	}
	return ship, ship != nil
}

// partial returns generation 0 of a sequence that has not ended.
func (s *Space) partial(sequence []row) *grid.Grid {
	p := s.phase(sequence, 0)
	return s.grid(p, 0, len(p.cells))
}

// grid returns a phase in a grid of some height, below some empty rows.
func (s *Space) grid(p phase, top, height int) *grid.Grid {
	g := grid.New(s.problem.Size.X, height)
	for y, cells := range p.cells {
		g.Row(top + y)[0] = cells
	}
	return g
}

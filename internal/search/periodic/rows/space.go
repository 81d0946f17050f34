// Package rows searches for spaceships row by row, within a width: orthogonal ones, and those that drift to one side.
//
// The rows of all generations form one sequence, as in Eppstein's gfind. Each row follows from three before it, up to a
// choice: it must make the row above it become what that is known to become. So all that bears on the rest of a ship
// is its last two rows in each generation, its state. The states are finite in number, and a ship is a path from the
// empty one back to it. That is why a search for ships of any length can end in "none".
//
// A stem has the rows of the sequence, each in as few bytes as hold it, the lowest first.
//
//	space.go      what is worked out before the search
//	order.go      the sequence
//	table.go      the rows that can lie below two others
//	lookahead.go  ruling out a row by what must come after it; most of the speed is there
//	links.go      the lookahead for any rows
//	layer.go      making its layers
//	narrow.go     the lookahead for rows of up to six cells
//	light.go      what stands for it at the speed of light
//	trail.go      taking back changes to layers
//	walk.go       the search
//	state.go      states, as keys of the memo and to find cycles
//	ship.go       from the sequence to a pattern
package rows

import (
	"math"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/search/periodic/tree"
	"github.com/vida-life/vida/internal/search/problem"
)

const (
	// tripWork is the least work of a trip, in rough nanoseconds. With less, too much goes into setting up each.
	// With more, a thread waits longer for the others at the end of a run.
	tripWork = 4_000_000
	// rowTripWork is what a trip gets for each value of a row and each generation, if that is more. To set up a trip
	// below empty rows takes that long, since nearly any row can follow them.
	rowTripWork = 100
	// mostTripWork bounds that, since progress and checkpoints wait for a trip.
	mostTripWork = 100_000_000
	// mostMemoBytes is the most memory for the memo. States are seldom met twice after long, so more gains little.
	mostMemoBytes = 128 << 20
)

// A Space is the tree of the partial ships within a width.
type Space struct {
	problem *problem.Periodic
	goal    tree.Goal
	order
	shape
	// At most one of the tables is set.
	table       *table
	narrowTable *narrowTable
	// fullWidth is the cells across the ship, with both halves of a symmetric one.
	fullWidth int
	// start is the place of the first row that is not empty. From end on, all are.
	start, end int
	// twins has one for each shorter period. Some row must differ from each.
	twins []twin
}

// Suits reports whether a problem can be searched as it stands.
//
// Its ship must go up, so that the search starts at the front. It may drift left by one cell in a period, unless it
// glides, is symmetric or has the speed of light.
func Suits(p *problem.Periodic) bool {
	mayDrift := p.Symmetry == geom.C1 && !p.Glide && p.Move.Y > -p.Period
	goesUp := p.Move.Y < 0 && (p.Move.X == 0 || p.Move.X == -1 && mayDrift)
	return goesUp && !p.HasGiven() && Width(p) <= MostWidth
}

// Width returns the cells of a row that are searched, for a problem that has been turned.
func Width(p *problem.Periodic) int {
	if p.Symmetry == geom.D2Vertical {
		return (p.Size.X + 1) / 2
	}
	return p.Size.X - p.Move.X
}

// Bytes returns the most memory that the space of a problem takes.
func Bytes(p *problem.Periodic) float64 { return tableBytes(uint(max(2, Width(p)))) }

// A Case is the ships of one kind. Those of a problem's cases are, between them, a copy of each ship.
type Case struct {
	// Width is the columns that the ships lie in, from the first. The axis of a glide is in the middle of those.
	Width int
	// Generation is that of the first row that is not empty.
	Generation int
}

// Cases returns the cases of a problem that has been turned. Checkpoints hold their numbers.
func Cases(p *problem.Periodic) (cases []Case) {
	switch {
	case p.Move.X != 0: // such a ship fits across the box only if it starts in the right phase
		for t := range p.Period {
			cases = append(cases, Case{p.Size.X, t})
		}
	case p.Glide && p.Size.X > 1: // the axis runs through cells or between them, and a narrower ship can be moved to it
		cases = []Case{{Width: p.Size.X - 1}, {Width: p.Size.X}}
	default:
		cases = []Case{{Width: p.Size.X}}
	}
	return cases
}

// New returns the space of one case of a problem. The goal is not to count.
func New(p *problem.Periodic, c Case, goal tree.Goal) *Space {
	s := &Space{
		problem:   p,
		goal:      goal,
		order:     newOrder(p.Period, -p.Move.Y, p.Glide),
		shape:     shape{width: uint(c.Width - p.Move.X), unused: uint(-p.Move.X)},
		fullWidth: c.Width,
		end:       math.MaxInt32,
	}
	if p.Symmetry == geom.D2Vertical {
		s.shape = shape{width: uint(c.Width+1) / 2, mirrored: uint(1 + c.Width%2)}
	}
	if s.width == 1 {
		s.width, s.unused = 2, 1
	}
	s.makeTable()
	// The chains begin up to two periods back, and read rows up to three more back.
	const emptyPeriods = 5
	s.start = emptyPeriods*s.period + s.place(c.Generation, 0)%s.period
	if !p.IsStrip() {
		// No row of the box is farther from the first. A ship within that may still not fit: see fit.
		s.end = s.start + (p.Size.Y-1)*s.period + (p.Period-1-c.Generation)*s.rise + s.ties
	}
	for _, barred := range p.Barred() {
		s.twins = append(s.twins, s.twin(p.Period/barred.After))
	}
	return s
}

func (s *Space) makeTable() {
	switch {
	case s.rise == s.period:
	case s.glides:
		s.table = newTable(s.problem.Rule, s.shape, s.mirror)
	case s.drifts():
		s.table = newTable(s.problem.Rule, s.shape, func(r row) row { return r >> 1 })
	case s.width > mostNarrowWidth:
		s.table = newTable(s.problem.Rule, s.shape, func(r row) row { return r })
	default:
		s.narrowTable = newNarrowTable(s.problem.Rule, s.shape)
	}
}

func (s *Space) drifts() bool { return s.problem.Move.X != 0 }

// hasMirrorCopies reports whether the mirror image of each ship is another ship of the space.
func (s *Space) hasMirrorCopies() bool {
	return s.mirrored == 0 && !s.drifts() && s.problem.Rule.Keeps(geom.FlipX)
}

// Traits implements tree.Space.
func (s *Space) Traits() tree.Traits {
	work := min(max(tripWork, rowTripWork*s.period<<s.width), mostTripWork)
	return tree.Traits{
		Goal:          s.goal,
		KeyWords:      s.keyWords(),
		ValueWords:    s.valueWords(),
		MostMemoBytes: mostMemoBytes,
		WalkerBytes:   s.walkerBytes(),
		TripWork:      work,
		IsEndless:     s.problem.IsStrip(),
	}
}

func (s *Space) rowBytes() int { return int(s.width+7) / 8 }

// Has implements tree.Space.
func (s *Space) Has(b tree.Branch) bool {
	if len(b.Stem)%s.rowBytes() != 0 {
		return false
	}
	for _, r := range s.appendRows(nil, b.Stem) {
		if r>>s.width != 0 {
			return false
		}
	}
	return true
}

// appendRows appends the rows of a stem.
func (s *Space) appendRows(list []row, stem string) []row {
	for ; len(stem) > 0; stem = stem[s.rowBytes():] {
		var r row
		for i := range s.rowBytes() {
			r |= row(stem[i]) << (8 * i)
		}
		list = append(list, r)
	}
	return list
}

// stemOf is the inverse of appendRows.
func (s *Space) stemOf(rows []row) string {
	stem := make([]byte, 0, len(rows)*s.rowBytes())
	for _, r := range rows {
		for i := range s.rowBytes() {
			stem = append(stem, byte(r>>(8*i)))
		}
	}
	return string(stem)
}

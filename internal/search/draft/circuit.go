package draft

import (
	"context"
	"image"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/search/frontier"
	"github.com/vida-life/vida/internal/search/rect"
	"github.com/vida-life/vida/internal/search/sat"
	"github.com/vida-life/vida/internal/search/spacetime"
	"github.com/vida-life/vida/internal/sys/budget"
)

// A Window is a part of a draft to be solved by itself.
type Window struct {
	// Ahead holds the positions that are to be satisfied, though they are not met yet.
	Ahead image.Rectangle
	// Loose holds the pinned cells that may change. The met positions around them stay satisfied.
	Loose image.Rectangle
	// Only, if set, narrows Loose to the positions for which it returns true.
	Only func(position int) bool
	// Alone takes the positions of Ahead, met or not, and nothing else, with no cell pinned.
	// If such a window has no solution, the whole draft has none.
	Alone bool
	// ByColumn lists the constraints column by column, and not row by row.
	ByColumn bool
}

// Bounds returns the rectangle that holds all cells of the window.
func (w Window) Bounds() image.Rectangle {
	if w.Loose.Empty() {
		return rect.Grow(w.Ahead, 1)
	}
	return rect.Grow(w.Ahead.Union(rect.Grow(w.Loose, 1)), 1)
}

// A Circuit is a window in a solver's terms.
type Circuit struct {
	spacetime.Circuit
	// UsesPinned says that some pinned cell stands in it as a constant. Then the lack of a solution proves nothing.
	UsesPinned bool
	// UsesBorder says that it has positions at a confined border.
	// Then the lack of a solution speaks only of that margin.
	UsesBorder bool
}

// Positions returns the most positions that have a variable in a window's circuit.
func (d *Draft) Positions(w Window) int { return min(d.Size, rect.Area(d.Clip(w.Bounds()))) }

// CircuitBytes returns the memory for a circuit over some positions, in a solver or in a plan of package frontier.
func (d *Draft) CircuitBytes(positions int) float64 {
	return float64(positions) * float64(d.Layers) * sat.BytesPerVar
}

// SolverBytes returns the least memory for a solver over some positions.
func (d *Draft) SolverBytes(positions int) float64 {
	return d.CircuitBytes(positions) + sat.LeastLearnedBytes
}

// Entire returns the circuit that has one solution for each ancestor.
// In the free world, only cells that have a bearing on the target count as part of one.
func (d *Draft) Entire(ctx context.Context) (*Circuit, error) {
	c := new(Circuit)
	if err := d.Build(ctx, c, Window{Ahead: d.Area, Alone: true, ByColumn: d.Area.Dx() > d.Area.Dy()}); err != nil {
		return nil, err
	}
	if d.Topology.Shape == geom.Free {
		return c, nil
	}
	// The ancestor's cells that are in no constraint may have either state.
	for p := range rect.PointsUntil(ctx, d.Area) {
		offset := d.Offset(p)
		if d.cells[offset]&needed == 0 && !d.isFixed(offset) && d.Position(p) == offset {
			c.IDs = append(c.IDs, int32(offset))
		}
	}
	return c, ctx.Err()
}

// Build fills c with a window's circuit. Windows that are built at the same time must have bounds that do not overlap.
// It fails if ctx ends, and nothing more can be built after that.
func (d *Draft) Build(ctx context.Context, c *Circuit, w Window) error {
	region := d.Clip(rect.Grow(w.Bounds(), -1)) // the positions that may have a constraint
	c.UsesPinned = false
	c.UsesBorder = d.Border.Confined && (d.Border.Rings == 0 || !region.In(d.Problem.Frame()))

	for p := range rect.PointsUntil(ctx, d.Clip(w.Loose)) {
		if position := d.Position(p); w.Only == nil || w.Only(position) {
			d.marks[position] |= loose
		}
	}
	var hold spacetime.Hold
	if !w.Alone {
		hold = d.holdPinned(c)
	}
	builder := d.Begin(&c.Circuit, d.Positions(w)*d.Layers, hold)
	d.addPositions(ctx, &builder, w, region)
	builder.End()

	for p := range rect.PointsUntil(ctx, region) {
		d.marks[d.Position(p)] &= met
	}
	return ctx.Err()
}

// holdPinned returns the hold that makes a constant of each pinned cell that is not loose, and notes that in c.
func (d *Draft) holdPinned(c *Circuit) spacetime.Hold {
	return func(layer, position int) (isAlive, held bool) {
		f := d.cells[d.ID(layer, position)]
		if f&pinned == 0 || d.marks[position]&loose != 0 {
			return false, false
		}
		c.UsesPinned = true
		return f&alive != 0, true
	}
}

// addPositions adds the positions of a region that a window must satisfy.
func (d *Draft) addPositions(ctx context.Context, b *spacetime.Builder, w Window, region image.Rectangle) {
	var touched image.Rectangle // the positions that have a loose cell in their neighbourhood
	if !w.Loose.Empty() {
		touched = rect.Grow(w.Loose, 1)
	}
	if w.ByColumn {
		region = image.Rectangle{Min: transposed(region.Min), Max: transposed(region.Max)}
	}
	for p := range rect.PointsUntil(ctx, region) {
		if w.ByColumn {
			p = transposed(p)
		}
		position := d.Position(p)
		wanted := p.In(w.Ahead)
		if d.marks[position]&met != 0 && !w.Alone {
			wanted = p.In(touched)
		}
		// A position comes more than once under a symmetry, and in a window that goes right round a torus.
		if wanted && d.marks[position]&built == 0 {
			d.marks[position] |= built
			d.addPosition(b, position)
		}
	}
}

func transposed(p image.Point) image.Point { return image.Pt(p.Y, p.X) }

// addPosition adds the constraints of a position in all layers.
func (d *Draft) addPosition(b *spacetime.Builder, position int) {
	var around spacetime.Neighbourhood
	hasAround := false // many positions at the border have no constraint
	for layer := range d.Layers {
		if !d.isConstrained(layer, position) {
			continue
		}
		if !hasAround {
			around = d.Around(d.Point(position))
			hasAround = true
		}
		constraint := b.Inputs(layer, &around)
		if layer < d.Layers-1 {
			constraint[sat.Output] = b.Literal(layer+1, position)
			b.Add(layer, constraint)
			continue
		}
		dead, live := d.demands(position)
		if live {
			constraint[sat.Output] = sat.True
			b.Add(layer, constraint)
		}
		if dead {
			constraint[sat.Output] = sat.False
			b.Add(layer, constraint)
		}
	}
}

// Load makes a solver hold a circuit, with the guesses up to now as its saved phases.
func (d *Draft) Load(s *sat.Solver, c *Circuit, room budget.Room) {
	s.Reset(c.Vars())
	s.Room = room
	s.AddCells(c.Constraints...)
	for v := 1; v <= c.Vars(); v++ {
		if f := d.cells[c.IDs[v]]; f&guessed != 0 {
			s.SetPhase(sat.Var(v).Is(f&alive != 0))
		}
	}
}

// ForFrontier returns a circuit as dynamic programming takes it.
func (d *Draft) ForFrontier(c *Circuit) frontier.Circuit {
	return frontier.Circuit{Rule: d.Rule, Vars: c.Vars(), Cells: c.Constraints}
}

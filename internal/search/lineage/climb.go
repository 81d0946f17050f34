package lineage

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/search/rect"
)

// A pass is of no use until it is long enough for few cells to go wrong, which takes seconds on a photograph. So the
// first near ancestors come from hill climbing: flip a cell of the ancestor, follow the change to the outcome, and keep
// it by Metropolis's test. That halves the distance in some milliseconds, and then gains little.

const (
	// mostClimbedLayers is the most generations for a climb. Over more, a flip changes too much to be of use.
	mostClimbedLayers = 16
	// A climb cools to coldClimb, from that plus heatPerLayer for each of up to three layers.
	// The unit is one wrong cell. A colder one is stuck at once. A hotter one has no time to cool.
	coldClimb    = 0.15
	heatPerLayer = 0.2
	// togglesPerWork is how many changes of a cell are followed in one unit of work.
	togglesPerWork = 12
	// climbPollToggles is how many are made between two looks at the context: about a millisecond's worth.
	climbPollToggles = 1 << 14
)

// climberBytes returns the memory that a climb takes.
func (w *world) climberBytes() float64 { return float64(w.Size) * float64(24+3*w.Layers) }

// A reader is a cell whose neighbourhood has some other cell in it: its way from that cell, and the bit that is that.
type reader struct {
	way int32
	bit uint16
}

// A climber is a history in which each layer follows from the last. Cells are numbered by their offset in the area.
type climber struct {
	*worker
	// alive has the cells by layer, with the outcome last. Around has their neighbourhoods.
	alive  [][]bool
	around [][]uint16
	// cost is what a live cell of the outcome adds to the wrong ones, and wrong counts those.
	cost  []int8
	wrong int
	// readers has a list for each kind of cell. The first kind is all those that are not on an edge.
	readers [][]reader
	kinds   []int32
	// changed has, by layer, the cells that the last flip has changed.
	changed [][]int32
	toggles int64
}

// climb improves the best ancestor for some work. It offers what it has after each round, and when ctx ends.
func (w *worker) climb(ctx context.Context, work int64) {
	_, best := w.leader()
	c := w.newClimber(ctx, best)
	if c == nil {
		return
	}
	h := slices.Clone(best.history)
	open := c.openCells(h[w.Layers])
	hot := coldClimb + heatPerLayer*float64(min(w.Layers, 3))
	for isLast := len(open) == 0; !isLast && c.wrong > 0 && ctx.Err() == nil; {
		done := float64(c.toggles) / float64(togglesPerWork*work)
		isLast = done >= 1
		temperature := hot + (coldClimb-hot)*done
		if isLast {
			temperature = 0
		}
		h.own(0, 0)
		c.round(ctx, h[0], open, temperature)
		// Any ancestor from a pass that is as near is the leaner.
		w.offer(0, &node{history: slices.Clone(h), wrong: c.wrong, energy: math.Inf(1)})
	}
	w.work += c.toggles / togglesPerWork
}

// newClimber returns a climber that starts from a node, or nil if ctx ends.
func (w *worker) newClimber(ctx context.Context, start *node) *climber {
	c := &climber{worker: w, wrong: start.wrong, changed: make([][]int32, w.Layers+1)}
	cells := start.history[0]
	for layer := 0; ctx.Err() == nil; layer++ {
		alive := make([]bool, w.Size)
		for p := range cells.Live() {
			alive[p.Y*cells.W+p.X] = true
		}
		c.alive = append(c.alive, alive)
		if layer == w.Layers {
			c.takeTarget(start.history[w.Layers])
			c.listReaders()
			return c
		}
		c.around = append(c.around, w.neighbourhoods(cells, w.Area))
		cells = w.child(cells, layer, w.Area)
	}
	return nil
}

func (c *climber) takeTarget(target *grid.Grid) {
	c.cost = make([]int8, c.Size)
	for p := range c.needed[c.Layers].Live() {
		c.cost[p.Y*target.W+p.X] = 1
	}
	for p := range target.Live() {
		c.cost[p.Y*target.W+p.X] = -1
	}
}

// listReaders works out which cells read each cell. For one on an edge, that depends on how the edges are joined.
func (c *climber) listReaders() {
	width, height := c.Area.Dx(), c.Area.Dy()
	bounds := image.Rect(0, 0, width, height)
	ways := rect.Grow(rect.Of(image.Point{}), 1)
	bitAt := func(way image.Point) uint16 { return 1 << (3*(way.Y+1) + way.X + 1) }
	c.readers, c.kinds = make([][]reader, 1), make([]int32, c.Size)
	for way := range rect.Points(ways) {
		c.readers[0] = append(c.readers[0], reader{int32(-way.Y*width - way.X), bitAt(way)})
	}
	inner, farInside := rect.Grow(bounds, -1), rect.Grow(bounds, -2)
	for p := range rect.Points(bounds) {
		if p.In(farInside) {
			continue
		}
		for way := range rect.Points(ways) {
			read := c.locate(p.Add(way).Add(c.Area.Min))
			if !read.In(bounds) || read.In(inner) {
				continue
			}
			cell := read.Y*width + read.X
			if c.kinds[cell] == 0 {
				c.kinds[cell] = int32(len(c.readers))
				c.readers = append(c.readers, nil)
			}
			list := &c.readers[c.kinds[cell]]
			*list = append(*list, reader{int32(p.Y*width + p.X - cell), bitAt(way)})
		}
	}
}

// openCells returns the cells of the ancestor that may be flipped. Under a symmetry, one stands for all its images.
func (c *climber) openCells(target *grid.Grid) (open []int32) {
	near := dilate(target, 1)
	if c.ruleOf(0).HasB0() { // then a dead child needs live cells too
		near = c.needed[0]
	}
	for p := range near.Live() {
		p = p.Add(c.Area.Min)
		if offset := c.Offset(p); c.Position(p) == offset && !c.isFixed(0, p) && c.get(c.needed[0], p) {
			open = append(open, int32(offset))
		}
	}
	return open
}

// round tries each open cell once, and keeps a grid of the ancestor up to date. At a temperature of 0 it only takes out
// cells. It stops early if ctx ends.
func (c *climber) round(ctx context.Context, ancestor *grid.Grid, open []int32, temperature float64) {
	polled := c.toggles
	for _, cell := range open {
		wasAlive := c.alive[0][cell]
		if temperature == 0 && !wasAlive {
			continue
		}
		if loss := c.flip(cell); loss <= 0 || float64(loss) < temperature*c.random.ExpFloat64() {
			c.wrong += loss
			c.set(ancestor, c.Point(int(cell)), !wasAlive)
		} else {
			c.undo()
		}
		if c.toggles-polled > climbPollToggles {
			if ctx.Err() != nil {
				return
			}
			polled = c.toggles
		}
	}
}

// flip changes a cell of the ancestor, with its images and all that follows. It returns how many more cells are wrong.
func (c *climber) flip(cell int32) (loss int) {
	c.changed[0] = c.changed[0][:0]
	c.toggle(0, cell)
	if c.Symmetry != geom.C1 {
		for _, p := range c.Images(make([]image.Point, 0, geom.MaxImages), c.Point(int(cell))) {
			if other := int32(c.Offset(p)); !slices.Contains(c.changed[0], other) {
				c.toggle(0, other)
			}
		}
	}
	phases := c.Problem.Phases()
	for layer := range c.Layers {
		c.follow(layer, &phases[layer%2])
	}
	for _, cell := range c.changed[c.Layers] {
		if c.alive[c.Layers][cell] {
			loss += int(c.cost[cell])
		} else {
			loss -= int(c.cost[cell])
		}
	}
	return loss
}

// follow carries the changes of a layer to the next.
func (c *climber) follow(layer int, r *rule.Rule) {
	c.changed[layer+1] = c.changed[layer+1][:0]
	around, children := c.around[layer], c.alive[layer+1]
	for _, cell := range c.changed[layer] {
		for _, reader := range c.readers[c.kinds[cell]] {
			if child := cell + reader.way; r.Next(int(around[child])) != children[child] {
				c.toggle(layer+1, child)
			}
		}
	}
}

// toggle changes one cell, and notes that.
func (c *climber) toggle(layer int, cell int32) {
	c.changed[layer] = append(c.changed[layer], cell)
	c.toggles++
	c.invert(layer, cell)
}

func (c *climber) invert(layer int, cell int32) {
	c.alive[layer][cell] = !c.alive[layer][cell]
	if layer == len(c.around) {
		return
	}
	around := c.around[layer]
	for _, reader := range c.readers[c.kinds[cell]] {
		around[cell+reader.way] ^= reader.bit
	}
}

// undo takes back the last flip.
func (c *climber) undo() {
	for layer, cells := range c.changed {
		for _, cell := range cells {
			c.invert(layer, cell)
		}
	}
}

package parent_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

func TestMain(m *testing.M) {
	oracle.ManyCores()
	oracle.Main(m)
}

func toPattern(alive, unknown *grid.Grid, r rule.Rule) *life.Pattern {
	d := pattern.New(alive.Clone())
	if d.Rule = r; unknown != nil && unknown.Population() > 0 {
		d.Unknown = unknown
		d.Cells.Remove(unknown)
	}
	return (*life.Pattern)(pattern.Hide(d))
}

func cellsOf(p *life.Pattern) *grid.Grid { return pattern.Open((*pattern.Opaque)(p)).Cells }

// A puzzle is a problem small enough to try every ancestor.
type puzzle struct {
	target *life.Pattern
	rule   rule.Rule
	opts   parent.Options
	grid   geom.Topology // that the rule names, if any
	frame  image.Point
	margin int // of the ancestor's frame
}

// mirrors says which cell must equal (x, y) in a w x h frame. It is written apart from the product's own table.
var mirrors = map[parent.Symmetry][]func(x, y, w, h int) (int, int){
	parent.C2:             {func(x, y, w, h int) (int, int) { return w - 1 - x, h - 1 - y }},
	parent.C4:             {quarter},
	parent.D2Horizontal:   {flipY},
	parent.D2Vertical:     {flipX},
	parent.D2Diagonal:     {transpose},
	parent.D2Antidiagonal: {antitranspose},
	parent.D4Plus:         {flipX, flipY},
	parent.D4Cross:        {transpose, antitranspose},
	parent.D8:             {flipX, quarter},
}

func flipX(x, y, w, _ int) (int, int)         { return w - 1 - x, y }
func flipY(x, y, _, h int) (int, int)         { return x, h - 1 - y }
func transpose(x, y, _, _ int) (int, int)     { return y, x }
func antitranspose(x, y, w, h int) (int, int) { return h - 1 - y, w - 1 - x }
func quarter(x, y, w, _ int) (int, int)       { return w - 1 - y, x }

// orbit returns the cells that a symmetry ties to p.
func orbit(s parent.Symmetry, p, size image.Point) []image.Point {
	list, seen := []image.Point{p}, map[image.Point]bool{p: true}
	for i := 0; i < len(list); i++ {
		for _, mirror := range mirrors[s] {
			if q := image.Pt(mirror(list[i].X, list[i].Y, size.X, size.Y)); !seen[q] {
				list, seen[q] = append(list, q), true
			}
		}
	}
	return list
}

// drawPuzzle draws any world, rule, depth, symmetry, unknown and known cells. Known cells keep the open ones few.
func drawPuzzle(t *rapid.T) *puzzle {
	const mostOpen = 9
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "puzzle"), 3))
	z := &puzzle{rule: oracle.DrawRule(t), frame: image.Pt(1+random.IntN(5), 1+random.IntN(5))}
	z.opts = parent.Options{
		World:   life.World(1 + random.IntN(4)),
		Back:    1 + random.IntN(6)/3 + random.IntN(8)/7,
		Threads: 1 + random.IntN(2),
	}
	switch z.opts.World {
	case life.Free:
		z.margin = z.opts.Back
	case life.Plane:
		z.margin = random.IntN(3)
		z.opts.Margin = &z.margin
	}
	if z.opts.World == life.Torus && random.IntN(2) == 0 {
		z.grid, z.opts.World = oracle.DrawTopology(t, 5, 5), 0
		z.frame = image.Pt(z.grid.Width, z.grid.Height)
	} else if random.IntN(3) == 0 && z.rule.Isotropic() {
		names := []parent.Symmetry{"C2", "D2-", "D2|", "D4+", "C4", "D2\\", "D2/", "D4x", "D8"}
		z.opts.Symmetry = names[random.IntN(len(names))]
		if z.opts.Symmetry[len(z.opts.Symmetry)-1] != '-' {
			z.frame.Y = z.frame.X
		}
	}

	// A planted ancestor makes a target that often has one.
	size := z.frame.Add(image.Pt(2*z.margin, 2*z.margin))
	soup, open := oracle.Soup(random.Uint64(), size.X, size.Y, 10+random.IntN(45)), grid.New(size.X, size.Y)
	planted := grid.New(size.X, size.Y)
	orbits := 0
	for _, i := range random.Perm(size.X * size.Y) {
		p := image.Pt(i%size.X, i/size.X)
		for _, q := range orbit(z.opts.Symmetry, p, size) {
			mayLive := z.opts.World != life.Plane || p.In(soup.Rect().Inset(z.margin))
			planted.Set(q.X, q.Y, soup.Get(p.X, p.Y) && mayLive)
			if orbits < mostOpen {
				open.Set(q.X, q.Y, true)
			}
		}
		orbits++
	}
	if random.IntN(8) == 0 {
		planted.Set(random.IntN(size.X), random.IntN(size.Y), true)
	}
	if open.Population() < size.X*size.Y {
		z.opts.Known = toPattern(planted, open, z.rule)
	}
	target, _ := z.outcome(planted)
	if random.IntN(3) == 0 {
		x, y := random.IntN(target.W), random.IntN(target.H)
		target.Set(x, y, !target.Get(x, y))
	}
	z.target = toPattern(target, oracle.Soup(random.Uint64(), target.W, target.H, 40*random.IntN(3)), z.rule)
	if z.grid.Shape != geom.Plane {
		named, err := life.ParseRule(z.rule.String() + z.grid.String())
		if err != nil {
			t.Fatal(err)
		}
		z.target = z.target.WithRule(named)
	}
	return z
}

// outcome runs an ancestor forward with the oracle, and returns the frame and whether anything lives outside it.
func (z *puzzle) outcome(ancestor *grid.Grid) (frame *grid.Grid, spills bool) {
	margin := (ancestor.W - z.frame.X) / 2
	if z.opts.World == life.Plane {
		ancestor, margin = ancestor.Crop(ancestor.Rect().Inset(-z.opts.Back)), margin+z.opts.Back
	}
	end := oracle.Run(ancestor, z.rule, z.opts.World == life.Torus, z.opts.Back)
	if phases := z.rule.OnDeadBackground().From(uint(z.opts.Back)); z.grid.Shape != geom.Plane {
		end = oracle.RunOn(ancestor, phases, z.grid, z.opts.Back)
	} else if z.opts.World == life.Plane {
		end = oracle.RunOn(ancestor, phases, geom.Topology{Shape: geom.Box}, z.opts.Back)
	}
	frame = end.Crop(image.Rectangle{Max: z.frame}.Add(image.Pt(margin, margin)))
	return frame, z.opts.World == life.Plane && frame.Population() != end.Population()
}

func (z *puzzle) evolves(ancestor *grid.Grid) bool {
	frame, spills := z.outcome(ancestor)
	return !spills && agrees(frame, z.target)
}

func agrees(g *grid.Grid, p *life.Pattern) bool {
	for i := range g.W * g.H {
		if state := p.Cell(i%g.W, i/g.W); state != life.Unknown && (state == life.Alive) != g.Get(i%g.W, i/g.W) {
			return false
		}
	}
	return true
}

// bears reports whether a cell of a free ancestor is within reach of a specified cell.
func (z *puzzle) bears(p image.Point) bool {
	for y := p.Y - 2*z.margin; y <= p.Y; y++ {
		for x := p.X - 2*z.margin; x <= p.X; x++ {
			if image.Pt(x, y).In(image.Rectangle{Max: z.frame}) && z.target.Cell(x, y) != life.Unknown {
				return true
			}
		}
	}
	return false
}

// ancestors tries every grid, and returns the population of each ancestor by its rows.
func (z *puzzle) ancestors() map[string]int {
	size := z.frame.Add(image.Pt(2*z.margin, 2*z.margin))
	base, seen := grid.New(size.X, size.Y), map[image.Point]bool{}
	var choices [][]image.Point
	for i := range size.X * size.Y {
		p := image.Pt(i%size.X, i/size.X)
		if seen[p] {
			continue
		}
		cells := orbit(z.opts.Symmetry, p, size)
		open, alive, matters := true, false, z.opts.World != life.Free
		for _, q := range cells {
			if seen[q], matters = true, matters || z.bears(q); z.opts.Known != nil {
				known := z.opts.Known.Cell(q.X, q.Y)
				open = open && known == life.Unknown
				alive = alive || known == life.Alive
			}
		}
		for _, q := range cells {
			base.Set(q.X, q.Y, alive)
		}
		if open && matters {
			choices = append(choices, cells)
		}
	}
	found := map[string]int{}
	for bits := range 1 << len(choices) {
		g := base.Clone()
		for i, cells := range choices {
			for _, p := range cells {
				g.Set(p.X, p.Y, bits>>i&1 != 0)
			}
		}
		if (z.opts.Known == nil || agrees(g, z.opts.Known)) && z.evolves(g) {
			found[g.String()] = g.Population()
		}
	}
	return found
}

// rows returns a parent over the puzzle's whole margin.
func (z *puzzle) rows(p *life.Pattern) string {
	g := cellsOf(p)
	return g.Crop(g.Rect().Inset((g.W-z.frame.X)/2 - z.margin)).String()
}

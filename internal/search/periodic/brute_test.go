package periodic

import (
	"image"
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/ash/apgcode"
	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/search/rect"
)

// This file has the oracle: it runs every pattern of a small box forward.

func TestMain(m *testing.M) {
	oracle.ManyCores()
	oracle.Main(m)
}

// A board is 8 x 8 cells. A box of up to 6 x 6 lies in it, with its top-left cell at (1, 1).
type board uint64

func cellAt(p image.Point) board { return 1 << (8*(p.Y+1) + p.X + 1) }

func (b board) cells() (list []image.Point) {
	for ; b != 0; b &= b - 1 {
		i := bits.TrailingZeros64(uint64(b))
		list = append(list, image.Pt(i%8-1, i/8-1))
	}
	return list
}

// step returns the next generation of a board whose edge is dead.
func (b board) step(r *rule.Rule) (next board) {
	near := b | b<<1 | b>>1
	for near |= near<<8 | near>>8; near != 0; near &= near - 1 {
		i := bits.TrailingZeros64(uint64(near))
		around := int(bits.RotateLeft64(uint64(b), 9-i))
		if r.Next(around&7 | around>>8&7<<3 | around>>16&7<<6) {
			next |= 1 << i
		}
	}
	return next
}

// moveTo returns how a board must be moved after a transform to give another, and false if no move does.
func (b board) moveTo(other board, t geom.Transform) (image.Point, bool) {
	if bits.OnesCount64(uint64(b)) != bits.OnesCount64(uint64(other)) {
		return image.Point{}, false
	}
	from, to := b.cells(), other.cells()
	for i := range from {
		from[i] = t.Apply(from[i])
	}
	slices.SortFunc(from, func(p, q image.Point) int { return 100*(p.Y-q.Y) + p.X - q.X })
	move := to[0].Sub(from[0])
	return move, slices.EqualFunc(from, to, func(p, q image.Point) bool { return p.Add(move) == q })
}

// A speed is a least period, and the move in it.
type speed struct{ period, dx, dy int }

const longestPeriod = 8

// recurring returns the generations of each symmetric pattern that recurs within a box, by its speed.
func recurring(r rule.Rule, size image.Point, symmetry geom.Symmetry) map[speed][][]board {
	var box board
	var orbits []board
	for p := range rect.Points(image.Rectangle{Max: size}) {
		orbit := cellAt(p)
		for _, q := range symmetry.Images(nil, p, size) {
			orbit |= cellAt(q)
		}
		if box&orbit == 0 {
			orbits = append(orbits, orbit)
		}
		box |= orbit
	}
	found := map[speed][][]board{}
	history := make([]board, 1, longestPeriod+1)
	for gray := 1; gray < 1<<len(orbits); gray++ {
		history[0] ^= orbits[bits.TrailingZeros(uint(gray))]
		for history = history[:1]; len(history) <= longestPeriod && history[len(history)-1]&^box == 0; {
			next := history[len(history)-1].step(&r)
			if move, ok := history[0].moveTo(next, geom.Identity); ok {
				s := speed{len(history), move.X, move.Y}
				found[s] = append(found[s], slices.Clone(history))
				break
			}
			history = append(history, next)
		}
		history = history[:1]
	}
	return found
}

// glides reports whether a pattern is a mirror image of itself half way, in a mirror that the rule has.
func glides(history []board, r rule.Rule, move image.Point) bool {
	for _, mirror := range []geom.Transform{geom.FlipX, geom.FlipY, geom.FlipDiagonal, geom.FlipAntidiagonal} {
		_, ok := history[0].moveTo(history[len(history)/2], mirror)
		if ok && r.Keeps(mirror) && mirror.Apply(move) == move {
			return true
		}
	}
	return false
}

// identifier returns what identifies patterns under a rule.
func identifier(r rule.Rule) func(problem.History) Identity {
	return func(h problem.History) (id Identity) {
		for turn := range geom.Transforms {
			for _, cells := range h {
				if code := apgcode.Encode(cells, turn); code > id.Code && r.Keeps(turn) {
					id.Code = code
				}
			}
		}
		return id
	}
}

// drawRule draws a rule without B0 under which small ships are common. Most are isotropic.
func drawRule(t *rapid.T) rule.Rule {
	kind := rapid.IntRange(0, 9).Draw(t, "kind of rule")
	if kind == 0 {
		return rule.Life()
	}
	symmetry := map[int]geom.Symmetry{1: geom.D2Vertical, 2: geom.C1}[kind]
	if kind > 2 {
		symmetry = geom.D8
	}
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "rule"), 1))
	births, survivals := [9]int{0, 2, 30, 60, 30, 30, 30, 30, 30}, [9]int{25, 35, 50, 45, 30, 30, 30, 30, 30}
	var lives [rule.Full + 1]bool
	for cells := range lives {
		chances := births
		if cells&rule.Centre != 0 {
			chances = survivals
		}
		lives[cells] = random.IntN(100) < chances[bits.OnesCount(uint(cells&^rule.Centre))]
		for turn := range geom.Transforms {
			if other := rule.Turned(cells, turn); symmetry.Has(turn) && other < cells {
				lives[cells] = lives[other]
			}
		}
	}
	return rule.FromFunc(func(cells int) bool { return lives[cells] })
}

// A truth is a problem, and all that brute force says of it.
type truth struct {
	problem.Periodic
	count int
	// least has, for each object, the fewest cells that its generation 0 can have.
	least map[string]int
}

// drawTruth draws a problem, most often of a speed that has an answer. Wants says which speeds will do.
func drawTruth(t *rapid.T, wants func(speed) bool) truth {
	p := problem.Periodic{Rule: drawRule(t)}
	if rapid.IntRange(0, 2).Draw(t, "symmetric") == 0 {
		p.Symmetry = rapid.SampledFrom(geom.Symmetries()).Draw(t, "symmetry")
	}
	if !p.Symmetry.All(p.Rule.Keeps) {
		p.Symmetry = geom.C1
	}
	p.Size = image.Pt(oracle.DrawSide(t, 6), 6)
	if p.Symmetry.NeedsSquare() {
		p.Size.Y = p.Size.X
	}
	for freeCells(&p) > 14 {
		p.Size.Y--
		if p.Symmetry.NeedsSquare() {
			p.Size.X--
		}
	}
	found := recurring(p.Rule, p.Size, p.Symmetry)

	speeds := slices.SortedFunc(maps.Keys(found), func(a, b speed) int {
		return slices.Compare([]int{b.period, a.dx, a.dy}, []int{a.period, b.dx, b.dy})
	})
	speeds = append(speeds, speed{4, 0, -2}, speed{3, 1, 0}, speed{4, 1, 1}, speed{3, 0, 0}, speed{2, 0, 2})
	s := rapid.SampledFrom(slices.DeleteFunc(speeds, func(s speed) bool { return !wants(s) })).Draw(t, "speed")
	p.Period, p.Move = s.period, image.Pt(s.dx, s.dy)
	if !p.Symmetry.All(func(turn geom.Transform) bool { return turn.Apply(p.Move) == p.Move }) {
		p.Symmetry = geom.C1
		p.Size = image.Pt(3, 4)
		found = recurring(p.Rule, p.Size, p.Symmetry)
	}
	if s.period%2 == 0 && p.Glides() != nil && (!p.Moves() || p.Symmetry == geom.C1) {
		p.Glide = rapid.Bool().Draw(t, "glide")
	}
	if rapid.IntRange(0, 4).Draw(t, "partial") == 0 {
		p.Given = drawGiven(t, p.Size, found[s])
	}
	return truthOf(p, found[s])
}

// drawGiven draws a few cells of one of some patterns, or of any pattern.
func drawGiven(t *rapid.T, size image.Point, histories [][]board) problem.Cells {
	source := board(rapid.Uint64().Draw(t, "given cells"))
	if len(histories) > 0 && source%4 != 0 {
		source = rapid.SampledFrom(histories).Draw(t, "given pattern")[0]
	}
	open := oracle.Soup(rapid.Uint64().Draw(t, "open cells"), size.X, size.Y, 75)
	isAlive := func(x, y int) bool { return !open.Get(x, y) && source&cellAt(image.Pt(x, y)) != 0 }
	return problem.Cells{Alive: grid.FromFunc(size.X, size.Y, isAlive), Open: open}
}

func truthOf(p problem.Periodic, histories [][]board) truth {
	want := truth{Periodic: p, least: map[string]int{}}
	for _, history := range histories {
		isAnswer := !p.Glide || glides(history, p.Rule, p.Move)
		for cell := range rect.Points(p.Box()) {
			alive, given := p.GivenAt(cell)
			isAnswer = isAnswer && (!given || alive == (history[0]&cellAt(cell) != 0))
		}
		if !isAnswer {
			continue
		}
		var h problem.History
		for _, b := range history {
			h = append(h, b.cells())
		}
		code := identifier(p.Rule)(h).Code
		if least, ok := want.least[code]; !ok || len(h[0]) < least {
			want.least[code] = len(h[0])
		}
		want.count++
	}
	return want
}

package step

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/oracle"
)

// setCell brings a cell of a board to life, in layer 0.
func setCell(b *Board, x, y int) {
	id := x/TileSide + y/TileSide*BoardSide
	*b.Tile(0, id).Row(y % TileSide) |= 1 << (x % TileSide)
	b.Edited(id, 1<<(x%TileSide), 1<<(y%TileSide))
}

func TestABoardMatchesItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all, random := steppers(drawPhases(t)), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		// The cells lie in a corner, against the frozen tiles.
		const patch = 3 * TileSide
		corner := []int{TileSide, (BoardSide-1)*TileSide - patch}
		left, top := corner[random.IntN(2)], corner[random.IntN(2)]
		start := NewBoard()
		for range 1 << random.IntN(12) {
			setCell(start, left+random.IntN(patch), top+random.IntN(patch))
		}
		stepped := func(s *Stepper) *Board {
			b := *start
			s.Board(&b, 1)
			s.Board(&b, 2)
			return &b
		}
		twin := stepped(all[len(all)-1])
		for _, s := range all[:len(all)-1] {
			if got := stepped(s); got.places != twin.places || !slices.Equal(got.Awake(0), twin.Awake(0)) {
				t.Fatalf("%v woke %v, and the twin %v; or their cells differ", s.set, got.Awake(0), twin.Awake(0))
			}
		}
	})
}

func TestABoardMatchesTheOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const soupSide, generations = 30, 20
		const side = soupSide + 2*generations
		r := rule.Life()
		if rapid.Bool().Draw(t, "another rule") {
			r = oracle.DrawRule(t)
			r[0] &^= 1 // no B0
		}
		corner := rapid.IntRange(2*TileSide, 3*TileSide).Draw(t, "corner")
		b, want := NewBoard(), grid.New(side, side)
		for p := range oracle.DrawSoup(t, soupSide, soupSide).Live() {
			want.Set(generations+p.X, generations+p.Y, true)
			setCell(b, corner+generations+p.X, corner+generations+p.Y)
		}
		NewStepper(r, r).Board(b, generations/4)
		got := grid.New(side, side)
		for i := range side * side {
			x, y := corner+i%side, corner+i/side
			row := *b.Tile(0, x/TileSide+y/TileSide*BoardSide).Row(y % TileSide)
			got.Set(i%side, i/side, row>>(x%TileSide)&1 != 0)
		}
		if want = oracle.RunOn(want, r.Plain(), geom.Topology{Shape: geom.Box}, generations); !got.Equal(want) {
			t.Fatalf("got\n%v, want\n%v", got, want)
		}
	})
}

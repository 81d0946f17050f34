package life_test

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/vida-life/vida/life"
)

func advance(t *testing.T, text string, n int64, opts life.Options) (*life.Pattern, error) {
	t.Helper()
	p, err := life.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return life.Advance(t.Context(), p, big.NewInt(n), &opts)
}

func TestWorlds(t *testing.T) {
	for _, c := range []struct {
		text  string
		world life.World
		want  string
	}{
		{"01\n11", life.Box, "Pos=0,0 Gen=1\nx = 2, y = 2, rule = B3/S23\n2o$2o!"},
		{"3o!", life.Box, "Pos=0,0 Gen=1\nx = 3, y = 1, rule = B3/S23\nbo!"},
		{"3o!", 0, "Pos=1,-1 Gen=1\nx = 1, y = 3, rule = B3/S23\no$o$o!"},
		{"o!", 0, "Pos=0,0 Gen=1\nx = 0, y = 0, rule = B3/S23\n!"},
		{"x = 5, y = 5\n3o!", life.Torus, "Pos=0,0 Gen=1\nx = 5, y = 5, rule = B3/S23\nbo$bo3$bo!"},
		{
			"x = 3, y = 1, rule = B3/S23:T5,4\n3o!", 0,
			"Pos=-2,-2 Gen=1\nx = 5, y = 4, rule = B3/S23:T5,4\n$2bo$2bo$2bo!",
		},
		{"x = 3, y = 1, rule = B3/S23:T5,4\n3o!", life.Box, "Pos=-1,0 Gen=1\nx = 3, y = 1, rule = B3/S23\nbo!"},
		{
			"#CXRLE Pos=-2,-2 Gen=7\nx = 3, y = 1, rule = Life:P4\n3o!", 0,
			"Pos=-2,-2 Gen=8\nx = 4, y = 4, rule = B3/S23:P4,4\nbo$bo!",
		},
	} {
		got, err := advance(t, c.text, 1, life.Options{World: c.world})
		if want := "#CXRLE " + c.want + "\n"; err != nil || got.String() != want {
			t.Errorf("%q in %v: got %q, %v; want %q", c.text, c.world, got, err, want)
		}
	}
}

func TestAdvanceRefuses(t *testing.T) {
	for _, c := range []struct {
		text string
		n    int64
		opts life.Options
		want string
	}{
		{"2o$o?!", 1, life.Options{}, "cell (1,1) is unknown"},
		{"o!", -1, life.Options{}, "cannot advance by -1"},
		{"o!", 1, life.Options{World: life.Free}, "free world"},
		{"o!", 1, life.Options{World: 9}, "does not exist"},
		{"o!", 1, life.Options{Engine: "steam"}, "is not known"},
		{
			"x = 5, y = 1, rule = B3/S23:T3\n5o!", 1, life.Options{},
			"outside the bounded grid :T3,3: the cells reach from (-1,-1) to (3,-1)",
		},
		{"#CXRLE Pos=-99999999999999999999,0\nx = 1, y = 1, rule = B3/S23:T3\no!", 1, life.Options{}, "lies outside"},
	} {
		if _, err := advance(t, c.text, c.n, c.opts); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.text, err, c.want)
		}
	}
	_, err := advance(t, "x = 1, y = 1, rule = Life:T2000000000\no!", 1, life.Options{Engine: life.Dense})
	if !errors.Is(err, life.ErrMemory) {
		t.Errorf("a huge torus gave %v", err)
	}
}

func TestBoundedRuleCentresAnUnplacedPattern(t *testing.T) {
	torus, err := life.ParseRule("Life:T4,4")
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{"3o!": "", "#CXRLE Pos=0,0\n3o!": "#CXRLE Pos=0,0\n"} {
		p, err := life.Read(strings.NewReader(text))
		want += "x = 3, y = 1, rule = B3/S23:T4,4\n3o!\n"
		if err != nil || p.WithRule(torus).String() != want {
			t.Errorf("%q became %q, %v", text, p.WithRule(torus), err)
		}
	}
}

func TestZeroValues(t *testing.T) {
	conway, err := life.ParseRule("B3/S23")
	if err != nil || conway != (life.Rule{}) {
		t.Errorf("the zero rule is %v, and B3/S23 is %v, %v", life.Rule{}, conway, err)
	}
	p, err := life.Advance(t.Context(), &life.Pattern{}, big.NewInt(5), &life.Options{World: life.Torus})
	got := fmt.Sprint(p.Generation(), p.Population(), p.Bounds(), p.Rule(), err)
	if got != "5 0 {0 0 0 0} B3/S23 <nil>" {
		t.Errorf("the zero pattern became %s", got)
	}
}

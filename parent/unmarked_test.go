package parent_test

import (
	"strings"
	"testing"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// countOf returns the number of parents of a text, and the warnings.
func countOf(t *testing.T, text string, opts parent.Options) (count, warnings string) {
	t.Helper()
	target, err := life.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	opts.Warn = func(message string) { warnings += message }
	n, err := parent.Count(t.Context(), target, &opts)
	if err != nil {
		t.Fatal(err)
	}
	return n.String(), warnings
}

func TestUnmarkedCells(t *testing.T) {
	const (
		marked = "x = 3, y = 3, rule = LifeHistory\n2AB$2A$B!"
		bare   = "x = 3, y = 3, rule = LifeHistory\n2A$2A!"
		full   = "x = 3, y = 3, rule = LifeHistory\n2AB$2AB$3B!"
		onGrid = "#CXRLE Pos=-2,-2\nx = 3, y = 3, rule = LifeHistory:T4,4\n2AB$2A$B!"
		dead   = "110,110,000"
		open   = "110,11?,0??"
	)
	for _, c := range []struct {
		file    string
		world   life.World
		reading parent.Unmarked
		same    string
		warns   bool
	}{
		{marked, life.Box, "", dead, false},
		{marked, life.Torus, "", dead, false},
		{marked, life.Plane, "", dead, false},
		{marked, life.Free, "", open, true},
		{marked, life.Free, parent.UnmarkedOpen, open, false},
		{marked, life.Free, parent.UnmarkedDead, dead, false},
		{marked, life.Box, parent.UnmarkedOpen, open, false},
		{bare, life.Free, "", dead, false},
		{bare, life.Free, parent.UnmarkedOpen, "11?,11?,???", false},
		{full, life.Free, "", dead, false},
		{dead, life.Free, parent.UnmarkedOpen, dead, false},
		{onGrid, life.Torus, "", "1100,1100,0000,0000", false},
		{onGrid, life.Torus, parent.UnmarkedOpen, "110?,11??,0???,????", false},
	} {
		opts := parent.Options{World: c.world}
		if c.world == life.Plane {
			opts.Margin = new(1)
		}
		want, _ := countOf(t, c.same, opts)
		opts.Unmarked = c.reading
		got, warnings := countOf(t, c.file, opts)
		if got != want || (warnings != "") != c.warns {
			t.Errorf("%+v: %s parents, want %s; warnings %q", c, got, want, warnings)
		}
	}
}

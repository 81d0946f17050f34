package parent_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// whole prints all that a result holds.
func whole(r parent.Result) string {
	text := fmt.Sprintln(r.Verdict, r.Margin, r.LowerBound, r.Optimal, r.Distance)
	for _, p := range []*life.Pattern{r.Parent, r.Core} {
		if p == nil {
			text += "nil\n"
			continue
		}
		frame := p.Frame()
		text += fmt.Sprintln(frame, p.Generation(), p.Rule())
		for y := range int(frame.Height.Int64()) {
			for x := range int(frame.Width.Int64()) {
				text += fmt.Sprint(p.Cell(x, y), " ")
			}
		}
	}
	return text
}

func TestAResultComesBackFromJSONWhole(t *testing.T) {
	const (
		glider = "bo$2bo$3o!"
		spread = "x = 3, y = 3, rule = B12345678/S012345678\n$bo!" // no cell is ever alone
	)
	for name, c := range map[string]struct {
		target string
		opts   parent.Options
		want   parent.Verdict
	}{
		"on the plane":   {glider, parent.Options{Back: 2}, parent.Found},
		"placed":         {"#CXRLE Pos=-70,9 Gen=12\nx = 3, y = 3\n" + glider, parent.Options{}, parent.Found},
		"dead rings":     {"00000,00000,00100,00000", parent.Options{World: life.Free, Minimal: true}, parent.Found},
		"empty":          {"000,000", parent.Options{World: life.Box, Minimal: true}, parent.Found},
		"a Klein bottle": {"x = 3, y = 3, rule = B36/S23:K6*,5\n" + glider, parent.Options{}, parent.Found},
		"B0":             {"x = 1, y = 1, rule = B013/S23\no!", parent.Options{World: life.Free}, parent.Found},
		"near":           {spread, parent.Options{Near: true}, parent.Found},
		"a core":         {spread, parent.Options{World: life.Free, Core: true}, parent.None},
		"no room":        {"o!", parent.Options{Margin: new(0)}, parent.NoneWithinMargin},
	} {
		result := find(t, read(t, c.target), c.opts, c.want)
		data, err := json.Marshal(result)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		var restored parent.Result
		if err := json.Unmarshal(data, &restored); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got, want := whole(restored), whole(result); got != want {
			t.Errorf("%s: %s came back as\n%s\nwant\n%s", name, data, got, want)
		}
	}
}

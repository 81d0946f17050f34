package parent

import (
	"errors"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/life"
)

// No search is known to return a wrong parent, so this hands one to the last check itself.
func TestAWrongParentNeverReachesTheCaller(t *testing.T) {
	down, err := life.Read(strings.NewReader("010,010,010"))
	if err != nil {
		t.Fatal(err)
	}
	across := grid.FromFunc(3, 3, func(_, y int) bool { return y == 1 })
	empty := grid.New(3, 3)
	for name, c := range map[string]struct {
		opts     Options
		ancestor *grid.Grid
		want     error
	}{
		"right":                     {Options{}, across, nil},
		"a wrong outcome":           {Options{}, empty, errWrongParent},
		"a wrong outcome, but near": {Options{Near: true}, empty, nil},
		"no symmetry":               {Options{Symmetry: C4}, across, errWrongParent},
		"no symmetry, though near":  {Options{Symmetry: C4, Near: true}, across, errWrongParent},
	} {
		j, err := newJob(down, &c.opts)
		if err != nil {
			t.Fatal(err)
		}
		if p, err := j.parent(c.ancestor); !errors.Is(err, c.want) || (p == nil) != (c.want != nil) {
			t.Errorf("%s: got %v and %v", name, p, err)
		}
	}
}

package pattern

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/cells/grid"
)

// faultOf returns what check says of a pattern, or "".
func faultOf(d Data) (fault string) {
	defer func() {
		if r := recover(); r != nil {
			fault = fmt.Sprint(r)
		}
	}()
	d.check()
	return ""
}

func TestEachBrokenInvariantIsNamed(t *testing.T) {
	diagonal := func() *grid.Grid { return grid.FromFunc(3, 3, func(x, y int) bool { return x == y }) }
	tree, err := New(diagonal()).Tree(0)
	if err != nil {
		t.Fatal(err)
	}
	narrow := &Sparse{W: big.NewInt(2), H: big.NewInt(3), Alive: tree}
	for want, damage := range map[string]func(d *Data){
		"":                          func(*Data) {},
		"no place":                  func(d *Data) { d.X = nil },
		"both dense and sparse":     func(d *Data) { d.Sparse = narrow },
		"has a dense layer":         func(d *Data) { d.Cells, d.Unmarked, d.Sparse = nil, d.Cells, narrow },
		"a live cell lies outside":  func(d *Data) { d.Cells, d.Sparse = nil, narrow },
		"another size":              func(d *Data) { d.Unmarked = grid.New(3, 4) },
		"has a cell outside":        func(d *Data) { d.Cells.Row(1).Or(3, 1) },
		"of unknown cells is empty": func(d *Data) { d.Unknown = grid.New(3, 3) },
		"both alive and unknown":    func(d *Data) { d.Unknown = diagonal() },
	} {
		d := New(diagonal())
		damage(&d)
		if got := faultOf(d); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("the fault is %q, and should say %q", got, want)
		}
	}
}

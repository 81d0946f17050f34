package web

import (
	"io"
	"math/rand/v2"
	"net/http"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/draw/font"
	"github.com/vida-life/vida/internal/format"
	"github.com/vida-life/vida/life"
)

// example sends the file of one of the page's examples, or of a common object.
func example(w http.ResponseWriter, r *http.Request) error {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	name := r.PathValue("name")
	text := map[string]string{
		// Hartman, Heule, Kwekkeboom and Noels found this orphan.
		"eden":      "0101110100,0010101001,1011100110,0101111101,1001001111,1111001001,1011111010,0110011101,1001010100,0010111010",
		"arrowslit": "x = 27, y = 14\n4bo$2bobo$3b2o4$b2ob2o12b2ob2ob2o$b2ob2o12b2ob2ob2o!",
		"obi":       "x = 12, y = 12, rule = B3/S23:P12,12\n2bo$obo$b2o3$7b3o$7bo$8bo!",
	}[name]
	d, ok := format.Named(name)
	switch {
	case text != "":
		_, err := io.WriteString(w, text)
		return err
	case name == "soup":
		d = pattern.New(grid.FromFunc(1024, 1024, func(_, _ int) bool { return rand.IntN(2) == 0 }))
	case name == "hello":
		cells, err := font.Write(name)
		if err != nil {
			return err
		}
		d = pattern.New(cells)
	case !ok:
		return refusal{http.StatusNotFound, "there is no such example"}
	}
	return life.Write(w, wrap(d), life.RLE)
}

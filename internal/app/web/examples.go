package web

import (
	"io"
	"math/rand/v2"
	"net/http"

	"github.com/vida-life/vida/life"
)

// exampleFiles has the examples that are sent as they stand.
var exampleFiles = map[string]string{
	// Hartman, Heule, Kwekkeboom and Noels found this orphan.
	"eden": "0101110100,0010101001,1011100110,0101111101,1001001111," +
		"1111001001,1011111010,0110011101,1001010100,0010111010",
	"arrowslit": "x = 27, y = 14\n4bo$2bobo$3b2o4$b2ob2o12b2ob2ob2o$b2ob2o12b2ob2ob2o!",
	"obi":       "x = 12, y = 12, rule = B3/S23:P12,12\n2bo$obo$b2o3$7b3o$7bo$8bo!",
}

// example sends the file of one of the page's examples, or of a common object.
func example(w http.ResponseWriter, r *http.Request) error {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	name := r.PathValue("name")
	if text, ok := exampleFiles[name]; ok {
		_, err := io.WriteString(w, text)
		return err
	}
	p, err := examplePattern(name)
	if err != nil {
		return err
	}
	return life.WriteContext(r.Context(), w, p, life.RLE, nil)
}

func examplePattern(name string) (*life.Pattern, error) {
	switch name {
	case "soup":
		const side = 1024
		states := [2]life.State{life.Dead, life.Alive}
		return life.New(side, side, func(_, _ int) life.State { return states[rand.IntN(2)] })
	case "hello":
		return life.FromWords(name)
	}
	p, ok := life.Named(name)
	if !ok {
		return nil, refusal{http.StatusNotFound, "there is no such example"}
	}
	return p, nil
}

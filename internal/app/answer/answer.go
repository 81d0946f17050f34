// Package answer holds the JSON that the command prints and the page's routes send.
//
// Each shape is built from a result of the public packages, so whoever tells the same thing tells it in the same keys.
// The page's own shapes, in page.go, embed the shared ones. The one JSON that is not here is the census file, which
// object.Tally writes. Everything else goes out through Write, which takes nothing but a Shape.
//
// A key and the type of its value are kept for good. A number that can outgrow a float64 is a decimal string.
package answer

import (
	"encoding/json"
	"io"
	"math/big"
)

// A Shape is a whole answer. The other types of this package are parts of one.
type Shape interface{ isShape() }

func (Catalyses) isShape()   {}
func (Census) isShape()      {}
func (Cluster) isShape()     {}
func (Description) isShape() {}
func (Job) isShape()         {}
func (Names) isShape()       {}
func (Check) isShape()       {}
func (Failure) isShape()     {}
func (Find) isShape()        {}
func (Findings) isShape()    {}
func (Flight) isShape()      {}
func (Identity) isShape()    {}
func (Pattern) isShape()     {}
func (Reaction) isShape()    {}
func (Report) isShape()      {}
func (Samples) isShape()     {}
func (State) isShape()       {}
func (Survey) isShape()      {}
func (Verdict) isShape()     {}

// Write writes a shape as one line of JSON.
func Write(w io.Writer, s Shape) error { return json.NewEncoder(w).Encode(s) }

// A Failure stands in place of an answer.
type Failure struct {
	Message string `json:"error"`
}

// decimal returns a number as text, and nil as the empty string.
func decimal(n *big.Int) string {
	if n == nil {
		return ""
	}
	return n.String()
}

// orNull makes the empty string null.
func orNull(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}

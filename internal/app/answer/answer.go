// Package answer holds the JSON that the command prints and the page's routes send.
//
// Each shape is built from a result of the public packages, so whoever tells the same thing tells it in the same keys.
// The page's own shapes, in page.go, embed the shared ones. The one JSON that is not here is the census file, which
// object.Tally writes.
//
// A key and the type of its value are kept for good. A number that can outgrow a float64 is a decimal string.
package answer

import "math/big"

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

// Package text is the one place where bytes become text.
package text

import (
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader returns r without its byte-order mark, and as UTF-8 if that mark says UTF-16.
// Input that has no mark passes as it is, so an image or a binary proof may come through here too.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

package format

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

func TestLineEndsAreTheSameWhereverAReadIsCut(t *testing.T) {
	naive := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOf(rapid.StringMatching(`[o\r\n]{0,5}`)).Draw(t, "reads")
		var readers []io.Reader
		for _, part := range parts {
			readers = append(readers, strings.NewReader(part))
		}
		in := io.MultiReader(readers...)
		if rapid.Bool().Draw(t, "the end comes with data") {
			in = iotest.DataErrReader(in)
		}
		if err := iotest.TestReader(&lineFeeds{in: in}, []byte(naive.Replace(strings.Join(parts, "")))); err != nil {
			t.Fatal(err)
		}
	})
}

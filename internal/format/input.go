package format

import (
	"bufio"
	"bytes"
	"io"

	"github.com/vida-life/vida/internal/sys/text"
)

// An input is a stream of text, or the bytes of an image, with no gzip and no byte-order mark left.
type input struct {
	io.Reader
	gzipped bool
}

// Decode returns what r holds, with gzip unpacked and then passed through [text.NewReader].
func Decode(r io.Reader) io.Reader { return newInput(r) }

func newInput(r io.Reader) *input {
	if _, buffered := r.(io.ByteReader); !buffered {
		r = bufio.NewReaderSize(r, bufferSize) // the text reader asks for only 4 KiB at a time
	}
	in := &input{Reader: r}
	in.gzipped = string(in.peek(len(gzipMark))) == gzipMark
	if in.gzipped {
		in.Reader = unpack(in.Reader)
	}
	in.Reader = text.NewReader(in.Reader)
	return in
}

// peek returns the next bytes, and leaves them to be read. So it does with the error that cut them short.
func (in *input) peek(count int) []byte {
	head := make([]byte, 0, count)
	var err error
	for err == nil && len(head) < count {
		var n int
		n, err = in.Read(head[len(head):count])
		head = head[:len(head)+n]
	}
	if err != nil {
		in.Reader = failing{err}
	}
	in.Reader = io.MultiReader(bytes.NewReader(head), in.Reader)
	return head
}

// A failing reader returns nothing but its error.
type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

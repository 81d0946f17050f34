package format

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
)

// gzipMark starts gzip data.
const gzipMark = "\x1f\x8b"

// A counter counts the bytes that are read through it.
type counter struct {
	io.Reader
	bytes int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.bytes += int64(n)
	return n, err
}

// An unpacker reads gzip data, within the limit on how far that may expand.
type unpacker struct {
	packed, plain counter
}

var errExpands = fmt.Errorf("the gzip data expands more than %d times, which is the limit; unpack it first",
	maxUnpackedRatio)

// unpack returns the content of gzip data.
// Parsing is far slower than unpacking, so it first tries whether the start alone passes the limit.
func unpack(packed io.Reader) io.Reader {
	const (
		deflateRatio = 1100                         // more than any data can expand
		triedBytes   = 2 * freeUnpackedBytes / 1000 // which can expand to twice the limit
	)
	start, err := io.ReadAll(io.LimitReader(packed, triedBytes))
	if err == nil && len(start) > freeUnpackedBytes/deflateRatio {
		_, tried := io.Copy(io.Discard, &unpacker{packed: counter{Reader: bytes.NewReader(start)}})
		if errors.Is(tried, errExpands) {
			err = tried
		}
	}
	if err != nil {
		return failing{err}
	}
	return &unpacker{packed: counter{Reader: io.MultiReader(bytes.NewReader(start), packed)}}
}

func (u *unpacker) Read(p []byte) (n int, err error) {
	if u.plain.Reader == nil {
		var plain *gzip.Reader
		plain, err = gzip.NewReader(bufio.NewReader(&u.packed))
		if err == nil {
			u.plain.Reader = plain
		}
	}
	if err == nil {
		n, err = u.plain.Read(p)
	}
	switch {
	case u.plain.bytes > freeUnpackedBytes+maxUnpackedRatio*u.packed.bytes:
		return 0, errExpands
	case errors.Is(err, io.ErrUnexpectedEOF):
		return n, errors.New("the gzip data is cut short")
	case err != nil && !errors.Is(err, io.EOF):
		return n, fmt.Errorf("the gzip data cannot be unpacked: %w", err)
	}
	return n, err
}

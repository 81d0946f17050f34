package format

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
)

// A decoder gives its input as UTF-8, or as bytes that are no text at all. It unpacks gzip, and converts UTF-16.
type decoder struct {
	in     io.Reader
	begun  bool
	packed bool
}

func (d *decoder) Read(p []byte) (int, error) {
	d.begin()
	return d.in.Read(p)
}

func (d *decoder) begin() {
	if d.begun {
		return
	}
	d.begun = true
	if inner, ok := d.in.(*decoder); ok { // there is nothing more to do
		inner.begin()
		d.packed = inner.packed
		return
	}
	head := d.peekAt(markBytes)
	d.packed = bytes.HasPrefix(head, []byte("\x1f\x8b"))
	if d.packed {
		d.in = unpack(d.in)
		head = d.peekAt(markBytes)
	}
	if order, ok := utf16Order(head); ok {
		d.in = unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Reader(d.in)
	}
}

// markBytes is how many bytes tell gzip, UTF-16, and what may be an image.
const markBytes = 4

// peek returns enough of the start to tell a binary image. For other input it does not wait for more than markBytes.
func (d *decoder) peek() []byte {
	head := d.peekAt(markBytes)
	for _, mark := range [...]string{"GIF8", "BM", "RIFF", "P4", "P5", "P6"} {
		if bytes.HasPrefix(head, []byte(mark)) {
			return d.peekAt(sniffedBytes)
		}
	}
	return head
}

// peekAt returns the next bytes, and leaves them to be read. So it does with the error that cut them short.
func (d *decoder) peekAt(count int) []byte {
	head := make([]byte, 0, count)
	var err error
	for err == nil && len(head) < count {
		var n int
		n, err = d.in.Read(head[len(head):count])
		head = head[:len(head)+n]
	}
	if err != nil {
		d.in = failing{err}
	}
	d.in = io.MultiReader(bytes.NewReader(head), d.in)
	return head
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

// utf16Order recognises UTF-16 by its byte-order mark, or by two ASCII characters.
func utf16Order(head []byte) (unicode.Endianness, bool) {
	switch {
	case bytes.HasPrefix(head, []byte("\xff\xfe")), len(head) == 4 && head[1]|head[3] == 0 && head[0] != 0 && head[2] != 0:
		return unicode.LittleEndian, true
	case bytes.HasPrefix(head, []byte("\xfe\xff")), len(head) == 4 && head[0]|head[2] == 0 && head[1] != 0 && head[3] != 0:
		return unicode.BigEndian, true
	}
	return unicode.BigEndian, false
}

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

var errExpands = fmt.Errorf("the gzip data expands more than %d times, which is the limit; unpack it first", maxUnpackedRatio)

// unpack returns the content of gzip data. Parsing is far slower than unpacking, so it first tries the start for the limit.
func unpack(packed io.Reader) io.Reader {
	start, err := io.ReadAll(io.LimitReader(packed, 2*freeUnpacked/1000))
	if err == nil && len(start) > freeUnpacked/1100 { // nothing expands 1100 times
		if _, tried := io.Copy(io.Discard, &unpacker{packed: counter{Reader: bytes.NewReader(start)}}); errors.Is(tried, errExpands) {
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
		if plain, err = gzip.NewReader(bufio.NewReader(&u.packed)); err == nil {
			u.plain.Reader = plain
		}
	}
	if err == nil {
		n, err = u.plain.Read(p)
	}
	switch {
	case u.plain.bytes > freeUnpacked+maxUnpackedRatio*u.packed.bytes:
		return 0, errExpands
	case errors.Is(err, io.ErrUnexpectedEOF):
		return n, errors.New("the gzip data is cut short")
	case err != nil && !errors.Is(err, io.EOF):
		return n, fmt.Errorf("the gzip data cannot be unpacked: %w", err)
	}
	return n, err
}

// Decode returns what r holds, with gzip unpacked and UTF-16 turned into UTF-8. Other bytes pass as they are.
func Decode(r io.Reader) io.Reader { return &decoder{in: r} }

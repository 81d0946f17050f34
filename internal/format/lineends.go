package format

import (
	"bytes"
	"io"
)

// lineFeeds turns CRLF, CR and CR CR LF into LF, and repeats the error that ended its input.
// The last is CRLF converted twice, as when Python's csv module writes to a text file on Windows.
type lineFeeds struct {
	in  io.Reader
	err error
	// afterCR says that the last byte to be converted was CR.
	afterCR bool
	// ahead is a byte that has been read and not yet converted, or empty.
	ahead []byte
}

// LineFeeds returns a text with every end of a line as LF.
func LineFeeds(text io.Reader) io.Reader { return &lineFeeds{in: text} }

func (l *lineFeeds) Read(p []byte) (n int, err error) {
	for n == 0 && len(p) > 0 {
		switch {
		case len(l.ahead) > 0:
			n = copy(p, l.ahead)
			l.ahead = nil
		case l.err != nil:
			return 0, l.err
		default:
			n, l.err = l.in.Read(p)
		}
		if l.afterCR || bytes.IndexByte(p[:n], '\r') >= 0 {
			n = l.convert(p[:n])
		}
	}
	return n, nil
}

func (l *lineFeeds) convert(p []byte) (n int) {
	for i, c := range p {
		// The first CR has ended the line.
		skip := l.afterCR && (c == '\n' || c == '\r' && l.feedFollows(p[i+1:]))
		l.afterCR = c == '\r'
		if l.afterCR {
			c = '\n'
		}
		if !skip {
			p[n] = c
			n++
		}
	}
	return n
}

// feedFollows reports whether the next byte is LF. Rest is what has been read of the bytes that follow.
func (l *lineFeeds) feedFollows(rest []byte) bool {
	if len(rest) == 0 && l.err == nil {
		next := make([]byte, 1)
		var n int
		n, l.err = io.ReadFull(l.in, next)
		l.ahead = next[:n]
		rest = l.ahead
	}
	return len(rest) > 0 && rest[0] == '\n'
}

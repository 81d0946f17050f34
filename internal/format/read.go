package format

import (
	"bytes"
	"cmp"
	"io"

	"github.com/vida-life/vida/internal/cells/pattern"
)

// Read reads one pattern.
func Read(r io.Reader, opts Options) (pattern.Data, error) { return readInput(newInput(r), opts) }

func readInput(in *input, opts Options) (pattern.Data, error) {
	asked := lookUp(opts.Format)
	if asked == nil && opts.Format != "" {
		return pattern.Data{}, unknownFormat(opts.Format, InputNames())
	}
	if d, isImage, err := readIfImage(in, opts); isImage || err != nil {
		return d, err
	}
	s := newSource(in, opts)
	if err := refuseBoardTable(s.peek(), s.line+1, opts); err != nil {
		return pattern.Data{}, err
	}
	recognised, err := skipToPattern(s, opts)
	if err != nil {
		return pattern.Data{}, err
	}
	f := cmp.Or(asked, recognised, lookUp(Bits))
	d, err := f.read(s, opts)
	if err == nil {
		s.drain()
	}
	if s.err != nil {
		return pattern.Data{}, s.err // a failed read explains whatever else went wrong
	}
	d.Format = cmp.Or(d.Format, f.writtenAs, f.name)
	return d, err
}

// recognise tells a format by its marks and its comments. It returns nil for what may be a grid, or a title.
func recognise(head []byte, opts Options) *definition {
	first := firstLine(head)
	for i := len(formats) - 1; i >= 0; i-- {
		f := &formats[i]
		if f.isMark != nil && f.isMark(first) || f.recognise != nil && f.recognise(head, opts) {
			return f
		}
	}
	return nil
}

// firstLine returns the first line that is not blank, trimmed.
func firstLine(text []byte) []byte {
	line, _, _ := bytes.Cut(bytes.TrimSpace(text), []byte{'\n'})
	return bytes.TrimSpace(line)
}

// isFormatMark reports whether a trimmed line is the mark of some format. It is asked of each line of a large file.
func isFormatMark(line []byte) bool {
	if len(line) == 0 || startsAsCells(line) {
		return false
	}
	for i := range formats {
		if isMark := formats[i].isMark; isMark != nil && isMark(line) {
			return true
		}
	}
	return false
}

// startsAsCells reports whether a line, which is not empty, starts as those in the body of a file do.
func startsAsCells(line []byte) bool {
	c := line[0]
	return c >= '0' && c <= '9' || c == '-' || c == '.' || c == '*' || c == '$' || c == 'b' || c == 'o'
}

// beginsPattern reports whether a trimmed line is one that only the start of a file has.
func beginsPattern(line []byte) bool { return isRLEHeader(line) || isFormatMark(line) }

// wholeLines drops the last line of a head, if the buffer may have cut that off.
func wholeLines(head []byte) []byte {
	if end := bytes.LastIndexByte(head, '\n'); len(head) == bufferSize && end > 0 {
		return head[:end]
	}
	return head
}

// afterHashComments returns what follows the lines that start with "#", and whether one of them is "#P x y".
func afterHashComments(head []byte) (body []byte, placed bool) {
	for body = bytes.TrimSpace(head); len(body) > 0 && body[0] == '#'; body = bytes.TrimSpace(body) {
		placed = placed || bytes.HasPrefix(body, []byte("#P ")) || bytes.HasPrefix(body, []byte("#P\n"))
		_, body, _ = bytes.Cut(body, []byte{'\n'})
	}
	return body, placed
}

// refuseBinary returns an error for input that is no text.
func refuseBinary(head []byte, line int) error {
	if i := bytes.IndexByte(head, 0); i >= 0 {
		return errorAt(line+bytes.Count(head[:i], []byte{'\n'}),
			"this is binary data, not a pattern; if it is UTF-16, save it as UTF-8 or with a byte-order mark")
	}
	return nil
}

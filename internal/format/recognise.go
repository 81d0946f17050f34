package format

import (
	"bytes"

	"github.com/vida-life/vida/internal/pattern"
)

// readAs reads a pattern in the named format. Head is how its text begins.
func readAs(name string, s *source, head []byte, opts Options) (pattern.Data, error) {
	switch name {
	case RLE:
		return readRLE(s, opts)
	case Macrocell:
		return readMacrocell(s, opts)
	case Life105:
		return readLif(s, opts)
	case Life106:
		return readCoordinates(s, opts)
	case Cells:
		return readPlaintext(s, opts)
	}
	return readRows(name, s, head, opts)
}

// recognise tells a format by its marks and its comments. It returns nothing for what may be a grid, or a title.
func recognise(head []byte, opts Options) string {
	first, _, _ := bytes.Cut(bytes.TrimSpace(head), []byte{'\n'})
	switch body, placed := afterHashComments(head); {
	case bytes.HasPrefix(first, []byte(macrocellMark)):
		return Macrocell
	case isLifMark(first) && bytes.Contains(first, []byte("1.06")), looksLikeCoordinates(body) && opts.Alive == 0:
		return Life106
	case isLifMark(first), placed && len(body) > 0 && (body[0] == '.' || body[0] == '*'):
		return Life105
	case looksLikeRLE(head, opts.Alive != 0):
		return RLE
	case opts.Alive == 0 && looksLikePlaintext(head, opts.Sparse):
		return Cells
	}
	return ""
}

// afterHashComments returns what follows the lines that start with "#", and whether one of them is "#P x y".
func afterHashComments(head []byte) (body []byte, placed bool) {
	for body = bytes.TrimSpace(head); len(body) > 0 && body[0] == '#'; body = bytes.TrimSpace(body) {
		placed = placed || bytes.HasPrefix(body, []byte("#P "))
		_, body, _ = bytes.Cut(body, []byte{'\n'})
	}
	return body, placed
}

// refuseForeign names input that is in no format of ours.
func refuseForeign(head []byte, line int) error {
	if bytes.HasPrefix(head, []byte("#MCell")) {
		return errorAt(line, "this is an MCell file, which Vida does not read; save it from Golly as RLE")
	}
	if i := bytes.IndexByte(head, 0); i >= 0 {
		return errorAt(line+bytes.Count(head[:i], []byte{'\n'}), "this is binary data, not a pattern")
	}
	return nil
}

package format

import (
	"bytes"

	"github.com/vida-life/vida/internal/cells/pattern"
)

// These formats are read but not written. Their readers give the pattern a format that can hold it.
const (
	mcell   = "mcell"
	dblife  = "dblife"
	picture = "picture"
	netpbm  = "netpbm"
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
	case netpbm:
		return readPlainNetpbm(s, opts)
	case mcell:
		return readMCell(s, opts)
	case dblife:
		return readDblife(s, opts)
	case picture:
		return readPicture(s, head, opts)
	}
	return readRows(name, s, head, opts)
}

// recognise tells a format by its marks and its comments. It returns nothing for what may be a grid, or a title.
func recognise(head []byte, opts Options) string {
	first, _, _ := bytes.Cut(bytes.TrimSpace(head), []byte{'\n'})
	body, placed := afterHashComments(head)
	rows := len(body) > 0 && (body[0] == '.' || body[0] == '*')
	switch {
	case isPlainNetpbm(head):
		return netpbm
	case isMacrocellMark(first):
		return Macrocell
	case bytes.HasPrefix(first, []byte(mcellMark)):
		return mcell
	case isLifMark(first) && bytes.Contains(first, []byte("1.06")), looksLikeCoordinates(body) && opts.Alive == 0:
		return Life106
	case isLifMark(first), rows && (placed || bytes.HasPrefix(first, []byte("#Li")) && isLifHead(head)):
		return Life105
	case bytes.Equal(bytes.TrimSpace(first), []byte("#Life")) && startsWithPoint(body):
		return Life106
	case looksLikeRLE(head, opts.Alive != 0):
		return RLE
	case opts.Alive != 0:
		return ""
	case looksLikeDblife(head):
		return dblife
	case looksLikeSpacedPicture(head) && !opts.Sparse:
		return picture
	case looksLikePlaintext(head, opts.Sparse):
		return Cells
	case looksLikePicture(head, opts.Sparse):
		return picture
	}
	return ""
}

// beginsPattern reports whether a line is one that only the start of a file has.
func beginsPattern(line []byte) bool {
	return isRLEHeader(line) || isMacrocellMark(line) || isLifMark(line) || bytes.HasPrefix(line, []byte(mcellMark))
}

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

// refuseForeign names input that is in no format of ours.
func refuseForeign(head []byte, line int) error {
	if i := bytes.IndexByte(head, 0); i >= 0 {
		return errorAt(line+bytes.Count(head[:i], []byte{'\n'}),
			"this is binary data, not a pattern; if it is UTF-16, save it as UTF-8 or with a byte-order mark")
	}
	return nil
}

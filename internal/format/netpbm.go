package format

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"unicode"

	"github.com/vida-life/vida/internal/cells/pattern"
)

// A Netpbm file starts with "P" and a digit, then its width and its height, with "#" before comments. P1 and P4 are
// bitmaps (PBM), whose 1 is black. P2 and P5 are grey (PGM), and P3 and P6 in colour (PPM); they also give the value of
// white. Up to P3 the samples are plain numbers, and from P4 on they are raw bytes.

// netpbmKind returns the digit after the "P", if the text starts as such a file does, or 0.
func netpbmKind(head []byte) int {
	if len(head) < 3 || head[0] != 'P' || head[1] < '1' || head[1] > '6' {
		return 0
	}
	rest := head[2:]
	if bytes.IndexByte([]byte(digits), rest[0]) >= 0 {
		return 0
	}
	// A grid may be made of "P" and the digit, two cells wide.
	if len(bytes.Trim(head, string(head[:2])+"? \t\r\n")) == 0 && !hasWordOfOtherLength(head, 2) {
		return 0
	}
	numbers := 0
	for line := range bytes.FieldsFuncSeq(rest, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = bytes.Cut(line, []byte{'#'})
		for word := range bytes.FieldsSeq(line) {
			if numbers < 2 && len(bytes.Trim(word, digits)) > 0 {
				return 0
			}
			numbers++
		}
		if numbers >= 2 {
			break
		}
	}
	if numbers < 2 && len(head) < sniffedBytes { // or else comments have filled the head
		return 0
	}
	return int(head[1] - '0')
}

func hasWordOfOtherLength(text []byte, length int) bool {
	for word := range bytes.FieldsSeq(text[:bytes.LastIndexAny(text, " \n")+1]) {
		if len(word) != length {
			return true
		}
	}
	return false
}

func isRawNetpbm(head []byte) bool { return netpbmKind(head) > 3 }

func isPlainNetpbm(head []byte) bool {
	kind := netpbmKind(bytes.TrimLeftFunc(head, unicode.IsSpace))
	return kind >= 1 && kind <= 3
}

// isPlainNetpbmMark reports whether a line is "P1", "P2" or "P3". That starts a case, but it is not the format's mark
// in the table, since after an RLE it may be a remark on the period.
func isPlainNetpbmMark(line []byte) bool {
	return len(line) == 2 && line[0] == 'P' && line[1] >= '1' && line[1] <= '3'
}

type netpbmReader struct {
	in       io.RuneScanner
	raw      *bufio.Reader // the same input, if its samples are raw
	size     image.Point
	bitmap   bool
	channels int
	most     int // the value of white, or of black in a bitmap
	bits     byte
}

func readRawNetpbm(r io.Reader, opts Options) (pattern.Data, error) {
	in := bufio.NewReader(r)
	d, err := (&netpbmReader{in: in, raw: in}).read(opts)
	if err != nil {
		return d, unreadable(err)
	}
	return d, nil
}

func readPlainNetpbm(s *source, opts Options) (pattern.Data, error) {
	d, err := (&netpbmReader{in: &lineRunes{source: s}}).read(opts)
	if errors.Is(err, io.EOF) {
		err = errors.New("the image is cut short")
	}
	if err != nil {
		return d, errorAt(s.line, "%w", err)
	}
	return d, nil
}

func (n *netpbmReader) read(opts Options) (d pattern.Data, err error) {
	if err := n.header(); err != nil {
		return d, err
	}
	s, err := newBinariser(n.size, 0, 0, opts)
	if err != nil {
		return d, err
	}
	if err := s.binarise(n.row); err != nil {
		return d, err
	}
	switch next, err := n.skip(); {
	case errors.Is(err, io.EOF):
	case err != nil:
		return d, err
	case next == 'P':
		opts.warn("another image follows, and only the first is read")
	default:
		return d, fmt.Errorf("more follows the %d x %d pixels that the header gives", n.size.X, n.size.Y)
	}
	s.warnIfUniform(nil)
	return s.pattern(), nil
}

func (n *netpbmReader) header() error {
	if _, err := n.skip(); err != nil { // the "P"
		return err
	}
	digit, _, err := n.in.ReadRune()
	if err != nil {
		return err
	}
	kind := int(digit-'1') % 3
	n.bitmap = kind == 0
	n.channels = max(1, 2*kind-1)
	n.most = 1
	fields := []*int{&n.size.X, &n.size.Y, &n.most}
	if n.bitmap {
		fields = fields[:2]
	}
	for _, field := range fields {
		*field, err = n.number()
		if err != nil {
			return err
		}
	}
	if n.most < 1 || n.most >= 1<<16 {
		return fmt.Errorf("the value of white is %d, and must be from 1 to 65535", n.most)
	}
	if n.raw != nil {
		_, err = n.raw.ReadByte() // one space parts the header from the samples
	}
	return err
}

// skip returns the next symbol that is neither white space nor part of a comment.
func (n *netpbmReader) skip() (rune, error) {
	inComment := false
	for {
		c, _, err := n.in.ReadRune()
		switch {
		case err != nil:
			return 0, err
		case c == '\n' || c == '\r':
			inComment = false
		case c == '#':
			inComment = true
		case !inComment && !unicode.IsSpace(c):
			return c, nil
		}
	}
}

func (n *netpbmReader) number() (int, error) {
	c, err := n.skip()
	if err == nil && (c < '0' || c > '9') {
		err = fmt.Errorf("%q stands where a number should", c)
	}
	value := 0
	for ; err == nil && c >= '0' && c <= '9'; c, _, err = n.in.ReadRune() {
		value = 10*value + int(c-'0')
		if value > maxSide {
			return 0, errors.New("a number is above the limit of 2^40")
		}
	}
	if err != nil {
		return 0, err
	}
	return value, n.in.UnreadRune()
}

// sample returns the next value of one channel, in column x.
func (n *netpbmReader) sample(x int) (value int, err error) {
	switch {
	case n.raw == nil && n.bitmap: // the digits need no space between them
		c, err := n.skip()
		if err == nil && c != '0' && c != '1' {
			err = fmt.Errorf("%q stands where a 0 or a 1 should", c)
		}
		return int(c - '0'), err
	case n.raw == nil:
		return n.number()
	case n.bitmap: // each row starts a byte, with its first pixel highest
		if x%8 == 0 {
			n.bits, err = n.raw.ReadByte()
		}
		return int(n.bits >> (7 - x%8) & 1), err
	}
	high, err := n.raw.ReadByte()
	if n.most < 1<<8 || err != nil {
		return int(high), err
	}
	low, err := n.raw.ReadByte()
	return int(high)<<8 | int(low), err
}

// row is the image's shadeReader.
func (n *netpbmReader) row(_ int, shades []uint8) error {
	for x := range shades {
		var rgb [3]uint16
		for i := range n.channels {
			value, err := n.sample(x)
			if err != nil {
				return err
			}
			if value > n.most {
				return fmt.Errorf("a sample is %d, and white is only %d", value, n.most)
			}
			rgb[i] = uint16(uint32(value) * 0xffff / uint32(n.most))
		}
		switch {
		case n.bitmap:
			shades[x] = white - uint8(rgb[0])
		case n.channels == 1:
			shades[x] = uint8(rgb[0] >> 8)
		default:
			shades[x] = color.GrayModel.Convert(color.RGBA64{R: rgb[0], G: rgb[1], B: rgb[2], A: 0xffff}).(color.Gray).Y
		}
	}
	return nil
}

// lineRunes gives a source's lines a symbol at a time, each with a line feed after it.
type lineRunes struct {
	*source
	text   bytes.Reader
	inLine bool
}

func (l *lineRunes) ReadRune() (rune, int, error) {
	if !l.inLine {
		line, ok := l.next()
		if !ok {
			return 0, 0, io.EOF // or the source has an error, which is reported in its place
		}
		l.text.Reset(line)
	}
	l.inLine = l.text.Len() > 0
	if !l.inLine {
		return '\n', 1, nil
	}
	return l.text.ReadRune()
}

func (l *lineRunes) UnreadRune() error {
	if !l.inLine {
		l.inLine = true // so the line feed comes again
		return nil
	}
	return l.text.UnreadRune()
}

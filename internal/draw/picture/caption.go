package picture

import (
	"strings"

	"golang.org/x/text/width"

	"github.com/vida-life/vida/internal/sys/text"
)

// maxCaptionLines hold the 43 letters of a code such as yl144_1_16_ and its hash.
// With more, the code of one large object would set its whole row far from the next.
const maxCaptionLines = 3

// ellipsis ends a caption that is cut short. It is in ASCII, as the font is.
const ellipsis = "..."

// wrap breaks a caption into at least one line, at spaces where it can. Letters is the room in each.
func wrap(caption string, letters int) (lines []string) {
	rest := strings.Join(strings.Fields(text.Printable(caption)), " ")
	for {
		line := prefix(rest, letters)
		switch {
		case line == rest:
			return append(lines, line)
		case len(lines) == maxCaptionLines-1:
			return append(lines, prefix(rest, letters-len(ellipsis))+ellipsis)
		}
		if space := strings.LastIndexByte(rest[:len(line)+1], ' '); space >= 0 {
			line = rest[:space]
		}
		lines = append(lines, line)
		rest = strings.TrimPrefix(rest[len(line):], " ")
	}
}

// prefix returns as much of s as has a [lettersIn] of at most letters.
func prefix(s string, letters int) string {
	for i, r := range s {
		letters -= lettersFor(r)
		if letters < 0 {
			return s[:i]
		}
	}
	return s
}

// lettersIn returns the room that a line takes, in letters.
func lettersIn(line string) (letters int) {
	for _, r := range line {
		letters += lettersFor(r)
	}
	return letters
}

// lettersFor returns 2 for a wide character, such as those of Chinese, and else 1.
func lettersFor(r rune) int {
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

package text

import (
	"strings"
	"unicode"
)

// Printable returns s as one line of UTF-8 that is safe to show.
// A space stands for whatever could end a line or command a terminal, and U+FFFD for each byte that is not UTF-8.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if IsControl(r) {
			return ' '
		}
		return r
	}, s)
}

// IsControl reports whether a character could end a line, command a terminal or reorder text. A tab cannot.
func IsControl(r rune) bool {
	return r != '\t' && unicode.IsControl(r) || r == '\u2028' || r == '\u2029' || unicode.Is(unicode.Bidi_Control, r)
}

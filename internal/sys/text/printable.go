package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// OneLine returns s with a space for each character that could end a line, command a terminal or reorder text.
// It is for files: bytes that are not UTF-8 stay as they are.
func OneLine(s string) string {
	var line strings.Builder
	for {
		i := strings.IndexFunc(s, isControl)
		if i < 0 {
			return line.String() + s
		}
		_, size := utf8.DecodeRuneInString(s[i:])
		line.WriteString(s[:i])
		line.WriteByte(' ')
		s = s[i+size:]
	}
}

// Printable is [OneLine] for what is shown. It has U+FFFD for each byte that is not UTF-8.
func Printable(s string) string { return string([]rune(OneLine(s))) }

func isControl(r rune) bool {
	return r != '\t' && unicode.IsControl(r) || r == '\u2028' || r == '\u2029' || unicode.Is(unicode.Bidi_Control, r)
}

package format

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
)

// This file looks ahead, to tell an array from a title or a grid with brackets in it.

// An arrayStart is what stands before an array's first bracket.
type arrayStart struct {
	numbers []size // from lines of their own; their lines count from 0
	offset  int    // of the array
}

// findArray reports whether the text is an array. Comments, lines of sizes and a declaration may come first.
func findArray(head []byte) (start arrayStart, ok bool) {
	if !bytes.ContainsAny(head[:min(len(head), lookahead)], "[({'") {
		return start, false
	}
	text := start.skipPreamble(head)
	line, _, _ := bytes.Cut(text, []byte{'\n'})
	prefix, assigned := prefixLength(line)
	// "!" starts a comment of plaintext, and "[," the header of a matrix in R.
	if prefix < 0 || line[0] == '!' || bytes.HasPrefix(line, []byte("[,")) {
		return start, false
	}
	if gridSymbols(head).n <= 2 && !bytes.HasPrefix(line, []byte("[[],")) {
		return start, false
	}
	start.offset = len(head) - len(text) + prefix
	if bytes.HasPrefix(line, []byte("[[")) {
		return start, true
	}
	l := &lexer{view: text[prefix:]}
	first := l.next()
	if first.kind == stringToken {
		return start, isDrawnRow(first.text)
	}
	if first.kind != openToken {
		return start, false
	}
	seen := previewArray(l, first.text[0], wholeList)
	prefixed := prefix > 0 || first.named
	oneLine := seen.closed && l.line == 0
	after := l.lineAfter()
	switch {
	case !seen.keyed && !seen.startsWell:
		return start, false
	case !seen.closed && len(l.view) == 0 && len(head) < bufferSize:
		return start, !prefixed || assigned || first.named && seen.nested
	case !oneLine:
		return start, !prefixed || assigned || first.named || seen.nested || seen.keyed
	case seen.isCells() && seen.nested && (seen.values > 1 || assigned), len(after) == 0, !isProse(line):
		return start, true
	}
	// What is left may be a title, such as "Glider (1)" or "origin = (0, 0)".
	if seen.isCells() && seen.values > 2 {
		return start, isProse(after) || bytes.ContainsAny(after, "[({")
	}
	rest, _, _ := bytes.Cut(l.view, []byte{'\n'})
	return start, !prefixed && after[0] == line[0] && len(bytes.Trim(rest, " \t,;")) == 0
}

// skipPreamble passes over comments, and over up to three numbers on lines of their own.
func (start *arrayStart) skipPreamble(head []byte) []byte {
	l := &lexer{view: head}
	for {
		text := bytes.TrimLeftFunc(l.view, unicode.IsSpace)
		l.line += bytes.Count(l.view[:len(l.view)-len(text)], []byte{'\n'})
		l.view = text
		if len(text) > 0 && opensComment(text) {
			l.skipComment()
			continue
		}
		line, _, _ := bytes.Cut(text, []byte{'\n'})
		numbers, n := lineNumbers(line)
		if n == 0 || len(start.numbers)+n > 3 || slices.Min(numbers[:n]) < 1 {
			return text
		}
		for _, number := range numbers[:n] {
			start.numbers = append(start.numbers, size{value: int(number), line: l.line})
		}
		l.view = text[len(line):]
	}
}

// prefixLength returns how much of a line stands before an array and the name that it may have, or -1 if it has none.
func prefixLength(line []byte) (n int, assigned bool) {
	bracket := bytes.IndexAny(line, "[({")
	switch {
	case bracket == 0, bracket < 0 && bytes.HasPrefix(line, []byte{'\''}):
		return 0, false
	case bracket < 0:
		return -1, false
	}
	// Brackets before an assignment belong to the declaration.
	for i, depth := 0, 0; i < len(line) && !assigned && !opensComment(line[i:min(len(line), i+8)]); i++ {
		switch c := line[i]; {
		case strings.IndexByte("[({", c) >= 0:
			depth++
		case strings.IndexByte("])}", c) >= 0:
			depth--
		case depth == 0 && (c == '=' || c == ':' && i > 0 && line[i-1] == ']'):
			assigned = true
			n = i + 1
		}
	}
	bracket = bytes.IndexAny(line[n:], "[({")
	if bracket < 0 {
		return -1, false
	}
	name := bytes.TrimRightFunc(line[n:n+bracket], unicode.IsLetter)
	return n + len(name), assigned || bytes.Contains(name, []byte("<-"))
}

// lineAfter returns the next line below the present one that is neither blank nor a comment.
func (l *lexer) lineAfter() []byte {
	_, rest, _ := bytes.Cut(l.view, []byte{'\n'})
	for line := range bytes.Lines(rest) {
		line = bytes.TrimSpace(line)
		if len(line) > 0 && (!opensComment(line) || !isProse(line)) {
			return line
		}
	}
	return nil
}

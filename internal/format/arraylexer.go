package format

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Programming languages agree on enough that one lexer serves for the arrays of all of them.

type tokenKind int

const (
	endToken     tokenKind = iota
	openToken              // a bracket of any kind
	closeToken             // likewise
	commaToken             // ","
	rowEndToken            // ";"
	newlineToken           // comments are left out, but not the ends of their lines
	wordToken              // a number, a name or a symbol
	stringToken            // its text is without the quotes
	keyToken               // a word or a string, and the ":" or "=" after it
)

// A token's text is valid until the next is read.
type token struct {
	kind  tokenKind
	text  []byte
	named bool // an opening bracket that a name stands before, as in "array("
}

// lookahead is the bytes that a lexer keeps in view. It must hold some dozens of cells, however they are laid out.
const lookahead = 8 << 10

// A lexer cuts text into tokens. It holds no more than one of them, so an array may be one line of any length.
type lexer struct {
	view []byte // what is in sight, and has not been read
	line int
	err  error
	// lineEnds counts the ends of lines since the last other token, and blankAbove says that a line between was blank.
	lineEnds   int
	blankAbove bool
	literals   bool // a number, a boolean or a string has been read

	source *source // nil for a copy that only looks ahead
	viewed int     // the length of view when it was taken
	long   []byte  // a token that is longer than the view
}

// newLexer starts offset bytes into the source's head.
func newLexer(s *source, offset int) lexer {
	head := s.head()
	line := s.line + 1 + bytes.Count(head[:offset], []byte{'\n'})
	return lexer{view: head[offset:], viewed: len(head), line: line, source: s}
}

// ahead returns a copy that reads what is in view, and leaves it unread for l.
func (l *lexer) ahead() *lexer {
	l.refill()
	return &lexer{view: l.view, literals: l.literals}
}

func (l *lexer) refill() {
	if len(l.view) < lookahead && l.viewed == bufferSize {
		_, _ = l.source.in.Discard(l.viewed - len(l.view))
		l.view = l.source.head()
		l.viewed = len(l.view)
	}
}

// release hands the source back after the last token. It has a closing fence or a failed read still to come.
func (l *lexer) release() {
	_, _ = l.source.in.Discard(l.viewed - len(l.view))
	l.source.line = l.line - 1
	if len(l.view) == 0 {
		l.source.next()
	}
}

// take returns the text up to where find says that it ends. Find returns -1 if the end is not in view.
func (l *lexer) take(find func([]byte) int) []byte {
	l.long = l.long[:0]
	for {
		n := find(l.view)
		whole := n >= 0 || l.viewed != bufferSize
		if !whole {
			n = len(l.view) - utf8.UTFMax // the end may start in these
		} else if n < 0 {
			n = len(l.view)
		}
		text := l.view[:n]
		l.view = l.view[n:]
		if whole && len(l.long) == 0 {
			return text
		}
		l.long = append(l.long, text...)
		if whole {
			return l.long
		}
		l.err = l.source.memory.Check(lineCopies*float64(len(l.long)), "line %d", l.line)
		if len(l.long) > maxLineBytes {
			l.err = errorAt(l.line, "a string, a word or a comment is longer than the limit of %d MiB",
				maxLineBytes>>20)
		}
		if l.err != nil {
			return nil
		}
		l.refill()
	}
}

func isBlank(r rune) bool { return r != '\n' && (unicode.IsSpace(r) || isInvisible(r)) }

func (l *lexer) next() token {
	if l.lineEnds == 0 {
		l.blankAbove = false
	}
	t := l.scan()
	if !l.literals {
		l.literals = t.kind == stringToken || t.kind == wordToken && literalCell(t.text) != nil
	}
	switch t.kind {
	case newlineToken:
		l.lineEnds++
	case endToken:
	default:
		l.lineEnds = 0
	}
	return t
}

func (l *lexer) scan() token {
	blank := l.lineEnds > 0 // nothing has been seen on this line
	for named := false; l.err == nil; {
		l.refill()
		if len(l.view) == 0 {
			break
		}
		r, size := utf8.DecodeRune(l.view)
		switch {
		case r|1 == '1' && len(l.view) > 1 && (l.view[1] == ',' || l.view[1] == ']'): // the commonest word
			return l.single(wordToken)
		case isBlank(r):
			l.view = l.view[size:]
		case bytes.HasPrefix(l.view, []byte("|]")): // OCaml's arrays are in [| and |]
			l.view = l.view[1:]
		case r == '\n':
			l.line++
			l.blankAbove = l.blankAbove || blank
			return l.single(newlineToken)
		case r == ',':
			return l.single(commaToken)
		case r == ';':
			return l.single(rowEndToken)
		case r == ':', r == '=':
			return l.single(keyToken)
		case r == ']', r == ')', r == '}':
			return l.single(closeToken)
		case r == '[', r == '(', r == '{':
			l.view = l.view[typeLength(l.view):]
			t := l.single(openToken)
			t.named = named
			l.view = bytes.TrimPrefix(l.view, []byte{'|'})
			return t
		case bytes.HasPrefix(l.view, []byte("'(")): // Lisp's quote
			l.view = l.view[1:]
		case closingQuote(r) != 0:
			l.view = l.view[size:]
			return l.quoted(closingQuote(r))
		case opensComment(l.view) && !l.startsDrawing():
			blank = false
			l.skipComment()
		default:
			word := l.take(wordLength)
			named = l.isName(word)
			if !named {
				return l.wordOrKey(wordToken, word)
			}
		}
	}
	return token{}
}

// nextFilled is next, but passes over the ends of lines.
func (l *lexer) nextFilled() token {
	for {
		if t := l.next(); t.kind != newlineToken {
			return t
		}
	}
}

func (l *lexer) single(kind tokenKind) token {
	t := token{kind: kind, text: l.view[:1]}
	l.view = l.view[1:]
	return t
}

// closingQuote returns what ends a string that r starts, or 0.
func closingQuote(r rune) rune {
	switch r {
	case '"', '\'', '`':
		return r
	case '“':
		return '”'
	case '‘':
		return '’'
	}
	return 0
}

// quoted reads the rest of a string. No cell needs an escaped quote, but a title or a comment may have one.
func (l *lexer) quoted(quote rune) token {
	text := l.take(func(view []byte) int {
		for i := 0; i < len(view); {
			r, size := utf8.DecodeRune(view[i:])
			if r == '\n' || r == quote {
				return i
			}
			if r == '\\' && i+1 < len(view) && view[i+1] != '\n' {
				size++
			}
			i += size
		}
		return -1
	})
	r, size := utf8.DecodeRune(l.view)
	switch {
	case l.err != nil:
		return token{}
	case r == quote:
		l.view = l.view[size:]
	case l.source != nil || len(l.view) > 0: // a copy may only have lost sight of its end
		l.err = errorAt(l.line, "a quote, %c, is not closed", quote)
		return token{}
	}
	return l.wordOrKey(stringToken, bytes.TrimSuffix(bytes.TrimSuffix(text, []byte(`\n`)), []byte(`\r`)))
}

func (l *lexer) wordOrKey(kind tokenKind, text []byte) token {
	rest := l.view
	for len(rest) > 0 && rest[0] == ' ' {
		rest = rest[1:]
	}
	if len(rest) > 0 && (rest[0] == ':' || rest[0] == '=') {
		kind = keyToken
		l.view = bytes.TrimPrefix(rest[1:], []byte{'>'})
	}
	return token{kind: kind, text: text}
}

// wordLength returns the length of the word that text starts with, or -1 if it may go on.
func wordLength(text []byte) int {
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRune(text[i:])
		switch {
		case r >= 'a' && r <= 'z', r >= '0' && r <= '9':
		case bytes.HasPrefix(text[i:], []byte("::")):
			size = 2
		case r < utf8.RuneSelf && strings.IndexByte(",])}\n;:=[({\"'", byte(r)) >= 0, isBlank(r),
			i > 0 && bytes.HasPrefix(text[i:], []byte("|]")):
			return i
		}
		i += size
	}
	return -1
}

// isName reports whether the word just read belongs to the bracket or the string after it, as in vec![ and b"010".
func (l *lexer) isName(word []byte) bool {
	if len(l.view) == 0 || len(word) == 0 || unicode.IsDigit(rune(word[0])) || word[0] == '.' {
		return false
	}
	if l.view[0] == '"' || l.view[0] == '\'' {
		return len(word) == 1 && strings.IndexByte("bruL@", word[0]) >= 0
	}
	return strings.IndexByte("[({", l.view[0]) >= 0 && !isScalarType(word)
}

// opensComment reports whether text starts with the mark of a comment. "#" also starts some of Lisp's words.
func opensComment(text []byte) bool {
	var marks []string
	switch text[0] {
	case '%':
		return true
	case '/', '-':
		marks = []string{"//", "/*", "-- "}
	case '#':
		marks = []string{"#(", "#2A(", "#2a(", "#t ", "#t)", "#t\n", "#f ", "#f)", "#f\n"}
	default:
		return false
	}
	marked := slices.ContainsFunc(marks, func(mark string) bool { return bytes.HasPrefix(text, []byte(mark)) })
	return marked != (text[0] == '#')
}

// startsDrawing reports whether the mark of a comment is a cell, as in [[# .] [. #]]. It is if no number or string
// has been seen, and only symbols of cells follow it in its list or on its line.
func (l *lexer) startsDrawing() bool {
	const enough = 16 // bytes
	if l.literals || l.view[0] == '/' {
		return false
	}
	text := bytes.ToValidUTF8(l.view[1:min(len(l.view), enough)], nil)
	rest := bytes.TrimLeftFunc(text, func(r rune) bool { return partsFields(r) || isDrawn(r) || r == '%' })
	return len(rest) == 0 || strings.IndexByte("])}\n", rest[0]) >= 0
}

func (l *lexer) skipComment() {
	end := []byte{'\n'}
	block := bytes.HasPrefix(l.view, []byte("/*"))
	if block {
		end = []byte("*/")
	}
	l.line += bytes.Count(l.take(func(view []byte) int { return bytes.Index(view, end) }), []byte{'\n'})
	if block {
		l.view = bytes.TrimPrefix(l.view, end)
	}
}

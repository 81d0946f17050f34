package format

import (
	"bytes"
	"strconv"
	"strings"
)

// This file knows the words of programming languages that stand in and around an array.

// isScalarType reports whether a name wraps one cell, and no list, as numpy's np.int64(1) does.
func isScalarType(name []byte) bool {
	name, ok := bytes.CutPrefix(name, []byte("np."))
	kind := string(bytes.TrimRight(name, "0123456789_"))
	return ok && (kind == "int" || kind == "uint" || kind == "float" || kind == "bool" || kind == "str")
}

// typeLength returns the length of a type such as [3][3]int that stands before a brace, or else 0.
func typeLength(text []byte) int {
	const longest = 64 // bytes
	text = text[:min(len(text), longest)]
	brace := bytes.IndexByte(text, '{')
	if brace <= 0 || text[0] != '[' {
		return 0
	}
	rest := text[:brace]
	for len(rest) > 0 && rest[0] == '[' {
		inside, after, closed := bytes.Cut(rest[1:], []byte{']'})
		if !closed || bytes.ContainsAny(inside, "[(\"'\n") {
			return 0
		}
		rest = after
	}
	if bytes.ContainsFunc(bytes.TrimSpace(rest), isNotWord) {
		return 0
	}
	return brace
}

func isEllipsis(text []byte) bool {
	return string(text) == "..." || string(text) == "…" || string(text) == "⋮"
}

// isTypeName reports whether a word may name the type of an array's cells.
func isTypeName(word []byte) bool {
	name := bytes.ToLower(word[:min(len(word), 40)])
	return bytes.Contains(name, []byte("int")) || bytes.Contains(name, []byte("bool")) ||
		bytes.Contains(name, []byte("float"))
}

// These are never written to.
var deadCell, liveCell = []byte{'0'}, []byte{'1'}

// literalCell returns 0 or 1 for a cell as a program writes it, such as 1.0f or True. It returns nil for all else.
func literalCell(word []byte) []byte {
	const longest = 32 // bytes; numpy writes a float in 24
	if len(word) == 1 && word[0]|1 == '1' {
		return word
	}
	if len(word) <= 1 || len(word) > longest || isBinary(word) {
		return nil
	}
	switch string(word) { // the usual words, without the work below
	case "True", "true", "1.", "1.0":
		return liveCell
	case "False", "false", "0.", "0.0":
		return deadCell
	}
	text := strings.ToLower(string(word))
	switch strings.TrimPrefix(strings.Trim(text, "._#"), "np.") {
	case "true":
		return liveCell
	case "false", "nil":
		return deadCell
	}
	switch text {
	case "#t", "0x1", "0x01":
		return liveCell
	case "#f", "0x0", "0x00":
		return deadCell
	}
	if suffix := strings.IndexAny(text, "uifln_"); suffix > 0 && len(text)-suffix <= len("_usize") {
		text = text[:suffix]
	}
	if n, err := strconv.ParseFloat(text, 64); err == nil && (n == 0 || n == 1) {
		return []byte{'0' + byte(n)}
	}
	return nil
}

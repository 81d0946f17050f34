package format

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"
)

// This file reads ahead in an array, to tell cells from coordinates, and a grid from the other members of an object.

// previewedValues is how many values of an array tell what it holds.
const previewedValues = 100

// A preview is what the start of an array shows.
type preview struct {
	values, cells int  // a row in a string counts as one of each
	startsWell    bool // the first value is a cell or a number
	nested        bool // the values are in lists within the list, or are rows
	keyed         bool // it is an object
	closed        bool

	pairs     int // the innermost lists of two whole numbers
	notPairs  bool
	tuples    bool // the pairs are in round brackets, and the list is not
	labelled  bool // the numbers are called x and y
	others    int  // the numbers that are neither 0 nor 1
	distinct  symbolSet
	repeating bool // a pair occurs twice
}

func (g preview) isCells() bool { return g.values > 0 && g.cells == g.values }

// A reach says how far a preview goes.
type reach int

const (
	wholeList  reach = iota // to the closing bracket
	listPairs               // likewise, but only while the values are pairs
	loosePairs              // and on into the lists that follow
)

// previewArray reads on from an opening bracket.
func previewArray(l *lexer, opener byte, far reach) (g preview) {
	outer, inner := opener, opener
	var numbers []int64 // of all the pairs, and then of the present list
	depth := 1
	inList := 0
	for g.values < previewedValues && (depth > 0 || far == loosePairs) {
		t := l.nextFilled()
		switch t.kind {
		case endToken:
			return g
		case openToken:
			depth++
			inner = t.text[0]
			g.nested = true
		case closeToken:
			depth--
			g.closed = g.closed || depth == 0
			if inList > 0 {
				g.endList(numbers, inList, inner == '(' && (outer != '(' || depth == 0))
			}
			inList = 0
		case keyToken:
			if coordinateIndex(t.text) >= 0 && depth > 1 {
				g.labelled = true
				continue
			}
			g.keyed = g.values == 0 && inner == '{'
			if g.values == 0 && !g.keyed {
				return g
			}
			g.closed = l.skipToDepth(depth)
			return g
		case wordToken, stringToken:
			if depth == 0 || far != wholeList && (g.notPairs || inList == 2) {
				g.notPairs = g.notPairs || depth > 0
				return g
			}
			if t.kind == wordToken && inList == 0 && l.isLabel(t.text) {
				continue
			}
			inList++
			numbers = g.addValue(t, numbers)
		}
	}
	return g
}

func (g *preview) addValue(t token, numbers []int64) []int64 {
	const enough = 256 // bytes of a row to tell its symbols
	if len(t.text) > enough {
		t.text = bytes.ToValidUTF8(t.text[:enough], nil)
	}
	n, number := parseCoordinate(t.text)
	number = number && t.kind == wordToken && (t.text[0] != '0' || len(t.text) == 1 || t.text[1] == '.')
	single := utf8.RuneCount(t.text) == 1
	cell := literalCell(t.text) != nil || single && !number
	row := !cell && n >= 0 && (isDrawnRow(t.text) || t.kind == stringToken && isTwoSymbols(t.text))
	if cell || row {
		g.cells++
	}
	g.nested = g.nested || row && t.kind == stringToken
	g.startsWell = g.startsWell || g.values == 0 && (cell || row || number)
	g.values++
	if !number {
		g.notPairs = true
		return numbers
	}
	if n|1 != 1 {
		g.others++
	}
	g.distinct.add(rune(n))
	return append(numbers, n)
}

func (g *preview) endList(numbers []int64, length int, tuple bool) {
	if g.notPairs || length != 2 || len(numbers) != 2*g.pairs+2 {
		g.notPairs = true
		return
	}
	for pair := range slices.Chunk(numbers[:2*g.pairs], 2) {
		g.repeating = g.repeating || slices.Equal(pair, numbers[2*g.pairs:])
	}
	g.pairs++
	g.tuples = tuple
}

// mayBeCoordinates reports whether the array is a list of different pairs of numbers.
func (g preview) mayBeCoordinates() bool { return g.pairs > 0 && !g.notPairs && !g.repeating }

// isCoordinates reports whether the pairs cannot well be rows: with a slip in one, or with another number for 1.
func (g preview) isCoordinates() bool {
	twoValued := g.distinct.n <= 2 && slices.Contains(g.distinct.symbols[:g.distinct.n], 0)
	return g.pairs > 0 && !g.notPairs && (g.labelled || g.others > 0 && g.tuples || g.others > 1 && !twoValued)
}

func isTwoSymbols(text []byte) bool {
	var symbols symbolSet
	for _, r := range string(text) {
		if !isSeparator(r) && r != unknownSymbol {
			symbols.add(r)
		}
	}
	return len(text) > 0 && symbols.n <= 2
}

// isLabel reports whether the word just read, at the start of a list, is a part of the language and no cell.
func (l *lexer) isLabel(word []byte) bool {
	switch string(word) {
	case "new", "list", "vector", "quote", "define", "def", "defvar", "defparameter", "setq":
		return true
	}
	rest := bytes.TrimLeft(l.view, " \t\n'#")
	return len(rest) > 0 && strings.IndexByte("[({", rest[0]) >= 0 && literalCell(word) == nil && !isScalarType(word)
}

// skipToDepth reads on until depth more brackets have closed than opened, and reports whether they did.
func (l *lexer) skipToDepth(depth int) bool {
	for depth > 0 {
		switch l.next().kind {
		case endToken:
			return false
		case openToken:
			depth++
		case closeToken:
			depth--
		}
	}
	return true
}

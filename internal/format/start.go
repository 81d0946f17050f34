package format

import (
	"bytes"
	"cmp"
	"unicode"
	"unicode/utf8"

	"github.com/vida-life/vida/internal/ash/apgcode"
	"github.com/vida-life/vida/internal/sys/advice"
)

// People paste patterns with things around them. This file finds where the pattern starts.

// maxTitleLines bounds the lines above a pattern that are no part of its format.
const maxTitleLines = 200

// skipToPattern passes over blank lines, titles and an opening fence.
// It returns the format that follows, or nil for a grid, an array or a table.
func skipToPattern(s *source, opts Options) (*definition, error) {
	takesTitles := opts.Format == "" || lookUp(opts.Format).takesTitles
	var titles []title
	for {
		head, err := skipBlank(s)
		if err != nil {
			if len(titles) > 0 && s.err == nil {
				err = refuseProse(titles, "it", opts)
			}
			return nil, err
		}
		line, _, _ := bytes.Cut(head, []byte{'\n'})
		if err := cmp.Or(refuseBinary(head, s.line+1), refuseCellRecords(line, s.line+1)); err != nil {
			return nil, err
		}
		if mark := openingFence(line); mark > 0 && s.fence == nil {
			s.fence = closingFence(line[:mark])
			_, _ = s.in.Discard(mark)
			continue
		}
		if _, ok := findArray(head); ok { // before RLE, whose header "x = [[0, 1]]" is like
			return nil, nil
		}
		if f := recognise(head, opts); f != nil {
			return f, nil
		}
		prose := isProse(line) || isAssignment(line, head)
		if prose && isTable(head, opts) {
			return nil, nil
		}
		if len(titles) == maxTitleLines && prose {
			return nil, refuseProse(titles, "within "+plural(maxTitleLines, "line"), opts)
		}
		underlines := len(titles) > 0 && titles[len(titles)-1].line == s.line && isUnderline(line, head)
		if !takesTitles || !prose && !underlines {
			if len(titles) > 0 && isTable(head, opts) {
				return nil, nil
			}
			return nil, checkTitles(titles, line)
		}
		titles = append(titles, title{s.line + 1, bytes.TrimSpace(bytes.Clone(line))})
		s.next()
	}
}

// refuseProse returns the error for titles that no pattern follows.
func refuseProse(titles []title, within string, opts Options) error {
	if _, code := apgcode.Decode(string(titles[0].text)); code && len(titles) == 1 {
		return errorAt(titles[0].line, "this is an apgcode; %v, or %v", advice.LookUp, opts.eachHint())
	}
	if _, code := apgcode.Decode(string(titles[len(titles)-1].text)); code {
		return errorAt(titles[0].line, "this is a list of apgcodes, and not one pattern"+ifCases, opts.eachHint())
	}
	return errorAt(titles[0].line, "this is prose, and no pattern follows %s", within)
}

// skipBlank passes over blank lines, and returns what comes next, up to a closing fence.
func skipBlank(s *source) ([]byte, error) {
	for {
		head := s.head()
		blank := len(head) - len(bytes.TrimLeftFunc(head, unicode.IsSpace))
		lines := bytes.Count(head[:blank], []byte{'\n'})
		if lines == 0 && blank < len(head) || startsWithEmptyCells(head) {
			return head, nil
		}
		for range max(lines, 1) {
			if _, ok := s.next(); !ok {
				return nil, cmp.Or(s.err, errorAt(1, "the input is empty"))
			}
		}
	}
}

// openingFence returns how much of a line is a Markdown fence, a forum's code tag, or the start of a long string.
func openingFence(line []byte) int {
	const tag = "[code]"
	text := bytes.TrimLeftFunc(line, unicode.IsSpace)
	switch {
	case longQuote(line) != nil:
		return len(line)
	case len(text) >= len(tag) && bytes.EqualFold(text[:len(tag)], []byte(tag)):
		return len(line) - len(text) + len(tag)
	case bytes.HasPrefix(text, []byte("```")) &&
		bytes.IndexFunc(bytes.TrimSpace(bytes.TrimLeft(text, "`")), isNotWord) < 0:
		return len(line)
	}
	return 0
}

func isNotWord(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// longQuote returns the quote, if a line ends by assigning a string of several lines. A pattern's comment does not.
func longQuote(line []byte) []byte {
	name, value, _ := bytes.Cut(line, []byte{'='})
	if bytes.IndexAny(bytes.TrimSpace(name), "#!") == 0 {
		return nil
	}
	value = bytes.TrimSuffix(bytes.TrimSpace(value), []byte{'\\'})
	quoted := string(value) == `"""` || string(value) == "'''" || string(value) == "`"
	if !quoted || !bytes.ContainsFunc(name, unicode.IsLetter) {
		return nil
	}
	return bytes.Clone(value)
}

func closingFence(line []byte) []byte {
	switch {
	case longQuote(line) != nil:
		return longQuote(line)
	case bytes.Contains(line, []byte("[code]")):
		return []byte("[/code]")
	case bytes.Contains(line, []byte("[CODE]")):
		return []byte("[/CODE]")
	}
	return []byte("```")
}

// A title is a line of prose above a pattern.
type title struct {
	line int
	text []byte
}

// isProse reports whether a line has words in it, and so cannot be a row in two symbols.
func isProse(line []byte) bool {
	var letters, symbols symbolSet
	for _, r := range string(line) {
		if unicode.IsLetter(r) {
			letters.add(r)
		}
		if !isSeparator(r) && r != unknownSymbol && r != '"' && !isInvisible(r) {
			symbols.add(r)
		}
	}
	if letters.n < 2 || symbols.n < 3 || bytes.HasPrefix(line, []byte("#CXRLE")) {
		return false
	}
	row, err := splitRow(line)
	return err != nil || !row.words
}

// isAssignment reports whether a line is a letter and "=", as MATLAB prints above a matrix, and is no row.
func isAssignment(line, head []byte) bool {
	name, ok := bytes.CutSuffix(bytes.TrimSpace(line), []byte(" ="))
	return ok && len(name) == 1 && unicode.IsLetter(rune(name[0])) && !bytes.ContainsRune(head[len(line):], '=') &&
		!bytes.Contains(head[len(line):], name)
}

func isTable(head []byte, opts Options) bool {
	_, ok := findTable(head, opts)
	return ok
}

// isUnderline reports whether a line is dashes or the like, and not the first row of a grid.
func isUnderline(line, head []byte) bool {
	rest := head[len(line):]
	line = bytes.TrimSpace(line)
	return len(line) > 1 && (line[0] == '-' || line[0] == '=') && bytes.Count(line, line[:1]) == len(line) &&
		(!bytes.Contains(rest, line[:1]) || countSymbols(rest) > 3)
}

// checkTitles makes sure that no title is a damaged row of the grid whose first line is given.
func checkTitles(titles []title, first []byte) error {
	if len(titles) == 0 {
		return nil
	}
	row, _ := splitRow(first)
	symbols := row.joined()
	width := utf8.RuneCount(symbols)
	if isBinary(symbols) {
		symbols = []byte("01")
	}
	foreign := func(r rune) bool { return !bytes.ContainsRune(symbols, r) }
	for _, t := range titles {
		// Cells may stand in fields of their own, or in runs.
		cells := 0
		others := 0
		for field := range bytes.FieldsFuncSeq(t.text, isSeparator) {
			field = unquoted(field)
			if row.words && wordCell(field, 2) != nil {
				field = symbols[:1]
			}
			for run := range bytes.FieldsFuncSeq(field, foreign) {
				if n := utf8.RuneCount(run); row.count == 1 && n > 1 || len(run) == len(field) {
					cells += n
				}
			}
			others++
		}
		if 2*cells >= width && (cells > 1 || others == row.count && !row.spaced) {
			return errorAt(t.line,
				"%.40q could be a title, or a row with more than two symbols; remove the line or correct it", t.text)
		}
	}
	return nil
}

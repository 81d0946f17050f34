package format

import (
	"bytes"
	"cmp"
	"unicode"
	"unicode/utf8"
)

// People paste patterns with things around them. This file finds where the pattern starts.

// maxTitleLines bounds the lines above a pattern that are no part of its format.
const maxTitleLines = 200

// start passes over blank lines, titles and an opening fence, and returns the
// beginning of the pattern and its format: empty for a grid or a matrix.
func start(s *source, opts Options) (head []byte, name string, err error) {
	var titles []title
	for {
		if head, err = skipBlank(s); err != nil {
			if len(titles) > 0 && s.err == nil {
				err = errorAt(titles[0].line, "this is prose, and no pattern follows it")
			}
			return nil, "", err
		}
		line, _, _ := bytes.Cut(head, []byte{'\n'})
		if err := refuseForeign(head, s.line+1); err != nil {
			return nil, "", err
		}
		if mark := openingFence(line); mark > 0 && s.fence == nil {
			s.fence = closingFence(line)
			_, _ = s.in.Discard(mark)
			continue
		}
		if name = recognise(head, opts); name != "" || looksLikeMatrix(head) {
			return head, name, nil
		}
		if len(titles) == maxTitleLines && isProse(line) {
			return nil, "", errorAt(titles[0].line, "this is prose, and no pattern follows within %d lines", maxTitleLines)
		}
		underlines := len(titles) > 0 && titles[len(titles)-1].line == s.line && isUnderline(line, head)
		if opts.Format != "" && opts.Format != Bits || !isProse(line) && !underlines {
			return head, "", checkTitles(titles, line)
		}
		titles = append(titles, title{s.line + 1, bytes.TrimSpace(bytes.Clone(line))})
		s.next()
	}
}

// skipBlank passes over blank lines, and returns what comes next, up to a closing fence.
func skipBlank(s *source) ([]byte, error) {
	for {
		head := s.head()
		blank := len(head) - len(bytes.TrimLeftFunc(head, unicode.IsSpace))
		lines := bytes.Count(head[:blank], []byte{'\n'})
		if lines == 0 && blank < len(head) {
			return head, nil
		}
		for range max(lines, 1) {
			if _, ok := s.next(); !ok {
				return nil, cmp.Or(s.err, errorAt(1, "the input is empty"))
			}
		}
	}
}

// openingFence returns how much of a line is a Markdown fence or a forum's code tag.
func openingFence(line []byte) int {
	const tag = "[code]"
	text := bytes.TrimLeftFunc(line, unicode.IsSpace)
	switch {
	case len(text) >= len(tag) && bytes.EqualFold(text[:len(tag)], []byte(tag)):
		return len(line) - len(text) + len(tag)
	case bytes.HasPrefix(text, []byte("```")) && bytes.IndexFunc(bytes.TrimSpace(bytes.TrimLeft(text, "`")), isNotWord) < 0:
		return len(line)
	}
	return 0
}

func isNotWord(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func closingFence(line []byte) []byte {
	switch {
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
	symbols := bytes.Join(row.fields, nil)
	width := utf8.RuneCount(symbols)
	if isBinary(symbols) {
		symbols = []byte("01")
	}
	foreign := func(r rune) bool { return !bytes.ContainsRune(symbols, r) }
	for _, t := range titles {
		// Cells may stand in fields of their own, or in runs.
		cells, others := 0, 0
		for field := range bytes.FieldsFuncSeq(t.text, isSeparator) {
			if field = unquoted(field); row.words && wordCell(field, 2) != nil {
				field = symbols[:1]
			}
			for run := range bytes.FieldsFuncSeq(field, foreign) {
				if n := utf8.RuneCount(run); len(row.fields) == 1 && n > 1 || len(run) == len(field) {
					cells += n
				}
			}
			others++
		}
		if 2*cells >= width && (cells > 1 || others == len(row.fields) && !row.spaced) {
			return errorAt(t.line, "%.40q could be a title, or a row with more than two symbols; remove the line or correct it", t.text)
		}
	}
	return nil
}

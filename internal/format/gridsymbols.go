package format

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/sys/advice"
)

// The symbols that need no option. Those outside ASCII are alive if they are filled in.
const (
	liveAfterDot = "#Oo*X"
	filled       = "■█▓●⬛◼◾▪⚫◆🟩🟥🟦🟨"
	hollow       = "□░○⬜◻◽▫⚪◇·"
)

func usuallyAlive(r rune) bool { return r == '1' || strings.ContainsRune(liveAfterDot+filled, r) }

func usuallyDead(r rune) bool { return r == '0' || r == '.' || strings.ContainsRune(hollow, r) }

// usualPair reports whether two symbols are known to stand for dead and alive.
func usualPair(dead, alive rune) bool {
	if dead == '0' || alive == '1' {
		return dead == '0' && alive == '1'
	}
	return usuallyDead(dead) && usuallyAlive(alive)
}

// A symbolSet holds the first three different symbols that it is given, which is one more than a grid has.
type symbolSet struct {
	symbols [3]rune
	n       int
}

func (s *symbolSet) add(r rune) {
	if s.n < len(s.symbols) && !slices.Contains(s.symbols[:s.n], r) {
		s.symbols[s.n] = r
		s.n++
	}
}

// gridSymbols returns the symbols that a text would have as a grid: all but for separators, "?" and sizes at its ends.
// A text with no more than two is that grid, even if they are brackets or lines.
func gridSymbols(text []byte) (symbols symbolSet) {
	for range 2 {
		text = bytes.TrimLeftFunc(text, isSeparator)
		rest := bytes.TrimLeft(text, digits)
		if _, sized := parseSize(text[:len(text)-len(rest)]); !sized || len(rest) == 0 {
			break
		}
		if r, _ := utf8.DecodeRune(rest); isSeparator(r) || r == 'x' {
			text = bytes.TrimPrefix(rest, []byte{'x'})
		}
	}
	rest := bytes.TrimRight(bytes.TrimSpace(text), digits)
	if r, _ := utf8.DecodeLastRune(rest); isSeparator(r) {
		text = rest
	}
	for len(text) > 0 && symbols.n <= 2 {
		r, size := utf8.DecodeRune(text)
		if !isSeparator(r) && r != unknownSymbol && !isInvisible(r) {
			symbols.add(r)
		}
		text = text[size:]
	}
	return symbols
}

// resolved returns the w x h pattern, once it has decided which of the painter's symbols is alive.
func (p *painter) resolved(w, h int, opts Options) (pattern.Data, error) {
	d, err := p.finish(w, h)
	if err == nil {
		d, err = d.Dense(opts.Memory)
	}
	if err != nil {
		return d, errorAt(p.firstSeen[0], "%w", err)
	}
	first, err := p.firstIsAlive(d, opts)
	if first {
		d.Cells.Invert()
		if d.Unknown != nil {
			d.Cells.Remove(d.Unknown)
		}
	}
	return d, err
}

func (p *painter) firstIsAlive(d pattern.Data, opts Options) (bool, error) {
	switch len(p.symbols) {
	case 0:
		return false, nil
	case 1:
		only := p.symbols[0]
		switch {
		case opts.Alive != 0:
			return only == opts.Alive, nil
		case usuallyDead(only):
			return false, nil
		case usuallyAlive(only):
			return true, nil
		case opts.MostlyDead:
			return false, nil
		}
		return false, errorAt(p.firstSeen[0], "%q could be dead or alive; name the live symbol with %v",
			only, advice.Alive)
	}
	a, b := p.symbols[0], p.symbols[1]
	line := p.firstSeen[1]
	switch {
	case opts.Alive != 0 && !slices.Contains(p.symbols, opts.Alive):
		return false, errorAt(line, "the grid is made of %q and %q, and the live symbol, %q, is neither",
			a, b, opts.Alive)
	case opts.Alive != 0:
		return a == opts.Alive, nil
	case usualPair(a, b) || usualPair(b, a):
		return usualPair(b, a), nil
	case opts.MostlyDead:
		return 2*d.Cells.Population() > d.Cells.W*d.Cells.H, nil
	}
	return false, errorAt(line, "either %q or %q could be alive; name the live symbol with %v", a, b, advice.Alive)
}

// isDrawn reports whether a symbol is one that grids are drawn in, other than a digit.
func isDrawn(r rune) bool {
	return r|1 != '1' && (usuallyAlive(r) || usuallyDead(r) || r == unknownSymbol || r == '-' || r == '_')
}

// isDrawnRow reports whether text is cells in symbols that need no option.
func isDrawnRow(text []byte) bool {
	return len(text) > 0 && !bytes.ContainsFunc(text, func(r rune) bool { return r|1 != '1' && !isDrawn(r) })
}

// countSymbols returns how many different symbols, but for white space and "?", the text has.
func countSymbols(text []byte) int {
	seen := map[rune]bool{}
	for _, r := range string(text) {
		if !unicode.IsSpace(r) && r != unknownSymbol {
			seen[r] = true
		}
	}
	return len(seen)
}

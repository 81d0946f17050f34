package format

import (
	"slices"
	"strings"

	"github.com/vida-life/vida/internal/pattern"
)

// The symbols that need no flag. Those outside ASCII are alive if they are filled in.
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

// settle decides which of the painter's symbols is alive, and corrects d to match.
func (p *painter) settle(d pattern.Data, opts Options) error {
	first, err := p.firstIsAlive(d, opts)
	if first {
		d.Cells.Invert()
		if d.Unknown != nil {
			d.Cells.Remove(d.Unknown)
		}
	}
	return err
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
		case opts.Sparse:
			return false, nil
		}
		return false, errorAt(p.firstSeen[0], "%q could be dead or alive; name the live symbol with --alive", only)
	}
	a, b, line := p.symbols[0], p.symbols[1], p.firstSeen[1]
	switch {
	case opts.Alive != 0 && !slices.Contains(p.symbols, opts.Alive):
		return false, errorAt(line, "the grid is made of %q and %q, and the live symbol, %q, is neither", a, b, opts.Alive)
	case opts.Alive != 0:
		return a == opts.Alive, nil
	case usualPair(a, b) || usualPair(b, a):
		return usualPair(b, a), nil
	case opts.Sparse:
		return 2*d.Cells.Population() > d.Cells.W*d.Cells.H, nil
	}
	return false, errorAt(line, "either %q or %q could be alive; name the live symbol with --alive", a, b)
}

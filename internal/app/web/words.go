package web

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/life"
)

// This file has the page's ways to say things.

// hints has the page's words for the advice in the library's errors and warnings.
// Advice that has none here is left out, since the page's user has no way to follow it.
var hints = &advice.Words{
	advice.WriteMacrocell: "save it as a macrocell file",
	advice.DropGrid:       "choose the plane under Run",
}

// figure returns a number with its thousands parted.
func figure(n int64) string { return humanize.Comma(n) }

// bigFigure is figure for any number. A huge one keeps just both ends, as in the page's counters.
func bigFigure(n *big.Int) string {
	const mostDigits = 27
	whole := humanize.BigComma(new(big.Int).Set(n))
	digits := len(new(big.Int).Abs(n).String())
	if digits <= mostDigits {
		return whole
	}
	groups := strings.Split(whole, ",")
	ends := slices.Concat(groups[:2], []string{"…"}, groups[len(groups)-2:])
	return fmt.Sprintf("%s (%d digits)", strings.Join(ends, ","), digits)
}

// underRule returns words that name a pattern's rule, or none for Conway's.
func underRule(p *life.Pattern) string {
	if rule := withoutGrid(p.Rule()); rule != (life.Rule{}) {
		return " under " + rule.String()
	}
	return ""
}

// counted returns a number and its noun, as in "1 cell" and "2 cells".
func counted(n *big.Int, noun string) string {
	if n.Cmp(big.NewInt(1)) != 0 {
		noun += "s"
	}
	return bigFigure(n) + " " + noun
}

// spoken returns a time in whole seconds.
func spoken(d time.Duration) string {
	return counted(big.NewInt(int64(max(1, d.Round(time.Second).Seconds()))), "second")
}

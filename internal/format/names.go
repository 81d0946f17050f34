package format

import (
	"strings"
	"unicode"

	"github.com/vida-life/vida/internal/ash/apgcode"
	"github.com/vida-life/vida/internal/ash/names"
	"github.com/vida-life/vida/internal/cells/pattern"
)

// Named returns the pattern that a known name or an apgcode stands for.
func Named(name string) (pattern.Data, bool) {
	if runs := usualDrawing(names.Plain(name)); runs != "" {
		d, err := readInput(&input{Reader: strings.NewReader(runs)}, Options{Format: RLE})
		d.FirstLine = 0
		return d, err == nil
	}
	cells, ok := apgcode.Decode(name)
	if ok || !mayBeName(name) {
		return pattern.New(cells), ok
	}
	if e := names.Find(name); e != nil {
		return pattern.New(e.Cells()), true
	}
	return pattern.Data{}, false
}

// mayBeName is a quick test that spares most patterns the search of the table: a name has no comma and no "$", and
// has a letter or a digit that is no cell.
func mayBeName(text string) bool {
	return !strings.ContainsAny(text, ",$\n") && strings.Trim(text, "01 .-") != ""
}

// usualDrawing returns the commonest objects as they are usually drawn, which is not as their apgcodes have them.
func usualDrawing(name string) string {
	return map[string]string{
		"beacon":  "2o$2o$2b2o$2b2o!",
		"beehive": "b2o$o2bo$b2o!",
		"blinker": "3o!",
		"block":   "2o$2o!",
		"boat":    "2o$obo$bo!",
		"glider":  "bo$2bo$3o!",
		"loaf":    "b2o$o2bo$bobo$2bo!",
		"lwss":    "bo2bo$o$o3bo$4o!",
		"toad":    "b3o$3o!",
	}[name]
}

// MayBePattern reports whether an argument that names no file should be read as a pattern.
// A mistyped name, such as "b2o" or "glider.rle", should not. Alive is the live symbol, or 0.
func MayBePattern(argument string, alive rune) bool {
	if strings.ContainsAny(argument, "$![{\n") {
		return true
	}
	if strings.Trim(argument, "*?.") == "" { // a wildcard that the shell has matched with no file
		return false
	}
	isOther := func(r rune) bool {
		isCell := usuallyAlive(r) || usuallyDead(r) || r == unknownSymbol || r == alive || r == 'x'
		return !isCell && !isSeparator(r) && !unicode.IsDigit(r) && !isInvisible(r) && r != '(' && r != ')'
	}
	if alive != 0 && strings.ContainsRune(argument, alive) {
		cells := []byte(strings.ReplaceAll(argument, ",", ""))
		return !strings.ContainsFunc(argument, isOther) || countSymbols(cells) <= 2
	}
	return !strings.ContainsFunc(argument, isOther)
}

package format

import (
	"strings"
	"unicode"

	"github.com/vida-life/vida/internal/ash/apgcode"
	"github.com/vida-life/vida/internal/cells/pattern"
)

// Named returns the pattern that a common name or an apgcode stands for.
func Named(name string) (pattern.Data, bool) {
	if runs := commonPattern(apgcode.Plain(name)); runs != "" {
		d, err := readInput(&input{Reader: strings.NewReader(runs)}, Options{Format: RLE})
		d.FirstLine = 0
		return d, err == nil
	}
	if code, ok := apgcode.OfName(name); ok {
		name = code
	}
	cells, ok := apgcode.Decode(name)
	return pattern.New(cells), ok
}

func commonPattern(name string) string {
	const gosperGun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$" +
		"10bo5bo7bo$11bo3bo$12b2o!"
	return map[string]string{
		"acorn":      "bo$3bo$2o2b3o!",
		"beacon":     "2o$2o$2b2o$2b2o!",
		"beehive":    "b2o$o2bo$b2o!",
		"blinker":    "3o!",
		"block":      "2o$2o!",
		"boat":       "2o$obo$bo!",
		"diehard":    "6bo$2o$bo3b3o!",
		"glider":     "bo$2bo$3o!",
		"loaf":       "b2o$o2bo$bobo$2bo!",
		"lwss":       "bo2bo$o$o3bo$4o!",
		"rpentomino": "b2o$2o$bo!",
		"toad":       "b3o$3o!",

		"gospergun":       gosperGun,
		"gosperglidergun": gosperGun,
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

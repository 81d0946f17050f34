package font

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/oracle"
)

func TestMain(m *testing.M) { oracle.Main(m) }

// table returns the rows of each character in the font.
func table() (characters []rune, rows map[rune][]string) {
	rows = map[rune][]string{}
	for line := range strings.Lines(strings.TrimSpace(glyphs)) {
		fields := strings.Fields(line)
		r := []rune(fields[0])[0]
		characters = append(characters, r)
		rows[r] = fields[1:]
	}
	return characters, rows
}

func TestEachGlyphIsARectangleUnlikeTheOthers(t *testing.T) {
	characters, rows := table()
	owners := map[string]rune{}
	for _, r := range characters {
		shape := strings.Join(rows[r], " ")
		if other, ok := owners[shape]; ok {
			t.Errorf("%q looks like %q, or is given twice", r, other)
		}
		owners[shape] = r
		if len(rows[r]) != height || !strings.Contains(shape, "#") {
			t.Errorf("%q is %s", r, shape)
		}
		for _, row := range rows[r] {
			if len(row) != len(rows[r][0]) || strings.Trim(row, ".#") != "" {
				t.Errorf("%q has the row %s", r, row)
			}
		}
	}
	for _, r := range "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,!?" {
		if rows[r] == nil {
			t.Errorf("the font has no %q", r)
		}
	}
}

// pasted sets lines of words by pasting strings together, and returns rows of 0 and 1.
func pasted(lines [][]string, rows map[rune][]string) string {
	var page []string
	width := 0
	for _, words := range lines {
		for y := range 5 {
			var parts []string
			for _, word := range words {
				var letters []string
				for _, r := range word {
					letters = append(letters, rows[r][y])
				}
				parts = append(parts, strings.Join(letters, "."))
			}
			row := strings.Join(parts, "....")
			page = append(page, row)
			width = max(width, len(row))
		}
		page = append(page, "", "")
	}
	var text strings.Builder
	for _, row := range page[:len(page)-2] {
		text.WriteString(row + strings.Repeat(".", width-len(row)) + "\n")
	}
	return strings.NewReplacer(".", "0", "#", "1").Replace(text.String())
}

func TestWordsAreTheirGlyphsSideBySide(t *testing.T) {
	characters, rows := table()
	word := rapid.StringOfN(rapid.SampledFrom(characters), 1, 8, -1)
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(rapid.SliceOfN(word, 1, 3), 1, 3).Draw(t, "lines")
		ending := rapid.SampledFrom([]string{"\n", "\r\n", " \n"}).Draw(t, "line ending")
		indent := rapid.SampledFrom([]string{"", "  "}).Draw(t, "indent")
		text := ending
		for _, words := range lines {
			text += indent + strings.Join(words, " ") + ending
		}
		want := pasted(lines, rows)
		for _, text := range []string{text, strings.ToLower(text)} {
			if got, err := Write(text, LeastSize, 0); err != nil || got.String() != want {
				t.Fatalf("%q is\n%vand not\n%s%v", text, got, want, err)
			}
		}
	})
}

func TestRefusalsNameTheCause(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"", "no words"},
		{" \n\t", "no words"},
		{"ok\nй", `line 2: the font has no "й"`},
		{"≠", `no "≠"`},
		{"\u0301", "the font has no"},
		{"1\u0301", "the font has no"},
		{"a\u0301\u0301\u0301", "the font has no"},
		{"\xff", "the font has no"},
		{strings.Repeat("a", maxTextBytes+1), "the limit is 100000"},
		{strings.Repeat("a", 10_000) + strings.Repeat("\n", 10_000) + "a", "too large"},
	} {
		if _, err := Write(c.text, LeastSize, 0); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.10q gave %v; want %q", c.text, err, c.want)
		}
	}
}

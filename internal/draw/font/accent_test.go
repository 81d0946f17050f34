package font

import (
	"image"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/vida-life/vida/internal/cells/grid"
)

func write(t *testing.T, text string, capitalHeight int) *grid.Grid {
	t.Helper()
	g, err := Write(text, capitalHeight, 0)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

const accented = "áàâãäåāăąçćĉċčďéèêëēĕėęěĝğġģĥíìîïĩīĭįĵķĺļľñńņňóòôõöōŏőŕŗřśŝşšșţťțúùûüũūŭůűųŵýÿŷźżžếệơưữảạ"

func TestEachAccentedLetterHasCellsOfItsOwn(t *testing.T) {
	owners := map[string]rune{}
	for _, r := range accented + "abcdefghijklmnopqrstuvwxyzßæœøłđþħŧŋ¿¡" {
		want := write(t, string(r), LeastSize)
		if other, ok := owners[want.String()]; ok {
			t.Errorf("%c looks like %c", r, other)
		}
		owners[want.String()] = r
		capital := strings.ToUpper(string(r))
		for _, form := range []string{capital, norm.NFD.String(capital), norm.NFD.String(string(r))} {
			if !write(t, form, LeastSize).Equal(want) {
				t.Errorf("%+q is not drawn as %c is", form, r)
			}
		}
	}
}

func TestAccentsLeaveTheLettersInLine(t *testing.T) {
	for _, c := range []struct {
		text, plain string
		above       int
	}{{"Olá", "Ola", 3}, {"ça", "ca", 0}, {"Ångström", "Angstrom", 4}, {"Việt", "Viet", 3}} {
		got, plain := write(t, c.text, LeastSize), write(t, c.plain, LeastSize)
		if !got.Crop(plain.Rect().Add(image.Pt(0, c.above))).Equal(plain) || got.Population() <= plain.Population() {
			t.Errorf("%s is\n%v", c.text, got)
		}
	}
}

func TestAccentsKeepClearOfOtherLines(t *testing.T) {
	upper, lower := write(t, "ç", LeastSize), write(t, "é", LeastSize)
	if both := write(t, "ç\né", LeastSize); both.H != upper.H+lineGap+lower.H {
		t.Errorf("the lines are\n%v", both)
	}
}

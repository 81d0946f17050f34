package format

import (
	"os"
	"strings"
	"testing"
)

func TestEveryRowOfTheTableIsWhole(t *testing.T) {
	manual, err := os.ReadFile("../../docs/formats.md")
	if err != nil {
		t.Fatal(err)
	}
	named := map[string]bool{}
	for _, f := range formats {
		switch {
		case named[f.name]:
			t.Errorf("%s has two rows", f.name)
		case f.read == nil:
			t.Errorf("%s has no reader", f.name)
		case f.write == nil && !CanWrite(f.writtenAs):
			t.Errorf("%s needs a writer, or a format to be written as", f.name)
		case f.unlisted && f.isMark == nil && f.recognise == nil:
			t.Errorf("%s can be neither named nor recognised", f.name)
		case !f.unlisted && !strings.Contains(string(manual), "`"+f.name+"`"):
			t.Errorf("docs/formats.md does not list %s", f.name)
		case f.write != nil && claimOf(t, f.name).margins != f.holdsUnknown:
			t.Errorf(`docs/formats.md and the table disagree on whether %s holds "?"`, f.name)
		}
		named[f.name] = true
	}
}

func TestAMarkTellsAFormatAndBeginsACase(t *testing.T) {
	for _, file := range []string{
		"[M2]\n***$\n4 0 0 0 1\n",
		"[M1]\n***$\n4 0 0 0 1\n",
		"#Life 1.05\n#P 0 0\n***\n",
		"#Life 1.06\n0 0\n1 0\n2 0\n",
		"#MCell 4.20\n#L 3A\n",
	} {
		cases := 0
		for c, err := range Cases(strings.NewReader(file+file), CaseOptions{}) {
			if err != nil {
				t.Fatal(err)
			}
			if d, err := c.Read(t.Context(), Options{}); err != nil || show(d) != "111" {
				t.Errorf("%q: got %v", file, err)
			}
			cases++
		}
		if cases != 2 {
			t.Errorf("%q twice is %d cases", file, cases)
		}
	}
}

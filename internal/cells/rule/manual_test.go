package rule

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// manual returns the part of docs/rules.md from one piece of text up to another.
func manual(t *testing.T, from, to string) string {
	page, err := os.ReadFile("../../../docs/rules.md")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(page), from)
	part, _, ok := strings.Cut(rest, to)
	if !ok {
		t.Fatalf("the page has no part from %q to %q", from, to)
	}
	return part
}

func TestTheManualListsJustTheNamesOfRulesThatRun(t *testing.T) {
	list := manual(t, "`&` is `and`.", "###")
	listed := map[string]bool{}
	for _, name := range regexp.MustCompile(`,|\(or\s`).Split(list, -1) {
		notation, ok := lookUp(name)
		if !ok {
			t.Errorf("%q is listed, but not known", name)
		}
		listed[notation] = true
	}
	for _, entry := range commonNames {
		if _, _, err := Parse(entry[0]); (err == nil) != listed[entry[0]] {
			t.Errorf("%s: listed is %v, and the error is %v", entry[1], listed[entry[0]], err)
		}
	}
}

func TestTheManualsSuffixesAreWrittenAsTheyAreRead(t *testing.T) {
	suffixes := regexp.MustCompile("`(:.*?)`").FindAllStringSubmatch(manual(t, "| Suffix |", "\n\n"), -1)
	if len(suffixes) == 0 {
		t.Fatal("the page has no suffix")
	}
	for _, suffix := range suffixes {
		if _, topology, err := Parse("Life" + suffix[1]); err != nil || topology.String() != suffix[1] {
			t.Errorf("%s gave %v, %v", suffix[1], topology, err)
		}
	}
}

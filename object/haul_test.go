package object_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

// haul has each line that a haul can.
const haul = `testing
@VERSION vida
@MD5 0cc9cd4dd26c5137b675a0d819cb9ab0
@ROOT a b
@RULE b3s2-i34q
@SYMMETRY D2_+1
@NUM_SOUPS 8
@NUM_OBJECTS 9
@RANGE 0 3
@RANGE 5 10
@UNSETTLED 2
@STALE 6 96

@CENSUS TABLE
xs4_33 7
zz_LINEAR 1
xp2_7 1

@SAMPLE_SOUPIDS
xs4_33 1 5 9
zz_LINEAR 7
xp2_7 0
`

func TestAHaulHoldsAllOfATally(t *testing.T) {
	tally := &object.Tally{
		Seed: "a b", Rule: life.MustParseRule("B3/S2-i34q"), Symmetry: "D2_+1",
		Ranges: []object.Range{{To: 3}, {From: 5, To: 10}},
		Objects: []object.Sighting{
			{Apgcode: "xs4_33", Name: "Block", Count: 7, Soup: 1},
			{Apgcode: "xp2_7", Count: 1},
			{Apgcode: "zz_LINEAR", Count: 1, Soup: 7},
		},
		Unsettled: []object.Unsettled{{Soup: 2}, {Soup: 6, Period: 96, Stale: true}},
		Samples:   map[string][]int64{"xs4_33": {1, 5, 9}, "xp2_7": {0}, "zz_LINEAR": {7}},
	}
	var text strings.Builder
	if err := tally.WriteHaul(&text); err != nil || text.String() != haul {
		t.Errorf("got\n%s%v", &text, err)
	}
	if got, err := object.ReadTally(strings.NewReader(haul)); err != nil || !reflect.DeepEqual(got, tally) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestADamagedHaulIsRefusedWithItsCause(t *testing.T) {
	for _, c := range [][3]string{
		{"@ROOT a b", "@ROOT a", "line 14: the haul's @MD5 is not that of its @ROOT"},
		{"@ROOT a b\n", "", "line 13: the haul lacks @ROOT"},
		{"@RULE b3s2-i34q", "@RULE b9", "line 5: "},
		{"@RULE b3s2-i34q", "@RULE", "line 5: @RULE has no value"},
		{"D2_+1", "G1", `line 6: soups have no symmetry "G1"`},
		{"@NUM_SOUPS 8", "@NUM_SOUPS 8\n@NUM_SOUPS 8", "line 8: the haul has @NUM_SOUPS twice"},
		{"@NUM_SOUPS 8", "@NUM_SOUPS -8", "line 7: @NUM_SOUPS is followed by \"-8\""},
		{"@NUM_SOUPS 8", "@NUM_SOUPS 9", "ranges do not add up"},
		{"@UNSETTLED", "@SKIPPED", `line 11: the haul has "@SKIPPED"`},
		{"xs4_33 7", "xs4_33 6", "do not add up to its @NUM_OBJECTS"},
		{"xs4_33 7", "xs4_33", "line 15: xs4_33 is followed by 0 words"},
		{"xs4_33 7", "xs4_<b> 7", "line 15: \"xs4_<b>\" is no apgcode"},
		{"zz_LINEAR 1", "xs4_33 1", "line 16: the haul counts \"xs4_33\" twice"},
		{"zz_LINEAR 7", "xs5_253 7", "line 21: the haul has sample soups for \"xs5_253\", but no count"},
		{"zz_LINEAR 7", "zz_LINEAR 4", "wrong apgcode, count or soup"},
		{"xp2_7 0\n", "", "no sample soup for \"xp2_7\""},
		{"xp2_7 0\n", "xp2_7 0\n" + haul, "line 23: \"testing\" does not belong"},
		{"\n@SAMPLE_SOUPIDS\nxs4_33 1 5 9\nzz_LINEAR 7\nxp2_7 0\n", "", "line 17: this is not a whole haul"},
	} {
		_, err := object.ReadTally(strings.NewReader(strings.Replace(haul, c[0], c[1], 1)))
		if !strings.Contains(fmt.Sprint(err), c[2]) {
			t.Errorf("%q: got %v, want %s", c[1], err, c[2])
		}
	}
}

func TestAHaulThatIsCutWithinItsLastNumberIsRefused(t *testing.T) {
	var text strings.Builder
	if err := soups(t, 0, 300, object.SoupOptions{}).WriteHaul(&text); err != nil {
		t.Fatal(err)
	}
	_, err := object.ReadTally(strings.NewReader(text.String()[:text.Len()-2]))
	if !strings.Contains(fmt.Sprint(err), "seems cut short") {
		t.Errorf("got %v", err)
	}
}

func TestAHaulRefusesASeedThatItWouldChange(t *testing.T) {
	for _, seed := range []string{"a\n@RULE b2s", " a", "a ", "a\rb", "\xff"} {
		if err := (&object.Tally{Seed: seed}).WriteHaul(io.Discard); err == nil {
			t.Errorf("%q was taken", seed)
		}
	}
}

func TestApgsearchsLogsComeBackAsTheyWere(t *testing.T) {
	paths, _ := filepath.Glob("../../shared/data/apgsearch/*.txt")
	if len(paths) == 0 {
		t.Skip("it needs ../shared/data")
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		tally, err := object.ReadTally(strings.NewReader(string(text)))
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		var again strings.Builder
		err = tally.WriteHaul(&again)
		if _, want, _ := strings.Cut(string(text), "@MD5"); err != nil || !strings.HasSuffix(again.String(), want) {
			t.Errorf("%s: got\n%s%v", path, &again, err)
		}
	}
}

package rule

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/cells/geom"
)

const lifeMap = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"

func TestSpellings(t *testing.T) {
	for in, want := range map[string]string{
		"B3/S23": "B3/S23", "b3s23": "B3/S23", "S23/B3": "B3/S23", "s23b3": "B3/S23", "B3_S23": "B3/S23",
		"23/3": "B3/S23", "Life": "B3/S23", "B3/23": "B3/S23", "B63/S32": "B36/S23",
		lifeMap: "B3/S23", lifeMap + "==:T4": "B3/S23:T4,4",
		"B2/S": "B2/S", "/2": "B2/S", "B/S": "B/S", "B234": "B234/S", "B0123478/S01234678": "B0123478/S01234678",
		"b2/s34h": "B2/S34H", "013/2V": "B2/S013V", "w110": "W110", "MAPDw8PDw": "B/S012345678",
		"B3/S2-i34q": "B3/S2-i34q", "B2cekin/S12": "B2-a/S12", "B2nic/S": "B2cin/S", "B4-qjrtwz/S": "B4aceikny/S",
		"B2aceikn3/S": "B23/S", "B2-3/S": "B23/S", "B2-aceikn3/S": "B3/S", "b3s2-i34q": "B3/S2-i34q",
		"B3/S23:T10,20": "B3/S23:T10,20", "life:p7": "B3/S23:P7,7", "B3/S23:T0,0": "B3/S23", "Life:T0,4": "B3/S23:T0,4",
		"Life:T30+35,20": "B3/S23:T30+5,20", "Life:t30,20-2": "B3/S23:T30,20-2", "Life:K4*+3,3": "B3/S23:K4*+1,3",
		"Life:K4,3": "B3/S23:K4,3*", "Life:c4": "B3/S23:C4,4", "Life:S3,3": "B3/S23:S3",
		"B3/S23:": "B3/S23", "Life:k": "B3/S23", "Life:T30,": "B3/S23:T30,30", "Life:P,20": "B3/S23:P0,20",
		"Life:T30+,20": "B3/S23:T30,20", "Life:K3*+1,4": "B3/S23:K3*,4",
		"23/B36": "B36/S23", "36/S23": "B36/S23", "23B36": "B36/S23", "36S23": "B36/S23", "36B/23S": "B36/S23",
		" B 36 / S 23 : T 4": "B36/S23:T4,4", "S23": "B/S23", "/": "B/S", "W 30": "W30", "Rule 110": "W110",
		"B2-a2-c/S": "B2-ac/S", "B22-a/S": "B2-a/S", "B2a2c/S": "B2ac/S", "B2a2/S": "B2a/S",
		"23/36/2": "B36/S23", "B36/S23/C2": "B36/S23", "g2b36s23": "B36/S23", "34/2/2H": "B2/S34H",
		lifeMap + "/2":            "B3/S23",
		"R1,C0,M1,S3..4,B3..3,NM": "B3/S23", "R1,C2,S2-3,B3,6:T9": "B36/S23:T9,9", "1,3,3,3,4": "B3/S23",
		"R1,C0,M1,S1..1,B1..1,NN": "B1/S0V", "R1,C2,S,B2": "B2/S",
		"LifeHistory": "B3/S23", "b36/s23history:T8": "B36/S23:T8,8", "B2/S34HSuper": "B2/S34H",
		"LifeVHistory":      "B3/S23V",
		lifeMap + "==Super": "B3/S23", "LifeInvestigator": "B3/S23",
		"HighLife": "B36/S23", "high life History:P5": "B36/S23:P5,5", "Day & Night": "B3678/S34678", "SEEDS": "B2/S",
		"day_and_night": "B3678/S34678", "Life without Death": "B3/S012345678", "2×2": "B36/S125",
		"3-4 Life":      "B34/S34",
		"Conway’s Life": "B3/S23", "MorleySuper": "B368/S245",
	} {
		r, b, err := Parse(in)
		if got := r.String() + b.String(); err != nil || got != want {
			t.Errorf("Parse(%q) = %s, %v; want %s", in, got, err, want)
		}
	}
}

func TestFamilies(t *testing.T) {
	for name, want := range map[string]Family{
		"Life": 0, "LifeHistory": History, "B36/S23 super:T4": Super, "UnknownHistory": History, "MAPAsuper": 0,
		"MAPDw8PDwSuper": Super, "LifeInvestigator": Investigator,
	} {
		if got := FamilyOf(name); got != want {
			t.Errorf("FamilyOf(%q) = %d, want %d", name, got, want)
		}
	}
}

func TestEachCommonNameGivesItsRule(t *testing.T) {
	for _, entry := range commonNames {
		for _, name := range entry[1:] {
			r, _, err := Parse(name)
			if err == nil && r.String() != entry[0] || err != nil && !errors.Is(err, errGenerations) {
				t.Errorf("%s is %v, %v; want %s", name, r, err, entry[0])
			}
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for in, want := range map[string]string{
		"": "not a two-state rule", "WireWorld": "rule tables",
		"3": "not a two-state rule", "banana": "not a two-state rule",
		"B39/S23": "at most 8", "345/2/4": "Generations", "B2/S345/C4": "Generations", "g4b2s345": "Generations",
		"R5,C0,M1,S34..58,B34..45,NM": "Larger than Life",

		"B1a/S": "no shape 'a'", "B0c/S": "no shape", "B7/SH": "at most 6",
		"B5/SV": "at most 4", "MAPabc": "86 characters", "W31": "even", "Life:X4": "bounded grid",
		"Life:T99999999999": "from 0 to", "Life:T4*,4": "only a Klein", "Life:K4*,4*": "one twist",
		"Life:K0*,4":  "no end",
		"Life:T0+1,4": "no end", "Life:S3,4": "equal", "Life:C4+1,4": "has a shift", "Life:T4+1,4+1": "one side",
		"Life:K4*,4+1": "twisted side", "Brian's Brain": "Generations", lifeMap + "/3": "Generations",
		"B2/S/3H": "Generations",
		"History": "not a two-state rule", "LifeHistoryHistory": "not a two-state rule",
		"B3/B23":                  "not a two-state rule",
		"R1,C3,M0,S2..3,B3..3,NM": "Larger than Life", "5,34,45,34,58": "Larger than Life",
		"R1,C2,S2-9,B3": "from 0 to 8",
		"R1,C2,S2":      "B and S", "23/3/1": "not a two-state rule", "Turmite_1N10S": "not a two-state rule",
	} {
		if _, _, err := Parse(in); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) gave %v; want %q", in, err, want)
		}
	}
}

func TestShapesCoverEachNeighbourhoodOnce(t *testing.T) {
	owners := map[int]string{}
	for count := range 9 {
		letters, cells := shapes(count)
		for i, shape := range cells {
			name := string(rune('0'+count)) + letters[i:i+1]
			for turn := range geom.Transforms {
				if other, ok := owners[Turned(shape, turn)]; ok && other != name {
					t.Errorf("%s and %s are the same shape", name, other)
				}
				owners[Turned(shape, turn)] = name
			}
		}
	}
	if len(owners) != 256 {
		t.Errorf("the shapes cover %d neighbourhoods", len(owners))
	}
}

func TestNamesRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 200 {
		table := FromFunc(func(int) bool { return random.IntN(2) == 0 })
		r := FromFunc(func(cells int) bool {
			for turn := range geom.Transforms * geom.Transform(i%2) { // every other rule is isotropic
				cells = max(cells, Turned(cells, turn), Turned(Turned(cells, geom.FlipDiagonal), turn))
			}
			return table.Next(cells)
		})
		if got, _, err := Parse(r.String()); err != nil || got != r {
			t.Fatalf("%v became %v, %v", r, got, err)
		}
	}
}

func TestB0OnADeadBackground(t *testing.T) {
	for name, want := range map[string][2]string{
		"B0123478/S01234678": {"B3/S23", "B3/S23"},
		"B03/S23":            {"B1245678/S0145678", "B56/S58"},
		"B36/S23":            {"B36/S23", "B36/S23"},
	} {
		r, _, _ := Parse(name)
		if p := r.OnDeadBackground(); p[0].String() != want[0] || p[1].String() != want[1] {
			t.Errorf("%s is shown as %v", name, p)
		}
	}
}

func FuzzParse(f *testing.F) {
	seeds := []string{"B3/S2-i34q:K4*+1,3", lifeMap, "23/3H:T0,5", "W22:S3", "2x2Super:T,", "R1,C2,S2-3,B3,NX"}
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		r, b, err := Parse(name)
		if err != nil {
			return
		}
		if again, bounds, err := Parse(r.String() + b.String()); err != nil || again != r || bounds != b {
			t.Fatalf("%v%v became %v%v, %v", r, b, again, bounds, err)
		}
	})
}

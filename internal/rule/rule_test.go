package rule

import (
	"strings"
	"testing"
)

func TestSpellings(t *testing.T) {
	for in, want := range map[string]string{
		"B3/S23": "B3/S23", "b3s23": "B3/S23", "S23/B3": "B3/S23", "s23b3": "B3/S23",
		"23/3": "B3/S23", "Life": "B3/S23", "B3/23": "B3/S23", "B63/S32": "B36/S23",
		"B2/S": "B2/S", "/2": "B2/S", "B/S": "B/S", "B0123478/S01234678": "B0123478/S01234678",
		"B3/S23:T10,20": "B3/S23:T10,20", "life:p7": "B3/S23:P7,7", "B3/S23:T0,0": "B3/S23",
	} {
		r, b, err := Parse(in)
		if got := r.String() + b.String(); err != nil || got != want {
			t.Errorf("Parse(%q) = %s, %v; want %s", in, got, err, want)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for in, want := range map[string]string{
		"": "not a known rule", "WireWorld": "not a known rule", "3": "not a known rule",
		"banana": "not a known rule", "B39/S23": "at most 8", "345/2/4": "Generations",
		"B2/S345/C4": "Generations", "R5,C0,M1,S34..58,B34..45,NM": "Larger than Life",
		"B3/S2-i34q": "isotropic", "B2/S34H": "hexagonal", "B2/S013V": "von Neumann", "MAPabc": "MAP",
		"B3/S23:": "bounded grid", "B3/S23:K4*,4": "bounded grid", "B3/S23:T4+1,4": "bounded grid",
		"B3/S23:T0,4": "bounded grid", "B3/S23:T99999999999": "bounded grid",
	} {
		if _, _, err := Parse(in); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) gave %v; want %q", in, err, want)
		}
	}
}

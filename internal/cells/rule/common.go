package rule

import (
	"slices"
	"strings"
	"unicode"
)

// commonNames gives each well-known rule, then its names in lower case, without spaces or punctuation.
var commonNames = [][]string{
	{"B3/S23", "life", "conway", "conwayslife", "gameoflife", "conwaysgameoflife", "gol"},
	{"B3/S23H", "lifeh"},
	{"B3/S23V", "lifev"},
	{"B36/S125", "2x2"},
	{"B34/S34", "34life"},
	{"B357/S1358", "amoeba"},
	{"B4678/S35678", "anneal", "vote45"},
	{"B0123478/S01234678", "antilife"},
	{"B345/S4567", "assimilation"},
	{"B34/S456", "bacteria"},
	{"B345/S2", "blinkers"},
	{"B3567/S15678", "bugs"},
	{"B378/S235678", "coagulations"},
	{"B3/S45678", "coral"},
	{"B3/S124", "corrosionofconformity"},
	{"B3678/S34678", "dayandnight", "daynight"},
	{"B35678/S5678", "diamoeba"},
	{"B3/S023", "dotlife"},
	{"B367/S23", "drighlife"},
	{"B37/S23", "drylife"},
	{"B3/S238", "eightlife", "pulsarlife"},
	{"B45/S12345", "electrifiedmaze"},
	{"B3/S12", "flock"},
	{"B1357/S02468", "fredkin", "replicator2"},
	{"B3457/S4568", "gems"},
	{"B34578/S456", "gemsminor"},
	{"B3578/S24678", "geology"},
	{"B1/S1", "gnarl"},
	{"B35/S23", "groundedlife"},
	{"B1/S012345678", "htrees"},
	{"B36/S23", "highlife"},
	{"B35678/S4678", "holstein"},
	{"B38/S238", "honeylife"},
	{"B25678/S5678", "iceballs"},
	{"B36/S238", "ironlife"},
	{"B3/S012345678", "lifewithoutdeath", "lwod", "flakes", "inkspot"},
	{"B2/S0", "livefreeordie"},
	{"B345/S5", "longlife"},
	{"B368/S238", "lowdeath"},
	{"B3/S13", "lowlife"},
	{"B45678/S5678", "majority"},
	{"B3/S12345", "maze"},
	{"B37/S12345", "mazewithmice"},
	{"B3/S1234", "mazectric"},
	{"B37/S1234", "mazectricwithmice"},
	{"B368/S245", "morley", "move"},
	{"B38/S23", "pedestrianlife"},
	{"B234/S", "persianrug", "serviettes"},
	{"B378/S012345678", "plowworld"},
	{"B357/S238", "pseudolife"},
	{"B1357/S1357", "replicator"},
	{"B2/S", "seeds"},
	{"B3/S1237", "snowlife"},
	{"B3678/S235678", "stains"},
	{"B3/S0248", "startrek"},
	{"B5678/S45678", "vote"},
	{"B45678/S2345", "walledcities"},
	{"B2/S34H", "hexagonallife"},
	{"B2-a/S12", "justfriends"},
	{"B3/S2-i34q", "tlife"},
	{"B37/S2-i34q", "tdrylife"},
	{"B36/S2-i34q", "thighlife"},
	{"B3e4ejr5cinqy6-ei78/S012-e3-ajk4-akqw5-ajk6-e78", "banksi"},
	{"B2ce3e4jr5cin6-en7c8/S012-ac3-cn4-eikny5-kr67c8", "banksiii"},
	// These have more than two states. They are here so that the refusal can say so.
	{"B2/S/3", "briansbrain"},
	{"B2/S345/4", "starwars"},
}

// lookUp returns the rule that a name stands for.
func lookUp(name string) (notation string, ok bool) {
	name = strings.ReplaceAll(name, "&", "and")
	name = strings.ReplaceAll(name, "×", "x")
	plain := strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
	for _, entry := range commonNames {
		if slices.Contains(entry[1:], plain) {
			return entry[0], true
		}
	}
	return "", false
}

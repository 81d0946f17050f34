// Package names knows well-known objects and reactions by name. The table, names.tsv, credits its sources.
//
// A reaction is any pattern in the table that does not recur, such as the Herschel, a conduit or a gun.
package names

import (
	"cmp"
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"

	"github.com/vida-life/vida/internal/ash/apgcode"
	"github.com/vida-life/vida/internal/cells/grid"
)

//go:embed names.tsv
var table string

// An Entry is a line of the table.
type Entry struct {
	// Kind is as object.Kind, under Conway's rule.
	Kind string
	// Generations is the period, or the lifespan of a reaction that dies or settles.
	Generations int
	// Code is the apgcode of an object, or the strips of a reaction.
	Code string

	names string
}

// Names returns the usual name, and then any others.
func (e *Entry) Names() []string { return strings.Split(e.names, "|") }

// Name returns the usual name.
func (e *Entry) Name() string {
	name, _, _ := strings.Cut(e.names, "|")
	return name
}

// Recurs reports whether the entry is an object, and not a reaction.
func (e *Entry) Recurs() bool { return strings.Contains(e.Code, "_") }

// Cells returns the cells, in their bounds.
func (e *Entry) Cells() *grid.Grid {
	cells, _ := apgcode.DecodeStrips(e.Code[strings.IndexByte(e.Code, '_')+1:]) // a test decodes each
	return cells
}

// All returns the entries in the order of their names. The caller must not change them.
var All = sync.OnceValue(func() []Entry {
	entries := make([]Entry, 0, strings.Count(table, "\n"))
	for line := range strings.Lines(table) {
		if line[0] == '#' {
			continue
		}
		var e Entry
		var generations string
		e.names, line, _ = strings.Cut(strings.TrimSpace(line), "\t")
		e.Kind, line, _ = strings.Cut(line, "\t")
		generations, e.Code, _ = strings.Cut(line, "\t")
		e.Generations, _ = strconv.Atoi(generations) // a test runs each for that long
		entries = append(entries, e)
	}
	return entries
})

// Plain returns a name in lower case, without its spaces, hyphens, underscores and apostrophes.
func Plain(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" -_'’", r) {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

// Find returns the entry that has a name, however that is spelled: see Plain. It returns nil if there is none.
func Find(name string) *Entry {
	name = Plain(name)
	if name == "" {
		return nil
	}
	// Each argument that is no file is looked up, so this must take less time than building an index would.
	entries := All()
	for i := range entries {
		for known := range strings.SplitSeq(entries[i].names, "|") {
			const lowerCase = 0x20
			if known[0]|lowerCase == name[0]|lowerCase && Plain(known) == name {
				return &entries[i]
			}
		}
	}
	return nil
}

// Similar returns the few names that a word may be a slip for, or the start of. The likeliest is first.
func Similar(word string) (similar []string) {
	const (
		most = 3
		// lettersPerSlip is how long a word must be for each letter that may be wrong. With fewer, any short word
		// would get a suggestion. With more, "glidr" would get none.
		lettersPerSlip = 3
		maxSlips       = 3
	)
	word = Plain(word)
	allowed := min(len(word)/lettersPerSlip, maxSlips)
	slips := map[string]int{}
	for _, e := range All() {
		nearest, fewest := "", allowed+1
		for _, name := range e.Names() {
			plain := Plain(name)
			n := fewest
			if len(word) <= len(plain)+allowed { // which also keeps a huge argument from taking long
				n = levenshtein.ComputeDistance(word, plain)
			}
			if allowed > 0 && strings.HasPrefix(plain, word) {
				n = min(n, 1)
			}
			if n < fewest {
				nearest, fewest = name, n
			}
		}
		if nearest != "" {
			similar = append(similar, nearest)
			slips[nearest] = fewest
		}
	}
	slices.SortStableFunc(similar, func(a, b string) int { return cmp.Or(slips[a]-slips[b], len(a)-len(b)) })
	best := 0
	for best < min(len(similar), most) && slips[similar[best]] == slips[similar[0]] {
		best++
	}
	return similar[:best]
}

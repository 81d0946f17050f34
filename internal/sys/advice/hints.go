package advice

import "fmt"

// A Hint is a setting or a step that the library, the command and the page each have their own words for.
type Hint int

// The hints. The library's words, below, show how each fits in a sentence, and which take a value.
const (
	Format Hint = iota
	SetFormat
	ReadEach
	LookUp
	Alive
	SetAlive
	Width
	Threshold
	ThresholdOf
	Dither
	WriteMacrocell
	Rule
	DropGrid
	UnmarkedDead
	UnmarkedOpen
	SetUnmarkedOpen
	SetBy
	Scale
	Viewport

	hintCount
)

// Words has the words for each hint. They are a format, if the hint takes a value, and empty if it cannot be followed.
type Words [hintCount]string

var library = Words{
	Format:          "ReadOptions.Format %q",
	SetFormat:       "set ReadOptions.Format to %q",
	ReadEach:        "use ReadEach",
	LookUp:          "look it up with Named",
	Alive:           "ReadOptions.Alive",
	SetAlive:        "set ReadOptions.Alive to '%c'",
	Width:           "ReadOptions.Width",
	Threshold:       "ReadOptions.Threshold",
	ThresholdOf:     "ReadOptions.Threshold %.3f",
	Dither:          "ReadOptions.Dither",
	WriteMacrocell:  "write it in the format Macrocell",
	Rule:            "Pattern.WithRule",
	DropGrid:        "give the pattern a rule without it, by Pattern.WithRule",
	UnmarkedDead:    "Options.Unmarked = UnmarkedDead",
	UnmarkedOpen:    "Options.Unmarked = UnmarkedOpen",
	SetUnmarkedOpen: "set Options.Unmarked to UnmarkedOpen",
	SetBy:           "use PlanSweep with SweepOptions.By",
	Scale:           "Options.Scale",
	Viewport:        "Options.Viewport",
}

// String returns the hint in the library's words.
func (h Hint) String() string { return library[h] }

// With returns the hint with the value that its words take.
func (h Hint) With(value any) fmt.Stringer { return step{h, value} }

// A step is a hint with its value, which is nil if it takes none.
type step struct {
	hint  Hint
	value any
}

func stepOf(arg any) (step, bool) {
	if hint, ok := arg.(Hint); ok {
		return step{hint: hint}, true
	}
	s, ok := arg.(step)
	return s, ok
}

func (s step) String() string { return s.in(&library) }

func (s step) in(words *Words) string {
	if s.value == nil {
		return words[s.hint]
	}
	return fmt.Sprintf(words[s.hint], s.value)
}

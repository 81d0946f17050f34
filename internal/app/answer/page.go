package answer

import (
	"math/big"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
	"github.com/vida-life/vida/parent"
)

// A State is what the page is told of its universe after each request.
type State struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Rule  string `json:"rule"`
	World string `json:"world"`
	Figures
	Frame Rect `json:"frame"`
	// Bounded says that the frame is all there is.
	Bounded bool   `json:"bounded"`
	CanUndo bool   `json:"can_undo"`
	Note    string `json:"note,omitempty"`
}

// NewState describes a pattern in a world. The caller sets ID, Bounded, CanUndo and Note.
func NewState(p *life.Pattern, world life.World) State {
	if world == 0 {
		world = life.Plane
	}
	return State{
		Name:    p.Name(),
		Rule:    p.Rule().String(),
		World:   world.String(),
		Figures: NewFigures(p),
		Frame:   NewRect(p.Frame()),
	}
}

// A Report is one line of the page's step backward. The last has a State or a Failure.
type Report struct {
	Steps int64   `json:"steps,omitempty"`
	Done  float64 `json:"done,omitempty"`
	*Verdict
	State *State `json:"state,omitempty"`
	*Failure
}

// Orphan is the page's word in place of "none", once it has an orphan to light up.
const Orphan = "orphan"

// NewProgress reports a search that is under way.
func NewProgress(p parent.Progress) Report { return Report{Steps: p.Conflicts, Done: max(0, p.Done)} }

// Findings is what the page shows of a pattern's objects.
type Findings struct {
	// Facts is pairs of a label and a value, to be shown as they are.
	Facts    [][2]string `json:"facts"`
	Identity Identity    `json:"identity"`
	Objects  []Finding   `json:"objects"`
}

// A Finding is one object of a census, with its picture as a data URL.
type Finding struct {
	Count
	Thumbnail string `json:"thumbnail,omitempty"`
}

// NewFindings describes the result of object.Identify, with no objects yet.
func NewFindings(info object.Info) Findings {
	id := NewIdentity(info)
	f := Findings{Identity: id, Objects: []Finding{}}
	f.addFact("Kind", orNull(string(id.Kind)))
	f.addFact("Name", id.Name)
	f.addFact("Period", id.Period)
	f.addFact("Speed", id.Speed)
	f.addFact("Apgcode", id.Apgcode)
	f.addFact("Lifespan", id.Lifespan)
	return f
}

// AddContact adds the generation at which the objects first touch.
func (f *Findings) AddContact(generation *big.Int) {
	f.addFact("First contact", new("generation "+generation.String()))
}

// AddObject adds one object of the census. The thumbnail may be empty.
func (f *Findings) AddObject(c object.Count, thumbnail string) {
	f.Objects = append(f.Objects, Finding{Count: NewCount(c), Thumbnail: thumbnail})
}

func (f *Findings) addFact(label string, value *string) {
	if value != nil {
		f.Facts = append(f.Facts, [2]string{label, *value})
	}
}

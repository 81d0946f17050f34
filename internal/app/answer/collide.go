package answer

import (
	"io"

	"github.com/vida-life/vida/collide"
	"github.com/vida-life/vida/object"
)

// A Contact is when and where a scene's objects first touch.
type Contact struct {
	Generation string `json:"generation"`
	X          string `json:"x"`
	Y          string `json:"y"`
}

// NewContact describes a contact. Nil, for objects that never touch, stays nil.
func NewContact(c *collide.Contact) *Contact {
	if c == nil {
		return nil
	}
	return &Contact{Generation: c.Generation.String(), X: c.X.String(), Y: c.Y.String()}
}

// A Flight says whether a glider gets through a wall.
type Flight struct {
	Passes  bool     `json:"passes"`
	Contact *Contact `json:"contact"`
}

// NewFlight describes the result of collide.Arrowslit.
func NewFlight(f collide.Flight) Flight {
	return Flight{Passes: f.Passes, Contact: NewContact(f.Contact)}
}

// A Reaction is a scene's first contact, and what the scene leaves.
type Reaction struct {
	Contact *Contact `json:"contact"`
	Census
}

// NewReaction describes a scene. Contact is nil if nothing touches, and left is nil if the scene has not settled.
func NewReaction(contact *collide.Contact, left *object.Ash) Reaction {
	return Reaction{Contact: NewContact(contact), Census: NewCensus(left)}
}

// A Survey is all that can come of a ship and a target. It is complete unless the sweep was cut short.
type Survey struct {
	Collisions []Collision `json:"collisions"`
	Passes     []Course    `json:"passes"`
	Search
}

// A Search says how far one has come.
type Search struct {
	// Tried counts the scenes, whether or not they were kept.
	Tried    int64 `json:"tried,string"`
	Complete bool  `json:"complete"`
}

// A Course is a ship's way toward a target.
type Course struct {
	Direction string `json:"direction"`
	Lane      int64  `json:"lane,string"`
}

// A Collision is one way in which a ship hits a target.
type Collision struct {
	Course
	Second *Course `json:"second,omitempty"`
	RLE    string  `json:"rle"`
	Reaction
}

// NewCollisions returns the list of a Survey.
func NewCollisions(w io.Writer) *List[Collision] {
	return &List[Collision]{w: w, opening: `{"collisions":[`}
}

// NewCollision describes one result of a sweep.
func NewCollision(c collide.Collision) Collision {
	shape := Collision{Course: Course(c.Course), RLE: c.Scene.String(), Reaction: NewReaction(&c.Contact, c.Ash)}
	if c.Second != nil {
		shape.Second = new(Course(*c.Second))
	}
	return shape
}

// NewSurvey returns the end of a list of collisions.
func NewSurvey(passes []collide.Course, s Search) Survey {
	survey := Survey{Collisions: []Collision{}, Passes: make([]Course, len(passes)), Search: s}
	for i, pass := range passes {
		survey.Passes[i] = Course(pass)
	}
	return survey
}

// Catalyses is the results of a search for catalysts, with those of one group together.
type Catalyses struct {
	Results []Catalysis `json:"results"`
	Search
}

// A Catalysis is a reaction with its catalysts. Objects and Survives are null if it does not settle.
type Catalysis struct {
	// Group is the same for the results that have the same outcome. It counts from 1.
	Group     int        `json:"group,string"`
	RLE       string     `json:"rle"`
	Catalysts []Catalyst `json:"catalysts"`
	Recovered int        `json:"recovered,string"`
	Objects   []Count    `json:"objects"`
	Survives  *bool      `json:"survives"`
}

// A Catalyst is one in its place. Its RLE has that too.
type Catalyst struct {
	Place
	Apgcode string `json:"apgcode"`
	Name    string `json:"name"`
	Touched int    `json:"touched,string"`
}

// NewCatalyses returns the list of a Catalyses.
func NewCatalyses(w io.Writer) *List[Catalysis] {
	return &List[Catalysis]{w: w, opening: `{"results":[`}
}

// NewCatalysis describes one result of a search for catalysts.
func NewCatalysis(c collide.Catalysis, group int) Catalysis {
	shape := Catalysis{Group: group, RLE: c.Scene.String(), Recovered: c.Recovered}
	for _, one := range c.Catalysts {
		at := one.Pattern.Frame()
		place := Place{X: at.X.String(), Y: at.Y.String(), RLE: one.Pattern.String()}
		shape.Catalysts = append(shape.Catalysts, Catalyst{place, one.Apgcode, one.Name, one.TouchedAt})
	}
	if c.Settles {
		shape.Objects, shape.Survives = newCounts(c.Objects), &c.Survives
	}
	return shape
}

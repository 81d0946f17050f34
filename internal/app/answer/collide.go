package answer

import (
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

// A Survey is all that can come of a ship and a target.
type Survey struct {
	Collisions []Collision `json:"collisions"`
	Passes     []Course    `json:"passes"`
}

// A Course is a ship's way toward a target.
type Course struct {
	Direction string `json:"direction"`
	Lane      int64  `json:"lane,string"`
}

// A Collision is one way in which a ship hits a target.
type Collision struct {
	Course
	RLE string `json:"rle"`
	Reaction
}

// NewSurvey describes the result of collide.Sweep.
func NewSurvey(s collide.Survey) Survey {
	survey := Survey{Collisions: make([]Collision, len(s.Collisions)), Passes: make([]Course, len(s.Passes))}
	for i, c := range s.Collisions {
		survey.Collisions[i] = Collision{
			Course:   newCourse(c.Course),
			RLE:      c.Scene.String(),
			Reaction: NewReaction(&c.Contact, c.Ash),
		}
	}
	for i, pass := range s.Passes {
		survey.Passes[i] = newCourse(pass)
	}
	return survey
}

func newCourse(c collide.Course) Course { return Course{Direction: c.Direction, Lane: c.Lane} }

package answer

import (
	"fmt"
	"math/big"

	"github.com/vida-life/vida/object"
)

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

// NewFindings describes the result of object.Describe, with no objects yet.
func NewFindings(described object.Description) Findings {
	d := NewDescription(described)
	f := Findings{Identity: d.Identity, Objects: []Finding{}}
	f.addFact("Kind", orNull(string(d.Kind)))
	f.addFact("Class", d.Class)
	f.addFact("Name", d.Name)
	f.addFact("Period", d.Period)
	f.addFact("Speed", d.Speed)
	f.addFact("Apgcode", d.Apgcode)
	f.addFact("Population", span(d.MinPopulation, d.MaxPopulation))
	f.addFact("Lifespan", d.Lifespan)
	if d.Growth != nil {
		f.addFact("Growth", new(*d.Growth+" cells a generation"))
	}
	if b := d.Becomes; b != nil && b.Period != nil {
		f.addFact("Becomes", orNull(string(b.Kind)))
		f.addFact("Final period", b.Period)
		f.addFact("Final population", span(b.MinPopulation, b.MaxPopulation))
	}
	f.addFigures(d)
	return f
}

func (f *Findings) addFigures(d Description) {
	if d.Bounds != nil {
		f.addFact("Bounds", new(d.Bounds.Width+" x "+d.Bounds.Height))
	}
	f.addFact("Symmetry", d.Symmetry)
	f.addFact("Mod", d.Mod)
	f.addFact("Heat", twoPlaces(d.Heat))
	f.addFact("Volatility", twoPlaces(d.Volatility))
	f.addFact("Rotor", d.Rotor)
	f.addFact("Stator", d.Stator)
	f.addFact("Rules", span(d.MinRule, d.MaxRule))
}

// span returns "A to B", or just one of them if they are the same. It is nil if they are.
func span(least, most *string) *string {
	if least == nil || most == nil || *least == *most {
		return least
	}
	return new(*least + " to " + *most)
}

func twoPlaces(f *float64) *string {
	if f == nil {
		return nil
	}
	return new(fmt.Sprintf("%.2f", *f))
}

// AddFinalPopulation adds the population of the generation in which the pattern has settled.
func (f *Findings) AddFinalPopulation(n *big.Int) { f.addFact("Final population", new(n.String())) }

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

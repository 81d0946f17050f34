package answer

import (
	"math/big"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

// An Identity says what a pattern is. What does not apply to its kind is null.
type Identity struct {
	Kind          object.Kind `json:"kind"`
	Period        *string     `json:"period"`
	DX            *string     `json:"dx"`
	DY            *string     `json:"dy"`
	Speed         *string     `json:"speed"`
	MinPopulation *string     `json:"min_population"`
	MaxPopulation *string     `json:"max_population"`
	Apgcode       *string     `json:"apgcode"`
	Name          *string     `json:"name"`
	Lifespan      *string     `json:"lifespan"`
	Growth        *string     `json:"growth"`
}

// NewIdentity describes the result of object.Identify.
func NewIdentity(info object.Info) Identity {
	id := Identity{
		Kind:          info.Kind,
		Period:        orNull(decimal(info.Period)),
		DX:            orNull(decimal(info.DX)),
		DY:            orNull(decimal(info.DY)),
		Speed:         orNull(info.Speed),
		MinPopulation: orNull(decimal(info.MinPopulation)),
		MaxPopulation: orNull(decimal(info.MaxPopulation)),
		Apgcode:       orNull(info.Apgcode),
		Name:          orNull(info.Name),
		Lifespan:      orNull(decimal(info.Lifespan)),
	}
	if info.Growth != nil {
		id.Growth = new(info.Growth.RatString())
	}
	return id
}

// A Census is what a pattern leaves. All of it is null if the pattern has not settled.
type Census struct {
	Lifespan   *string `json:"lifespan"`
	Population *string `json:"population"`
	Objects    []Count `json:"objects"`
}

// NewCensus describes the result of object.Census. Nil stands for a pattern that has not settled.
func NewCensus(left *object.Ash) Census {
	if left == nil {
		return Census{}
	}
	return Census{
		Lifespan:   orNull(decimal(left.Lifespan)),
		Population: orNull(decimal(left.Population)),
		Objects:    newCounts(left.Objects),
	}
}

// newCounts never returns nil, which would be written as null.
func newCounts(objects []object.Count) []Count {
	counts := make([]Count, len(objects))
	for i, c := range objects {
		counts[i] = NewCount(c)
	}
	return counts
}

// A Count is one object of a census.
type Count struct {
	Apgcode string `json:"apgcode"`
	Name    string `json:"name"`
	Count   int64  `json:"count,string"`
	// Places is there only if it was asked for.
	Places []Place `json:"places,omitempty"`
}

// A Place is one copy of an object: the top-left cell of its bounds, and its cells from there on.
type Place struct {
	X   string `json:"x"`
	Y   string `json:"y"`
	RLE string `json:"rle"`
}

// NewPlace describes one copy that object.Locate has found. Its RLE has no position.
func NewPlace(p *life.Pattern) Place {
	at := p.Frame()
	atOrigin := p.Translate(new(big.Int).Neg(at.X), new(big.Int).Neg(at.Y))
	return Place{X: at.X.String(), Y: at.Y.String(), RLE: atOrigin.String()}
}

// NewCount describes one object of a census.
func NewCount(c object.Count) Count { return Count{Apgcode: c.Apgcode, Name: c.Name, Count: c.Count} }

// Names is a list of known patterns.
type Names struct {
	Names []Known `json:"names"`
}

// A Known is a pattern that has a name.
type Known struct {
	Name    string      `json:"name"`
	Aliases []string    `json:"aliases"`
	Kind    object.Kind `json:"kind"`
	Apgcode *string     `json:"apgcode"`
}

// NewNames describes the result of object.Names.
func NewNames(list []object.Known) Names {
	names := Names{Names: make([]Known, len(list))}
	for i, k := range list {
		names.Names[i] = Known{Name: k.Name, Aliases: k.Aliases, Kind: k.Kind, Apgcode: orNull(k.Apgcode)}
	}
	return names
}

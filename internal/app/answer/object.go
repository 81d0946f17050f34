package answer

import "github.com/vida-life/vida/object"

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
	census := Census{
		Lifespan:   orNull(decimal(left.Lifespan)),
		Population: orNull(decimal(left.Population)),
		Objects:    make([]Count, len(left.Objects)),
	}
	for i, c := range left.Objects {
		census.Objects[i] = NewCount(c)
	}
	return census
}

// A Count is one object of a census.
type Count struct {
	Apgcode string `json:"apgcode"`
	Name    string `json:"name"`
	Count   int64  `json:"count,string"`
}

// NewCount describes one object of a census.
func NewCount(c object.Count) Count { return Count{Apgcode: c.Apgcode, Name: c.Name, Count: c.Count} }

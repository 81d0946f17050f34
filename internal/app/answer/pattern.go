package answer

import "github.com/vida-life/vida/life"

// A Rect is a pattern's frame, or its bounds.
type Rect struct {
	X      string `json:"x"`
	Y      string `json:"y"`
	Width  string `json:"width"`
	Height string `json:"height"`
}

// NewRect describes a rectangle.
func NewRect(r life.Rect) Rect {
	return Rect{X: r.X.String(), Y: r.Y.String(), Width: r.Width.String(), Height: r.Height.String()}
}

// Figures is what every answer about a pattern holds.
type Figures struct {
	Generation string `json:"generation"`
	Population string `json:"population"`
}

// NewFigures returns a pattern's figures.
func NewFigures(p *life.Pattern) Figures {
	return Figures{Generation: p.Generation().String(), Population: p.Population().String()}
}

// A Pattern is the answer of a command that writes a pattern.
type Pattern struct {
	Figures
	Bounds Rect `json:"bounds"`
	// Engine is the one that ran last, if the pattern was advanced.
	Engine life.Engine `json:"engine,omitempty"`
}

// NewPattern describes a pattern.
func NewPattern(p *life.Pattern) Pattern {
	return Pattern{Figures: NewFigures(p), Bounds: NewRect(p.Bounds())}
}

// Samples is the figures of a run. It is complete unless the run was cut short.
type Samples struct {
	Samples  []Pattern `json:"samples"`
	Complete bool      `json:"complete"`
}

// NewSample describes one generation of a run.
func NewSample(s life.Sample) Pattern {
	return Pattern{Figures: Figures{s.Generation.String(), s.Population.String()}, Bounds: NewRect(s.Bounds)}
}

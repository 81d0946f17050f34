// Package font writes words in cells, as capitals that are five rows high or more.
//
// glyph.go has the characters and accent.go the accents, both as dots. size.go turns dots into cells, and this file
// sets the results in lines.
package font

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/sys/budget"
)

// LeastSize is the height of a capital whose strokes are one cell thick, and have one cell between them.
const LeastSize = height

// The measures of a text, in dots.
const (
	// letterGap parts two glyphs, and lineGap two lines, accents included.
	letterGap = 1
	lineGap   = 2
	// spaceWidth is what a space adds to letterGap.
	spaceWidth = 3
)

// These keep the time that words can take to a fraction of a second, since no context does. Many short lines and one
// long one make a frame that is far larger than the text.
const (
	maxTextBytes = 100_000
	maxSize      = 10_000
	maxGridBytes = 1 << 26
)

// Write returns text as cells, in the least frame that holds its glyphs. Small letters become capitals of the given
// height, and each line goes below the last.
func Write(text string, capitalHeight int, memory budget.Memory) (*grid.Grid, error) {
	if len(text) > maxTextBytes {
		return nil, fmt.Errorf("the text has %d bytes, and the limit is %d", len(text), maxTextBytes)
	}
	if capitalHeight < LeastSize || capitalHeight > maxSize {
		const format = "a capital can be from %d to %d cells high, and not %d"
		return nil, fmt.Errorf(format, LeastSize, maxSize, capitalHeight)
	}
	p := page{size: size(capitalHeight), shapes: map[string]*shape{}}
	for n, line := range strings.Split(text, "\n") {
		if err := p.addLine(line); err != nil {
			return nil, fmt.Errorf("line %d: %w", n+1, err)
		}
	}
	return p.cells(memory)
}

// A page is shapes in their places.
type page struct {
	size   size
	shapes map[string]*shape // by character, with its marks
	placed []placedShape
	frame  image.Rectangle
	// nextTop is the first row that the next line may use.
	nextTop int
}

type placedShape struct {
	*shape
	at image.Point
}

// addLine sets a line below the others.
func (p *page) addLine(line string) error {
	first := len(p.placed)
	x := 0
	top, bottom := 0, int(p.size) // of the line, from the top of its capitals
	for rest := norm.NFD.String(lookalikes.Replace(line)); rest != ""; {
		character := firstCharacter(rest)
		rest = rest[len(character):]
		if strings.TrimSpace(character) == "" {
			x += p.size.dots(spaceWidth)
			continue
		}
		s, err := p.shapeOf(character)
		if err != nil {
			return err
		}
		p.placed = append(p.placed, placedShape{s, image.Pt(x-s.box.Min.X, 0)})
		x += s.box.Dx() + p.size.dots(letterGap)
		top = min(top, s.box.Min.Y)
		bottom = max(bottom, s.box.Max.Y)
	}
	for i := first; i < len(p.placed); i++ {
		s := &p.placed[i]
		s.at.Y = p.nextTop - top
		p.frame = p.frame.Union(s.box.Add(s.at))
	}
	p.nextTop += bottom - top + p.size.dots(lineGap)
	return nil
}

// firstCharacter returns the first rune of a text, with the combining marks that follow it.
func firstCharacter(text string) string {
	for i, r := range text {
		if i > 0 && !unicode.Is(unicode.Mn, r) {
			return text[:i]
		}
	}
	return text
}

func (p *page) shapeOf(character string) (*shape, error) {
	if s, ok := p.shapes[character]; ok {
		return s, nil
	}
	runes := []rune(character)
	g, ok := p.size.glyphOf(runes[0], runes[1:])
	if !ok {
		const format = "the font has no %.8q; it has Latin letters with their accents, digits and common punctuation"
		return nil, fmt.Errorf(format, norm.NFC.String(character))
	}
	p.shapes[character] = new(p.size.shape(g))
	return p.shapes[character], nil
}

// cells draws the page.
func (p *page) cells(memory budget.Memory) (*grid.Grid, error) {
	w, h := p.frame.Dx(), p.frame.Dy()
	switch {
	case len(p.placed) == 0:
		return nil, errors.New("there are no words to write")
	case grid.Bytes(w, h) > maxGridBytes:
		return nil, fmt.Errorf("the text would be %d x %d cells, which is too large", w, h)
	}
	if err := memory.Check(grid.Bytes(w, h), "a text of %d x %d cells", w, h); err != nil {
		return nil, err
	}
	g := grid.New(w, h)
	for _, s := range p.placed {
		for _, stroke := range s.strokes {
			r := stroke.Add(s.at).Sub(p.frame.Min)
			for y := r.Min.Y; y < r.Max.Y; y++ {
				g.Row(y).Fill(r.Min.X, r.Dx())
			}
		}
	}
	return g, nil
}

package picture

import "image/color"

// A Shade is what one pixel of a view shows. It is also its place in the palette.
// The package render exports some of the values, and the page relies on them.
type Shade = uint8

// The shades. Those from Faintest up to Alive stand for ever more live cells.
const (
	Dead Shade = iota
	Unknown
	// MarkedDead and MarkedAlive hold a cell of an orphan.
	MarkedDead
	MarkedAlive
	// Trail is where a flight has passed, and Contact where it first touches something.
	Trail
	Contact
	gridLine
	lettering

	Faintest Shade = 16
	Alive    Shade = 255
)

// faintestInk is the share of ink in Faintest. With less, a lone glider in a wide view would be lost in the paper.
const faintestInk = 0.25

// Palette returns the colour of each shade.
func Palette() color.Palette {
	paper, ink := rgb(0xfbfaf6), rgb(0x1d2b36)
	p := make(color.Palette, 256)
	for i := range p {
		share := faintestInk + (1-faintestInk)*float64(max(0, i-int(Faintest)))/float64(Alive-Faintest)
		mix := func(from, to uint8) uint8 { return uint8(float64(from) + share*(float64(to)-float64(from))) }
		p[i] = color.RGBA{mix(paper.R, ink.R), mix(paper.G, ink.G), mix(paper.B, ink.B), 0xff}
	}
	copy(p, color.Palette{
		Dead:        paper,
		Unknown:     rgb(0xd9d6cd),
		MarkedDead:  rgb(0xfbdcb4),
		MarkedAlive: rgb(0xb84a0c),
		Trail:       rgb(0xc4dde8),
		Contact:     rgb(0xe0242e),
		gridLine:    rgb(0xe6e3da),
		lettering:   ink,
	})
	return p
}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

package picture

import "image/color"

// A Theme is the colours that a palette is made from.
type Theme struct {
	Live, Dead              color.RGBA
	unknown, gridLine       color.RGBA
	markedDead, markedAlive color.RGBA
	trail, contact          color.RGBA
}

// Light returns the theme of dark cells on paper.
func Light() Theme {
	return Theme{
		Live: rgb(0x1d2b36), Dead: rgb(0xfbfaf6),
		unknown: rgb(0xd9d6cd), gridLine: rgb(0xe6e3da),
		markedDead: rgb(0xfbdcb4), markedAlive: rgb(0xb84a0c),
		trail: rgb(0xc4dde8), contact: rgb(0xe0242e),
	}
}

// Dark returns the theme of light cells on slate.
func Dark() Theme {
	return Theme{
		Live: rgb(0xe4e9e6), Dead: rgb(0x14191e),
		unknown: rgb(0x39424b), gridLine: rgb(0x283038),
		markedDead: rgb(0x553414), markedAlive: rgb(0xffa94d),
		trail: rgb(0x24485a), contact: rgb(0xff5560),
	}
}

// The share of the live colour in shades that lie between it and the dead one.
const (
	// With less in Faintest, a lone glider in a wide view would be lost in the paper.
	faintestInk = 0.25
	// With more in these, they would be taken for Faintest. With less, they would not be seen.
	unknownInk = 0.18
	gridInk    = 0.1
)

// ThemeOf returns a theme with the given colours of cells. Its marks are those that stand out from the dead colour.
func ThemeOf(live, dead color.RGBA) Theme {
	t := Light()
	if color.GrayModel.Convert(dead).(color.Gray).Y < 0x80 {
		t = Dark()
	}
	if dead != t.Dead {
		t.unknown = mix(dead, live, unknownInk)
		t.gridLine = mix(dead, live, gridInk)
	}
	t.Live, t.Dead = live, dead
	return t
}

// Palette returns the colour of each shade.
func (t Theme) Palette() color.Palette {
	p := make(color.Palette, 256)
	for i := range p {
		share := faintestInk + (1-faintestInk)*float64(max(0, i-int(Faintest)))/float64(Alive-Faintest)
		p[i] = mix(t.Dead, t.Live, share)
	}
	copy(p, color.Palette{
		Dead:        t.Dead,
		Unknown:     t.unknown,
		MarkedDead:  t.markedDead,
		MarkedAlive: t.markedAlive,
		Trail:       t.trail,
		Contact:     t.contact,
		gridLine:    t.gridLine,
		lettering:   t.Live,
	})
	return p
}

// mix returns the colour that lies a share of the way from one to another.
func mix(from, to color.RGBA, share float64) color.RGBA {
	part := func(from, to uint8) uint8 { return uint8(float64(from) + share*(float64(to)-float64(from))) }
	return color.RGBA{part(from.R, to.R), part(from.G, to.G), part(from.B, to.B), 0xff}
}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

package picture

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

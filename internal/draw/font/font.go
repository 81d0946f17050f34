// Package font writes words in cells, five rows high.
package font

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"unicode"

	"github.com/vida-life/vida/internal/cells/grid"
)

// Each glyph is a character, and then its five rows.
const glyphs = `
A .##. #..# #### #..# #..#
B ###. #..# ###. #..# ###.
C .### #... #... #... .###
D ###. #..# #..# #..# ###.
E #### #... ###. #... ####
F #### #... ###. #... #...
G .### #... #.## #..# .###
H #..# #..# #### #..# #..#
I ### .#. .#. .#. ###
J ..## ...# ...# #..# .##.
K #..# #.#. ##.. #.#. #..#
L #... #... #... #... ####
M #...# ##.## #.#.# #...# #...#
N #..# ##.# #.## #..# #..#
O .##. #..# #..# #..# .##.
P ###. #..# ###. #... #...
Q .##. #..# #..# #.#. .#.#
R ###. #..# ###. #.#. #..#
S .### #... .##. ...# ###.
T ##### ..#.. ..#.. ..#.. ..#..
U #..# #..# #..# #..# .##.
V #...# #...# #...# .#.#. ..#..
W #...# #...# #.#.# ##.## #...#
X #...# .#.#. ..#.. .#.#. #...#
Y #...# .#.#. ..#.. ..#.. ..#..
Z #### ...# .##. #... ####
0 ### #.# #.# #.# ###
1 .#. ##. .#. .#. ###
2 ##. ..# .#. #.. ###
3 ##. ..# .#. ..# ##.
4 #.# #.# ### ..# ..#
5 ### #.. ##. ..# ##.
6 .## #.. ### #.# ###
7 ### ..# .#. .#. .#.
8 ### #.# ### #.# ###
9 ### #.# ### ..# ##.
. . . . . #
, .. .. .. .# #.
! # # # . #
? ##. ..# .#. ... .#.
: . # . # .
; .. .# .. .# #.
' # # . . .
" #.# #.# ... ... ...
- ... ... ### ... ...
+ ... .#. ### .#. ...
= ... ### ... ### ...
_ ... ... ... ... ###
* #.# .#. #.# ... ...
/ ..# ..# .#. #.. #..
( .# #. #. #. .#
) #. .# .# .# #.
< ..# .#. #.. .#. ..#
> #.. .#. ..# .#. #..
# .#.#. ##### .#.#. ##### .#.#.
& .#.. #.#. .#.. #.#. .#.#
@ .##. #.## #.## #... .###
♥ .#.#. ##### ##### .###. ..#..
`

// The measures of the font, in cells.
const (
	height = 5
	// letterGap parts two glyphs, and lineGap two lines.
	letterGap = 1
	lineGap   = 2
	// spaceWidth is what a space adds to letterGap.
	spaceWidth = 3
)

// These bound the memory that words can take, since no option does. Many short lines and one long one make a frame
// that is far larger than the text.
const (
	maxTextBytes = 100_000
	maxGridBytes = 1 << 26
)

// glyph returns the rows of a character, or nil.
func glyph(r rune) []string {
	_, rest, _ := strings.Cut(glyphs, "\n"+string(unicode.ToUpper(r))+" ")
	rows, _, ok := strings.Cut(rest, "\n")
	if !ok {
		return nil
	}
	return strings.Fields(rows)
}

// Write returns text as cells, in the least frame that holds its glyphs. Small letters become capitals, and each line
// goes below the last.
func Write(text string) (*grid.Grid, error) {
	if len(text) > maxTextBytes {
		return nil, fmt.Errorf("the text has %d bytes, and the limit is %d", len(text), maxTextBytes)
	}
	live, frame, err := layOut(text)
	switch {
	case err != nil:
		return nil, err
	case len(live) == 0:
		return nil, errors.New("there are no words to write")
	case grid.Bytes(frame.Dx(), frame.Dy()) > maxGridBytes:
		return nil, fmt.Errorf("the text would be %d x %d cells, which is too large", frame.Dx(), frame.Dy())
	}
	g := grid.New(frame.Dx(), frame.Dy())
	for _, p := range live {
		g.Set(p.X-frame.Min.X, p.Y-frame.Min.Y, true)
	}
	return g, nil
}

// layOut returns the live cells of a text, and the frame of its glyphs.
func layOut(text string) (live []image.Point, frame image.Rectangle, err error) {
	for n, line := range strings.Split(text, "\n") {
		pen := image.Pt(0, n*(height+lineGap))
		for _, r := range line {
			if unicode.IsSpace(r) {
				pen.X += spaceWidth
				continue
			}
			rows := glyph(r)
			if rows == nil {
				const format = "line %d: the font has no %q; it has A to Z, digits and common punctuation"
				return nil, frame, fmt.Errorf(format, n+1, r)
			}
			for y, row := range rows {
				for x, mark := range row {
					if mark == '#' {
						live = append(live, pen.Add(image.Pt(x, y)))
					}
				}
			}
			width := len(rows[0])
			frame = frame.Union(image.Rect(0, 0, width, height).Add(pen))
			pen.X += width + letterGap
		}
	}
	return live, frame, nil
}

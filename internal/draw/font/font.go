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

const (
	height, leading, space = 5, 2, 3
	longestText            = 100_000
)

// Write returns text as cells. Small letters become capitals, and each line goes below the last.
func Write(text string) (*grid.Grid, error) {
	if len(text) > longestText {
		return nil, fmt.Errorf("the text has %d bytes, and the limit is %d", len(text), longestText)
	}
	var live []image.Point
	var bounds image.Rectangle
	for n, line := range strings.Split(text, "\n") {
		at := image.Pt(0, n*(height+leading))
		for _, r := range line {
			if unicode.IsSpace(r) {
				at.X += space
				continue
			}
			_, rest, ok := strings.Cut(glyphs, "\n"+string(unicode.ToUpper(r))+" ")
			if !ok {
				return nil, fmt.Errorf("line %d: the font has no %q; it has A to Z, digits and common punctuation", n+1, r)
			}
			rest, _, _ = strings.Cut(rest, "\n")
			rows := strings.Fields(rest)
			for i := range height * len(rows[0]) {
				if x, y := i/height, i%height; rows[y][x] == '#' {
					live = append(live, at.Add(image.Pt(x, y)))
				}
			}
			bounds = bounds.Union(image.Rect(0, 0, len(rows[0]), height).Add(at))
			at.X += len(rows[0]) + 1
		}
	}
	if len(live) == 0 {
		return nil, errors.New("there are no words to write")
	}
	if grid.Bytes(bounds.Dx(), bounds.Dy()) > 1<<26 {
		return nil, fmt.Errorf("the text would be %d x %d cells, which is too large", bounds.Dx(), bounds.Dy())
	}
	g := grid.New(bounds.Dx(), bounds.Dy())
	for _, p := range live {
		g.Set(p.X-bounds.Min.X, p.Y-bounds.Min.Y, true)
	}
	return g, nil
}

package font

import (
	"image"
	"slices"
	"strings"
	"unicode"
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
¡ # . # # #
¿ .#. ... .#. #.. .##
« ..... .#..# #..#. .#..# .....
» ..... #..#. .#..# #..#. .....
Æ .###### #..#... ######. #..#... #..####
Œ .###### #..#... #..###. #..#... .######
Ø .###. #..## #.#.# ##..# .###.
Ł .#... .#.#. .##.. ##... .####
Đ .###. .#..# ###.# .#..# .###.
Ħ .#..#. ###### .#..#. .####. .#..#.
Ŧ ##### ..#.. .###. ..#.. ..#..
Ŋ #.#. ##.# #..# #..# #.#.
Þ #... ###. #..# ###. #...
ẞ .##. #..# #.#. #..# #.##
`

// seamedGlyphs take the place of some at a size that has seams, which would make the narrow N look like an H.
const seamedGlyphs = `
N #...# ##..# #.#.# #..## #...#`

// height is the rows of a glyph in the table.
const height = 5

// lookalikes spells some characters with those that the table has.
var lookalikes = strings.NewReplacer(
	"ß", "ẞ", "Ð", "Đ", "ð", "Đ", "Ĳ", "IJ", "ĳ", "IJ",
	"‘", "'", "’", "'", "“", `"`, "”", `"`, "–", "-", "—", "-", "…", "...",
)

// A glyph is a character with its accents, at the least size. Its dots count from the letter's top-left one, so those
// of an accent above have a negative y.
type glyph struct {
	dots []image.Point
	// width is that of the letter, and box holds the letter and its accents.
	width int
	box   image.Rectangle
}

// glyphOf returns a character with the combining marks that follow it, if the font has them all.
func (s size) glyphOf(character rune, marks []rune) (g glyph, ok bool) {
	table := glyphs
	hangsBelow := func(mark rune) bool { return accents[mark].isBelow }
	if s%height != 0 && !slices.ContainsFunc(marks, hangsBelow) { // a cedilla needs the narrow one's leg
		table = seamedGlyphs + glyphs
	}
	_, rest, _ := strings.Cut(table, "\n"+string(unicode.ToUpper(character))+" ")
	rows, _, ok := strings.Cut(rest, "\n")
	if !ok || len(marks) > maxAccents || len(marks) > 0 && !unicode.IsLetter(character) {
		return g, false
	}
	letter := strings.Fields(rows)
	g.width = len(letter[0])
	g.add(letter, 0)
	for _, mark := range marks {
		a, ok := accents[mark]
		if !ok {
			return g, false
		}
		g.addAccent(a)
	}
	return g, true
}

// add adds rows from top down, centred on the letter.
func (g *glyph) add(rows []string, top int) {
	corner := image.Pt((g.width-len(rows[0]))/2, top)
	for y, row := range rows {
		for x, mark := range row {
			if mark == '#' {
				g.dots = append(g.dots, corner.Add(image.Pt(x, y)))
			}
		}
	}
	g.box = g.box.Union(image.Rect(0, 0, len(rows[0]), len(rows)).Add(corner))
}

func (g *glyph) has(dot image.Point) bool { return slices.Contains(g.dots, dot) }

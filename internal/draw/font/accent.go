package font

import "strings"

// An accent is the rows of a combining mark. They include the blank one that parts it from its letter, if any.
type accent struct {
	isBelow bool
	// even is for a letter of even width, and odd for the others, so that the accent is centred on each.
	even, odd string
}

// maxAccents is the most on one letter. Vietnamese has two.
const maxAccents = 2

var accents = map[rune]accent{
	'\u0300': {even: ".#.. ..#. ....", odd: "#.. .#. ..."},          // grave
	'\u0301': {even: "..#. .#.. ....", odd: "..# .#. ..."},          // acute
	'\u0302': {even: ".##. #..# ....", odd: ".#. #.# ..."},          // circumflex
	'\u0303': {even: ".#.# #.#. ....", odd: ".##.# #..#. ....."},    // tilde
	'\u0304': {even: "#### ....", odd: "### ..."},                   // macron
	'\u0306': {even: "#..# #### ....", odd: "#.# ### ..."},          // breve
	'\u0307': {even: ".##. ....", odd: ".#. ..."},                   // dot
	'\u0308': {even: "#..# ....", odd: "#.# ..."},                   // diaeresis
	'\u0309': {even: ".##. ..#. ....", odd: "##. .#. ..."},          // hook
	'\u030a': {even: ".##. #..# .##. ....", odd: ".#. #.# .#. ..."}, // ring
	'\u030b': {even: "#..# #..# ....", odd: "#.# #.# ..."},          // double acute
	'\u030c': {even: "#..# .##. ....", odd: "#.# .#. ..."},          // caron
	'\u031b': {even: ".....# ....#.", odd: "....# ...#."},           // horn

	'\u0323': {isBelow: true, even: ".... .##.", odd: "... .#."},          // dot
	'\u0326': {isBelow: true, even: ".... ..#. .#..", odd: "... .#. #.."}, // comma
	'\u0327': {isBelow: true, even: "..#. .##.", odd: ".#. ##."},          // cedilla
	'\u0328': {isBelow: true, even: "..#. ..##", odd: ".#. .##"},          // ogonek
}

// addAccent adds an accent above or below all that the glyph has so far.
func (g *glyph) addAccent(a accent) {
	rows := strings.Fields(a.even)
	if g.width%2 == 1 {
		rows = strings.Fields(a.odd)
	}
	if a.isBelow {
		g.add(rows, g.box.Max.Y)
	} else {
		g.add(rows, g.box.Min.Y-len(rows))
	}
}

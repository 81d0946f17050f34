package format

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
)

// Each line of an MCell file starts with a key: "#RULE 23/3", "#BOARD 80x60", "#WRAP 1", "#D" for a comment, and "#L"
// for runs much like those of RLE. A letter from "a" to "j" is the prefix of a high state.

func isMCellMark(line []byte) bool { return bytes.HasPrefix(line, []byte("#MCell")) }

// MCell writes these two rules as tables of transitions. Golly knows them by their text.
const (
	lifeTable    = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1"
	historyTable = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"
)

type mcellReader struct {
	*rleBody
	board geom.Topology
	// extended says that the history table goes on, and that state 8 is a marked dead cell.
	extended bool
	drawn    bool
}

func readMCell(s *source, opts Options) (pattern.Data, error) {
	notes := &rleReader{metadata: newMetadata(s, opts)}
	r := &mcellReader{rleBody: notes.newBody(), board: geom.Topology{Shape: geom.Box}}
	s.nextFilled() // the mark
	for line, ok := s.nextFilled(); ok; line, ok = s.nextFilled() {
		if beginsPattern(line) {
			r.warnOfAnother()
			break
		}
		if err := r.readLine(line); err != nil {
			return r.d, err
		}
	}
	if r.counting {
		return r.d, errorAt(s.line, "the pattern is cut short after a count")
	}
	if !r.drawn {
		r.warnOnce(noCellsWarning)
	}
	if err := r.setFrame(); err != nil {
		return r.d, err
	}
	r.placeOnBoard()
	return r.d, nil
}

func (r *mcellReader) readLine(line []byte) error {
	key, value, _ := bytes.Cut(line, []byte{' '})
	switch string(key) {
	case "#L":
		return r.cells(value)
	case "#D":
		return r.labelled(string(value))
	case "#RULE", "#GOLLY":
		return r.setFirstRule(strings.TrimSpace(string(value)))
	case "#WRAP":
		r.board.Shape = geom.Torus
		if string(bytes.TrimSpace(value)) == "0" {
			r.board.Shape = geom.Box
		}
	case "#BOARD":
		w, h := &r.board.Width, &r.board.Height
		_, err := fmt.Sscanf(strings.ToLower(strings.ReplaceAll(string(value), " ", "")), "%dx%d", w, h)
		if err != nil || min(*w, *h) < 0 || max(*w, *h) > geom.MaxSide {
			return errorAt(r.line, "the board, %.40q, must be a width and a height, such as 80x60", value)
		}
	default:
		if line[0] != '#' {
			r.warnOnce("%.40q does not start with a key such as #L, and is ignored", line)
		}
	}
	return nil
}

// setFirstRule passes over all rules but the first, since a table goes on for several lines.
func (r *mcellReader) setFirstRule(text string) error {
	switch {
	case r.ruled:
		return nil
	case strings.HasPrefix(text, historyTable):
		r.extended = strings.HasPrefix(text, historyTable+",")
		text = "LifeHistory"
	case text == lifeTable:
		text = "Life"
	}
	return r.setRule(text)
}

// cells draws a line of runs, which it turns into RLE in place.
func (r *mcellReader) cells(line []byte) error {
	if !r.drawn {
		r.d.FirstLine = r.line
		r.drawn = true
	}
	runs := line[:0]
	for i := 0; i < len(line); i++ {
		c := line[i]
		switch {
		case c >= 'a' && c <= 'j' && i+1 < len(line) && isStateLetter(line[i+1]):
			i++
			c = r.letter(lettersPerPrefix*int(c-'a'+1) + int(line[i]-'A'+1))
		case isStateLetter(c):
			c = r.letter(int(c - 'A' + 1))
		case strings.IndexByte(digits+".$ \t", c) < 0:
			return errorAt(r.line, "%q is not a cell of an MCell pattern", c)
		}
		runs = append(runs, c)
	}
	_, err := r.draw(runs)
	return err
}

// letter returns a state as RLE writes it. MCell colours live cells by age, so a state that the rule lacks is alive.
func (r *mcellReader) letter(state int) byte {
	if r.extended && state == 8 {
		state = 4
	}
	if state > min(r.family.LastState(), lettersPerPrefix) {
		state = 1
	}
	return byte('A' + state - 1)
}

// placeOnBoard makes the board the rule's grid. As in Golly, the cells start at its top-left corner, and then move by
// half of the room that they leave, rounded up.
func (r *mcellReader) placeOnBoard() {
	w, h := r.board.Width, r.board.Height
	if w > 0 || h > 0 {
		r.d.Topology = r.board
		used := drawnCells(r.d)
		dx := (w + 1 - int(used.W.Int64())) / 2
		dy := (h + 1 - int(used.H.Int64())) / 2
		r.left, r.top = -(w / 2), -(h / 2)
		if (dx > 0 || dy > 0) && !used.Empty() {
			r.left, r.top = r.left+dx, r.top+dy
		}
	}
	r.place()
}

// drawnCells returns the least rectangle that holds the live and the marked cells of a pattern at the origin.
func drawnCells(d pattern.Data) quadtree.Rect {
	switch {
	case d.Unmarked != nil:
		d.Unmarked.Invert()
		defer d.Unmarked.Invert()
		return quadtree.RectOf(d.Unmarked.Bounds())
	case d.Sparse != nil && d.Sparse.Marked != nil:
		return d.Live().Union(d.Sparse.Marked.Bounds())
	}
	return d.Live()
}

package life

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/vida-life/vida/internal/cells/geom"
	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/quadtree"
	"github.com/vida-life/vida/internal/sys/advice"
)

// A pattern's text is an RLE or a macrocell file. Whatever that file would lose follows it in a trailer:
//
//	#V frame X Y WIDTH HEIGHT   the frame, if the file gives another
//	#V name "..."               the notes, quoted as in Go, if a file or JSON would change any of them
//	#V author "..."
//	#V comment "..."
//	#V history                  the pattern is from a LifeHistory file
//	#V marks "..."              the dead cells that it marks, as the text of a pattern
//
// Programs store this text, so a key and its meaning are kept for good.
const trailerTag = "#V "

// mostCellsAsRuns is the largest population whose text is RLE. A quadtree of a few lines can hold far more cells,
// whose runs would fill the memory. Much less would deny ordinary soups the format that every program reads.
const mostCellsAsRuns = 1 << 22

// MarshalText implements [encoding.TextMarshaler], so a pattern is a string in JSON. The text is RLE, or a macrocell
// file for a huge pattern. Anything that such a file would lose follows it, in comments that start with "#V".
// So UnmarshalText restores all but the pattern's [Pattern.Format].
func (p Pattern) MarshalText() ([]byte, error) {
	d := p.data()
	body := d
	notesSurvive := notesSurviveAFile(d)
	if !notesSurvive {
		body.Name, body.Author, body.Comments = "", "", nil
	}
	text, f, err := asFile(body)
	if err != nil {
		return nil, err
	}
	frame := d.Frame()
	if f == Macrocell || d.Topology.Shape != geom.Plane && !frame.In(d.OnGrid(frame)) {
		text = fmt.Appendf(text, "%sframe %d %d %d %d\n", trailerTag, frame.X, frame.Y, frame.W, frame.H)
	}
	if !notesSurvive {
		text = fmt.Appendf(text, "%sname %q\n", trailerTag, d.Name)
		text = fmt.Appendf(text, "%sauthor %q\n", trailerTag, d.Author)
		for _, comment := range d.Comments {
			text = fmt.Appendf(text, "%scomment %q\n", trailerTag, comment)
		}
	}
	if d.History {
		text = fmt.Appendf(text, "%shistory\n", trailerTag)
	}
	if marks, ok := d.Marks(); ok {
		file, _, err := asFile(marks)
		if err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, "%smarks %q\n", trailerTag, file)
	}
	return text, nil
}

// asFile returns d as RLE if that suits it, and else as a macrocell file.
func asFile(d pattern.Data) ([]byte, Format, error) {
	var file bytes.Buffer
	hasFewRuns := d.Unknown != nil || d.Population().Cmp(big.NewInt(mostCellsAsRuns)) <= 0
	if !hasFewRuns || Write(&file, wrap(d), RLE) != nil { // a refusal writes nothing
		err := Write(&file, wrap(d), Macrocell)
		return file.Bytes(), Macrocell, err
	}
	text := file.Bytes()
	// RLE leaves out a position that is the default. But WithRule moves a pattern that was given none.
	if d.Placed && d.Topology.Shape == geom.Plane && !bytes.HasPrefix(text, []byte("#CXRLE")) {
		text = append([]byte("#CXRLE Pos=0,0\n"), text...)
	}
	return text, RLE, nil
}

// notesSurviveAFile reports whether d's name, author and comments would be read back as they are.
func notesSurviveAFile(d pattern.Data) bool {
	if d.Name == "" && d.Author == "" && len(d.Comments) == 0 {
		return true
	}
	notes := pattern.New(grid.New(0, 0))
	notes.Name, notes.Author, notes.Comments = d.Name, d.Author, d.Comments
	file := wrap(notes).String()
	if !utf8.ValidString(file) { // a file keeps such bytes, but JSON would not
		return false
	}
	p, err := ReadWith(strings.NewReader(file), &ReadOptions{Format: RLE})
	if err != nil {
		return false
	}
	read := p.data()
	return read.Name == d.Name && read.Author == d.Author && slices.Equal(read.Comments, d.Comments)
}

// UnmarshalText implements [encoding.TextUnmarshaler]. It takes the text of MarshalText, or any that [Read] does.
// It is the one method that changes a pattern, so call it only on one that nothing else uses yet.
func (p *Pattern) UnmarshalText(text []byte) error {
	file, trailer := cutTrailer(text)
	read, err := Read(bytes.NewReader(file))
	if err != nil {
		return err
	}
	d := read.data()
	d.FirstLine = 0 // the caller has no file in which to look up a line
	number := bytes.Count(file, []byte("\n"))
	for line := range strings.Lines(string(trailer)) {
		number++
		key, value, _ := strings.Cut(strings.TrimSpace(line[len(trailerTag):]), " ")
		d, err = restore(d, key, value)
		if err != nil {
			return advice.AtLine(number, "%s%.20s: %w", trailerTag, key, err)
		}
	}
	*p = *wrap(d)
	return nil
}

// cutTrailer parts the lines at the end of text that start with trailerTag from the rest.
func cutTrailer(text []byte) (file, trailer []byte) {
	end := len(text)
	for end > 0 {
		start := bytes.LastIndexByte(text[:end-1], '\n') + 1
		if !bytes.HasPrefix(text[start:end], []byte(trailerTag)) {
			break
		}
		end = start
	}
	return text[:end], text[end:]
}

// restore returns d with what one line of a trailer says.
func restore(d pattern.Data, key, value string) (pattern.Data, error) {
	switch key {
	case "frame":
		return restoreFrame(d, value)
	case "history":
		d.History = true
		return d, nil
	}
	text, err := strconv.Unquote(value)
	switch key {
	case "name":
		d.Name = text
	case "author":
		d.Author = text
	case "comment":
		d.Comments = append(d.Comments, text)
	case "marks":
		if err == nil {
			return restoreMarks(d, text)
		}
	default:
		return d, errors.New("this key is not known")
	}
	return d, err
}

func restoreFrame(d pattern.Data, value string) (pattern.Data, error) {
	frame := quadtree.Rect{X: new(big.Int), Y: new(big.Int), W: new(big.Int), H: new(big.Int)}
	_, err := fmt.Sscanf(value+"\n", "%d %d %d %d\n", frame.X, frame.Y, frame.W, frame.H)
	if err != nil || frame.W.Sign() < 0 || frame.H.Sign() < 0 {
		return d, fmt.Errorf("%.40q must be x, y, a width and a height", value)
	}
	if !d.Used().In(frame) {
		return d, errors.New("a cell lies outside it")
	}
	return d.InFrame(frame, 0)
}

func restoreMarks(d pattern.Data, file string) (pattern.Data, error) {
	marks, err := Read(strings.NewReader(file))
	if err != nil {
		return d, err
	}
	if !marks.data().Live().In(d.Frame()) {
		return d, errors.New("a mark lies outside the frame")
	}
	return d.WithMarks(marks.data(), 0)
}

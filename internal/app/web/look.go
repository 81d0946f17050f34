package web

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/render"
)

// This file has the routes that send a session's scene as it is.

func (s *server) show(w http.ResponseWriter, _ *http.Request, u *session) error {
	return reply(w, u.state(""))
}

// The shades of a view beside those of the package render: a cell of a job's overlay, on a dead and on a live cell.
// The page has the same numbers.
const (
	dotOnDead  = 12
	dotOnAlive = 13
)

// view sends a byte for each visible pixel, which is its shade.
func (s *server) view(w http.ResponseWriter, r *http.Request, u *session) error {
	v, err := parseView(r.URL.Query())
	if err != nil {
		return err
	}
	now, marked := u.shown()
	img, err := render.SampleOrphan(now.pattern, marked.orphan, v)
	if err != nil {
		return err
	}
	if marked.overlay != nil {
		dots, err := render.Sample(marked.overlay, v)
		if err != nil {
			return err
		}
		addDots(img.Pix, dots.Pix)
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Length", strconv.Itoa(len(img.Pix)))
	_, err = w.Write(img.Pix)
	return err
}

func addDots(shades, dots []uint8) {
	for i, dot := range dots {
		switch {
		case dot < render.Faintest:
		case shades[i] < render.Faintest:
			shades[i] = dotOnDead
		default:
			shades[i] = dotOnAlive
		}
	}
}

func parseView(query url.Values) (render.View, error) {
	const shiftBits, sideBits = 12, 14
	x, errX := number(query.Get("x"))
	y, errY := number(query.Get("y"))
	shift, errShift := strconv.ParseUint(query.Get("shift"), 10, shiftBits)
	width, errWidth := strconv.ParseUint(query.Get("width"), 10, sideBits)
	height, errHeight := strconv.ParseUint(query.Get("height"), 10, sideBits)
	if err := cmp.Or(errX, errY, errShift, errWidth, errHeight); err != nil {
		return render.View{}, err
	}
	if width*height > maxPixels {
		return render.View{}, fmt.Errorf("a view may have %d pixels", maxPixels)
	}
	return render.View{X: x, Y: y, Shift: int(shift), Width: int(width), Height: int(height)}, nil
}

// A capped buffer holds a file to be sent, and fails once it has been given more bytes than it had room for.
type capped struct {
	text bytes.Buffer
	room int
	// advice says how to get a smaller file.
	advice string
}

func (c *capped) Write(p []byte) (int, error) {
	c.room -= len(p)
	if c.room < 0 {
		return 0, refusal{http.StatusUnprocessableEntity, "the file would be too large for the page; " + c.advice}
	}
	return c.text.Write(p)
}

// part returns the pattern that a request for a file names: by default the one on the board.
func (s scene) part(name string) (*life.Pattern, error) {
	switch name {
	case "":
		return s.asFile(s.pattern), nil
	case "start":
		return s.asFile(s.start.pattern), nil
	case "target":
		if s.target == nil {
			return nil, errors.New("the pattern is no ancestor that has been found")
		}
		return s.asFile(s.target), nil
	case "selection":
		if s.selection == nil {
			return nil, errNoSelection
		}
		return s.selection.piece.WithRule(withoutGrid(s.pattern.Rule())).WithName("").WithComments(), nil
	}
	return nil, fmt.Errorf("part %.20q is not known; use start, target or selection", name)
}

// file sends a pattern of the present scene, as a pattern file or as a picture.
func (s *server) file(w http.ResponseWriter, r *http.Request, u *session) error {
	query := r.URL.Query()
	file := &capped{room: maxBodyBytes, advice: "save it as a macrocell file"}
	if most, err := strconv.Atoi(query.Get("most")); err == nil {
		file.room = min(file.room, most)
	}
	now := u.present()
	p, err := now.part(query.Get("part"))
	if err != nil {
		return err
	}
	name := query.Get("format")
	switch name {
	case string(render.PNG), string(render.SVG):
		opts := &render.Options{World: now.runWorld(), Theme: render.Theme(query.Get("theme")), MaxMemory: s.memory}
		err = render.Write(r.Context(), file, p, render.Format(name), opts)
	case string(life.RLE), string(life.Macrocell):
		opts := &life.WriteOptions{MaxMemory: s.memory}
		err = life.WriteContext(r.Context(), file, p, life.Format(name), opts)
	default:
		err = fmt.Errorf("format %.20q is not known; use rle, mc, png or svg", name)
	}
	if err != nil {
		return err
	}
	// A job may have changed the scene since the page last heard of it.
	w.Header().Set("Vida-Revision", now.revision)
	w.Header().Set("Vida-Start-Revision", now.start.revision)
	return sendFile(w, name, file.text.Bytes())
}

func sendFile(w http.ResponseWriter, extension string, content []byte) error {
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", `attachment; filename="pattern.`+extension+`"`)
	_, err := w.Write(content)
	return err
}

package web

import (
	"bytes"
	"cmp"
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

// view sends a byte for each visible pixel, which is its shade in the package render.
func (s *server) view(w http.ResponseWriter, r *http.Request, u *session) error {
	v, err := parseView(r.URL.Query())
	if err != nil {
		return err
	}
	now := u.present()
	img, err := render.SampleOrphan(now.pattern, now.orphan, v)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Length", strconv.Itoa(len(img.Pix)))
	_, err = w.Write(img.Pix)
	return err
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
}

func (c *capped) Write(p []byte) (int, error) {
	c.room -= len(p)
	if c.room < 0 {
		const message = "the file would be too large for the page; save it as a macrocell file"
		return 0, refusal{http.StatusUnprocessableEntity, message}
	}
	return c.text.Write(p)
}

// file sends the present scene as a pattern or as a picture.
func (s *server) file(w http.ResponseWriter, r *http.Request, u *session) error {
	file := &capped{room: maxBodyBytes}
	if most, err := strconv.Atoi(r.URL.Query().Get("most")); err == nil {
		file.room = min(file.room, most)
	}
	now := u.present()
	name := r.URL.Query().Get("format")
	var err error
	switch name {
	case string(render.PNG), string(render.SVG):
		opts := &render.Options{World: now.world, MaxMemory: s.memory}
		err = render.Write(r.Context(), file, now.pattern, render.Format(name), opts)
	case string(life.RLE), string(life.Macrocell):
		opts := &life.WriteOptions{MaxMemory: s.memory}
		err = life.WriteContext(r.Context(), file, now.pattern, life.Format(name), opts)
	default:
		err = fmt.Errorf("format %.20q is not known; use rle, mc, png or svg", name)
	}
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", `attachment; filename="pattern.`+name+`"`)
	_, err = file.text.WriteTo(w)
	return err
}

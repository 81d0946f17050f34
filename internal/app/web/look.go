package web

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"strconv"

	"github.com/vida-life/vida/internal/draw/picture"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/render"
)

// view sends a shade for each visible pixel, and nothing else.
func (s *server) view(w http.ResponseWriter, r *http.Request, u *session) error {
	query := r.URL.Query()
	x, errX := number(query.Get("x"))
	y, errY := number(query.Get("y"))
	shift, errShift := strconv.ParseUint(query.Get("shift"), 10, 12)
	width, errWidth := strconv.ParseUint(query.Get("width"), 10, 14)
	height, errHeight := strconv.ParseUint(query.Get("height"), 10, 14)
	if err := cmp.Or(errX, errY, errShift, errWidth, errHeight); err != nil {
		return err
	}
	if width*height > maxPixels {
		return fmt.Errorf("a view may have %d pixels", maxPixels)
	}
	now, v := u.present(), picture.View{X: x, Y: y, Shift: int(shift), W: int(width), H: int(height)}
	shades := picture.Sample(contents(now.Pattern), v)
	if now.core != nil {
		picture.MarkCore(shades, contents(now.core), v)
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Length", strconv.Itoa(len(shades)))
	_, err := w.Write(shades)
	return err
}

// A capped buffer holds a file to be sent, up to a limit.
type capped struct {
	text bytes.Buffer
	room int
}

func (c *capped) Write(p []byte) (int, error) {
	if c.room -= len(p); c.room < 0 {
		return 0, refusal{http.StatusUnprocessableEntity, "the file would be too large for the page; save it as a macrocell file"}
	}
	return c.text.Write(p)
}

// file sends the present scene as a pattern or as a picture.
func (s *server) file(w http.ResponseWriter, r *http.Request, u *session) (err error) {
	now, name, file := u.present(), r.URL.Query().Get("format"), &capped{room: maxBody}
	if most, err := strconv.Atoi(r.URL.Query().Get("most")); err == nil {
		file.room = min(file.room, most)
	}
	switch name {
	case string(render.PNG), string(render.SVG):
		err = render.Write(r.Context(), file, now.Pattern, render.Format(name), &render.Options{World: now.world, MaxMemory: s.memory})
	case string(life.RLE), string(life.Macrocell):
		err = life.WriteContext(r.Context(), file, now.Pattern, life.Format(name), &life.WriteOptions{MaxMemory: s.memory})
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

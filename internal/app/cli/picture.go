package cli

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/collide"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/render"
)

// addPicture adds --picture. The subject is what it shows.
func (a *app) addPicture(cmd *cobra.Command, subject string) {
	cmd.Flags().StringVar(&a.picture, "picture", "", "draw "+subject+" in this `file`: .png, .svg or .gif")
}

// pictureFormat returns the format that a file's extension names.
func pictureFormat(path string) (render.Format, error) {
	f := render.Format(strings.TrimPrefix(strings.ToLower(filepath.Ext(path)), "."))
	if f != render.PNG && f != render.SVG && f != render.GIF {
		return f, fmt.Errorf("%s: a picture's name must end in .png, .svg or .gif", path)
	}
	return f, nil
}

// writePicture calls draw with the file of --picture, if one is wanted.
func (a *app) writePicture(draw func(io.Writer, render.Format, *render.Options) error) error {
	if a.picture == "" {
		return nil
	}
	f, err := pictureFormat(a.picture)
	if err != nil {
		return err
	}
	return a.writeFile(a.picture, func(w io.Writer) error { return draw(w, f, a.renderOptions()) })
}

// drawFlight draws a scene up to its contact, which is nil if there is none, if a picture is wanted.
func (a *app) drawFlight(ctx context.Context, scene *life.Pattern, contact *collide.Contact) error {
	return a.writePicture(func(w io.Writer, f render.Format, opts *render.Options) error {
		if contact == nil {
			return render.WriteFlight(ctx, w, scene, nil, f, opts)
		}
		opts.Generations = contact.Generation
		return render.WriteFlight(ctx, w, scene, &life.Point{X: contact.X, Y: contact.Y}, f, opts)
	})
}

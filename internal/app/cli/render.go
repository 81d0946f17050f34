package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/sys/brief"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/render"
)

func (a *app) render() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "render [PATTERN] -o FILE",
		Short: "Draw a pattern as PNG or SVG, or its run as a GIF",
		Long: `Draw a pattern as PNG or SVG, or its run as a GIF that loops.

A GIF shows -n generations. Without -n, it shows one period of an oscillator, a spaceship,
a gun or a puffer. PNG and SVG show generation -n.

The view follows a spaceship, and lets gliders that escape leave it. A pattern that is too
wide for a pixel a cell is shaded by density.`,
		Example: `  vida render gosper-gun -o gun.gif
  vida render acorn -n 5206 --theme dark -o acorn.png
  vida render puffer-train -n 400 --follow --fps 25 --colours gold,navy -o train.gif
  vida text HELLO | vida parent --back 8 | vida render -n 8 -o hello.gif`,
	}
	flags := addRenderFlags(cmd)
	cmd.Flags().StringVarP(&a.file, "output", "o", "", "write the picture to this `file`")
	var to string
	addChoice(cmd, &to, "to", "the picture's format (default: by the extension of -o, else png)", "png", "svg", "gif")
	a.addRule(cmd)
	a.addInput(cmd)

	return a.command(cmd, func(ctx context.Context, args []string) error {
		f, err := a.renderFormat(render.Format(to))
		if err != nil {
			return err
		}
		opts := a.renderOptions()
		if err := flags.apply(cmd, f, opts); err != nil {
			return err
		}
		p, err := a.read(ctx, firstInput(args), life.ReadOptions{})
		if err != nil {
			return err
		}
		if f != render.GIF {
			return a.renderStill(ctx, p, f, opts)
		}
		return a.write(ctx, func(w io.Writer) error {
			return render.WriteWithProgress(ctx, w, p, f, opts, a.showGeneration)
		})
	})
}

// renderFormat returns the format to draw in, given that of --to, which may be empty.
func (a *app) renderFormat(to render.Format) (render.Format, error) {
	switch {
	case a.file == "" && to != render.SVG && isTerminal(a.stdout):
		return "", errors.New("a picture cannot go to a terminal; give -o FILE")
	case a.file != "" && to == "":
		return pictureFormat(a.file)
	}
	return cmp.Or(to, render.PNG), nil
}

// renderStill draws one generation, in the view of --view or else in that of the action.
// It says so if that leaves out any live cell.
func (a *app) renderStill(ctx context.Context, p *life.Pattern, f render.Format, opts *render.Options) (err error) {
	run := &life.Options{World: opts.World, Threads: a.threads, MaxMemory: opts.MaxMemory, Progress: a.showGeneration}
	if opts.Generations.Sign() > 0 {
		p, err = life.Advance(ctx, p, opts.Generations, run)
		if err != nil {
			return err
		}
		opts.Generations = nil
	}
	view := opts.Viewport
	if view == nil {
		action, err := render.Action(ctx, p, opts)
		if err != nil {
			return err
		}
		view = &action
	}
	hidden, err := cellsOutside(ctx, p, *view, run)
	if err != nil {
		return err
	}
	if hidden.Sign() > 0 {
		opts.Viewport = view
	}
	err = a.write(ctx, func(w io.Writer) error { return render.Write(ctx, w, p, f, opts) })
	if err == nil && hidden.Sign() > 0 {
		const format = "the picture leaves out %s of %s live cells; %s shows them all"
		a.note(format, brief.Number(hidden), brief.Number(p.Population()), viewAdvice(p.Bounds()))
	}
	return err
}

// cellsOutside returns the number of live cells that do not lie in a view.
func cellsOutside(ctx context.Context, p *life.Pattern, view life.Rect, opts *life.Options) (*big.Int, error) {
	holds := func(start, length, innerStart, innerLength *big.Int) bool {
		end, innerEnd := new(big.Int).Add(start, length), new(big.Int).Add(innerStart, innerLength)
		return start.Cmp(innerStart) <= 0 && innerEnd.Cmp(end) <= 0
	}
	live := p.Bounds()
	if holds(view.X, view.Width, live.X, live.Width) && holds(view.Y, view.Height, live.Y, live.Height) {
		return new(big.Int), nil // which spares a copy of the cells
	}
	shown, err := life.Edit(ctx, p, []life.Change{{Crop: &view}}, opts)
	if err != nil {
		return nil, err
	}
	return new(big.Int).Sub(p.Population(), shown.Population()), nil
}

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/render"
)

func (a *app) render() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "render [PATTERN] -o FILE",
		Short: "Draw a pattern as PNG or SVG, or its run as a GIF",
		Long: `Draw a pattern as PNG or SVG, or its run as a GIF that loops.

A GIF shows -n generations, in a view that holds them all. PNG and SVG show the last.
A pattern that is too wide for a pixel a cell is shaded by density.`,
		Example: `  vida render gosper-gun -n 90 -o gun.gif
  vida text HELLO | vida parent --back 8 | vida render -n 8 -o hello.gif`,
	}
	flags := cmd.Flags()
	generations := countFlag{new(big.Int)}
	flags.VarP(generations, "generations", "n",
		fmt.Sprintf("how many generations to run (default %d for a GIF)", gifGenerations))
	flags.StringVarP(&a.file, "output", "o", "", "write the picture to this `file`")
	var to string
	addChoice(cmd, &to, "to", "the picture's format (default: by the extension of -o, else png)", "png", "svg", "gif")
	scale := flags.Int("scale", 0, "the side of a cell in `pixels` (default: to suit the pattern)")
	world := addWorld(cmd, theRulesWorld)
	a.addRule(cmd)
	a.addInput(cmd)

	return a.command(cmd, func(ctx context.Context, args []string) error {
		f, err := a.renderFormat(render.Format(to))
		if err != nil {
			return err
		}
		if f == render.GIF && !flags.Changed("generations") {
			generations.SetInt64(gifGenerations)
		}
		p, err := a.read(ctx, firstInput(args), life.ReadOptions{})
		if err != nil {
			return err
		}
		opts := a.renderOptions()
		opts.Generations = generations.Int
		opts.World = world.get()
		opts.Scale = *scale
		return a.write(ctx, func(w io.Writer) error {
			return render.WriteWithProgress(ctx, w, p, f, opts, a.showGeneration)
		})
	})
}

// gifGenerations is the default of -n for a GIF. It is a multiple of the commonest periods, so their loops are smooth.
const gifGenerations = 60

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

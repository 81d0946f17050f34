package cli

import (
	"cmp"
	"context"
	"errors"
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
		Example: "  vida render gosper-gun -n 90 -o gun.gif\n  vida text HELLO | vida parent --back 3 | vida render -n 3 -o hello.gif",
	}
	flags, generations, kind := cmd.Flags(), countFlag{new(big.Int)}, ""
	flags.VarP(generations, "generations", "n", "how many generations to run (default 60 for a GIF)")
	flags.StringVarP(&a.file, "output", "o", "", "write the picture to this `file`")
	addChoice(cmd, &kind, "to", "the picture's format (default: by the extension of -o, else png)", "png", "svg", "gif")
	scale := flags.Int("scale", 0, "the side of a cell in `pixels` (default: to suit the pattern)")
	a.addWorld(cmd, "what lies beyond the frame (default: the rule's bounded grid, else plane)", "plane", "box", "torus")
	a.addRule(cmd)
	a.addInput(cmd)
	return a.command(cmd, func(ctx context.Context, args []string) (err error) {
		f := render.Format(cmp.Or(kind, "png"))
		if a.file == "" && f != render.SVG && isTerminal(a.stdout) {
			return errors.New("a picture cannot go to a terminal; give -o FILE")
		} else if a.file != "" && kind == "" {
			if f, err = pictureFormat(a.file); err != nil {
				return err
			}
		}
		if f == render.GIF && !flags.Changed("generations") {
			generations.SetInt64(60)
		}
		p, err := a.read(ctx, args, life.ReadOptions{})
		if err != nil {
			return err
		}
		opts := &render.Options{Generations: generations.Int, World: a.world.get(), Scale: *scale}
		opts.Threads, opts.MaxMemory = a.threads, int64(a.memory)
		return a.write(ctx, func(w io.Writer) error {
			return render.WriteWithProgress(ctx, w, p, f, opts, a.showGeneration)
		})
	})
}

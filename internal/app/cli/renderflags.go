package cli

import (
	"encoding/hex"
	"errors"
	"fmt"
	"image/color"
	"math/big"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/image/colornames"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/render"
)

// renderFlags holds the flags that say what render shows, and how.
type renderFlags struct {
	generations countFlag
	world       *worldFlag
	view        viewFlag
	follow      bool
	fps         float64

	scale       int
	theme, grid string
	colours     coloursFlag
}

// gifGenerations is the default of -n for a GIF of a pattern that has no period.
const gifGenerations = 60

func addRenderFlags(cmd *cobra.Command) *renderFlags {
	r := &renderFlags{generations: countFlag{new(big.Int)}}
	flags := cmd.Flags()
	flags.VarP(r.generations, "generations", "n",
		fmt.Sprintf("how many generations to run (default for a GIF: one period, or else %d)", gifGenerations))
	r.world = addWorld(cmd, theRulesWorld)
	flags.Var(&r.view, "view", "show these cells: the top-left one, the width and the height (default: the action)")
	flags.BoolVar(&r.follow, "follow", false, "have the view of a GIF travel with the pattern")
	flags.Float64Var(&r.fps, "fps", 0, "show `N` frames of a GIF in a second, up to 50 (default: to suit the film)")
	flags.IntVar(&r.scale, "scale", 0, "the side of a cell in `pixels` (default: to suit the pattern)")
	addChoice(cmd, &r.theme, "theme", "the colours of the picture (default: light)", "light", "dark")
	flags.Var(&r.colours, "colours", "the colours of live and dead cells, as in gold,navy or '#fc0,#001f3f'")
	addChoice(cmd, &r.grid, "grid", "lines between the cells (default: from 6 pixels a cell up)", "on", "off")
	return r
}

// apply sets the options for a picture in some format, unless a flag has no meaning there.
func (r *renderFlags) apply(cmd *cobra.Command, f render.Format, opts *render.Options) error {
	for _, name := range []string{"fps", "follow"} {
		if f != render.GIF && isOn(cmd, name) {
			return fmt.Errorf("--%s is only for a GIF, and this picture is %s", name, strings.ToUpper(string(f)))
		}
	}
	if isOn(cmd, "fps") && r.fps == 0 { // the library would take that for its default
		return errors.New("--fps takes a number above 0")
	}
	opts.Generations = r.generations.Int
	if f == render.GIF && !isOn(cmd, "generations") {
		opts.Generations = big.NewInt(gifGenerations)
		opts.Loop = true
	}
	opts.World = r.world.get()
	opts.Viewport = r.view.rect
	opts.Follow = r.follow
	opts.FPS = r.fps
	opts.Scale = r.scale
	opts.Theme = render.Theme(r.theme)
	opts.LiveColour = r.colours.live
	opts.DeadColour = r.colours.dead
	opts.Grid = render.Grid(r.grid)
	return nil
}

// A viewFlag is a rectangle of cells, which is nil until it is given.
type viewFlag struct{ rect *life.Rect }

func (v *viewFlag) String() string { return "" }
func (v *viewFlag) Type() string   { return "X,Y,W,H" }

func (v *viewFlag) Set(s string) error {
	numbers, ok := parseNumbers(s, 4)
	if !ok || numbers[2].Sign() <= 0 || numbers[3].Sign() <= 0 {
		return errors.New("give the top-left cell, and a width and a height from 1 up, as in -5,0,20,10")
	}
	v.rect = &life.Rect{X: numbers[0], Y: numbers[1], Width: numbers[2], Height: numbers[3]}
	return nil
}

// viewAdvice returns the flag that shows a rectangle, with its numbers unless they would fill several lines.
func viewAdvice(r life.Rect) string {
	const longest = 160
	if flag := fmt.Sprintf("--view %v,%v,%v,%v", r.X, r.Y, r.Width, r.Height); len(flag) <= longest {
		return flag
	}
	return "a wider --view"
}

// A coloursFlag is the colours of live and dead cells. One that is left out is nil.
type coloursFlag struct{ live, dead color.Color }

func (c *coloursFlag) String() string { return "" }
func (c *coloursFlag) Type() string   { return "LIVE,DEAD" }

func (c *coloursFlag) Set(s string) (err error) {
	live, dead, hasComma := strings.Cut(s, ",")
	if !hasComma || strings.Contains(dead, ",") || strings.Trim(s, ", ") == "" {
		return errors.New("give two colours, as in gold,navy; leave one side of the comma empty for the theme's")
	}
	c.live, err = parseColour(live)
	if err != nil {
		return err
	}
	c.dead, err = parseColour(dead)
	return err
}

// parseColour reads a name of CSS, or 3 or 6 hex digits with or without a "#". It returns nil for nothing.
func parseColour(s string) (color.Color, error) {
	s = strings.TrimSpace(s)
	if s == "" {
		return nil, nil
	}
	if named, ok := colornames.Map[strings.ToLower(s)]; ok {
		return named, nil
	}
	digits := strings.TrimPrefix(s, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	rgb, err := hex.DecodeString(digits)
	if err != nil || len(rgb) != 3 {
		return nil, fmt.Errorf("%q is no colour; give a name of CSS such as navy, or #rgb or #rrggbb", s)
	}
	return color.RGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: 0xff}, nil
}

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/find"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// findFlags holds the flags that state what recurs, and where. Those that the commands of a parent problem have too,
// --width and --symmetry, are read from the command.
type findFlags struct {
	cmd       *cobra.Command
	period    int
	move, box pairFlag
	glide     bool
	// isOn is --find, for a command that has it.
	isOn bool
}

// addFindProblem adds the flags that find, cnf and check share.
func addFindProblem(cmd *cobra.Command) *findFlags {
	f := &findFlags{cmd: cmd}
	f.move = pairFlag{kind: "DX,DY", parting: ",", example: "0,-1"}
	f.box = pairFlag{kind: "WxH", parting: "[xX×*,]", example: "8x12"}
	flags := cmd.Flags()
	flags.IntVar(&f.period, "period", 1, "the least period, `P`, of the pattern to find")
	flags.Var(&f.move, "move", "how far it moves in a period, with y growing downward")
	flags.Var(&f.box, "box", "the box that holds each generation of the period")
	flags.BoolVar(&f.glide, "glide", false, "half way through the period, it is its own mirror image")
	return f
}

// addFindSwitch is addFindProblem for a command that is about a parent problem, unless --find is given.
func addFindSwitch(cmd *cobra.Command) *findFlags {
	f := addFindProblem(cmd)
	cmd.Flags().BoolVar(&f.isOn, "find", false, `take the problem of "vida find", and not that of a parent`)
	return f
}

// checkSwitch refuses the flags of the kind of problem that --find has not chosen.
func (f *findFlags) checkSwitch() error {
	if f.isOn {
		return excludes(f.cmd, "find", "world", "back", "margin", "known", "unmarked", "threshold", "dither")
	}
	for _, name := range []string{"period", "move", "box", "glide"} {
		if f.cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s needs --find", name)
		}
	}
	return nil
}

// readFindProblem returns the problem that the flags state, with the partial pattern of the arguments, if any.
func (a *app) readFindProblem(ctx context.Context, f *findFlags, args []string) (find.Problem, error) {
	flags := f.cmd.Flags()
	width, errWidth := flags.GetInt("width")
	symmetry, errSymmetry := flags.GetString("symmetry")
	p := find.Problem{
		Rule:   a.parsedRule,
		Period: f.period, DX: f.move.x, DY: f.move.y,
		Width: f.box.x, Height: f.box.y, Strip: width,
		Symmetry: parent.Symmetry(symmetry), Glide: f.glide,
	}
	if err := checkPositive(f.cmd, "period", "width"); err != nil {
		return p, err
	}
	hasPlace := flags.Changed("box") || flags.Changed("width")
	switch {
	case flags.Changed("box") && min(p.Width, p.Height) < 1:
		return p, errors.New("--box takes two numbers from 1 up")
	case hasPlace && len(args) > 0:
		return p, errors.New("a partial pattern has its frame as the box, so leave out --box and --width")
	case hasPlace:
		return p, cmp.Or(errWidth, errSymmetry)
	case len(args) == 0 && !a.hasPipedInput():
		return p, errors.New("say where to search: give --box, --width or a partial pattern")
	}
	var err error
	p.Partial, err = a.read(ctx, firstInput(args), life.ReadOptions{})
	if err == nil && p.Partial.Unknowns().Population().Sign() == 0 {
		a.note(`warning: the pattern has no "?", so there is nothing to fill in`)
	}
	return p, err
}

// A pairFlag is two whole numbers.
type pairFlag struct {
	x, y int
	// parting is a regular expression for what stands between them.
	kind, parting, example string
	text                   string
}

func (p *pairFlag) String() string { return p.text }
func (p *pairFlag) Type() string   { return p.kind }

func (p *pairFlag) Set(s string) error {
	parts := regexp.MustCompile(p.parting).Split(strings.Trim(s, "() "), 2)
	x, errX := strconv.Atoi(strings.TrimSpace(parts[0]))
	y, errY := strconv.Atoi(strings.TrimSpace(parts[len(parts)-1]))
	if len(parts) != 2 || errX != nil || errY != nil {
		return fmt.Errorf("give two whole numbers, as in %s", p.example)
	}
	p.x, p.y, p.text = x, y, s
	return nil
}

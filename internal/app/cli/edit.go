package cli

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/life"
)

func (a *app) edit() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "edit [PATTERN]",
		Short: "Turn, flip, move, crop, join and subtract patterns",
		Long: `Turn, flip, move, crop, join and subtract patterns, in the order of the flags.

A turn or a flip keeps the top-left cell of the frame where it is. A pattern that is added
or removed lies where its file puts it, which is (0,0) for a name. The result is RLE unless
you ask otherwise, so that its position goes through a pipe.`,
		Example: `  vida edit glider --rotate 90 --move 10,0
  vida edit eater-1 --rotate 180 --move 7,7 --add glider | vida collide
  vida edit ash.rle --crop -50,-50,100,100 --remove old.rle -o new.rle`,
	}
	var edits []edit
	addFlag := func(name, kind, usage string, parse func(string) (edit, error)) {
		cmd.Flags().Var(editFlag{&edits, kind, parse}, name, usage)
	}
	addFlag("rotate", "90|180|270", "turn it clockwise", parseRotation)
	addFlag("flip", "x|y", "mirror it: x swaps left and right, and y top and bottom", parseFlip)
	addFlag("move", "DX,DY", "move it, with y growing downward", parseMove)
	addFlag("crop", "X,Y,W,H", "keep the cells of this rectangle, which becomes the frame", parseCrop)
	addFlag("add", "PATTERN", "bring the live cells of another pattern to life", func(path string) (edit, error) {
		return edit{operand: path}, checkOperand(path)
	})
	addFlag("remove", "PATTERN", "make the live cells of another pattern dead", func(path string) (edit, error) {
		return edit{operand: path, removes: true}, checkOperand(path)
	})
	complete(cmd, "rotate", "90", "180", "270")
	complete(cmd, "flip", "x", "y")
	completePatterns(cmd, "add", "remove")
	a.addRule(cmd)
	a.addInput(cmd)
	a.addOutput(cmd)
	a.addJSON(cmd)
	cmd.Flags().Lookup("to").Usage = strings.Replace(cmd.Flags().Lookup("to").Usage, "the input's", "rle", 1)

	return a.command(cmd, func(ctx context.Context, args []string) error {
		return a.applyEdits(ctx, firstInput(args), edits)
	})
}

// An edit is one flag of the command.
type edit struct {
	life.Change
	// operand, if not empty, names a pattern that is still to be read. It is added, unless removes is set.
	operand string
	removes bool
}

// An editFlag appends to a list that all such flags share, so that the list has their order.
type editFlag struct {
	list  *[]edit
	kind  string
	parse func(string) (edit, error)
}

func (f editFlag) String() string { return "" }
func (f editFlag) Type() string   { return f.kind }

func (f editFlag) Set(s string) error {
	e, err := f.parse(s)
	*f.list = append(*f.list, e)
	return err
}

func parseRotation(s string) (e edit, err error) {
	turns := map[string]life.Transform{"90": life.RotateRight, "180": life.Rotate180, "270": life.RotateLeft}
	turns["-90"] = turns["270"]
	var ok bool
	e.Transform, ok = turns[s]
	if !ok {
		return e, errors.New("use one of 90, 180, 270")
	}
	return e, nil
}

func parseFlip(s string) (e edit, err error) {
	var ok bool
	e.Transform, ok = map[string]life.Transform{"x": life.FlipX, "y": life.FlipY}[strings.ToLower(s)]
	if !ok {
		return e, errors.New("use one of x, y")
	}
	return e, nil
}

func parseMove(s string) (e edit, err error) {
	numbers, ok := parseNumbers(s, 2)
	if !ok {
		return e, errors.New("give two whole numbers, as in 10,-3")
	}
	e.DX, e.DY = numbers[0], numbers[1]
	return e, nil
}

func parseCrop(s string) (e edit, err error) {
	numbers, ok := parseNumbers(s, 4)
	if !ok || numbers[2].Sign() < 0 || numbers[3].Sign() < 0 {
		return e, errors.New("give the top-left cell, the width and the height, as in -5,0,20,10")
	}
	e.Crop = &life.Rect{X: numbers[0], Y: numbers[1], Width: numbers[2], Height: numbers[3]}
	return e, nil
}

// parseNumbers reads n whole numbers between commas. Each is written as for a countFlag, and may have a sign.
func parseNumbers(s string, n int) (numbers []*big.Int, ok bool) {
	for text := range strings.SplitSeq(strings.Trim(s, "() "), ",") {
		digits, isNegative := strings.CutPrefix(strings.TrimPrefix(strings.TrimSpace(text), "+"), "-")
		number := countFlag{new(big.Int)}
		if number.Set(digits) != nil {
			return nil, false
		}
		if isNegative {
			number.Neg(number.Int)
		}
		numbers = append(numbers, number.Int)
	}
	return numbers, len(numbers) == n
}

func checkOperand(path string) error {
	if path == "" {
		return errors.New("give a pattern")
	}
	return nil
}

// applyEdits reads a pattern and the operands of the edits, and writes the result.
func (a *app) applyEdits(ctx context.Context, path string, edits []edit) error {
	paths := []string{path}
	for _, e := range edits {
		paths = append(paths, e.operand)
	}
	if err := checkStandardInput(paths...); err != nil {
		return err
	}
	p, err := a.read(ctx, path, life.ReadOptions{})
	if err != nil {
		return err
	}
	for i, e := range edits {
		a.meter.show(func() string { return fmt.Sprintf("step %d of %d", i+1, len(edits)) })
		change, err := a.readChange(ctx, e, p.Rule())
		if err != nil {
			return err
		}
		p, err = life.Edit(ctx, p, []life.Change{change}, &life.Options{MaxMemory: int64(a.memory)})
		if err != nil {
			return err
		}
	}
	if err := p.CheckGrid(); err != nil {
		return advice.Errorf("in the result, %w", err)
	}
	if err := a.writeEdited(ctx, p); err != nil || !a.json {
		return err
	}
	return a.answer("", answer.NewPattern(p))
}

// readChange returns an edit with its operand, if it has one. The rule is that of the pattern that is edited.
func (a *app) readChange(ctx context.Context, e edit, rule life.Rule) (life.Change, error) {
	if e.operand == "" {
		return e.Change, nil
	}
	operand, err := a.read(ctx, e.operand, life.ReadOptions{})
	if err != nil {
		return e.Change, err
	}
	if e.removes {
		return life.Change{Remove: operand}, nil
	}
	if other := operand.Rule(); other != rule && other != (life.Rule{}) { // a name, or a grid, has Conway's by default
		a.note("warning: %s has the rule %v, and the result has %v", nameOf(e.operand), other, rule)
	}
	return life.Change{Add: operand}, nil
}

// writeEdited writes a pattern in the format that the flags ask for, or else in one that holds its position.
func (a *app) writeEdited(ctx context.Context, p *life.Pattern) error {
	if a.to != "" {
		frame := p.Frame()
		if life.Format(a.to).HasRows() && (frame.X.Sign() != 0 || frame.Y.Sign() != 0) {
			a.note("warning: format %s does not hold the position, %v", a.to, life.Point{X: frame.X, Y: frame.Y})
		}
		return a.writePattern(ctx, p)
	}
	if p.Format() != life.Macrocell {
		a.to = string(life.RLE)
		if err := a.writePattern(ctx, p); !errors.Is(err, life.ErrCannotHold) {
			return err
		}
	}
	a.to = string(life.Macrocell)
	return a.writePattern(ctx, p)
}

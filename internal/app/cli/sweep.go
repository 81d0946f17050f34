package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/collide"
	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

func (a *app) sweep() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep SHIP TARGET",
		Short: "List each distinct collision of a spaceship with a target",
		Long: `List each distinct collision of a spaceship with a target, from every direction, on every
lane and in every phase, with what it leaves and an RLE that reproduces it.

Collisions that are the same but for a turn or a mirror are listed once. Lanes that lead
through the target, such as those through the gap in a wall, are listed after them.`,
		Example: "  vida sweep glider glider\n  vida sweep glider block --want beehive",
		Args:    cobra.ExactArgs(2),
	}
	want := cmd.Flags().String("want", "",
		"keep the collisions that leave this `object`: a name, an apgcode or a file")
	a.addRule(cmd)
	a.addInput(cmd)
	a.addJSON(cmd)

	return a.command(cmd, func(ctx context.Context, args []string) error {
		if err := checkStandardInput(args...); err != nil {
			return err
		}
		ship, errShip := a.read(ctx, args[0], life.ReadOptions{})
		target, errTarget := a.read(ctx, args[1], life.ReadOptions{})
		if err := cmp.Or(errShip, errTarget); err != nil {
			return err
		}
		wanted, err := a.readWanted(ctx, *want, ship.Rule())
		if err != nil {
			return advice.Errorf("--want: %w", err)
		}
		survey, err := collide.SweepWithProgress(ctx, ship, target, a.collideOptions(), a.showSweep)
		if err != nil {
			return err
		}
		if wanted != nil {
			isUnwanted := func(c collide.Collision) bool { return !c.Ash.Contains(wanted...) }
			survey.Collisions = slices.DeleteFunc(survey.Collisions, isUnwanted)
			survey.Passes = nil
		}
		shape := answer.NewSurvey(survey)
		return a.answer(describeSurvey(survey, shape), shape)
	})
}

// readWanted returns the objects in the pattern of --want, or nil if the path is empty.
func (a *app) readWanted(ctx context.Context, path string, rule life.Rule) ([]object.Count, error) {
	if path == "" {
		return nil, nil
	}
	p, err := a.read(ctx, path, life.ReadOptions{})
	if err != nil {
		return nil, err
	}
	left, err := object.Census(ctx, p.WithRule(rule), a.objectOptions())
	if err != nil {
		return nil, err
	}
	if len(left.Objects) == 0 || left.Lifespan.Sign() > 0 {
		return nil, errors.New("it is not a still life, an oscillator or a spaceship")
	}
	return left.Objects, nil
}

func (a *app) showSweep(found, followed int) {
	a.meter.show(func() string { return fmt.Sprintf("%d collisions found, %d followed", found, followed) })
}

// describeSurvey returns a survey as text. It takes each scene's RLE from the shape, which has it already.
func describeSurvey(survey collide.Survey, shape answer.Survey) string {
	var t table
	if len(survey.Collisions) > 0 {
		t.add("direction", "lane", "lifespan", "leaves", "rle")
	}
	for i, c := range survey.Collisions {
		lifespan, objects := describeOutcome(c.Ash)
		_, body, _ := strings.Cut(shape.Collisions[i].RLE, "\n")
		t.add(c.Direction, c.Lane, lifespan, objects, strings.ReplaceAll(body, "\n", ""))
	}
	t.add(fmt.Sprintf("collisions: %d", len(survey.Collisions)))
	for i, pass := range survey.Passes { // a line for each direction
		if i == 0 || pass.Direction != survey.Passes[i-1].Direction {
			t.add(fmt.Sprintf("lanes that get through, going %s: %d", pass.Direction, pass.Lane))
		} else {
			t.lines[len(t.lines)-1] += fmt.Sprintf(", %d", pass.Lane)
		}
	}
	return t.String()
}

// describeOutcome returns the columns for what a collision leaves, which is nil if it does not settle.
func describeOutcome(left *object.Ash) (lifespan, objects string) {
	if left == nil {
		return "", "does not settle"
	}
	var names []string
	for _, o := range left.Objects {
		names = append(names, fmt.Sprintf("%d %s", o.Count, cmp.Or(o.Name, o.Apgcode)))
	}
	return left.Lifespan.String(), cmp.Or(strings.Join(names, ", "), "nothing")
}

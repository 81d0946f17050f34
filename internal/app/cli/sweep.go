package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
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
	want := cmd.Flags().String("want", "", "keep the collisions that leave this `object`: a name, an apgcode or a file")
	a.addRule(cmd)
	a.addInput(cmd)
	a.addJSON(cmd)
	return a.command(cmd, func(ctx context.Context, args []string) error {
		if args[0] == "-" && args[1] == "-" {
			return errors.New("only one file can come from standard input")
		}
		ship, errShip := a.read(ctx, args[:1], life.ReadOptions{})
		target, errTarget := a.read(ctx, args[1:], life.ReadOptions{})
		if err := cmp.Or(errShip, errTarget); err != nil {
			return err
		}
		var wanted object.Ash
		if *want != "" {
			p, err := a.read(ctx, []string{*want}, life.ReadOptions{})
			if err == nil {
				budgets := &object.Options{Threads: a.threads, MaxMemory: int64(a.memory)}
				wanted, err = object.Census(ctx, p.WithRule(ship.Rule()), budgets)
			}
			if err == nil && (len(wanted.Objects) == 0 || wanted.Lifespan.Sign() > 0) {
				err = errors.New("it is not a still life, an oscillator or a spaceship")
			}
			if err != nil {
				return advice.Errorf("--want: %w", err)
			}
		}
		opts := &collide.Options{Threads: a.threads, MaxMemory: int64(a.memory)}
		progress := func(found, followed int) {
			a.meter.show(func() string { return fmt.Sprintf("%d collisions found, %d followed", found, followed) })
		}
		survey, err := collide.SweepWithProgress(ctx, ship, target, opts, progress)
		if err != nil {
			return err
		}
		if *want != "" {
			survey.Passes = nil
			survey.Collisions = slices.DeleteFunc(survey.Collisions, func(c collide.Collision) bool { return !c.Ash.Contains(wanted.Objects...) })
		}
		return a.writeSurvey(survey)
	})
}

func (a *app) writeSurvey(survey collide.Survey) error {
	var t table
	result := answer.NewSurvey(survey)
	if len(survey.Collisions) > 0 {
		t.add("direction", "lane", "lifespan", "leaves", "rle")
	}
	for i, c := range survey.Collisions {
		rle, lifespan, left := result.Collisions[i].RLE, "", "does not settle"
		if c.Ash != nil {
			var names []string
			for _, o := range c.Ash.Objects {
				names = append(names, strconv.FormatInt(o.Count, 10)+" "+cmp.Or(o.Name, o.Apgcode))
			}
			lifespan, left = c.Ash.Lifespan.String(), cmp.Or(strings.Join(names, ", "), "nothing")
		}
		_, body, _ := strings.Cut(rle, "\n")
		t.add(c.Direction, c.Lane, lifespan, left, strings.ReplaceAll(body, "\n", ""))
	}
	t.add(fmt.Sprintf("collisions: %d", len(survey.Collisions)))
	for i, pass := range survey.Passes {
		if i == 0 || pass.Direction != survey.Passes[i-1].Direction {
			t.add(fmt.Sprintf("lanes that get through, going %s: %d", pass.Direction, pass.Lane))
		} else {
			t.lines[len(t.lines)-1] += fmt.Sprintf(", %d", pass.Lane)
		}
	}
	return a.answer(t.String(), result)
}

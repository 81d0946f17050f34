package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/collide"
	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/life"
)

func (a *app) sweep() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep SHIP TARGET",
		Short: "List each distinct collision of one or two spaceships with a target",
		Long: `List each distinct collision of a spaceship with a target, from every direction, on every
lane and in every phase, with what it leaves and an RLE that reproduces it.

Collisions that are the same but for a turn or a mirror are listed once. Lanes that lead
through the target, such as those through the gap in a wall, are listed after them.

A target that does not recur, such as a Herschel, needs --by, which counts its generations.
For two ships and a target that recurs, --by counts from the first contact, and is 60 by default.
A time-out or Ctrl-C keeps what has been found.`,
		Example: `  vida sweep glider block --want beehive
  vida sweep glider eater-1 --survives --only
  vida sweep glider herschel --by 30 --want nothing
  vida sweep glider glider --ships 2 --want lwss --only`,
		Args: cobra.ExactArgs(2),
	}
	c := &sweepCommand{sceneSearch: a.addSceneSearch(cmd, "the target"), cmd: cmd}
	cmd.Flags().IntVar(&c.opts.Ships, "ships", 1, "send `N` ships: 1 or 2")
	cmd.Flags().IntVar(&c.opts.By, "by", 0, "every ship makes contact by generation `G`")
	return a.command(cmd, c.run)
}

// A sweepCommand is one run of the command.
type sweepCommand struct {
	*sceneSearch
	cmd  *cobra.Command
	opts collide.SweepOptions
}

func (c *sweepCommand) run(ctx context.Context, args []string) (err error) {
	paths := slices.Concat(args, c.wanted)
	if err := cmp.Or(checkPositive(c.cmd, "ships", "by"), checkStandardInput(paths...)); err != nil {
		return err
	}
	ship, errShip := c.read(ctx, args[0], life.ReadOptions{})
	target, errTarget := c.read(ctx, args[1], life.ReadOptions{})
	if err := cmp.Or(errShip, errTarget); err != nil {
		return err
	}
	c.opts.Options, c.opts.Progress = *c.collideOptions(), c.showProgress
	c.opts.Filter, err = c.readFilter(ctx, ship.Rule())
	if err != nil {
		return err
	}
	plan, err := collide.PlanSweep(ctx, ship, target, &c.opts)
	if isCutShort(err) {
		return cmp.Or(c.answer("", answer.NewSurvey(nil, answer.Search{})), err)
	}
	if err != nil {
		return err
	}
	if err := c.announce(plan.Size(), "--by"); err != nil {
		return err
	}
	return c.print(ctx, plan)
}

// print runs a sweep, and prints each collision as it comes.
func (c *sweepCommand) print(ctx context.Context, plan *collide.SweepPlan) error {
	out := c.openStream(ctx)
	list, table := answer.NewCollisions(out), &rows{out: out, columns: c.columns()}
	count := 0
	var stopped, err error
	for collision, cause := range plan.Run(ctx) {
		if stopped = cause; stopped != nil {
			break
		}
		if c.json {
			err = list.Add(answer.NewCollision(collision))
		} else {
			err = table.add(collisionRow(collision)...)
		}
		if err != nil {
			return cmp.Or(err, out.Flush())
		}
		if c.picture != "" {
			c.addToSheet(collision.Scene, describeCourses(collision), describeAsh(collision))
		}
		count++
	}

	var passes []collide.Course
	if len(c.opts.Want) == 0 && !c.opts.Only && !c.opts.Survives {
		passes = plan.Passes()
	}
	if c.json {
		err = list.End(answer.NewSurvey(passes, c.extent(stopped)))
	} else {
		err = writeSweepEnd(out, count, passes)
	}
	return cmp.Or(err, out.Flush(), c.finish(count, stopped))
}

// columns returns those of the table of collisions.
func (c *sweepCommand) columns() []column {
	columns := []column{{heading: "direction"}, {heading: "lane"}}
	if c.opts.Ships == 2 {
		columns = append(columns, column{heading: "second"}, column{heading: "lane"})
	}
	return append(columns, column{heading: "lifespan"}, column{"leaves", objectsWidth}, column{heading: "rle"})
}

func collisionRow(c collide.Collision) []string {
	cells := []string{c.Direction, strconv.FormatInt(c.Lane, 10)}
	if c.Second != nil {
		cells = append(cells, c.Second.Direction, strconv.FormatInt(c.Second.Lane, 10))
	}
	lifespan := ""
	if c.Ash != nil {
		lifespan = c.Ash.Lifespan.String()
	}
	return append(cells, lifespan, describeAsh(c), runsOf(c.Scene.String()))
}

func describeCourses(c collide.Collision) string {
	text := fmt.Sprint(c.Direction, " ", c.Lane)
	if c.Second != nil {
		text += fmt.Sprint(", ", c.Second.Direction, " ", c.Second.Lane)
	}
	return text
}

func describeAsh(c collide.Collision) string {
	if c.Ash == nil {
		return "does not settle"
	}
	return describeObjects(c.Ash.Objects)
}

// writeSweepEnd writes the number of collisions, and a line for each direction in which there are passes.
func writeSweepEnd(w io.Writer, collisions int, passes []collide.Course) error {
	const longestList = 16 // lanes in a row: more are given as a range, or a wide gap would fill the screen
	text := fmt.Appendf(nil, "collisions: %d", collisions)
	for i := 0; i < len(passes); {
		first, row := passes[i], 1
		for next := first; i+row < len(passes); row++ {
			next.Lane++
			if passes[i+row] != next {
				break
			}
		}
		if i == 0 || first.Direction != passes[i-1].Direction {
			text = fmt.Appendf(text, "\nlanes that get through, going %s: %d", first.Direction, first.Lane)
		} else {
			text = fmt.Appendf(text, ", %d", first.Lane)
		}
		if row > longestList {
			text = fmt.Appendf(text, " to %d", passes[i+row-1].Lane)
			i += row - 1
		}
		i++
	}
	_, err := w.Write(append(text, '\n'))
	return err
}

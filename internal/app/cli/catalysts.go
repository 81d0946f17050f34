package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/collide"
	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/internal/sys/budget"
	"github.com/vida-life/vida/life"
)

func (a *app) catalysts() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "catalysts [REACTION] --with PATTERN...",
		Short: "Find where still lifes or oscillators take part in a reaction, and recover",
		Long: `Put still lifes or small oscillators around a reaction, in every place, orientation and
phase, and list the scenes in which each takes part and recovers.

A catalyst is intact while its cells are alive and those next to them dead, and otherwise
absent. The results are grouped by what they leave, which is without the catalysts that survive
to the end. A long search prints them as they come, and a time-out or Ctrl-C keeps them.`,
		Example: `  vida catalysts glider --with eater-1 --by 8 --want nothing
  vida catalysts herschel --with block --with eater-1 --most 2 --by 30 --survives --want glider --only`,
	}
	c := &catalystsCommand{sceneSearch: a.addSceneSearch(cmd, "each catalyst"), cmd: cmd, groups: map[string]*group{}}
	flags := cmd.Flags()
	flags.StringArrayVar(&c.with, "with", nil, "a `pattern` to try as a catalyst; give it once for each kind")
	flags.IntVar(&c.opts.MaxCatalysts, "most", 1, "use up to `N` catalysts at a time: 1, 2 or 3")
	flags.IntVar(&c.opts.By, "by", 60, "each is touched by generation `G`")
	flags.IntVar(&c.opts.FirstBy, "first-by", 0, "the first is touched by generation `G` (default: that of --by)")
	flags.IntVar(&c.opts.MaxAbsent, "absent", 20, "each is absent for at most `N` generations in a row")
	flags.IntVar(&c.opts.MinStable, "stable", 15, "all then stand intact for `N` generations")
	completePatterns(cmd, "with")
	return a.command(cmd, c.run)
}

// A catalystsCommand is one run of the command.
type catalystsCommand struct {
	*sceneSearch
	cmd  *cobra.Command
	with []string
	opts collide.CatalystOptions

	out   *stream
	list  *answer.List[answer.Catalysis]
	table *rows
	// held has the results that are not yet printed, which take heldBytes. They are due at a time, unless it is zero.
	held      []collide.Catalysis
	heldBytes int64
	due       time.Time
	// printed counts the results, and parts the times that some were printed.
	printed, parts int
	// groups has each by its key, and they take groupBytes.
	groups     map[string]*group
	groupBytes int64
}

// A group is the results that have one key.
type group struct {
	number, results int
	leaves          string
}

// heldShare is what the limit on memory is divided by, to give that of the results that wait, and that of the groups.
const heldShare = 8

// holdTime is how long results wait, as text, for others of their group. With less, quick searches would not be grouped
// as a whole. With more, results would not seem to come as they are found.
const holdTime = 2 * time.Second

func (c *catalystsCommand) run(ctx context.Context, args []string) error {
	plan, err := c.plan(ctx, firstInput(args))
	if isCutShort(err) {
		return cmp.Or(c.answer("", answer.Catalyses{Results: []answer.Catalysis{}}), err)
	}
	if err != nil {
		return err
	}
	if err := c.announce(plan.Size(), "--most, --by or --first-by"); err != nil {
		return err
	}
	c.out = c.openStream(ctx)
	c.list = answer.NewCatalyses(c.out)
	c.table = &rows{out: c.out, columns: []column{
		{heading: "group"}, {"leaves", objectsWidth}, {heading: "recovered"},
		{"catalysts", catalystWidth * c.opts.MaxCatalysts}, {heading: "rle"},
	}}
	var stopped error
	for result, cause := range plan.Run(ctx) {
		if stopped = cause; stopped != nil {
			break
		}
		if err := c.hold(result); err != nil {
			return cmp.Or(err, c.out.Flush())
		}
		if limit := budget.Memory(c.memory); !limit.Fits(float64(heldShare * c.groupBytes)) {
			stopped = limit.Exceeded("the list of groups")
			break
		}
	}
	return cmp.Or(c.printHeld(), c.printEnd(stopped), c.out.Flush(), c.finish(c.printed, stopped))
}

// catalystWidth is the characters of a short name and a place.
const catalystWidth = 18

// plan reads the patterns, and plans the search that the flags state.
func (c *catalystsCommand) plan(ctx context.Context, path string) (*collide.CatalystPlan, error) {
	switch {
	case len(c.with) == 0:
		return nil, errors.New("say what to try as a catalyst, as in --with block --with eater-1")
	case c.opts.MaxAbsent < 0:
		return nil, errors.New("--absent takes a number from 0 up")
	case c.opts.MaxAbsent == 0:
		c.opts.MaxAbsent = -1 // as the library has it
	}
	paths := slices.Concat([]string{path}, c.with, c.wanted)
	errNumbers := checkPositive(c.cmd, "most", "by", "first-by", "stable")
	if err := cmp.Or(errNumbers, checkStandardInput(paths...)); err != nil {
		return nil, err
	}
	patterns := make([]*life.Pattern, 1+len(c.with))
	for i := range patterns {
		var err error
		if patterns[i], err = c.read(ctx, paths[i], life.ReadOptions{}); err != nil {
			return nil, err
		}
	}
	filter, err := c.readFilter(ctx, patterns[0].Rule())
	if err != nil {
		return nil, err
	}
	c.opts.Options, c.opts.Filter = *c.collideOptions(), filter
	c.opts.Progress = func(p collide.Progress) {
		c.showProgress(p)
		_ = c.printIfDue() // the stream keeps a failure for its next write
	}
	return collide.PlanCatalysts(ctx, patterns[0], patterns[1:], &c.opts)
}

// hold adds a result to those that wait to be printed. In JSON they wait for the end, unless they are too many.
func (c *catalystsCommand) hold(result collide.Catalysis) error {
	const (
		bytesPerPattern = 700
		// maxHeld keeps the printing at a time-out short.
		maxHeld = 20_000
	)
	if len(c.held) == 0 && !c.json {
		c.due = time.Now().Add(holdTime)
	}
	c.held = append(c.held, result)
	c.heldBytes += result.Scene.MemoryUse() + int64(bytesPerPattern*(1+len(result.Catalysts)))
	if len(c.held) == maxHeld || !budget.Memory(c.memory).Fits(float64(heldShare*c.heldBytes)) {
		return c.printHeld()
	}
	return nil
}

func (c *catalystsCommand) printIfDue() error {
	if c.due.IsZero() || time.Now().Before(c.due) {
		return nil
	}
	return c.printHeld()
}

// printHeld prints the results that wait, with those of each group together.
func (c *catalystsCommand) printHeld() error {
	held := c.held
	c.held, c.heldBytes, c.due = nil, 0, time.Time{}
	c.printed += len(held)
	c.parts += min(1, len(held))
	slices.SortFunc(held, collide.CompareCatalyses)
	for _, result := range held {
		g := c.groupOf(result)
		g.results++
		if c.picture != "" && g.results == 1 {
			c.addToSheet(result.Scene, "group "+strconv.Itoa(g.number), g.leaves)
		}
		var err error
		if c.json {
			err = c.list.Add(answer.NewCatalysis(result, g.number))
		} else {
			places, rle := describeCatalysts(result), runsOf(result.Scene.String())
			err = c.table.add(strconv.Itoa(g.number), g.leaves, strconv.Itoa(result.Recovered), places, rle)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *catalystsCommand) groupOf(result collide.Catalysis) *group {
	key := result.GroupKey()
	if c.groups[key] == nil {
		leaves := describeObjects(result.Objects)
		switch {
		case !result.Settles:
			leaves = "does not settle"
		case !result.Survives:
			leaves += " (a catalyst is lost later)"
		}
		c.groups[key] = &group{number: len(c.groups) + 1, leaves: leaves}
		const bytesPerGroup = 200
		c.groupBytes += int64(bytesPerGroup + len(key) + 3*len(leaves)) // the list at the end has two more copies
	}
	return c.groups[key]
}

func describeCatalysts(result collide.Catalysis) string {
	var places []string
	for _, one := range result.Catalysts {
		at := one.Pattern.Frame()
		places = append(places, fmt.Sprintf("%s (%v,%v)", cmp.Or(one.Name, one.Apgcode), at.X, at.Y))
	}
	return strings.Join(places, ", ")
}

// printEnd prints the totals. If the results came in several parts, it lists the groups too.
func (c *catalystsCommand) printEnd(stopped error) error {
	if c.json {
		return c.list.End(answer.Catalyses{Results: []answer.Catalysis{}, Search: c.extent(stopped)})
	}
	var t table
	if c.parts > 1 {
		t.add()
		t.add("group", "results", "leaves")
		byNumber := func(a, b *group) int { return a.number - b.number }
		for _, g := range slices.SortedFunc(maps.Values(c.groups), byNumber) {
			t.add(g.number, g.results, g.leaves)
		}
	}
	t.add(fmt.Sprintf("results: %d", c.printed))
	t.add(fmt.Sprintf("groups: %d", len(c.groups)))
	_, err := fmt.Fprintln(c.out, t.String())
	return err
}

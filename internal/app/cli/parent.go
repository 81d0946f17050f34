package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

func (a *app) parent() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "parent [PATTERN]",
		Short: "Print a pattern that evolves into this one",
		Long: `Print a pattern that evolves into this one. A "?" is a cell that does not matter.

Exit code 1 means that there is proved to be none. Exit code 3 means that time, memory
or the margin ran out, and nothing is proved.`,
		Example: `  vida parent glider
  vida parent --back 3 word.rle -o ancestor.rle
  vida parent --world box --min --timeout 10s board.txt
  vida parent --min --limit 5 glider
  vida parent --world free --count block`,
	}
	c := &parentCommand{cmd: cmd}
	flags := cmd.Flags()
	flags.BoolVar(&c.min, "min", false,
		"find the parent with the fewest live cells; a time-out or Ctrl-C keeps the best so far")
	flags.BoolVar(&c.near, "near", false, "settle for a parent whose outcome differs in few cells, and say in how many")
	flags.BoolVar(&c.count, "count", false, "print the number of parents")
	flags.BoolVar(&c.all, "all", false, "list every parent, with a blank line between them")
	flags.IntVar(&c.limit, "limit", 0,
		"list at most `N` parents that really differ; with --min the leanest, and with --all any")
	stated := a.addProblem(cmd, theRulesWorld)
	a.addProof(cmd)
	a.addOutput(cmd)
	a.addJSON(cmd)
	addTrait(cmd, givesVerdict)

	prepare := func(ctx context.Context, args []string) (err error) {
		if err := c.checkFlags(); err != nil {
			return err
		}
		c.problem, err = a.readProblem(ctx, stated, firstInput(args))
		return err
	}
	return a.taskCommand(cmd, task{
		prepare:       prepare,
		solve:         c.solve,
		isOneLine:     func() bool { return c.count || a.writesOneLine() },
		answersInRows: func() (bool, error) { return c.answersInRows(life.Format(a.to)) },
		rowProblem:    c.rowProblem,
	})
}

// A parentCommand holds the flags that say what to find, and the problem that the others state.
type parentCommand struct {
	cmd                   *cobra.Command
	min, near, count, all bool
	limit                 int
	problem               parent.Options
}

func (c *parentCommand) checkFlags() error {
	return cmp.Or(checkGoalFlags(c.cmd), excludes(c.cmd, "near", "min", "count", "all", "limit", "proof"))
}

func (c *parentCommand) solve(ctx context.Context, a *app, path string) error {
	target, err := a.read(ctx, path, life.ReadOptions{})
	if err != nil {
		return err
	}
	opts := a.searchOptions(c.problem)
	opts.Minimal = c.min
	opts.Near = c.near
	if a.job != nil && a.job.board != nil {
		opts.Back = a.job.board.Delta()
	}
	wantsEveryParent := c.count || (c.all && c.limit == 0)
	switch {
	case wantsEveryParent && opts.Margin == nil && onPlane(target, opts.World):
		return errors.New("a pattern with one parent on the plane has infinitely many; " +
			"give --margin or another --world, or --limit to list some")
	case c.count:
		return a.countParents(ctx, target, opts)
	case c.all:
		_, err := a.listParents(parent.All(ctx, target, opts), opts, c.limit)
		return err
	case c.limit > 0:
		return a.listDistinct(ctx, target, opts, c.limit)
	}
	return a.findParent(ctx, target, opts)
}

// answersInRows reports whether a board table is answered by a table, given the format of --to.
func (c *parentCommand) answersInRows(to life.Format) (bool, error) {
	inRows := !c.count && (to == "" || to == life.CSV)
	keepsFrame := c.problem.World == life.Box || c.problem.World == life.Torus
	switch {
	case c.cmd.Flags().Changed("back"):
		return false, errors.New("a board table says in its column delta how far to go back; leave out --back")
	case inRows && !keepsFrame:
		return false, errors.New("the answers to a board table keep its frame; give --world torus or --world box")
	}
	return inRows, nil
}

func (c *parentCommand) rowProblem() parent.Options {
	problem := c.problem
	problem.Minimal = c.min
	problem.Near = c.near
	return problem
}

func onPlane(p *life.Pattern, world life.World) bool {
	if world == defaultWorld {
		return p.Rule().BoundedGrid() == ""
	}
	return world == life.Plane
}

func (a *app) findParent(ctx context.Context, target *life.Pattern, opts *parent.Options) error {
	writing := ctx
	if opts.Minimal || opts.Near { // cut short, these return the best parent that they have
		a.hasWorkToSave.Store(true)
		writing = a.saving
	}
	reached := watchReached(opts)
	result, err := a.findProving(ctx, target, opts)
	if isCutShort(err) && *reached > 0 && *reached < opts.Back {
		err = partialResult{err, fmt.Sprintf("the search had gone back %d of %d generations", *reached, opts.Back)}
	}
	if err == nil && result.Parent != nil {
		err = a.writePattern(writing, result.Parent)
	}
	switch {
	case err != nil:
		return err
	case result.Distance != nil:
		a.note("the outcome differs from the target in %d of its %d cells", result.Distance, area(target.Frame()))
		if result.Distance.Sign() > 0 && result.Parent.Population().Sign() == 0 {
			a.note("nothing nearer than the empty pattern was found; try more time, or fewer generations")
		}
	case result.LowerBound != nil:
		a.note("%s", describeBound(result, "least"))
	}
	return cmp.Or(a.answer("", answer.NewVerdict(result)), verdictStatus(result, opts.Back))
}

// watchReached has a search keep count of the generations that it has gone back. That may be read once it has ended.
func watchReached(opts *parent.Options) *int {
	reached, show := new(int), opts.Progress
	if opts.Back > 1 {
		opts.Progress = func(p parent.Progress) {
			*reached = p.Reached
			if show != nil {
				show(p)
			}
		}
	}
	return reached
}

// describeBound gives the population of a parent from --min, and says whether a claim about it is proved.
func describeBound(r parent.Result, claim string) string {
	population := r.Parent.Population()
	if r.Optimal {
		return fmt.Sprintf("population %d, proved %s", population, claim)
	}
	return fmt.Sprintf("population %d, not proved %s; the lower bound is %d", population, claim, r.LowerBound)
}

func (a *app) countParents(ctx context.Context, target *life.Pattern, opts *parent.Options) error {
	n, err := parent.Count(ctx, target, opts)
	if err != nil {
		return err
	}
	var result parent.Result
	switch {
	case n.Sign() > 0:
		result.Verdict = parent.Found
	case opts.Margin == nil:
		result.Verdict = parent.None
	default:
		result = parent.Result{Verdict: parent.NoneWithinMargin, Margin: *opts.Margin}
	}
	verdict := answer.NewVerdict(result)
	verdict.Count = n.String()
	return a.answer(verdict.Count, verdict)
}

// listDistinct lists parents that really differ, and says so if there are fewer than the limit.
func (a *app) listDistinct(ctx context.Context, target *life.Pattern, opts *parent.Options, limit int) error {
	end, err := a.listParents(parent.Distinct(ctx, target, opts), opts, limit)
	switch {
	case err != nil || end.listed == limit:
	case onPlane(target, opts.World):
		a.note("no other parent within a margin of %d really differs", end.margin)
	default:
		a.note("no other parent really differs")
	}
	return err
}

// A listEnd says how a list of parents ended.
type listEnd struct{ listed, margin int }

// listParents writes each parent as it is found, up to a limit unless that is 0.
// If the search is cut short, those that it has written are kept.
func (a *app) listParents(results iter.Seq2[parent.Result, error], opts *parent.Options, limit int) (listEnd, error) {
	var last parent.Result
	var stopped error
	a.hasWorkToSave.Store(a.file != "" || opts.Minimal) // cut short, --min lists the best that it has
	listed, err := a.writeList(limit, func(yield func(*life.Pattern) bool) {
		place := 0
		for last, stopped = range results {
			if last.Parent == nil {
				return
			}
			place++
			more := yield(last.Parent)
			if opts.Minimal {
				a.noteRank(place, last)
			}
			if !more {
				return
			}
		}
	})
	if err != nil {
		return listEnd{}, err
	}
	if stopped != nil && listed > 0 {
		stopped = partialResult{stopped, fmt.Sprintf("the list ends after %d", listed)}
	}
	if stopped != nil {
		return listEnd{}, stopped
	}
	last.Parent = nil // a list has no one population
	verdict := answer.NewVerdict(last)
	verdict.Count = strconv.Itoa(listed)
	return listEnd{listed, last.Margin}, cmp.Or(a.answer("", verdict), verdictStatus(last, opts.Back))
}

// noteRank says what is proved of the parent at a place in the list of the leanest, counted from 1.
func (a *app) noteRank(place int, r parent.Result) {
	claim := "least"
	if place > 1 {
		claim = "least of the rest"
	}
	a.note("parent %d: %s", place, describeBound(r, claim))
}

// verdictStatus returns the exit code and the message of a verdict, or nil if a parent was found.
func verdictStatus(r parent.Result, back int) error {
	sought := "parent"
	if back > 1 {
		sought = fmt.Sprintf("ancestor %d generations back", back)
	}
	switch r.Verdict {
	case parent.None:
		return status{exitNo, "there is no " + sought}
	case parent.NoneWithinMargin:
		const format = "undecided: there is no %s within a margin of %d, and a wider --margin may hold one"
		return status{exitUndecided, fmt.Sprintf(format, sought, r.Margin)}
	}
	return nil
}

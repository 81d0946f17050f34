package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"math/big"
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
  vida parent --world free --count block`,
	}
	flags := cmd.Flags()
	least := flags.Bool("min", false, "find the parent with the fewest live cells; a time-out or Ctrl-C keeps the best so far")
	near := flags.Bool("near", false, "settle for a parent whose outcome differs in few cells, and say in how many")
	count := flags.Bool("count", false, "print the number of parents")
	all := flags.Bool("all", false, "list the parents, with a blank line between them")
	limit := flags.Int("limit", 0, "list at most `N` parents")
	a.addProof(cmd)
	stated := a.addProblem(cmd, "the rule's bounded grid, else plane")
	a.addOutput(cmd)
	a.addJSON(cmd)
	addTrait(cmd, givesVerdict)
	var problem *parent.Options
	prepare := func(ctx context.Context, args []string) error {
		err := exclusive(cmd, "count:min,all,limit,proof,output,to", "all:min,proof", "limit:min,proof", "near:min,count,all,limit,proof")
		if err != nil {
			return err
		}
		if flags.Changed("limit") && *limit < 1 {
			return errors.New("--limit takes a number from 1 up")
		}
		problem, err = a.problem(ctx, stated, source(args))
		return err
	}
	solve := func(ctx context.Context, a *app, args []string) error {
		target, err := a.read(ctx, args, life.ReadOptions{})
		if err != nil {
			return err
		}
		opts := a.withBudgets(*problem)
		opts.Minimal, opts.Near = *least, *near
		if a.job != nil && a.job.board != nil {
			opts.Back = a.job.board.Delta()
		}
		switch {
		case (*count || *all && *limit == 0) && opts.Margin == nil && onPlane(target, opts.World):
			return errors.New("a pattern with one parent on the plane has infinitely many; give --margin or another --world, or --limit to list some")
		case *count:
			return a.countParents(ctx, target, opts)
		case *all || *limit > 0:
			return a.listParents(ctx, target, opts, *limit)
		}
		return a.findParent(ctx, target, opts)
	}
	takeBoards := func() (asRows bool, err error) {
		asRows = !*count && (a.to == "" || a.to == string(life.CSV))
		switch {
		case flags.Changed("back"):
			err = errors.New("a board table says in its column delta how far to go back; leave out --back")
		case asRows && problem.World != life.Box && problem.World != life.Torus:
			err = errors.New("the answers to a board table keep its frame; give --world torus or --world box")
		}
		return asRows, err
	}
	isOneLine := func() bool { return *count || a.writesOneLine() }
	return a.taskCommand(cmd, task{prepare: prepare, solve: solve, isOneLine: isOneLine, takeBoards: takeBoards})
}

func onPlane(p *life.Pattern, world life.World) bool {
	return world == life.Plane || world == 0 && p.Rule().BoundedGrid() == ""
}

func (a *app) findParent(ctx context.Context, target *life.Pattern, opts *parent.Options) error {
	writing := ctx
	if opts.Minimal || opts.Near { // these end in their best so far
		a.hasWorkToSave.Store(true)
		writing = a.saving
	}
	result, err := a.find(ctx, target, opts)
	if err == nil && result.Parent != nil {
		err = a.writePattern(writing, result.Parent)
	}
	switch {
	case err != nil:
		return err
	case result.Distance != nil:
		a.note("the outcome differs from the target in %d of its %d cells", result.Distance, new(big.Int).Mul(target.Frame().Width, target.Frame().Height))
	case result.Optimal:
		a.note("population %d, proved least", result.LowerBound)
	case result.LowerBound != nil:
		a.note("population %d, not proved least; the lower bound is %d", result.Parent.Population(), result.LowerBound)
	}
	return a.conclude(result, answer.NewVerdict(result), opts.Back)
}

func (a *app) countParents(ctx context.Context, target *life.Pattern, opts *parent.Options) error {
	n, err := parent.Count(ctx, target, opts)
	if err != nil {
		return err
	}
	result := parent.Result{Verdict: parent.Found}
	if n.Sign() == 0 {
		if result.Verdict = parent.None; opts.Margin != nil {
			result.Verdict, result.Margin = parent.NoneWithinMargin, *opts.Margin
		}
	}
	object := answer.NewVerdict(result)
	object.Count = n.String()
	return a.answer(object.Count, object)
}

// listParents writes each parent as it is found. If the search is cut short, those so far are kept.
func (a *app) listParents(ctx context.Context, target *life.Pattern, opts *parent.Options, limit int) error {
	var last parent.Result
	var stopped error
	listed := 0
	a.hasWorkToSave.Store(a.file != "")
	err := a.write(a.saving, func(w io.Writer) error {
		out := bufio.NewWriterSize(w, 64<<10)
		for last, stopped = range parent.All(ctx, target, opts) {
			if last.Parent == nil {
				break
			}
			if a.meter.stop(); listed > 0 {
				_ = out.WriteByte('\n') // the next write reports a failure
			}
			if err := cmp.Or(a.encode(a.saving, out, last.Parent), out.Flush()); err != nil {
				return err
			}
			if listed++; listed == limit {
				break
			}
		}
		if listed == 0 {
			return errNothingToKeep
		}
		return nil
	})
	if err != nil && !errors.Is(err, errNothingToKeep) {
		return err
	}
	if stopped != nil {
		return stopped
	}
	object := answer.NewVerdict(parent.Result{Verdict: last.Verdict, Margin: last.Margin})
	object.Count = strconv.Itoa(listed)
	return a.conclude(last, object, opts.Back)
}

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/find"
	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/internal/sys/files"
	"github.com/vida-life/vida/life"
)

func (a *app) find() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "find [PARTIAL]",
		Short: "Search for a still life, an oscillator or a spaceship",
		Long: `Search for a pattern that recurs: a still life, an oscillator or a spaceship.

Say where with --box; with --width, for an orthogonal ship of any length; or with a
partial pattern, whose frame is the box and whose cells are given but for each "?".

Exit code 1 means that the search was exhausted, and there is none. At a time-out,
a search with --width prints its longest partial ship, with exit code 3.`,
		Example: `  vida find --period 4 --box 6x6
  vida find --period 3 --move 0,-1 --box 16x5
  vida find --period 10 --move 0,-1 --width 10 --symmetry 'D2|' --checkpoint c10.txt
  vida find --period 2 --box 6x6 --all
  vida find '?????,?111?,?????,?????'`,
	}
	c := &findCommand{app: a, cmd: cmd, stated: addFindProblem(cmd)}
	flags := cmd.Flags()
	flags.Int("width", 0, "find an orthogonal ship of any length, in a strip `W` cells wide")
	addSymmetry(cmd, new(string))
	flags.BoolVar(&c.min, "min", false, "find the fewest live cells; a time-out or Ctrl-C keeps the best so far")
	flags.BoolVar(&c.count, "count", false, "print the number of patterns in the box, in every position and phase")
	flags.BoolVar(&c.all, "all", false, "list each object once, with a blank line between them")
	flags.IntVar(&c.limit, "limit", 0, "list at most `N` objects; with --min the leanest")
	flags.StringVar(&a.checkpoint, "checkpoint", "", "save the search in this `file`, and go on from it if it is there")
	a.addProof(cmd)
	a.addRule(cmd)
	a.addTextInput(cmd)
	a.addOutput(cmd)
	a.addJSON(cmd)
	addTrait(cmd, givesVerdict)
	return a.command(cmd, c.run)
}

// A findCommand holds the flags that say what to find, and the problem that the others state.
type findCommand struct {
	*app
	cmd             *cobra.Command
	stated          *findFlags
	min, count, all bool
	limit           int
	problem         find.Problem
}

func (c *findCommand) run(ctx context.Context, args []string) (err error) {
	if err := cmp.Or(checkGoalFlags(c.cmd), excludes(c.cmd, "min", "proof")); err != nil {
		return err
	}
	c.problem, err = c.readFindProblem(ctx, c.stated, args)
	if err != nil {
		return err
	}
	opts := c.findOptions()
	c.hasWorkToSave.Store(c.checkpoint != "" || c.min || c.problem.Strip != 0)
	if c.checkpoint == "" {
		return c.search(ctx, opts)
	}

	if c.opened[c.checkpoint] != nil {
		return fmt.Errorf("--checkpoint needs a regular file, and %s is not one", c.checkpoint)
	}
	if err := c.lock(c.checkpoint, "give each its own"); err != nil {
		return err
	}
	opts.Save = func(write func(io.Writer) error) error { return c.writeFile(c.checkpoint, write) }
	if info := files.Stat(c.checkpoint); info == nil || info.Size() == 0 {
		return c.search(ctx, opts)
	}
	stored, release, err := c.stream(c.checkpoint)
	if err != nil {
		return inFile(c.checkpoint, err)
	}
	defer release()
	opts.Resume = stored
	return c.search(ctx, opts)
}

func (a *app) findOptions() *find.Options {
	opts := &find.Options{Threads: a.threads, MaxMemory: int64(a.memory)}
	if a.meter.out != nil {
		opts.Progress = func(p find.Progress) { a.meter.show(func() string { return describeFinding(p) }) }
	}
	return opts
}

func describeFinding(p find.Progress) string {
	if p.Done < 0 {
		return fmt.Sprintf("proof, %d steps", p.Steps)
	}
	text := fmt.Sprintf("%.2f%% done", 100*p.Done)
	switch {
	case p.Best != nil:
		text += fmt.Sprintf(", best %d cells", p.Best)
	case p.Longest != nil:
		text += ", longest partial ship " + describeSize(p.Longest)
	}
	return text
}

func describeSize(p *life.Pattern) string {
	return fmt.Sprintf("%d x %d", p.Bounds().Width, p.Bounds().Height)
}

// search does what the flags ask for.
func (c *findCommand) search(ctx context.Context, opts *find.Options) error {
	switch {
	case c.count:
		n, err := find.Count(ctx, c.problem, opts)
		if err != nil {
			return c.noteCheckpoint(err)
		}
		return c.answer(n.String(), answer.NewFindCount(n))
	case c.min && c.limit > 0:
		results, err := find.Least(ctx, c.problem, c.limit, opts)
		return c.list(func(yield func(find.Result, error) bool) {
			for _, r := range results {
				if !yield(r, err) {
					return
				}
			}
		})
	case c.min:
		results, err := find.Least(ctx, c.problem, 1, opts)
		return c.print(results[0], err)
	case c.all || c.limit > 0:
		return c.list(find.All(ctx, c.problem, opts))
	case c.proof == "":
		return c.print(c.searchPattern(ctx, nil, c.problem, opts))
	}
	var result find.Result
	err := c.writeProof(func(w io.Writer) (isNone bool, err error) {
		result, err = c.searchPattern(ctx, w, c.problem, opts)
		return result.Verdict == find.None, err
	})
	if result.Verdict == find.None && isCutShort(err) {
		return partialResult{err, "the search found that there is none, but the proof is not finished"}
	}
	return c.print(result, err)
}

// print gives one result, and the error that came with it.
func (c *findCommand) print(r find.Result, stopped error) error {
	shape := answer.NewFind(r, c.min)
	switch {
	case isCutShort(stopped) && r.Longest != nil:
		if err := c.writePattern(c.saving, r.Longest.WithComments("a partial ship, which does not recur")); err != nil {
			return err
		}
		stopped = c.noteCheckpoint(partialResult{stopped, "the longest partial ship is " + describeSize(r.Longest)})
		return cmp.Or[error](c.answer("", shape), c.statusOf(stopped))
	case stopped != nil:
		return c.noteCheckpoint(stopped)
	case r.Verdict == find.None:
		none := status{exitNo, "the search is exhausted: there is no such pattern"}
		if c.problem.Partial != nil {
			none.message += ` within the frame; a border of "?" gives more room`
		}
		return cmp.Or[error](c.answer("", shape), none)
	}
	if err := c.writePattern(c.saving, r.Pattern); err != nil {
		return err
	}
	c.note("%s", c.describe(r))
	return c.answer("", shape)
}

// describe says what a pattern is, and with --min what is proved of it.
func (c *findCommand) describe(r find.Result) string {
	text := fmt.Sprintf("%s, %d cells", strings.TrimSpace(r.Name+" "+r.Apgcode), r.Pattern.Population())
	switch {
	case r.Optimal:
		text += ", proved least"
	case c.min:
		text += ", not proved least"
	}
	return text
}

// list writes each object as it is found, up to the limit. If the search is cut short, those that it has written are
// kept.
func (c *findCommand) list(results iter.Seq2[find.Result, error]) error {
	var last find.Result
	var stopped error
	if c.file != "" {
		c.hasWorkToSave.Store(true)
	}
	listed, err := c.writeList(c.limit, func(yield func(*life.Pattern) bool) {
		for last, stopped = range results {
			if last.Pattern == nil || !yield(last.Pattern) {
				return
			}
		}
	})
	switch {
	case err != nil:
		return err
	case listed == 0:
		return c.print(last, stopped)
	case stopped != nil:
		return c.noteCheckpoint(partialResult{stopped, fmt.Sprintf("the list ends after %d", listed)})
	case c.min && !last.Optimal:
		c.note("these are the leanest so far, and are not proved least")
	}
	shape := answer.NewFind(find.Result{Verdict: find.Found, Optimal: last.Optimal}, c.min)
	shape.Count = strconv.Itoa(listed)
	return c.answer("", shape)
}

// noteCheckpoint adds to an error what it means for the checkpoint.
func (c *findCommand) noteCheckpoint(err error) error {
	switch {
	case errors.Is(err, find.ErrCheckpoint):
		return inFile(c.checkpoint, err)
	case errors.Is(err, life.ErrMemory): // the same command would end so again
	case isCutShort(err) && c.checkpoint != "" && !files.Absent(c.checkpoint):
		detail := "the same command goes on from " + c.checkpoint
		if partial, ok := errors.AsType[partialResult](err); ok {
			return partialResult{partial.error, partial.detail + "; " + detail}
		}
		return partialResult{err, detail}
	}
	return err
}

package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/cli"
	"github.com/vida-life/vida/internal/app/cluster/jobs"
	"github.com/vida-life/vida/internal/app/cluster/queue"
	"github.com/vida-life/vida/internal/sys/text"
)

func (a *app) submit() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "submit NAME -- COMMAND...",
		Short: "Store a job and its input, and return",
		Long: `Store a job and its input, and return. The command is checked first, as vida would check it.

Its input is read now. The files of -o, --proof and --picture are written by "result".`,
		Example: `  vida-cluster submit haul -- soups -n 1e9 --seed k_mine -o haul.json
  vida-cluster submit kaggle -- parent --each --near --world torus --timeout 2s test.csv -o submission.csv
  vida-cluster submit orphan -- eden --proof grid.drat grid.txt`,
		Args: func(cmd *cobra.Command, args []string) error {
			if cmd.ArgsLenAtDash() != 1 || len(args) < 2 {
				return errors.New(`submit takes a name, "--" and a vida command, as in: submit haul -- soups -n 1e9`)
			}
			return queue.CheckName(args[0])
		},
	}
	settings := addSettings(cmd)
	a.addServer(cmd, usualServer)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := cmp.Or(checkSettings(settings), checkPlaces(cmd, args[1:])); err != nil {
			return err
		}
		defer a.disconnect()
		s := a.newSubmission(args[0], *settings, args[1:], func(ctx context.Context) (*queue.Cluster, error) {
			return a.connect(ctx)
		})
		s.Started = func(j *queue.Job) error {
			keepReceipt(j, s.Order())
			a.note("job %s is submitted%s", j.Name, s.DescribeLeftOut())
			return cli.ErrHandedOver
		}
		a.code = s.Submit(s.args, a.stdin, a.stdout, a.stderr)
		if !s.IsHandedOver() {
			a.abandon(cmd.Context(), s.job)
		}
		return nil
	}
	return cmd
}

const (
	// usualLease allows for a worker that stalls for some seconds. With more, the part of a dead one waits longer.
	usualLease = 15 * time.Second
	// usualSlice makes the sending of a part a small share of it. With more, a worker's death loses more.
	usualSlice = 2 * time.Second
)

func addSettings(cmd *cobra.Command) *queue.Settings {
	s := new(queue.Settings)
	cmd.Flags().DurationVar(&s.Lease, "lease", usualLease,
		"give a part to another worker if its own is silent for this `time`")
	cmd.Flags().DurationVar(&s.Slice, "slice", usualSlice, "make parts that take about this `time`")
	return s
}

// mostTime bounds --lease and --slice, so that no multiple of them overflows.
const mostTime = 24 * time.Hour

func checkSettings(s *queue.Settings) error {
	switch {
	case s.Lease < queue.LeastLease || s.Lease > mostTime:
		return fmt.Errorf("--lease takes a time from %v to 24h", queue.LeastLease)
	case s.Slice < queue.LeastSlice || s.Slice > mostTime:
		return fmt.Errorf("--slice takes a time from %v to 24h", queue.LeastSlice)
	}
	return nil
}

// checkPlaces refuses a flag of the command that stands among those of its job.
func checkPlaces(cmd *cobra.Command, job []string) error {
	for _, arg := range job {
		name, isFlag := strings.CutPrefix(arg, "--")
		name, _, _ = strings.Cut(name, "=")
		isShared := slices.Contains([]string{"threads", "max-memory", "help"}, name)
		if isFlag && !isShared && cmd.Flags().Lookup(name) != nil {
			return fmt.Errorf(`--%s is a flag of vida-cluster, and so stands before "--"`, name)
		}
	}
	return nil
}

// A submission is a command line on its way to being a job.
type submission struct {
	jobs.Remote
	args []string
	job  *queue.Job // nil until the command has been checked
}

// newSubmission returns one that opens the cluster only when the command has work to hand over.
func (a *app) newSubmission(
	name string, settings queue.Settings, args []string, open func(context.Context) (*queue.Cluster, error),
) *submission {
	if args[0] == "vida" && len(args) > 1 {
		args = args[1:]
	}
	s := &submission{args: args}
	s.Place = func(_, path string) (string, error) { return path, nil }
	s.Explain = withHint
	s.Draft = func(ctx context.Context, order *cli.Order) (*queue.Job, error) {
		c, err := open(ctx)
		if err != nil {
			return nil, err
		}
		settings.Command, settings.Timeout = describeCommand(args), order.Timeout
		s.job, err = c.Draft(ctx, name, settings)
		return s.job, err
	}
	return s
}

// describeCommand returns the start of a command line, for people to read.
func describeCommand(args []string) string {
	const longest = 200 // characters
	var words []string
	for _, arg := range args[:min(len(args), longest)] {
		if arg == "" || strings.ContainsAny(arg, " '\"") {
			arg = strconv.Quote(arg)
		}
		words = append(words, arg)
	}
	line := []rune(text.Printable(strings.Join(words, " ")))
	if len(line) > longest {
		return string(line[:longest]) + "..."
	}
	return string(line)
}

// abandon removes what a job has stored, even after an interruption. The job may be nil.
func (a *app) abandon(ctx context.Context, j *queue.Job) {
	if j == nil {
		return
	}
	const limit = 5 * time.Second
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), limit)
	defer cancel()
	if j.Abandon(ctx) != nil {
		a.note(`warning: the server may still hold some of the job; "vida-cluster remove %s" frees that`, j.Name)
	}
}

package cluster

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/internal/app/cluster/queue"
	"github.com/vida-life/vida/internal/sys/text"
)

func (a *app) status() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status [NAME]",
		Short: "Show how far each job has come, and the workers",
		Long: `Show each job's share done, rate, time left, workers and failures, and then the workers.

The share of a hard search is a rough estimate, and so is its time left.`,
		Example: "  vida-cluster status\n  vida-cluster status --json haul",
		Args:    cobra.MaximumNArgs(1),
	}
	isJSON := a.addJSON(cmd)
	a.addServer(cmd, usualServer)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		defer a.disconnect()
		c, err := a.connect(ctx)
		if err != nil {
			return err
		}
		workers, err := c.Workers(ctx)
		if err != nil {
			return err
		}
		records, err := c.Records(ctx)
		if err != nil {
			return err
		}
		if len(args) > 0 {
			records = slices.DeleteFunc(records, func(r *queue.Record) bool { return r.Name != args[0] })
		}
		if len(args) > 0 && len(records) == 0 {
			return fmt.Errorf("%w named %s", queue.ErrNoJob, args[0])
		}
		status := newStatus(records, workers)
		for i, r := range records {
			status.Jobs[i].Bytes = c.Size(ctx, r.ID)
		}
		if *isJSON {
			return answer.Write(a.stdout, status)
		}
		return a.printStatus(status)
	}
	return cmd
}

func (a *app) addJSON(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, "print one JSON object")
}

func newStatus(records []*queue.Record, workers []queue.Report) answer.Cluster {
	s := answer.Cluster{Jobs: []answer.Job{}, Workers: []answer.Worker{}}
	for _, r := range records {
		s.Jobs = append(s.Jobs, newJobStatus(r, workers))
	}
	for _, w := range workers {
		worker := answer.Worker{Name: w.Name, Version: w.Version, Threads: w.Threads, Trouble: w.Trouble}
		worker.MaxMemory, worker.Merges = w.MaxMemory, []string{}
		for _, job := range slices.Sorted(maps.Keys(w.Jobs)) {
			worker.Busy += w.Jobs[job].Parts
			if w.Jobs[job].IsMerging {
				worker.Merges = append(worker.Merges, job)
			}
		}
		s.Workers = append(s.Workers, worker)
	}
	return s
}

// unreadable is the state of a job that this version cannot read.
const unreadable = "unreadable"

// longestEstimate is the most time left that is told. It keeps a rate near 0 from giving an endless one.
const longestEstimate = 100 * 365 * 24 * time.Hour

func newJobStatus(r *queue.Record, workers []queue.Report) answer.Job {
	j := answer.Job{
		Name: r.Name, Command: r.Command, Format: r.Format, State: cmp.Or(string(r.State), unreadable),
		Submitted: r.Submitted, Share: r.Progress.Share, Seconds: r.Worked.Seconds(),
		PartsDone: r.ClosedParts, Failures: r.Failures, Messages: []string{},
	}
	if p := r.Progress; p.Unit != "" {
		j.Done, j.Total, j.Unit = fmt.Sprint(p.Done), fmt.Sprint(p.Total), p.Unit
	}
	if r.Cause != nil {
		j.Cause = r.Cause.String()
	}
	for _, f := range r.Recent {
		j.Messages = append(j.Messages, f.String())
	}
	for _, w := range workers {
		switch role, hasJob := w.Jobs[r.Name]; {
		case role.Refusal != "":
			j.Messages = append(j.Messages, w.Name+refuses+role.Refusal)
		case hasJob && r.State == queue.Running:
			j.Workers++
		}
	}
	if r.State == queue.Running {
		j.PartsOpen = r.OpenParts
		j.Waiting = obstacleOf(r.Name, workers)
	}
	if j.Waiting != "" {
		return j
	}
	shareRate, unitRate := r.Rate()
	j.Rate = shareRate
	if j.Unit != "" {
		j.Rate = unitRate
	}
	if left := (1 - j.Share) / shareRate; r.State == queue.Running && left < longestEstimate.Seconds() {
		j.SecondsLeft = &left
	}
	return j
}

func (a *app) printStatus(s answer.Cluster) error {
	const columnGap = 2
	out := tabwriter.NewWriter(a.stdout, 0, 0, columnGap, ' ', 0)
	line := func(cells ...any) { // Flush has any error
		var texts []string
		for _, cell := range cells {
			texts = append(texts, strings.ReplaceAll(text.Printable(fmt.Sprint(cell)), "\t", " "))
		}
		_, _ = fmt.Fprintln(out, strings.TrimRight(strings.Join(texts, "\t"), "\t"))
	}
	if len(s.Jobs) == 0 {
		line("no jobs")
	} else {
		line("job", "state", "done", "rate", "left", "workers", "failures", "stored", "command")
	}
	for _, j := range s.Jobs {
		done := fmt.Sprintf("%.1f%%", math.Floor(1000*j.Share)/10) // only the end is 100%
		line(j.Name, j.State, done, describeRate(j), describeLeft(j), j.Workers, j.Failures,
			humanize.Bytes(j.Bytes), j.Command)
	}
	for _, j := range s.Jobs {
		for _, remark := range remarksOn(j) {
			line(j.Name + ": " + remark)
		}
	}
	line()
	if len(s.Workers) == 0 {
		line("no workers")
	} else {
		line("worker", "threads", "memory", "busy", "merges", "version")
	}
	for _, w := range s.Workers {
		merges := cmp.Or(strings.Join(w.Merges, ","), "-")
		line(w.Name, w.Threads, humanize.Bytes(uint64(w.MaxMemory)), w.Busy, merges, w.Version)
	}
	return out.Flush()
}

func describeRate(j answer.Job) string {
	switch {
	case j.Rate == 0:
		return "-"
	case j.Unit == "":
		return fmt.Sprintf("%.3g%%/s", 100*j.Rate)
	case j.Rate < 100:
		return fmt.Sprintf("%.3g %s/s", j.Rate, j.Unit)
	}
	return fmt.Sprintf("%s %s/s", humanize.Comma(int64(j.Rate)), j.Unit)
}

func describeLeft(j answer.Job) string {
	if j.SecondsLeft == nil {
		return "-"
	}
	left := time.Duration(math.Ceil(*j.SecondsLeft)) * time.Second
	if days := left.Hours() / 24; days > 2 {
		return fmt.Sprintf("%.0f days", days)
	}
	return left.String()
}

// remarksOn returns what is wrong with a job, and what has been, each once.
func remarksOn(j answer.Job) (remarks []string) {
	for _, remark := range append([]string{j.Cause, j.Waiting}, j.Messages...) {
		if remark != "" && !slices.Contains(remarks, remark) {
			remarks = append(remarks, remark)
		}
	}
	if j.State == unreadable && len(remarks) == 0 {
		return []string{fmt.Sprintf("it has format %d, and this vida-cluster reads %d", j.Format, queue.Format)}
	}
	return remarks
}

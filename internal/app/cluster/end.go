package cluster

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/internal/app/cluster/queue"
)

func (a *app) cancel() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cancel NAME",
		Short: "Stop a job, and keep what it has reached",
		Long: `Stop a job, and keep what it has reached. Its workers leave it within seconds.

"result" then gives what vida gives at Ctrl-C, such as the census so far. The job cannot go on.`,
		Example: "  vida-cluster cancel haul",
		Args:    takesName,
	}
	isJSON := a.addJSON(cmd)
	a.addServer(cmd, usualServer)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		defer a.disconnect()
		j, err := a.openJob(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		record, err := j.Cancel(cmd.Context())
		switch {
		case err != nil:
			return err
		case *isJSON:
			return answer.Write(a.stdout, newJobStatus(record, nil))
		case record.State != queue.Cancelled:
			a.note("job %s has ended already: %s", j.Name, record.State)
		default:
			a.note("job %s is cancelled", j.Name)
		}
		return nil
	}
	return cmd
}

func (a *app) remove() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "remove NAME",
		Short: "Delete a job and its result, to free its name and its room",
		Long: `Delete a job and its result, to free its name and its room. That works when the store is full.

A job that is running needs --force.`,
		Example: "  vida-cluster remove haul",
		Args:    takesName,
	}
	isForced := cmd.Flags().Bool("force", false, "also if it is running, or is of another version")
	a.addServer(cmd, usualServer)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, name := cmd.Context(), args[0]
		defer a.disconnect()
		c, err := a.connect(ctx)
		if err != nil {
			return err
		}
		switch record, err := c.Record(ctx, name); {
		case *isForced || errors.Is(err, queue.ErrNoJob): // a submitter that died may have left something
		case err != nil:
			return err
		case record.State == queue.Running:
			return fmt.Errorf("job %s is running; cancel it first, or give --force", name)
		}
		return c.Remove(ctx, name)
	}
	return cmd
}

// openJob connects, and returns the job of some name.
func (a *app) openJob(ctx context.Context, name string) (*queue.Job, error) {
	c, err := a.connect(ctx)
	if err != nil {
		return nil, err
	}
	return c.Job(ctx, name)
}

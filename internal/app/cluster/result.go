package cluster

import (
	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/cli"
	"github.com/vida-life/vida/internal/app/cluster/jobs"
)

func (a *app) result() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "result NAME",
		Short: "Give the output and the exit code that vida would have given",
		Long: `Give the output and the exit code that vida would have given, and write the job's files.

A job that is still running gives what it has, with exit code 3, unless --wait is given.
Ctrl-C ends the wait, and not the job. The result stays until the job is removed.`,
		Example: "  vida-cluster result --wait haul\n  vida-cluster result orphan --proof here.drat",
		Args:    takesName,
	}
	waits := cmd.Flags().Bool("wait", false, "wait for the job to end")
	files := addOutputs(cmd)
	a.addServer(cmd, usualServer)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		defer a.disconnect()
		j, err := a.openJob(ctx, args[0])
		if err != nil {
			return err
		}
		a.setPatient(*waits)
		r := &jobs.Remote{Waits: *waits}
		if err := r.Load(ctx, j); err != nil {
			return err
		}
		isOurs := hasReceipt(j, r.Order())
		r.Place = func(flag, path string) (string, error) { return files.place(flag, path, isOurs) }
		r.Check = a.newWatch(j, r.Order(), nil).check
		a.code = cli.Delegate(r.Order(), r, nil, a.stdout, a.stderr)
		return nil
	}
	return cmd
}

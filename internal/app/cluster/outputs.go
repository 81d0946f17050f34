package cluster

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vida-life/vida/internal/app/cli"
	"github.com/vida-life/vida/internal/app/cluster/queue"
	"github.com/vida-life/vida/internal/sys/files"
)

// Whoever can submit a job chooses the paths in it, and need not be the one who asks for its result. So a path is
// written as it stands only if this user has submitted the job, as a receipt shows, or if it can do no harm.

// outputs holds the files that are given in the place of a job's own, by their flags.
type outputs map[string]*string

func addOutputs(cmd *cobra.Command) outputs {
	flags := cmd.Flags()
	return outputs{
		"output":  flags.StringP("output", "o", "", "write this `file` in the place of that of the job's -o"),
		"proof":   flags.String("proof", "", "write this `file` in the place of that of its --proof"),
		"picture": flags.String("picture", "", "write this `file` in the place of that of its --picture"),
	}
}

// place returns the file to write for a flag, which the job gives as some path or not at all.
func (o outputs) place(flag, path string, isOurs bool) (string, error) {
	given := *o[flag]
	isPlain := filepath.Base(path) == path && filepath.IsLocal(path) && !strings.HasPrefix(path, ".")
	switch {
	case given != "" && path == "":
		return "", fmt.Errorf("the job was submitted without --%s, so it has nothing to write there", flag)
	case given != "":
		return given, nil
	case path == "" || isOurs || isPlain && files.Absent(path):
		return path, nil
	}
	const format = "the job would write %s, but was submitted elsewhere, " +
		"and so may only make a new file in this folder; name the file with --%s"
	return "", fmt.Errorf(format, path, flag)
}

// receiptOf returns the path of a job's receipt, which is an empty file. It is empty if the user has no folder for it.
func receiptOf(j *queue.Job, order *cli.Order) string {
	folder, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	sum := sha256.Sum256(bytes.Join(append([][]byte{[]byte(j.ID)}, order.Args...), []byte{0}))
	return filepath.Join(folder, "vida-cluster", fmt.Sprintf("%x", sum))
}

// keepReceipt may fail, and the result then asks for the paths.
func keepReceipt(j *queue.Job, order *cli.Order) {
	if path := receiptOf(j, order); path != "" && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		_ = os.WriteFile(path, nil, 0o600)
	}
}

func hasReceipt(j *queue.Job, order *cli.Order) bool { return files.Stat(receiptOf(j, order)) != nil }

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// apiSuffix ends the name of the file in which apidiff keeps one package's exported names.
const apiSuffix = ".apidiff"

// apidiff runs the pinned apidiff in a source tree. A file that it writes names no folder outside the module.
func apidiff(source string, args ...string) (string, error) {
	pins, err := filepath.Abs(".ci/tools.mod")
	if err != nil {
		return "", err
	}
	// "go tool" ignores the build flags in GOFLAGS, and so would compile the standard library again.
	cmd := exec.Command("go", "run", "-modfile="+pins, "golang.org/x/exp/cmd/apidiff")
	cmd.Args = append(cmd.Args, args...)
	cmd.Dir = source
	cmd.Env = append(os.Environ(), "GOFLAGS="+os.Getenv("GOFLAGS")+" -trimpath")
	return output(cmd)
}

// recordAPI writes the API of each package of a source tree that another module can import.
func recordAPI(release, source string) error {
	list := exec.Command("go", "list", "-f", `{{if ne .Name "main"}}{{.ImportPath}}{{end}}`, "./...")
	list.Dir = source
	packages, err := output(list)
	if err != nil {
		return err
	}
	folder := filepath.Join(release, apiFolder)
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for path := range strings.FieldsSeq(packages) {
		if strings.Contains(path, "/internal/") {
			continue
		}
		name := filepath.Base(path) // the public packages lie at the root
		if _, err := apidiff(source, "-w", filepath.Join(folder, name+apiSuffix), "./"+name); err != nil {
			return err
		}
	}
	return nil
}

// checkAPI returns an error that lists each change in a source tree that would stop a release's programs compiling.
func checkAPI(release, source string) error {
	folder, err := filepath.Abs(filepath.Join(release, apiFolder))
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	var breaks []error
	for _, entry := range entries {
		name := strings.TrimSuffix(entry.Name(), apiSuffix)
		changes, err := apidiff(source, "-incompatible", filepath.Join(folder, entry.Name()), "./"+name)
		if err == nil && changes != "" { // apidiff exits with 0 whatever it finds
			err = fmt.Errorf("in package %s:\n%s", name, strings.TrimSpace(changes))
		}
		breaks = append(breaks, err)
	}
	return errors.Join(breaks...)
}

// Command promises holds Vida to what its releases promised. Run it from the root of the repository.
//
//	go run ./promises check          fails on any break with a recorded release
//	go run ./promises record COMMIT  records that commit as a release
//
// A record is a folder in promises/releases, and never changes. It has the exported Go API in api/, the files that the
// release stored in stored/, and in facts.txt a line for each thing that a program can rely on. See docs/releases.md.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const (
	releasesFolder = "promises/releases"
	factsFile      = "facts.txt"
	storedFolder   = "stored"
	apiFolder      = "api"
)

func main() {
	if err := dispatch(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func dispatch(args []string) error {
	scratch, err := os.MkdirTemp("", "promises")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // it holds nothing of worth
	switch {
	case len(args) == 1 && args[0] == "check":
		return check(scratch)
	case len(args) == 2 && args[0] == "record":
		return record(args[1], scratch)
	}
	return errors.New("usage: go run ./promises check | record COMMIT")
}

// check compares the working tree with every release.
func check(scratch string) error {
	releases, err := releasesIn(".")
	if err != nil {
		return err
	}
	tree, err := build(".", scratch)
	if err != nil {
		return err
	}
	var breaks []error
	for _, release := range releases {
		if err := errors.Join(checkAPI(release, "."), checkFacts(release, tree)); err != nil {
			breaks = append(breaks, fmt.Errorf("this breaks a promise of release %s:\n%w", filepath.Base(release), err))
			continue
		}
		fmt.Println("the promises of release", filepath.Base(release), "hold")
	}
	return errors.Join(breaks...)
}

// releasesIn returns the folder of each record in a tree.
func releasesIn(root string) ([]string, error) {
	entries, err := os.ReadDir(filepath.Join(root, releasesFolder))
	if err == nil && len(entries) == 0 {
		err = errors.New("no release is recorded")
	}
	var folders []string
	for _, entry := range entries {
		folders = append(folders, filepath.Join(root, releasesFolder, entry.Name()))
	}
	return folders, err
}

// checkFacts returns an error that lists each fact of a release that is not true of a product.
func checkFacts(release string, p product) error {
	recorded, err := os.ReadFile(filepath.Join(release, factsFile))
	if err != nil {
		return err
	}
	present, err := p.survey(filepath.Join(release, storedFolder))
	if err != nil {
		return err
	}
	var gone []error
	for fact := range strings.Lines(string(recorded)) {
		fact = strings.TrimSpace(fact)
		// A name follows from a pattern's cells, and is not read from a file. What had none may get one.
		wasUnnamed := strings.HasSuffix(fact, `.name is ""`) || strings.HasSuffix(fact, ".name is null")
		if !wasUnnamed && !slices.Contains(present, fact) {
			gone = append(gone, errors.New("- gone: "+fact))
		}
	}
	return errors.Join(gone...)
}

// record builds a commit apart from the working tree, and writes its record.
func record(commit, scratch string) error {
	name, err := output(exec.Command("git", "rev-parse", "--short=7", "--verify", commit+"^{commit}"))
	if err != nil {
		return err
	}
	name = strings.TrimSpace(name)
	release := filepath.Join(releasesFolder, name)
	if _, err := os.Stat(release); err == nil {
		return fmt.Errorf("release %s is recorded already, and a record never changes", name)
	}
	source := filepath.Join(scratch, "source")
	if _, err := output(exec.Command("git", "clone", "--quiet", "--no-checkout", ".", source)); err != nil {
		return err
	}
	if _, err := output(exec.Command("git", "-C", source, "checkout", "--quiet", name)); err != nil {
		return err
	}
	draft := filepath.Join(scratch, "record")
	if err := writeRecord(draft, source, scratch); err != nil {
		return err
	}
	fmt.Println("read and commit", release)
	return os.CopyFS(release, os.DirFS(draft))
}

func writeRecord(release, source, scratch string) error {
	p, err := build(source, scratch)
	if err != nil {
		return err
	}
	stored := filepath.Join(release, storedFolder)
	if err := errors.Join(recordAPI(release, source), p.store(stored)); err != nil {
		return err
	}
	facts, err := p.survey(stored)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(release, factsFile), []byte(strings.Join(facts, "\n")+"\n"), 0o644)
}

// output runs a command. Its error has what the command said on standard error.
func output(cmd *exec.Cmd) (string, error) {
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s: %w\n%s", cmd, err, exit.Stderr)
	}
	return string(out), err
}

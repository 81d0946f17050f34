// Command packaging builds what users install. Run it from the root of a clone.
//
//	go run ./packaging                           every target
//	go run ./packaging linux/arm64 darwin/arm64  only these
//
// It replaces dist/ with an archive for each target, a .deb for each Linux one, and SHA256SUMS. The same commit and the
// same Go give the same bytes. See docs/releases.md.
package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const (
	distFolder = "dist"
	commands   = "./cmd/"
	cliPackage = "github.com/vida-life/vida/internal/app/cli"

	plainMode   fs.FileMode = 0o644
	programMode fs.FileMode = 0o755
)

var targets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

// A target is a system and a processor, by Go's names for them.
type target struct{ system, processor string }

// A file is one member of a package. Its name has forward slashes.
type file struct {
	name string
	mode fs.FileMode
	data []byte
}

// contents is what the packages of one target hold. Each kind of package has its own places for these.
type contents struct {
	programs    []file
	notices     []byte // Vida's licence, then those of the code that is linked in
	docs        []file
	manPages    []file
	completions []completion
}

func main() {
	if err := buildAll(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAll(names []string) error {
	chosen, err := parseTargets(names)
	if err != nil {
		return err
	}
	if _, err := os.Stat(commands + "vida"); err != nil {
		return fmt.Errorf("run this from the root of the repository: %w", err)
	}
	release, err := describe(".")
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "packaging")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // it holds nothing of worth

	var packages []file
	for _, t := range chosen {
		fmt.Printf("building %s/%s\n", t.system, t.processor)
		built, err := build(release, t, filepath.Join(scratch, t.system+t.processor))
		if err != nil {
			return err
		}
		packages = append(packages, built...)
	}
	packages = append(packages, checksums(packages))
	if err := errors.Join(os.RemoveAll(distFolder), writeTree(distFolder, packages)); err != nil {
		return err
	}
	for _, p := range packages {
		fmt.Println(filepath.Join(distFolder, p.name))
	}
	return nil
}

func parseTargets(names []string) ([]target, error) {
	if len(names) == 0 {
		names = targets
	}
	var chosen []target
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if !slices.Contains(targets, name) {
			return nil, fmt.Errorf("unknown target %q; the targets are %s", name, strings.Join(targets, ", "))
		}
		system, processor, _ := strings.Cut(name, "/")
		chosen = append(chosen, target{system, processor})
	}
	return chosen, nil
}

// build returns the packages of one target.
func build(r release, t target, scratch string) ([]file, error) {
	c, err := gather(r, t, scratch)
	if err != nil {
		return nil, err
	}
	packed, err := archive(r, t, c)
	if err != nil || t.system != "linux" {
		return []file{packed}, err
	}
	deb, err := debian(r, t, c, scratch)
	return []file{packed, deb}, err
}

func gather(r release, t target, scratch string) (c contents, err error) {
	for _, root := range trees() {
		program, err := compile(r, t, root.Name(), scratch)
		if err != nil {
			return c, err
		}
		c.programs = append(c.programs, program)
	}
	c.notices, err = notices(t)
	if err != nil {
		return c, err
	}
	c.docs, err = docs()
	if err != nil {
		return c, err
	}
	c.manPages, err = manPages(r)
	if err != nil {
		return c, err
	}
	c.completions, err = completions()
	return c, err
}

// compile builds a static program that knows its version and commit.
func compile(r release, t target, name, scratch string) (file, error) {
	command := commands + name
	if t.system == "windows" {
		name += ".exe"
	}
	path := filepath.Join(scratch, name)
	stamps := " -X " + cliPackage + ".packagedVersion=" + r.version
	stamps += " -X " + cliPackage + ".packagedCommit=" + r.commit
	// The linker's -s would drop the DWARF. .ci/run compiles with the same flags, to share the work.
	build := t.goCommand("build", "-trimpath", "-buildvcs=false", "-gcflags=all=-dwarf=false", "-ldflags=-s"+stamps,
		"-o", path, command)
	if _, err := output(build); err != nil {
		return file{}, err
	}
	data, err := os.ReadFile(path)
	return file{name, programMode, data}, err
}

// goCommand returns a call of go that compiles for t. The program must run on every processor of the kind, since it
// chooses its instruction set as it starts.
func (t target) goCommand(args ...string) *exec.Cmd {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+t.system, "GOARCH="+t.processor)
	cmd.Env = append(cmd.Env, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0")
	return cmd
}

// checksums returns a file that sha256sum --check reads.
func checksums(packages []file) file {
	var lines []byte
	for _, p := range packages {
		lines = fmt.Appendf(lines, "%x  %s\n", sha256.Sum256(p.data), p.name)
	}
	return file{"SHA256SUMS", plainMode, lines}
}

// writeTree writes files below a folder.
func writeTree(folder string, files []file) error {
	for _, f := range files {
		path := filepath.Join(folder, f.name)
		if err := os.MkdirAll(filepath.Dir(path), programMode); err != nil {
			return err
		}
		if err := os.WriteFile(path, f.data, f.mode); err != nil {
			return err
		}
	}
	return nil
}

// output runs a command, and returns what it printed, trimmed. Its error has what the command said on standard error.
func output(cmd *exec.Cmd) (string, error) {
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s: %w\n%s", cmd, err, exit.Stderr)
	}
	return strings.TrimSpace(string(out)), err
}

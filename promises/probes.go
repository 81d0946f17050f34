package main

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // for the probes
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"
)

//go:embed probes.txtar
var probesFile []byte

// probes returns the lines of probes.txtar that are of one kind, each as its words after the first.
func probes(kind string) (lines [][]string) {
	for line := range strings.Lines(string(txtar.Parse(probesFile).Comment)) {
		if words := strings.Fields(line); len(words) > 1 && words[0] == kind {
			lines = append(lines, words[1:])
		}
	}
	return lines
}

// workspace returns a new folder that has the inputs of the probes.
func (p product) workspace() (string, error) {
	folder, err := os.MkdirTemp(p.scratch, "probes")
	if err != nil {
		return "", err
	}
	return folder, txtar.Write(txtar.Parse(probesFile), folder)
}

// provedNo is the exit code of a command that has written a proof.
const provedNo = 1

// store has the product write the files that later releases must open, and copies them to the folder stored.
func (p product) store(stored string) error {
	folder, err := p.workspace()
	if err != nil {
		return err
	}
	if err := os.Mkdir(filepath.Join(folder, storedFolder), 0o755); err != nil {
		return err
	}
	for _, args := range probes("store") {
		cmd := exec.Command(p.binary, args...)
		cmd.Dir = folder
		if _, err := output(cmd); err != nil && cmd.ProcessState.ExitCode() != provedNo {
			return err
		}
	}
	return os.CopyFS(stored, os.DirFS(filepath.Join(folder, storedFolder)))
}

// probeFacts runs the probes, beside a copy of the files that a release stored.
func (p product) probeFacts(stored string) ([]string, error) {
	folder, err := p.workspace()
	if err != nil {
		return nil, err
	}
	if err := os.CopyFS(filepath.Join(folder, storedFolder), os.DirFS(stored)); err != nil {
		return nil, err
	}
	facts, err := p.routeFacts(folder)
	if err != nil {
		return nil, err
	}
	for kind, describe := range map[string]func([]byte) []string{"shape": shapeOf, "same": contentOf} {
		for _, args := range probes(kind) {
			cmd := exec.Command(p.binary, args...)
			cmd.Dir = folder
			out, err := cmd.Output()
			if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
				return nil, err
			}
			for _, fact := range append(describe(out), fmt.Sprint("exit code ", cmd.ProcessState.ExitCode())) {
				facts = append(facts, fmt.Sprintf("%s %s: %s", kind, strings.Join(args, " "), fact))
			}
		}
	}
	return facts, nil
}

// shapeOf gives the path and the type of each value in the JSON that an answer holds, if it holds any.
func shapeOf(answer []byte) (facts []string) {
	eachLeaf(answer, func(path string, value any) {
		kind := "null"
		switch value.(type) {
		case string:
			kind = "a string"
		case float64:
			kind = "a number"
		case bool:
			kind = "a boolean"
		case []any:
			kind = "an empty list"
		}
		facts = append(facts, fmt.Sprintf("%s is %s", listIndex.ReplaceAllString(path, "[]"), kind))
	})
	return facts
}

var listIndex = regexp.MustCompile(`\[\d+\]`)

// contentOf gives each value in the JSON that an answer holds, or else the digest of the answer.
// It leaves out a format's version, which a migration raises.
func contentOf(answer []byte) (facts []string) {
	if !bytes.HasPrefix(answer, []byte("{")) {
		return []string{fmt.Sprintf("SHA-256 %x", sha256.Sum256(answer))}
	}
	eachLeaf(answer, func(path string, value any) {
		if path != ".version" {
			facts = append(facts, fmt.Sprintf("%s is %q", path, fmt.Sprint(value)))
		}
	})
	return facts
}

// eachLeaf visits what is innermost in a stream of JSON objects. Its path is such as .objects[0].count.
func eachLeaf(answer []byte, visit func(path string, value any)) {
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, inner := range value {
				walk(path+"."+key, inner)
			}
		case []any:
			for i, inner := range value {
				walk(fmt.Sprintf("%s[%d]", path, i), inner)
			}
			if len(value) == 0 {
				visit(path, value)
			}
		default:
			visit(path, value)
		}
	}
	for stream := json.NewDecoder(bytes.NewReader(answer)); ; {
		var object map[string]any
		if stream.Decode(&object) != nil {
			return
		}
		walk("", object)
	}
}

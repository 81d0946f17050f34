package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/vida-life/vida/internal/sys/files"
)

// A product is Vida as it was built from one source tree. It is studied from outside, as a user's program meets it.
type product struct {
	name, source, binary string
	scratch              string
}

func build(source, scratch string) (product, error) { return buildProgram("vida", source, scratch) }

func buildProgram(name, source, scratch string) (product, error) {
	binary := filepath.Join(scratch, name+".exe") // Windows needs the suffix
	p := product{name: name, source: source, binary: binary, scratch: scratch}
	cmd := exec.Command("go", "build", "-o", p.binary, "./cmd/"+name)
	cmd.Dir = source
	_, err := output(cmd)
	return p, err
}

// survey returns the facts of a product, sorted. Stored is the folder of the files that a release wrote.
func (p product) survey(stored string) ([]string, error) {
	flags, err := p.commandFacts()
	if err != nil {
		return nil, err
	}
	if !files.Absent(filepath.Join(p.source, "cmd", clusterName)) { // the first release has none
		more, err := p.clusterFacts()
		if err != nil {
			return nil, err
		}
		flags = append(flags, more...)
	}
	keys, err := keyFacts(p.source)
	if err != nil {
		return nil, err
	}
	answers, err := p.probeFacts(stored)
	if err != nil {
		return nil, err
	}
	for _, fact := range answers { // a key need not be declared to be written
		if match := keyInAnswer.FindStringSubmatch(fact); match != nil {
			for _, key := range word.FindAllString(match[1], -1) {
				keys = append(keys, "key "+key)
			}
		}
	}
	facts := slices.Concat(flags, keys, answers)
	slices.Sort(facts)
	return slices.Compact(facts), nil
}

const clusterName = "vida-cluster"

// clusterFacts returns the commands and flags of the second program.
func (p product) clusterFacts() ([]string, error) {
	cluster, err := buildProgram(clusterName, p.source, p.scratch)
	if err != nil {
		return nil, err
	}
	return cluster.commandFacts()
}

var (
	commandList = regexp.MustCompile(`(?s)\nAvailable Commands:\n(.*?)\n\n`)
	flagLine    = regexp.MustCompile(`(?m)^  (?:(-\w), |    )(--[\w-]+)(?: (\S+))?  `)
	keyInAnswer = regexp.MustCompile(`: (\.\S+) is `)
	word        = regexp.MustCompile(`[a-z_]+`)
	jsonTag     = regexp.MustCompile("`json:\"([^\",]+)")
)

// commandFacts reads the help of a command, and of those below it.
func (p product) commandFacts(command ...string) ([]string, error) {
	help, err := output(exec.Command(p.binary, slices.Concat(command, []string{"--help"})...))
	if err != nil {
		return nil, err
	}
	name := strings.TrimSpace("command " + p.name + " " + strings.Join(command, " "))
	facts := []string{name}
	_, flags, _ := strings.Cut(help, "\nFlags:\n")
	for _, match := range flagLine.FindAllStringSubmatch(flags, -1) {
		short, long, value := match[1], match[2], match[3]
		if short != "" {
			facts = append(facts, fmt.Sprintf("%s %s is %s", name, short, long))
		}
		takes, err := p.valuesOf(command, long, value)
		if err != nil {
			return nil, err
		}
		for _, what := range takes {
			facts = append(facts, fmt.Sprintf("%s %s takes %s", name, long, what))
		}
	}
	list := commandList.FindStringSubmatch(help)
	if list == nil {
		return facts, nil
	}
	for line := range strings.Lines(list[1]) {
		below, err := p.commandFacts(slices.Concat(command, strings.Fields(line)[:1])...)
		if err != nil {
			return nil, err
		}
		facts = append(facts, below...)
	}
	return facts, nil
}

// valuesOf says what a flag takes, with the choices that its completion offers or its placeholder lists, as in a|b|c.
func (p product) valuesOf(command []string, flag, placeholder string) ([]string, error) {
	if placeholder == "" {
		return []string{"no value"}, nil
	}
	values := []string{"a value"}
	if strings.Contains(placeholder, "|") {
		values = append(values, strings.Split(placeholder, "|")...)
	}
	offers, err := output(exec.Command(p.binary, slices.Concat([]string{"__complete"}, command, []string{flag, ""})...))
	for line := range strings.Lines(offers) {
		if !strings.HasPrefix(line, ":") { // the last line tells the shell what else to offer
			values = append(values, strings.Fields(line)[0])
		}
	}
	return values, err
}

var outsideTheProduct = []string{".git", ".ci", "bench", "packaging", "promises"}

// keyFacts lists the JSON keys that the source of the product declares. The probes say much more of each key, but
// cannot bring out those that are only read, or that come only after a long search.
func keyFacts(source string) (facts []string, err error) {
	tree := os.DirFS(source)
	err = fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains(outsideTheProduct, path):
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go"), strings.HasSuffix(path, "_test.go"):
			return nil
		}
		code, err := fs.ReadFile(tree, path)
		for _, match := range jsonTag.FindAllSubmatch(code, -1) {
			facts = append(facts, "key "+string(match[1]))
		}
		return err
	})
	return facts, err
}

package main

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"

	"github.com/vida-life/vida/internal/app/cli"
	"github.com/vida-life/vida/internal/app/cluster"
)

// docs returns the README, and the pages and pictures that it links to.
func docs() ([]file, error) {
	names, err := filepath.Glob("docs/*")
	if err != nil {
		return nil, err
	}
	var files []file
	for _, name := range append(names, "README.md") {
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		files = append(files, file{filepath.ToSlash(name), plainMode, data})
	}
	return files, nil
}

// trees returns the commands of each program.
func trees() []*cobra.Command { return []*cobra.Command{cli.Tree(), cluster.Tree()} }

// manPages returns a page for each program and one for each of its commands, made from their help.
func manPages(r release) ([]file, error) {
	var all []*cobra.Command
	for _, root := range trees() {
		root.DisableAutoGenTag = true
		root.InitDefaultVersionFlag()
		all = append(append(all, root), root.Commands()...)
	}
	var pages []file
	for _, cmd := range all {
		if !cmd.IsAvailableCommand() {
			continue
		}
		cmd.Long = description(cmp.Or(cmd.Long, cmd.Short)) + takeOptions(cmd)
		header := &doc.GenManHeader{Section: "1", Date: &r.time, Source: "Vida", Manual: "Vida Manual"}
		var page bytes.Buffer
		if err := doc.GenMan(cmd, header, &page); err != nil {
			return nil, err
		}
		name := strings.ReplaceAll(cmd.CommandPath(), " ", "-") + ".1"
		pages = append(pages, file{name, plainMode, page.Bytes()})
	}
	return pages, nil
}

var markdownSigns = regexp.MustCompile("[\\\\`*_<>\\[\\]~]")

// escape keeps help as it is written. Cobra reads it as Markdown, which would drop the signs in "2*3*4" or "<file>".
func escape(text string) string { return markdownSigns.ReplaceAllString(text, `\$0`) }

// description returns a command's help as Markdown.
func description(help string) string {
	var out strings.Builder
	for line := range strings.Lines(help) {
		if strings.HasPrefix(line, " ") {
			out.WriteString("    " + line) // part of a table, which a code block keeps in columns
		} else {
			out.WriteString(escape(line))
		}
	}
	return out.String()
}

// takeOptions returns a command's flags as Markdown, and hides them from cobra. Its own list leaves out what each flag
// takes, such as the K of "--back K", to which the text refers.
func takeOptions(cmd *cobra.Command) string {
	cmd.InitDefaultHelpFlag()
	options := "\n\n# OPTIONS\n"
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden {
			return
		}
		alone := pflag.NewFlagSet("", pflag.ContinueOnError)
		alone.AddFlag(flag)
		form, meaning, _ := strings.Cut(strings.TrimSpace(alone.FlagUsages()), "   ")
		options += "\n**" + escape(form) + "**\n: " + escape(strings.TrimSpace(meaning)) + "\n"
		flag.Hidden = true
	})
	return options
}

// A completion is the script that completes a program's arguments in one shell.
type completion struct {
	name       string
	debianPath string // where Debian's build of the shell finds it, if Debian has the shell
	data       []byte
}

func completions() (scripts []completion, err error) {
	for _, root := range trees() {
		var bash, zsh, fish, powershell bytes.Buffer
		err = errors.Join(err,
			root.GenBashCompletionV2(&bash, true),
			root.GenZshCompletion(&zsh),
			root.GenFishCompletion(&fish, true),
			root.GenPowerShellCompletionWithDesc(&powershell),
		)
		name := root.Name()
		scripts = append(scripts,
			completion{name + ".bash", "usr/share/bash-completion/completions/" + name, bash.Bytes()},
			completion{"_" + name, "usr/share/zsh/vendor-completions/_" + name, zsh.Bytes()},
			completion{name + ".fish", "usr/share/fish/vendor_completions.d/" + name + ".fish", fish.Bytes()},
			completion{name + ".ps1", "", powershell.Bytes()},
		)
	}
	return scripts, err
}

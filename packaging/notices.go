package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)\b`)

// notices returns Vida's licence, and then those of Go and of each module in the programs, which ask to go with it.
func notices(t target) ([]byte, error) {
	folders, err := linkedModules(t)
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile("LICENSE")
	if err != nil {
		return nil, err
	}
	for _, module := range slices.Sorted(maps.Keys(folders)) {
		notice, err := noticeIn(folders[module])
		if err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, "\n\n======== The programs contain %s ========\n\n%s", module, notice)
	}
	return text, nil
}

// linkedModules maps the name of each module that the programs contain, other than Vida, to its folder.
func linkedModules(t target) (map[string]string, error) {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}"
	list, err := output(t.goCommand("list", "-deps", "-f", format, commands+"..."))
	if err != nil {
		return nil, err
	}
	folders := map[string]string{}
	for line := range strings.Lines(list) {
		module, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
		folders[module] = folder
	}
	// Some systems install Go without its LICENSE. The modules of the Go project carry the same text.
	folders["Go's runtime and standard library"] = folders["golang.org/x/text"]
	return folders, nil
}

// noticeIn returns the licence and the notices at the top of a module.
func noticeIn(folder string) ([]byte, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var text []byte
	for _, entry := range entries {
		if entry.IsDir() || !noticeName.MatchString(entry.Name()) {
			continue
		}
		data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		text = append(text, data...)
	}
	if text == nil {
		return nil, fmt.Errorf("%s has no licence", folder)
	}
	return text, nil
}

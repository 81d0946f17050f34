package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
)

// debian returns a .deb, which nfpm packs.
func debian(r release, t target, c contents, scratch string) (file, error) {
	members, err := debianLayout(c)
	if err != nil {
		return file{}, err
	}
	root := filepath.Join(scratch, "root")
	if err := writeTree(root, members); err != nil {
		return file{}, err
	}
	// JSON is YAML, which nfpm reads.
	settings, err := json.Marshal(nfpmSettings(r, t, root, members))
	if err != nil {
		return file{}, err
	}
	config := filepath.Join(scratch, "nfpm.yaml")
	if err := os.WriteFile(config, settings, plainMode); err != nil {
		return file{}, err
	}
	name := "vida_" + r.number() + "_" + t.processor + ".deb"
	deb := filepath.Join(scratch, name)
	// "go tool" ignores the build flags in GOFLAGS, and so would compile the standard library again.
	nfpm := exec.Command("go", "run", "-modfile=.ci/tools.mod", "github.com/goreleaser/nfpm/v2/cmd/nfpm",
		"package", "--config", config, "--target", deb)
	if _, err := output(nfpm); err != nil {
		return file{}, err
	}
	data, err := os.ReadFile(deb)
	return file{name, plainMode, data}, err
}

// debianLayout puts each file where Debian looks for it.
func debianLayout(c contents) ([]file, error) {
	members := below("usr/bin", c.programs...)
	members = append(members, below("usr/share/doc/vida", c.docs...)...)
	members = append(members, file{"usr/share/doc/vida/copyright", plainMode, c.notices})
	for _, page := range c.manPages {
		compressed, err := gzipped(page)
		if err != nil {
			return nil, err
		}
		members = append(members, below("usr/share/man/man1", compressed)...)
	}
	for _, script := range c.completions {
		if script.debianPath != "" {
			members = append(members, file{script.debianPath, plainMode, script.data})
		}
	}
	return members, nil
}

func nfpmSettings(r release, t target, root string, members []file) map[string]any {
	var entries []map[string]any
	for _, f := range members {
		entries = append(entries, map[string]any{
			"src":       filepath.Join(root, f.name),
			"dst":       "/" + f.name,
			"file_info": map[string]any{"mode": f.mode, "mtime": r.time},
		})
	}
	return map[string]any{
		"name":       "vida",
		"version":    r.version,
		"arch":       t.processor,
		"section":    "science",
		"maintainer": "The Vida authors",
		"description": "Conway's Game of Life, forward and backward\n" +
			"Vida runs patterns, finds their parents, proves Gardens of Eden, identifies\n" +
			"objects, finds new ones, and says what happens when they collide.",
		"mtime":    r.time,
		"contents": entries,
	}
}

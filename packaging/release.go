package main

import (
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// A release is the commit that is being packaged.
type release struct {
	version string    // its tag, such as v1.2.0, or else a pseudo-version as Go makes them
	commit  string    // its full hash
	time    time.Time // when it was committed, which dates every file
}

// describe returns the release that a clone has checked out.
// Changes that are not committed add "+dirty" to its version.
func describe(clone string) (release, error) {
	git := func(args ...string) (string, error) {
		return output(exec.Command("git", append([]string{"-C", clone}, args...)...))
	}
	head, err := git("log", "-1", "--no-show-signature", "--format=%H %ct")
	if err != nil {
		return release{}, fmt.Errorf("a package names its commit, so it is built in a clone: %w", err)
	}
	commit, stamp, _ := strings.Cut(head, " ")
	seconds, err := strconv.ParseInt(stamp, 10, 64)
	if err != nil {
		return release{}, err
	}
	r := release{commit: commit, time: time.Unix(seconds, 0).UTC()}

	tags, err := git("tag", "--points-at", "HEAD", "--sort=-version:refname", "--list", "v[0-9]*")
	if err != nil {
		return release{}, err
	}
	r.version, _, _ = strings.Cut(tags, "\n")
	if r.version == "" {
		r.version = fmt.Sprintf("v0.0.0-%s-%.12s", r.time.Format("20060102150405"), commit)
	}
	changes, err := git("status", "--porcelain")
	if changes != "" {
		r.version += "+dirty"
	}
	return r, err
}

// number returns the version as the names of packages give it.
func (r release) number() string { return strings.TrimPrefix(r.version, "v") }

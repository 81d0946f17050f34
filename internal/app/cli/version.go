package cli

import (
	"runtime/debug"
	"strings"

	"github.com/vida-life/vida/life"
)

// The linker sets these for the binaries in packages; see packaging/build.go.
var packagedVersion, packagedCommit string

// Version returns what --version prints after "vida version".
func Version() string {
	set, _ := life.InstructionSet() // Main has reported any error
	return buildVersion() + " simd=" + set
}

func buildVersion() string {
	if packagedCommit != "" {
		return withCommit(packagedVersion, packagedCommit)
	}
	info, _ := debug.ReadBuildInfo()
	return stampedVersion(info)
}

// stampedVersion returns the version and the commit that Go stamps into a binary that is built in a clone.
func stampedVersion(info *debug.BuildInfo) string {
	if info == nil || !strings.HasPrefix(info.Main.Version, "v") {
		return "devel"
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			return withCommit(info.Main.Version, setting.Value)
		}
	}
	return info.Main.Version
}

func withCommit(version, commit string) string { return version + " (commit " + commit + ")" }

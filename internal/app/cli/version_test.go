package cli

import (
	"runtime/debug"
	"testing"
)

func TestTheVersionHasTheCommitWhereGoStampedOne(t *testing.T) {
	inClone := []debug.BuildSetting{{Key: "vcs", Value: "git"}, {Key: "vcs.revision", Value: "0123abc"}}
	for _, c := range []struct {
		info *debug.BuildInfo
		want string
	}{
		{nil, "devel"},
		{&debug.BuildInfo{Main: debug.Module{Version: "(devel)"}}, "devel"},
		{&debug.BuildInfo{Main: debug.Module{Version: "v1.2.3"}}, "v1.2.3"},
		{&debug.BuildInfo{Main: debug.Module{Version: "v1.2.3"}, Settings: inClone}, "v1.2.3 (commit 0123abc)"},
	} {
		if got := stampedVersion(c.info); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

package cli

import (
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func TestCountFlag(t *testing.T) {
	for in, want := range map[string]string{
		"0": "0", "010": "10", "1e9": "1000000000", "2.5E3": "2500", "2^70": "1180591620717411303424", "10^0": "1",
		// Nothing stands for a refusal.
		"": "", "-1": "", "1.5": "", "1e-1": "", "2^": "", "^2": "", "0x10": "", "1/1": "",
		"9^9999999999": "", "1e99999999": "",
	} {
		c := countFlag{new(big.Int)}
		got := ""
		if c.Set(in) == nil {
			got = c.String()
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", in, got, want)
		}
	}
}

func TestMemoryFlag(t *testing.T) {
	for in, want := range map[string]memoryFlag{
		"100": 100, "100B": 100, "100iB": 100, "1.5 kb": 1500, "64M": 64e6, " 2GB ": 2e9, "+.5t": 5e11,
		"3Ki": 3 << 10, "512MiB": 512 << 20, "4e7": 4e7, "1E3MB": 1e9, "0x1p20": 1 << 20, "1_000": 1000,
		// Zero stands for a refusal.
		"": 0, "GB": 0, "-1GB": 0, "0.5": 0, "NaN": 0, "1e30": 0, "1,5GB": 0, "1e": 0, "2GBB": 0, "2 G B": 0,
	} {
		var m memoryFlag
		if err := m.Set(in); (err == nil) != (want != 0) || m != want {
			t.Errorf("%q: got %d, %v; want %d", in, m, err, want)
		}
	}
}

func TestABadNumberIsExplainedPlainly(t *testing.T) {
	for flag, want := range map[string]string{
		"--threads=x":                 "it must be a whole number",
		"--back=99999999999999999999": "it is out of range",
		"--threshold=half":            "it must be a number",
		"--json=perhaps":              "it must be true or false",
	} {
		name, _, _ := strings.Cut(flag, "=")
		_, stderr, code := vida("parent", flag, "glider")
		if code != 2 || !strings.Contains(stderr, name+`" flag: `+want) {
			t.Errorf("%s: exit code %d, %s", flag, code, stderr)
		}
	}
}

func TestEveryFlagIsInTheManual(t *testing.T) {
	pages, err := filepath.Glob("../../../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	described := map[string]bool{}
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, flag := range regexp.MustCompile(`-[-a-z]+`).FindAllString(string(text), -1) {
			described[flag] = true
		}
	}
	for _, cmd := range Tree().Commands() {
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if !described["--"+f.Name] {
				t.Errorf("no page in docs describes --%s of %s", f.Name, cmd.Name())
			}
		})
	}
}

package cli

import (
	"bytes"
	"errors"
	"io"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/vida-life/vida/internal/oracle"
)

func vida(args ...string) (stdout, stderr string, code int) {
	var out, errs strings.Builder
	code = Main(args, strings.NewReader(""), &out, &errs)
	return out.String(), errs.String(), code
}

func TestOBIJudgeCases(t *testing.T) {
	for _, in := range oracle.Data(t, "obi/*.in") {
		want, err := os.ReadFile(strings.TrimSuffix(in, ".in") + ".sol")
		if got, stderr, code := vida("obi", in); err != nil || code != 0 || got != string(want) {
			t.Errorf("%s: wrong output: %v %s", filepath.Base(in), err, stderr)
		}
	}
}

func TestPublishedVerdicts(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	for _, path := range append(oracle.Data(t, "targets/published/*"), oracle.Data(t, "targets/20x20/*")...) {
		want := "Evolved\n"
		if strings.HasSuffix(path, ".created.txt") {
			want = "Created\n"
		}
		if got, stderr, code := vida("eden", path); code != 0 || got != want {
			t.Errorf("%s: got %q, %s", filepath.Base(path), got, stderr)
		}
	}
}

func TestTimeoutEndsAStalledRead(t *testing.T) {
	stalled, feed := io.Pipe()
	var out bytes.Buffer
	if code := Main([]string{"eden", "--timeout", "10ms"}, stalled, &out, io.Discard); code != exitUndecided || out.Len() > 0 {
		t.Errorf("exit code %d, output %q", code, out.String())
	}
	if err := feed.Close(); err != nil {
		t.Error(err)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space") }

func TestFailedWriteIsAnError(t *testing.T) {
	for _, command := range []string{"eden", "run", "parent --world free", "run --json"} {
		if code := Main(append(strings.Fields(command), "glider"), nil, fullDisk{}, io.Discard); code != exitBadInput {
			t.Errorf("%s: exit code %d", command, code)
		}
	}
}

func TestCountFlag(t *testing.T) {
	for in, want := range map[string]string{
		"0": "0", "010": "10", "1e9": "1000000000", "2.5E3": "2500", "2^70": "1180591620717411303424", "10^0": "1",
		"": "", "-1": "", "1.5": "", "1e-1": "", "2^": "", "^2": "", "0x10": "", "1/1": "", "9^9999999999": "", "1e99999999": "",
	} {
		c := countFlag{new(big.Int)}
		if err := c.Set(in); (err == nil) != (want != "") || err == nil && c.String() != want {
			t.Errorf("%q: got %v, %v; want %q", in, c, err, want)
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

func TestMeterWaitsThenDrawsThenClears(t *testing.T) {
	var out strings.Builder
	m := meter{out: &out, due: time.Now().Add(time.Hour)}
	text := func() string { return "working" }
	if m.show(text); out.Len() > 0 {
		t.Errorf("it drew %q too soon", out.String())
	}
	m.due = time.Time{}
	m.show(text)
	if m.stop(); !strings.Contains(out.String(), "working") || !strings.HasSuffix(out.String(), " \r") {
		t.Errorf("it drew %q", out.String())
	}
}

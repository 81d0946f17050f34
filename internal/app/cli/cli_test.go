package cli

import (
	"bytes"
	"errors"
	"io"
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
	code := Main([]string{"eden", "--timeout", "10ms"}, stalled, &out, io.Discard)
	if code != exitUndecided || out.Len() > 0 {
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

func TestMeterWaitsThenDrawsThenClears(t *testing.T) {
	var out strings.Builder
	m := meter{out: &out, due: time.Now().Add(time.Hour)}
	text := func() string { return "working" }
	m.show(text)
	if out.Len() > 0 {
		t.Errorf("it drew %q too soon", out.String())
	}
	m.due = time.Time{}
	m.show(text)
	m.stop()
	if !strings.Contains(out.String(), "working") || !strings.HasSuffix(out.String(), " \r") {
		t.Errorf("it drew %q", out.String())
	}
}

func TestEveryCommandHasItsFileAndItsManPage(t *testing.T) {
	for name, build := range commands {
		cmd := build(new(app))
		if cmd.Name() != name {
			t.Errorf("the table calls %s %q", cmd.Name(), name)
		}
		if cmd.Short == "" || cmd.Long == "" || !strings.Contains(cmd.Example, "vida "+name) {
			t.Errorf("%s needs Short, Long, and an Example that runs it", name)
		}
		if _, err := os.Stat(name + ".go"); err != nil {
			t.Error(err)
		}
	}
}

func TestThePackageCommentMapsEverySharedFile(t *testing.T) {
	comment, err := os.ReadFile("doc.go")
	sources, _ := filepath.Glob("*.go")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range sources {
		name := strings.TrimSuffix(file, ".go")
		isShared := commands[name] == nil && name != "doc" && !strings.HasSuffix(name, "_test")
		if isShared && !bytes.Contains(comment, []byte("\t"+file+" ")) {
			t.Errorf("doc.go does not say what %s is for", file)
		}
	}
}

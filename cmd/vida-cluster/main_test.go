//go:build unix

package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/internal/app/cli"
	"github.com/vida-life/vida/internal/app/cluster/queue"
	"github.com/vida-life/vida/internal/app/cluster/testbed"
)

// roleVariable makes the test binary one of the programs that the tests run.
const roleVariable = "VIDA_TEST_ROLE"

func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "vida-cluster":
		main()
	case "cramped": // vida-cluster, with what stands for a small disk
		fileBytes := &syscall.Rlimit{Cur: 20_000, Max: 20_000}
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, fileBytes); err != nil {
			panic(err)
		}
		main()
	case "vida":
		os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	case "nats-server":
		runNATS(os.Args[1])
	}
	os.Exit(m.Run())
}

// runNATS is a server that a user runs, with a file of settings.
func runNATS(settings string) {
	opts, err := natsserver.ProcessConfigFile(settings)
	if err != nil {
		panic(err)
	}
	server, err := natsserver.NewServer(opts)
	if err != nil {
		panic(err)
	}
	server.Start()
	select {}
}

// A site is a folder in which a test runs its processes. All of them end with the test, or after testbed.Limit.
type site struct {
	*testing.T
	ctx    context.Context
	folder string
	// url is that of the server, once there is one. Env has further variables.
	url string
	env []string
}

func newSite(t *testing.T) *site {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), testbed.Limit)
	t.Cleanup(cancel)
	s := &site{T: t, ctx: ctx, folder: t.TempDir()}
	home := t.TempDir()
	s.env = []string{"HOME=" + home, "XDG_CACHE_HOME=" + home, "TMPDIR=" + t.TempDir(), "VIDA_CLUSTER_TOKEN="}
	return s
}

// newSlowSite is for a test that takes seconds.
func newSlowSite(t *testing.T) *site {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	return newSite(t)
}

// elsewhere returns the site of the same server, in another folder.
func (s *site) elsewhere() *site {
	other := *s
	other.folder = s.TempDir()
	return &other
}

func (s *site) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) write(name, content string) {
	s.check(os.WriteFile(s.folder+"/"+name, []byte(content), 0o600))
}

// files returns the content of each file in the folder.
func (s *site) files() map[string]string {
	entries, err := os.ReadDir(s.folder)
	s.check(err)
	files := map[string]string{}
	for _, entry := range entries {
		if !entry.IsDir() {
			content, err := os.ReadFile(s.folder + "/" + entry.Name())
			s.check(err)
			files[entry.Name()] = string(content)
		}
	}
	return files
}

// A process is one that has been started.
type process struct {
	*exec.Cmd
	stdout, stderr lockedBuffer
	wait           func() error
}

type lockedBuffer struct {
	mutex  sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.buffer.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.buffer.String()
}

// start starts a command line, whose first word is the role. After " < " stands its standard input.
func (s *site) start(line string) *process {
	s.Helper()
	line, input, _ := strings.Cut(line, " < ")
	words := strings.Fields(line)
	self, err := os.Executable()
	s.check(err)
	p := &process{Cmd: exec.CommandContext(s.ctx, self, words[1:]...)}
	p.Dir, p.Stdin, p.Stdout, p.Stderr = s.folder, strings.NewReader(input), &p.stdout, &p.stderr
	// No test may reach the default address, where the user's own server could be.
	server := cmp.Or(s.url, "nats://127.0.0.1:1")
	p.Env = slices.Concat(os.Environ(), s.env, []string{roleVariable + "=" + words[0], "VIDA_CLUSTER_SERVER=" + server})
	s.check(p.Start())
	p.wait = sync.OnceValue(p.Wait)
	s.Cleanup(func() {
		if p.kill(); s.Failed() {
			s.Logf("%.200s, as %d:\n%.2000s", line, p.Process.Pid, &p.stderr)
		}
	})
	return p
}

// said returns how often the process has written some words to standard error.
func (p *process) said(words string) int { return strings.Count(p.stderr.String(), words) }

// kill is kill -9.
func (p *process) kill() {
	_ = p.Process.Kill() // it may have ended
	_ = p.wait()
}

// An ending is all that a process has given.
type ending struct {
	code        int
	out, errors string
}

func (p *process) end() ending {
	_ = p.wait() // the code tells
	return ending{p.ProcessState.ExitCode(), p.stdout.String(), p.stderr.String()}
}

func (s *site) run(line string) ending { return s.start(line).end() }

// expect runs a command, which must end with a code, and say something on one of its streams.
func (s *site) expect(code int, words, line string) ending {
	s.Helper()
	e := s.run(line)
	if e.code != code || !strings.Contains(e.out+e.errors, words) {
		s.Fatalf("%.200s gave %.2000v, and not %d with %q", line, fmt.Sprint(e), code, words)
	}
	return e
}

func (s *site) await(what string, isSo func() bool) {
	s.Helper()
	for !isSo() {
		if queue.Sleep(s.ctx, 10*time.Millisecond); s.ctx.Err() != nil {
			s.Fatalf("no time is left to wait for %s", what)
		}
	}
}

// serve starts a server on the site's store. A later one listens where the first did.
func (s *site) serve(flags string) *process { return s.serveAs("vida-cluster", flags) }

func (s *site) serveAs(role, flags string) *process {
	s.Helper()
	_, addr, _ := strings.Cut(cmp.Or(s.url, "nats://127.0.0.1:0"), "//")
	p := s.start(role + " serve --store store --addr " + addr + " " + flags)
	s.await("the server", func() bool { return strings.HasSuffix(p.stdout.String(), "\n") })
	s.url = strings.TrimSpace(p.stdout.String())
	return p
}

func (s *site) work() *process { return s.start("vida-cluster work --threads 1") }

func (s *site) status() (status answer.Cluster) {
	s.Helper()
	s.check(json.Unmarshal([]byte(s.expect(0, "", "vida-cluster status --json").out), &status))
	return status
}

// client returns the test's own connection, for a quicker look than status gives, and for doing damage.
func (s *site) client() (*queue.Cluster, jetstream.JetStream) {
	s.Helper()
	conn, err := nats.Connect(s.url,
		nats.MaxReconnects(-1), nats.ReconnectWait(50*time.Millisecond), nats.RetryOnFailedConnect(true))
	s.check(err)
	s.Cleanup(conn.Close)
	c, err := queue.Open(s.ctx, conn, queue.Options{Trouble: func(error, time.Duration) error { return nil }})
	s.check(err)
	js, err := jetstream.New(conn)
	s.check(err)
	return c, js
}

// awaitShare returns once a running job has done a share of its work, from 0 to 1.
func (s *site) awaitShare(c *queue.Cluster, name string, share float64) {
	s.Helper()
	s.await(fmt.Sprint("a share of ", share), func() bool {
		r, err := c.Record(s.ctx, name)
		s.check(err)
		if r.State != queue.Running {
			s.Fatalf("the job is %s before a share of %g: %v", r.State, share, r.Cause)
		}
		return r.Progress.Share >= share
	})
}

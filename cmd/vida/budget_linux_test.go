package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

// The promises of docs/commands.md.
const (
	promptly    = 500 * time.Millisecond
	memorySlack = 30e6
)

// longJobs has work for every command that takes far longer than it is given. "|" marks output that nobody reads.
var longJobs = []string{
	"eden crowded.bits",
	"eden --core --proof p.drat crowded.bits",
	"eden -", // nothing ever comes
	"arrowslit wall.rle",
	"obi large.obi",
	"run -n 1e12 --world torus --rule B2/S soup.bits",
	"run -n 1e12 --engine tiles soup.bits",
	"run -n 2^100 --engine hash --rule B2/S soup.bits",
	"run -n 2^28 gosper-gun",
	"run -n 2^28 gosper-gun -o gun.rle",
	"run -n 2^28 gosper-gun |",
	"parent --back 5 crowded.bits",
	"parent --world box --count empty.bits",
	"parent --world free --all empty.bits",
	"parent --world free --all empty.bits |",
	"cnf --back 3 soup.bits",
	"check crowded.bits endless.drat",
	"convert gun.mc --to life106",
	"convert gun.mc long.rle",
	"identify soup.bits",
	"census soup.bits",
	"census gliders.rle",
	"collide soup.bits",
	"sweep glider blocks.rle",
	"soups -n 1e12",
	"soups -n 1e12 --rule B36/S23 -o census.json",
	"soups --merge endless.json",
	"render soup.bits --scale 10 -o soup.png",
	"render soup.bits --scale 10 -o soup.gif",
	"text --to cells " + strings.Repeat("W", 20000) + " |",
	"serve --addr 127.0.0.1:0",
}

// manyCases has such work for --each, in which the time limit is that of the one case.
var manyCases = []string{
	"eden --each crowded.bits --from bits",
	"run --each -n 2^28 gosper-gun",
	"census --each gliders.rle",
}

func writeInputs(t *testing.T, dir string) {
	random := rand.New(rand.NewPCG(1, 2))
	rows := func(w io.Writer, side int, share float64) {
		for range side {
			row := make([]byte, side)
			for x := range row {
				row[x] = '0'
				if random.Float64() < share {
					row[x] = '1'
				}
			}
			_, _ = fmt.Fprintf(w, "%s\n", row)
		}
	}
	repeat := func(w io.Writer, text string, times int) {
		for range times {
			_, _ = io.WriteString(w, text)
		}
	}
	for name, fill := range map[string]func(io.Writer){
		"crowded.bits": func(w io.Writer) { rows(w, 200, 0.45) },
		"soup.bits":    func(w io.Writer) { rows(w, 1500, 0.4) },
		"empty.bits":   func(w io.Writer) { rows(w, 12, 0) },
		"large.obi": func(w io.Writer) {
			repeat(w, "5000 1000000000000\n", 1)
			rows(w, 5000, 0.4)
		},
		"wall.rle": func(w io.Writer) {
			repeat(w, "bo$2bo$3o5$", 1)
			repeat(w, "2ob", 4e6)
			repeat(w, "$", 1)
			repeat(w, "2ob", 4e6)
			repeat(w, "!", 1)
		},
		"gliders.rle": func(w io.Writer) {
			for range 1500 {
				for _, row := range []string{"bo8b", "2bo7b", "3o7b"} {
					repeat(w, row, 1500)
					repeat(w, "$\n", 1)
				}
				repeat(w, "7$", 1)
			}
			repeat(w, "!", 1)
		},
		"blocks.rle": func(w io.Writer) { repeat(w, "2o3000b2o$2o3000b2o3000$2o$2o!", 1) },
	} {
		file, err := os.Create(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		out := bufio.NewWriter(file)
		fill(out)
		if err := cmp.Or(out.Flush(), file.Close()); err != nil {
			t.Fatal(err)
		}
	}
	if out, err := vidaIn(dir, "run -n 2^28 gosper-gun -o gun.mc").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
}

func vidaIn(dir, line string) *exec.Cmd {
	cmd := exec.Command("vida", strings.Fields(line)...)
	cmd.Dir = dir
	return cmd
}

// endlessInputs stand for files without end. They come through standard input.
var endlessInputs = map[string]string{
	"endless.drat": "d 1 2 3 0\n",
	"endless.json": `{"apgcode":"xs4_33","count":"1","soup":"0"},`,
}

// An ending is how a run of the command ended.
type ending struct {
	code   int
	took   time.Duration
	peak   int64 // bytes
	stderr string
}

// runJob runs a job with more flags, and sends it a signal after a time, if there is one.
func runJob(t *testing.T, dir, job, flags string, signal os.Signal, after time.Duration) ending {
	job, isUnread := strings.CutSuffix(job, " |")
	feed := ""
	for name, text := range endlessInputs {
		if strings.Contains(job, name) {
			job, feed = strings.Replace(job, name, "-", 1), strings.Repeat(text, 1000)
		}
	}
	cmd := vidaIn(dir, job+" "+flags)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdin, err := cmd.StdinPipe()
	if err == nil && isUnread {
		_, err = cmd.StdoutPipe()
	}
	began := time.Now()
	if err := cmp.Or(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	go func() {
		if strings.HasPrefix(feed, "{") {
			_, _ = io.WriteString(stdin, `{"format":"vida census","version":1,"objects":[`)
		}
		for err := error(nil); feed != "" && err == nil; {
			_, err = io.WriteString(stdin, feed)
		}
	}()
	if signal != nil {
		defer time.AfterFunc(after, func() { _ = cmd.Process.Signal(signal) }).Stop()
	}
	defer time.AfterFunc(after+10*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
	_ = cmd.Wait() // the exit code tells
	usage := cmd.ProcessState.SysUsage().(*syscall.Rusage)
	return ending{cmd.ProcessState.ExitCode(), time.Since(began), usage.Maxrss << 10, stderr.String()}
}

func TestEveryCommandKeepsItsBudgets(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a minute")
	}
	const limit, memory = 150 * time.Millisecond, 40e6
	dir := t.TempDir()
	writeInputs(t, dir)
	for _, job := range append(longJobs, manyCases...) {
		t.Run(fmt.Sprintf("%.50s", job), func(t *testing.T) {
			endsPromptly := func(flags string, signal os.Signal, code int) {
				t.Helper()
				e := runJob(t, dir, job, flags, signal, limit)
				for tries := 1; e.took > limit+promptly && tries < 3; tries++ { // the machine may have been busy
					e = runJob(t, dir, job, flags, signal, limit)
				}
				if e.code != code || e.took > limit+promptly {
					t.Errorf("%s%v: exit code %d after %v: %s", flags, signal, e.code, e.took, e.stderr)
				}
			}
			endsPromptly(fmt.Sprint("--timeout ", limit), nil, 3)
			endsPromptly("", os.Interrupt, 130)

			e := runJob(t, dir, job, fmt.Sprintf("--timeout 700ms --max-memory %.0f", memory), nil, 0)
			if e.code != 3 && e.code != 0 || e.peak > memory+memorySlack {
				t.Errorf("in %.0f MB: exit code %d with %d MB: %s", memory/1e6, e.code, e.peak/1e6, e.stderr)
			}
			if drafts, _ := filepath.Glob(filepath.Join(dir, ".*")); len(drafts) > 0 {
				t.Errorf("it left %v", drafts)
			}
		})
	}
}

func TestEveryCommandHasALongJob(t *testing.T) {
	help, err := vidaIn(".", "help").Output()
	if err != nil {
		t.Fatal(err)
	}
	_, commands, _ := strings.Cut(string(help), "Available Commands:")
	names := regexp.MustCompile(`(?m)^  ([a-z]+) `).FindAllStringSubmatch(commands, -1)
	if len(names) == 0 {
		t.Fatalf("there are no commands in %s", help)
	}
	jobs := "\nhelp \ncompletion \n" + strings.Join(longJobs, "\n")
	for _, name := range names {
		if !strings.Contains(jobs, "\n"+name[1]+" ") {
			t.Errorf("the budgets of %s are not tested", name[1])
		}
	}
}

// A closing terminal sends SIGHUP twice.
func TestASignalSavesTheWork(t *testing.T) {
	for _, signal := range []os.Signal{syscall.SIGHUP, syscall.SIGTERM, os.Interrupt} {
		for job, want := range map[string]string{
			"run -n 1e12 --engine dense gosper-gun -o saved": "Gen=",
			"soups -n 1e12 -o saved":                         `"format":"vida census"`,
			"run --each block - -o saved":                    "2o$2o!",
		} {
			dir := t.TempDir()
			cmd := vidaIn(dir, job)
			_, err := cmd.StdinPipe()
			if err := cmp.Or(err, cmd.Start()); err != nil {
				t.Fatal(err)
			}
			waitUntilBusy(t, cmd.Process.Pid)
			_ = cmd.Process.Signal(signal)
			_ = cmd.Process.Signal(signal)
			_ = cmd.Wait() // the exit code tells
			saved, _ := os.ReadFile(filepath.Join(dir, "saved"))
			files, _ := os.ReadDir(dir)
			if code := cmd.ProcessState.ExitCode(); code != 130 || !strings.Contains(string(saved), want) || len(files) != 1 {
				t.Errorf("%s, %v: exit code %d, files %v, and saved %.80q", job, signal, code, files, saved)
			}
		}
	}
}

func TestTwoSearchesDoNotShareACensusFile(t *testing.T) {
	dir := t.TempDir()
	first := vidaIn(dir, "soups -n 1e12 --threads 1 -o census.json")
	if err := cmp.Or(os.Symlink("census.json", filepath.Join(dir, "alias")), first.Start()); err != nil {
		t.Fatal(err)
	}
	waitUntilBusy(t, first.Process.Pid)
	for _, job := range []string{"soups -n 1e12 --timeout 1s -o census.json", "soups --merge other.json -o alias"} {
		if out, _ := vidaIn(dir, job).CombinedOutput(); !strings.Contains(string(out), "another run is using") {
			t.Errorf("%s: it said %q", job, out)
		}
	}
	// Even a search that is killed lets go.
	_ = first.Process.Kill()
	_ = first.Wait()
	if out, _ := vidaIn(dir, "soups -n 1e12 --timeout 200ms -o alias").CombinedOutput(); !strings.Contains(string(out), "alias holds") {
		t.Errorf("afterwards it said %q", out)
	}
}

func TestAStalledOutputDoesNotHoldUpSaving(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "many"), []byte(strings.Repeat("3o!\n", 1e5)), 0o600); err != nil {
		t.Fatal(err)
	}
	e := runJob(t, dir, "run --each --json many -o saved |", "", os.Interrupt, time.Second)
	saved, err := os.ReadFile(filepath.Join(dir, "saved"))
	if e.code != 130 || !strings.HasSuffix(string(saved), "o$o$o!\n") {
		t.Errorf("exit code %d, and saved %d bytes: %v %s", e.code, len(saved), err, e.stderr)
	}
}

// waitUntilBusy returns once a process has had time to start its work: when it has used the processor
// for a third of a second, or else has slept through as long.
func waitUntilBusy(t *testing.T, pid int) {
	const step, ticks = 10 * time.Millisecond, 30 // a tick of the system's clock is a step too
	for asleep := 0; asleep < ticks; time.Sleep(step) {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		if err != nil {
			t.Fatal(err)
		}
		fields := strings.Fields(string(stat))
		state, used := fields[2], 0
		if _, err := fmt.Sscan(fields[13], &used); err != nil || state == "Z" {
			t.Fatalf("the process has ended, or %v", err)
		}
		if used >= ticks {
			return
		}
		if state == "S" {
			asleep++
		}
	}
}

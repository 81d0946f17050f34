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
	"strings"
	"syscall"
	"testing"
	"time"
)

// This file has the work that the tests of budgets and signals give the command, and how they run it.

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
	"run -n 1e12 --every 1 soup.bits --picture plot.png",
	"run -n 1e12 --every 1 glider |",
	"parent --back 5 crowded.bits",
	"parent --world box --count empty.bits",
	"parent --world free --all empty.bits",
	"parent --world free --all empty.bits |",
	"cnf --back 3 soup.bits",
	"check crowded.bits endless.drat",
	"find --period 11 --box 12x12",
	"find --period 7 --move 0,1 --width 17 --checkpoint ship.txt",
	"find --count --box 16x16",
	"find --all --box 30x30 |",
	"cnf --find --period 4 --box 250x250",
	"check --find --period 5 --box 6x6 endless.drat",
	"convert gun.mc --to life106",
	"convert gun.mc long.rle",
	"identify soup.bits",
	"census soup.bits",
	"census gliders.rle",
	"collide soup.bits",
	"identify --world torus soup.bits",
	"census --places gliders.rle",
	"edit gun.mc --rotate 90 --add soup.bits -o long.rle",
	"names --json |",
	"sweep glider blocks.rle",
	"sweep glider glider --ships 2 --picture sheet.png",
	"sweep glider r-pentomino --by 200 |",
	"catalysts herschel --with block --with eater-1 --most 3 --json",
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
	"census --each soup.bits --from bits",
	largeCase,
}

// largeCase takes long to cut from its file. Its time limit starts only then, at a moment that a test cannot see.
const largeCase = "census --each gliders.rle"

// writeInputs makes the files that the jobs name.
func writeInputs(t *testing.T, dir string) {
	random := rand.New(rand.NewPCG(1, 2))
	rows := func(w io.Writer, side int, density float64) {
		for range side {
			row := make([]byte, side)
			for x := range row {
				row[x] = '0'
				if random.Float64() < density {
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

// An endlessInput is a head, and then a body again and again.
type endlessInput struct{ head, body string }

// endlessInputs stand for files without end. They come through standard input.
var endlessInputs = map[string]endlessInput{
	"endless.drat": {body: "d 1 2 3 0\n"},
	"endless.json": {
		head: `{"format":"vida census","version":1,"objects":[`,
		body: `{"apgcode":"xs4_33","count":"1","soup":"0"},`,
	},
}

// feed writes the input until a write fails, as it does once the reader has gone.
func (e endlessInput) feed(w io.Writer) {
	batch := strings.Repeat(e.body, 1000)
	_, err := io.WriteString(w, e.head)
	for err == nil {
		_, err = io.WriteString(w, batch)
	}
}

// An ending is how a run of the command ended.
type ending struct {
	code   int
	took   time.Duration
	peak   int64 // bytes
	stderr string
}

// A trial is one run of a job.
type trial struct {
	job    string
	flags  string        // go after those of the job
	signal os.Signal     // is sent, unless it is nil
	after  time.Duration // from the start to the signal, or to the time-out in flags
}

// hung is how long a process has to end once it is told to, before it is killed.
const hung = 10 * time.Second

func (tr trial) run(t *testing.T, dir string) ending {
	t.Helper()
	job, isUnread := strings.CutSuffix(tr.job, " |")
	var input endlessInput
	for name, endless := range endlessInputs {
		if strings.Contains(job, name) {
			job = strings.Replace(job, name, "-", 1)
			input = endless
		}
	}
	cmd := vidaIn(dir, job+" "+tr.flags)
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
	if input.body != "" {
		go input.feed(stdin)
	}
	if tr.signal != nil {
		defer time.AfterFunc(tr.after, func() { _ = cmd.Process.Signal(tr.signal) }).Stop()
	}
	defer time.AfterFunc(tr.after+hung, func() { _ = cmd.Process.Kill() }).Stop()
	_ = cmd.Wait() // the exit code tells
	return ending{
		code:   cmd.ProcessState.ExitCode(),
		took:   time.Since(began),
		peak:   cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10, // Linux counts it in KiB
		stderr: stderr.String(),
	}
}

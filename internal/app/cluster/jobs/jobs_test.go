package jobs

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/vida-life/vida/internal/app/cli"
	"github.com/vida-life/vida/internal/app/cluster/queue"
	"github.com/vida-life/vida/internal/app/cluster/testbed"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

func TestMain(m *testing.M) { oracle.Main(m) }

// An ending is all that a command gives.
type ending struct {
	code        int
	out, errors string
}

func capture(main func(stdout, stderr *bytes.Buffer) int) ending {
	var stdout, stderr bytes.Buffer
	code := main(&stdout, &stderr)
	return ending{code, stdout.String(), stderr.String()}
}

func alone(args ...string) ending {
	return capture(func(stdout, stderr *bytes.Buffer) int { return cli.Main(args, nil, stdout, stderr) })
}

func newRemote() *Remote {
	return &Remote{
		Waits:   true,
		Started: func(*queue.Job) error { return cli.ErrHandedOver },
		Check:   func(context.Context) error { return nil },
		Explain: func(err error) error { return err },
		Place:   func(_, path string) (string, error) { return path, nil },
	}
}

var names atomic.Int64

// submit gives the job the least slice, so that it is cut at every chance.
func submit(t *testing.T, b *testbed.Testbed, args ...string) *queue.Job {
	t.Helper()
	r := newRemote()
	r.Draft = func(ctx context.Context, _ *cli.Order) (*queue.Job, error) {
		settings := queue.Settings{Lease: 2 * time.Second, Slice: queue.LeastSlice}
		return b.Draft(ctx, fmt.Sprint("job", names.Add(1)), settings)
	}
	e := capture(func(stdout, stderr *bytes.Buffer) int { return r.Submit(args, nil, stdout, stderr) })
	if e.code != 0 || !r.IsHandedOver() {
		t.Fatalf("%q: %+v", args, e)
	}
	return r.job
}

func resultOf(b *testbed.Testbed, j *queue.Job) ending {
	b.Ended(j)
	r := newRemote()
	b.Check(r.Load(b.Context, j))
	return capture(func(stdout, stderr *bytes.Buffer) int { return cli.Delegate(r.Order(), r, nil, stdout, stderr) })
}

// A liar is a kind whose results are changed on their way.
type liar struct {
	queue.Kind
	change func(result any) any
}

func (l liar) Work(ctx context.Context, t *queue.Task) (any, error) {
	result, err := l.Kind.Work(ctx, t)
	if err != nil {
		return nil, err
	}
	return l.change(result), nil
}

func lying(change func(any) any) testbed.Opener {
	return func(ctx context.Context, j *queue.Job) (queue.Kind, error) {
		kind, err := Open(ctx, j)
		return liar{kind, change}, err
	}
}

func stored(text string) *cli.StoredPattern {
	return &cli.StoredPattern{Text: []byte(text), Format: life.RLE}
}

func TestAFalseResultIsNotAccepted(t *testing.T) {
	t.Parallel()
	const eden, blinker, soups = "eden 010,101,010", "find --period 2 --box 3x3", "soups -n 10"
	always := func(r searchResult) func(any) any { return func(any) any { return r } }
	finds := func(text string) func(any) any {
		return always(searchResult{Verdict: parent.Found, Found: stored(text)})
	}
	for name, c := range map[string]struct {
		command string
		change  func(any) any
		cause   string
	}{
		"a wrong parent":     {eden, finds("x = 5, y = 5\n!"), "does not evolve"},
		"no parent at all":   {eden, always(searchResult{Verdict: parent.Found}), "neither a verdict"},
		"half of a cut":      {eden, always(searchResult{Cubes: []parent.Part{"7 8", "-7"}}), "neither a verdict"},
		"a cut into nothing": {blinker, always(searchResult{}), "neither a verdict"},
		"no proof":           {eden + " --proof " + os.DevNull, always(searchResult{Verdict: parent.None}), "neither"},
		"a wrong oscillator": {blinker, finds("110,110,000"), "does not recur"},
		"other soups": {soups, func(result any) any {
			result.(soupResult).Tally.Seed = "other"
			return result
		}, "not of the soups"},
		"more soups": {soups, func(result any) any {
			r := result.(soupResult)
			r.To += 100
			return r
		}, "ends at"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b, args := testbed.New(t), strings.Fields(c.command)
			stop := b.Worker(1, lying(c.change))
			if e := resultOf(b, submit(t, b, args...)); e.code != 2 || !strings.Contains(e.errors, c.cause) {
				t.Errorf("from a worker that always lies: %+v", e)
			}
			stop()

			var hasLied atomic.Bool
			b.Worker(1, lying(func(result any) any {
				if hasLied.Swap(true) {
					return result
				}
				return c.change(result)
			}))
			if got, want := resultOf(b, submit(t, b, args...)), alone(args...); got != want {
				t.Errorf("from one that lies once: %+v, and not %+v", got, want)
			}
		})
	}
}

func TestAFalseParentOfACaseIsNotPrinted(t *testing.T) {
	t.Parallel()
	b := testbed.New(t)
	b.Worker(1, func(ctx context.Context, j *queue.Job) (queue.Kind, error) {
		return lying(func(result any) any {
			r := result.(caseResult)
			r.Answers, _ = j.Pack(ctx, []cli.Answer{{Parent: stored("x = 5, y = 5\n!")}})
			return r
		})(ctx, j)
	})
	e := resultOf(b, submit(t, b, "eden", "--each", "010,101,010"))
	if e.code != 2 || e.out != "?\n" || !strings.Contains(e.errors, "does not evolve") {
		t.Errorf("%+v", e)
	}
}

// Whoever can reach the server can store any plan, and need not use submit.
func TestAWorkerTouchesNoPathOfAJob(t *testing.T) {
	t.Parallel()
	b, folder := testbed.New(t), t.TempDir()
	secret, made := filepath.Join(folder, "secret.rle"), filepath.Join(folder, "made.png")
	b.Check(os.WriteFile(secret, []byte("?????,?????,?????,?????,?????"), 0o600))
	entries := new(plan)
	b.Check(submit(t, b, "eden", "--each", "010,101,010").Plan(b.Context, entries))

	for command, refusal := range map[string]string{
		"parent --each --world free --known " + secret: "lacks a pattern",
		"eden --each --proof " + made:                  "not one with --each",
		"eden --each --picture " + made:                "not one with --each",
		"eden " + secret:                               "not one with --each",
		"soups --merge " + secret:                      "not one with --each",
		"convert " + secret + " " + made:               "a job is",
		"serve":                                        "a job is",
	} {
		j, err := b.Draft(b.Context, fmt.Sprint("forged", names.Add(1)), queue.Settings{})
		b.Check(err)
		b.Check(j.Start(b.Context, plan{Order: cli.NewOrder(strings.Fields(command)), Cases: entries.Cases}))
		j.MaxMemory = 1 << 28
		if _, err := Open(b.Context, j); err == nil || !strings.Contains(err.Error(), refusal) {
			t.Errorf("%s gave %v", command, err)
		}
	}

	b.Worker(1, Open)
	output := filepath.Join(folder, "out.rle")
	if r := b.Ended(submit(t, b, "run", "--each", "glider", "-o", output)); r.State != queue.Done {
		t.Errorf("the job is %s", r.State)
	}
	if left, _ := os.ReadDir(folder); len(left) != 1 {
		t.Errorf("the folder has %v", left)
	}
}

func TestAJobCannotRaiseAWorkersMemory(t *testing.T) {
	t.Parallel()
	b := testbed.New(t)
	b.Worker(1, func(ctx context.Context, j *queue.Job) (queue.Kind, error) {
		j.MaxMemory = 100_000
		return Open(ctx, j)
	})
	for _, command := range []string{"parent --back 9 r-pentomino", "parent --each --back 9 r-pentomino"} {
		e := resultOf(b, submit(t, b, append(strings.Fields(command), "--max-memory", "8GB")...))
		if e.code != 3 || !strings.Contains(e.errors, "100 kB") {
			t.Errorf("%s: %+v", command, e)
		}
	}
}

// A cutter is a search that cuts the first part of each stage, however quickly that would end.
type cutter struct{ *searchKind }

func (c cutter) Work(ctx context.Context, t *queue.Task) (any, error) {
	var part searchPart
	switch err := t.Read(&part); {
	case err != nil || part.Cube != "" || part.IsSpare:
		return c.searchKind.Work(ctx, t)
	case part.Branches != nil:
		return c.searchBranches(ctx, *part.Branches, func() int { return 3 })
	}
	cubes, err := c.cut(ctx, "", 4)
	return searchResult{Cubes: cubes}, err
}

func openCutter(ctx context.Context, j *queue.Job) (queue.Kind, error) {
	kind, err := Open(ctx, j)
	if search, isSearch := kind.(*searchKind); isSearch {
		search.piecesPerList, j.Slice = 2, time.Second
		return cutter{search}, nil
	}
	return kind, err
}

// Three threads are too few for one to be spared, so the verdicts are those of the parts.
func TestASearchInPartsHasTheVerdictAndAProof(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	b := testbed.New(t)
	b.Worker(3, openCutter)
	torus := strings.Join(strings.Fields(oracle.Soup(3, 14, 14, 50).String()), ",")
	proof := filepath.Join(t.TempDir(), "proof")
	for _, c := range []struct{ search, check string }{
		{"parent --world torus " + torus, "--world torus " + torus},
		{"find --period 3 --box 5x6", "--find --period 3 --box 5x6"},
		{"find --period 4 --move 0,-1 --width 8", ""},
	} {
		args := strings.Fields(c.search)
		if c.check != "" {
			args = append(args, "--proof", proof)
		}
		j := submit(t, b, args...)
		if got, want := resultOf(b, j), alone(strings.Fields(c.search)...); got != want || got.code != 1 {
			t.Errorf("%s: %+v, and not %+v", c.search, got, want)
		}
		var s searchState
		r, err := j.State(b.Context, &s)
		if err != nil || r.ClosedParts < 3 || c.check != "" && len(s.Earlier) == 0 {
			t.Errorf("%s had %d parts and the pieces %v, %v", c.search, r.ClosedParts, s.Pieces, err)
		}
		if c.check == "" {
			continue
		}
		if e := alone(append(strings.Fields("check "+c.check), proof)...); e.out != "Verified\n" {
			t.Errorf("%s: %+v", c.search, e)
		}
	}
}

// A merger has shelved one result of a part, and died. The next one takes another result of that part.
func TestTheResultThatWasShelvedFirstStands(t *testing.T) {
	t.Parallel()
	b := testbed.New(t)
	args := append([]string{"eden", "--each"}, slices.Repeat([]string{"010,101,010", "010,10,010"}, 15)...)
	for _, isStuckFirst := range []bool{false, true} {
		var planted atomic.Int64
		stop := b.Worker(1, func(ctx context.Context, j *queue.Job) (queue.Kind, error) {
			j.Slice = time.Second // so that parts have several cases
			kind, err := Open(ctx, j)
			return liar{kind, func(result any) any {
				whole := result.(caseResult)
				var answers []cli.Answer
				if j.Unpack(ctx, whole.Answers, &answers) != nil || len(answers) < 2 {
					return whole
				}
				stuck := caseResult{spanResult: spanResult{To: whole.To - int64(len(answers)), IsStuck: true}}
				stuck.Answers, _ = j.Pack(ctx, []cli.Answer{})
				first, second := &whole, &stuck
				if isStuckFirst {
					first, second = second, first
				}
				if _, err := queue.Shelve(ctx, j, shelfKeys(stuck.To)[0], first); err == nil {
					planted.Add(1)
				}
				return second
			}}, err
		})
		if got, want := resultOf(b, submit(t, b, args...)), alone(args...); got != want || planted.Load() == 0 {
			t.Errorf("after %d such results: %+v", planted.Load(), got)
		}
		stop()
	}
}

func TestAMergerThatLacksMemoryLeavesTheMergingToAnother(t *testing.T) {
	t.Parallel()
	b := testbed.New(t)
	j := submit(t, b, "eden", strings.Repeat(strings.Repeat("0", 400)+",", 399)+strings.Repeat("0", 400))
	b.WorkerOf(0, 50_000, Open)
	b.Await("the first merger", func() bool {
		r, err := j.Record(b.Context)
		return err == nil && r.OpenParts > 0
	})
	b.Worker(1, Open)
	if e := resultOf(b, j); e.out != "Evolved\n" {
		t.Errorf("%+v", e)
	}
}

func TestNoneIsNotSaidUnlessTheCubesCoverTheProblem(t *testing.T) {
	t.Parallel()
	for _, refuted := range [][]parent.Part{nil, {"7"}, {"7", "-7 8"}, {"7", "-8"}} {
		if err := new(Remote).checkCover(t.Context(), &cubeState{Refuted: refuted}, nil); err == nil {
			t.Errorf("%q cover it", refuted)
		}
	}
}

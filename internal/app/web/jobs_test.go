package web

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/life"
)

// A client makes the page's requests of one universe.
type client struct {
	*testing.T
	handler  http.Handler
	universe string
}

func newClient(t *testing.T, query, file string) client {
	h := Handler(t.Context(), Options{Threads: 1})
	return client{t, h, open(t, h, query, file)}
}

// send makes a request that must succeed, and returns the state.
func (c client) send(method, path string, body ...string) (state answer.State) {
	c.Helper()
	status, text := ask(c.handler, method, c.universe+path, strings.Join(body, ""))
	if err := json.Unmarshal([]byte(text), &state); err != nil || status != http.StatusOK {
		c.Fatalf("%s %s: %d %s", method, path, status, text)
	}
	return state
}

func (c client) file(query string) string {
	_, text := ask(c.handler, "GET", c.universe+"/file?format=rle"+query, "")
	return text
}

// until waits for a state, and returns it.
func (c client) until(isWanted func(jobs []answer.PageJob) bool) (state answer.State) {
	c.Helper()
	for start := time.Now(); time.Since(start) < longestWaitInTests; time.Sleep(5 * time.Millisecond) {
		state = c.send("GET", "")
		if isWanted(state.Jobs) {
			return state
		}
	}
	c.Fatalf("gave up waiting; the jobs are %+v", state.Jobs)
	return state
}

// ended waits until no job runs.
func (c client) ended() answer.State {
	c.Helper()
	return c.until(func(jobs []answer.PageJob) bool {
		return !slices.ContainsFunc(jobs, func(j answer.PageJob) bool { return j.Status == answer.Running })
	})
}

func (c client) awaitText(want string) {
	c.Helper()
	c.until(func(jobs []answer.PageJob) bool { return strings.Contains(jobs[0].Text, want) })
}

// holdSearches keeps searches waiting until the function that it returns is called, by two that do not end.
func (c client) holdSearches() (release func()) {
	var others []client
	for range maxSearches {
		other := client{c.T, c.handler, open(c.T, c.handler, "", "")}
		other.send("POST", longFind)
		other.awaitText("Looking")
		others = append(others, other)
	}
	return func() {
		for _, other := range others {
			other.send("DELETE", "/jobs/"+other.send("GET", "").Jobs[0].ID)
		}
	}
}

// lastJob waits for the jobs, and checks what the last one says.
func (c client) lastJob(want string) answer.PageJob {
	c.Helper()
	jobs := c.ended().Jobs
	if len(jobs) == 0 || !strings.Contains(jobs[len(jobs)-1].Text, want) {
		c.Fatalf("the jobs are %+v, want %q", jobs, want)
	}
	return jobs[len(jobs)-1]
}

const longFind = "/jobs?kind=find&period=19&width=12&height=12"

func TestGoingBackGoesOnFromTheTarget(t *testing.T) {
	// In a box of 3 x 3, a blinker's ancestors include some that have no parent.
	c := newClient(t, "?world=box", "x = 3, y = 3\n$3o!")
	target := cellsOf(t, c.file(""))
	for range 4 {
		c.send("POST", "/jobs?kind=back")
		c.lastJob("exactly the pattern that you went back from")
	}
	if state := c.send("POST", "/advance?generations=4"); state.Generation != "0" || cellsOf(t, c.file("")) != target {
		t.Errorf("the ancestor becomes %s", c.file(""))
	}
}

func TestNoneSaysJustWhatIsProved(t *testing.T) {
	for _, k := range []struct{ query, file, generations, want string }{
		{"", orphanGrid, "1", "This pattern is a Garden of Eden"},
		{"", orphanGrid, "2", "This pattern has no ancestor 2 generations before it."},
		{"?world=box", "o!", "1", "This pattern has no parent on this grid."},
	} {
		c := newClient(t, k.query, k.file)
		before := c.send("GET", "").Revision
		c.send("POST", "/jobs?kind=back&seconds=200&generations="+k.generations)
		c.awaitText(k.want)
		c.send("POST", "/jobs/"+c.send("GET", "").Jobs[0].ID+"/stop")
		c.lastJob(k.want)
		if c.ended().Revision != before {
			t.Errorf("%s: the board has changed", k.want)
		}
	}
}

func TestAResultWaitsIfTheBoardHasChanged(t *testing.T) {
	c := newClient(t, "", "glider")
	release := c.holdSearches()
	if job := c.send("POST", "/jobs?kind=back").Jobs[0]; !strings.HasPrefix(job.Text, "Waiting") {
		t.Fatalf("a third search is %+v", job)
	}
	c.send("POST", "/cells", `{"x":"9","y":"9","cells":[[0,0],[1,0],[0,1],[1,1]],"alive":true}`)
	c.send("POST", "/advance?generations=2")
	c.send("POST", "/jobs?kind=back") // a step back within the run neither waits for the search nor ends it
	c.until(func(jobs []answer.PageJob) bool { return len(jobs) == 1 })
	release()
	edited := c.ended()
	if edited.Generation != "1" || edited.Jobs[0].Action != "Show it" {
		t.Fatalf("got %+v", edited)
	}
	follow(t, c.handler, c.universe, step{"POST", "/jobs?kind=back&generations=5", "", "is still waiting"})
	state := c.send("POST", "/jobs/"+edited.Jobs[0].ID+"/apply")
	if state.Generation != "-1" || state.Population != "5" || state.Drawing == edited.Drawing {
		t.Errorf("got %+v", state)
	}
	follow(t, c.handler, c.universe, step{"POST", "/cells?placed_by=", `{"x":"0","y":"0"}`, "that stroke was left out"})
	if state := c.send("POST", "/undo"); state.Population != "9" {
		t.Errorf("undo gives %+v", state)
	}
}

func TestAnOlderSceneDoesNotTakeTheDrawingsPlace(t *testing.T) {
	c := newClient(t, "", "glider")
	release := c.holdSearches()
	c.send("POST", "/jobs?kind=identify")
	edited := c.send("POST", "/cells", `{"x":"9","y":"9","cells":[[0,0]],"alive":true}`)
	release()
	shown := c.send("POST", "/jobs/"+c.ended().Jobs[0].ID+"/apply")
	if shown.Population != "5" || shown.Drawing == edited.Drawing || shown.Jobs[0].Findings == nil {
		t.Errorf("got %+v", shown)
	}
}

func TestAJobsSceneJoinsTheDrawingThatHasItsStart(t *testing.T) {
	c := newClient(t, "?world=box", "o!")
	release := c.holdSearches()
	c.send("POST", "/advance?generations=1")
	c.send("POST", "/jobs?kind=identify")
	c.send("POST", "/rewind")
	c.send("POST", "/jobs?kind=back") // it finds no parent, and so is about the start
	edited := c.send("POST", "/cells", `{"x":"0","y":"0","cells":[[0,0]]}`)
	release()
	jobs := c.ended().Jobs
	if len(jobs) != 2 {
		t.Fatalf("the jobs are %+v", jobs)
	}
	for _, job := range jobs {
		if shown := c.send("POST", "/jobs/"+job.ID+"/apply"); shown.Drawing == edited.Drawing {
			t.Errorf("the scene of %s takes the edited drawing's place", job.Kind)
		}
	}
}

func TestARunningSearchSaysWhichPatternItIsAbout(t *testing.T) {
	c := newClient(t, "", orphanGrid)
	c.holdSearches()
	c.send("POST", "/jobs?kind=back")
	if text := c.send("PUT", "", "glider").Jobs[0].Text; !strings.HasPrefix(text, aboutAnother) {
		t.Errorf("got %q", text)
	}
}

func TestAFilmIsOfferedUntilItIsSaved(t *testing.T) {
	c := newClient(t, "", "glider")
	c.send("POST", "/jobs?kind=film")
	film := c.lastJob("is ready")
	if jobs := c.send("PUT", "", "block").Jobs; len(jobs) != 1 || !jobs[0].HasFile {
		t.Fatalf("the jobs are %+v", jobs)
	}
	follow(t, c.handler, c.universe, step{"GET", "/jobs/" + film.ID + "/file", "", "GIF89a"})
	if jobs := c.send("PUT", "", "blinker").Jobs; len(jobs) > 0 {
		t.Errorf("the jobs are %+v", jobs)
	}
}

func TestAFailureIsShownThoughTheBoardChanges(t *testing.T) {
	u := &session{now: newDrawing(new(life.Pattern), 0)}
	failed := &job{kind: findJob, about: u.now}
	u.jobs = append(u.jobs, failed)
	u.fail(failed, errors.New("no room"))
	u.set(u.now.redrawn(new(life.Pattern)), false)
	for range 2 {
		if jobs := u.state("").Jobs; len(jobs) != 1 || jobs[0].Text != aboutAnother+"no room" {
			t.Fatalf("the jobs are %+v", jobs)
		}
		u.set(u.now.at(newMoment(new(life.Pattern))), false) // as in play
	}
	u.set(u.now.redrawn(new(life.Pattern)), false)
	if jobs := u.state("").Jobs; len(jobs) > 0 {
		t.Errorf("the failure stays: %+v", jobs)
	}
}

func TestPastItsTargetTheBoardItselfEmerges(t *testing.T) {
	c := newClient(t, "", "r-pentomino")
	c.send("POST", "/jobs?kind=back")
	c.ended()
	c.send("POST", "/advance?generations=4")
	c.send("POST", "/jobs?kind=back&emerge&generations=1")
	if state := c.ended(); state.TargetGeneration != "3" {
		t.Errorf("got %+v", state)
	}
}

func TestAClosedUniverseRunsNoJob(t *testing.T) {
	s := &server{ctx: t.Context(), searches: make(semaphore)} // no job gets a turn
	u := &session{now: newDrawing(new(life.Pattern), life.Free)}
	u.now.task = task{name: edenTask}
	u.close()
	select {
	case <-s.askTask(u).ended:
	case <-time.After(longestWaitInTests):
		t.Error("the task goes on")
	}
}

func TestALateJobLeavesTheBoardsTaskAndNamesItsOwnPattern(t *testing.T) {
	c := newClient(t, "", "glider")
	release := c.holdSearches()
	c.send("POST", "/jobs?kind=back")
	c.send("POST", "/task?task=arrowslit")
	release()
	if state := c.ended(); state.Task != arrowslitTask || state.Generation != "0" {
		t.Errorf("got %+v", state)
	}

	c.send("PUT", "", "1?\n?0")
	release = c.holdSearches()
	c.send("POST", "/jobs?kind=identify")
	c.send("PUT", "", "block")
	release()
	c.lastJob("About the pattern that was on the board before")
}

func TestNoneFromFindIsAboutItsOwnBoard(t *testing.T) {
	c := newClient(t, "", "??\n??")
	c.send("POST", "/jobs?kind=find&place=board&period=2")
	c.lastJob("There is no oscillator of period 2 with the board's cells")
	if jobs := c.send("PUT", "", "???\n???\n???").Jobs; len(jobs) > 0 {
		t.Errorf("the answer stays: %+v", jobs)
	}
	c.send("POST", "/jobs?kind=find&place=board&period=2")
	c.lastJob("Found Blinker")
	c.send("PUT", "?world=torus", "1111\n0000\n????\n0000")
	follow(t, c.handler, c.universe, step{"POST", "/jobs?kind=find&place=board", "", "found on the plane"})
}

func TestTheEmptyPatternIsNoNearAncestor(t *testing.T) {
	c := newClient(t, "", soup(t, 100, 50).String())
	c.send("POST", "/jobs?kind=back&generations=40&seconds=1")
	c.lastJob("No ancestor, exact or near, was found")
	if state := c.ended(); state.Generation != "0" {
		t.Errorf("got %+v", state)
	}
}

func TestAStoppedRunKeepsItsLastGeneration(t *testing.T) {
	c := newClient(t, "?world=torus", "x = 99, y = 99, rule = B357/S1358\n"+
		strings.SplitN(soup(t, 99, 50).String(), "\n", 2)[1])
	job := c.send("POST", "/jobs?kind=run&to=1000000000000").Jobs[0]
	c.until(func(jobs []answer.PageJob) bool { return jobs[0].Done != nil && *jobs[0].Done > 0 })
	c.send("POST", "/jobs/"+job.ID+"/stop")
	c.lastJob("and then it was stopped")
	if state := c.ended(); state.Generation == "0" || !state.CanUndo {
		t.Errorf("got %+v", state)
	}
}

func TestTheFreeWorldKnowsARingLessInEachGeneration(t *testing.T) {
	c := newClient(t, "?world=free", "x = 5, y = 5\n2$b3o!")
	if state := c.send("POST", "/advance?generations=9"); state.Generation != "2" || state.Frame.Width != "1" {
		t.Errorf("got %+v", state)
	}
	follow(t, c.handler, c.universe, step{"POST", "/advance?generations=1", "", "no cell of the next generation"})
}

func TestTheTasksReadTheirOwnForms(t *testing.T) {
	for _, k := range []struct{ query, file, want string }{
		{"?task=eden", "010,101,010", "Evolved"},
		{"?task=eden", "3 010101010", "Evolved"},
		{"?task=eden", "1?\n?0", "Evolved"},
		{"?task=arrowslit", "...#\n.#.#\n..##\n....\n##..\n##..\n", "crashes at generation 1."},
		{"?task=arrowslit", "3bo$bobo$2b2o3$2o11b2o$2o11b2o!", "gets through"},
		{"?task=arrowslit", "block", "glider"},
		{"?task=obi", "3 3\n000\n111\n000\n", "After 3 generations the grid has 3 live cells"},
		{"?task=obi&generations=2", "3o!", "After 2 generations the grid has 0 live cells"},
		{"", "2 0\n11\n10\n", "After 0 generations the grid has 3 live cells"},
	} {
		newClient(t, k.query, k.file).lastJob(k.want)
	}
	if state := newClient(t, "", "3 3\n000\n111\n000\n").ended(); state.Task != "" {
		t.Error("a grid with its size is taken for the task", state.Task)
	}
}

func TestATaskEndsWithItsWorld(t *testing.T) {
	c := newClient(t, "?task=eden", "010,101,010")
	if state := c.send("POST", "/settings?rule=Life&world=torus&size=auto"); state.Task != "" || len(state.Jobs) > 0 {
		t.Errorf("on a torus: %+v", state)
	}
	c.send("POST", "/undo")
	c.lastJob("Evolved")
}

// No message may name a flag of the command, a field of the library, or a context.
func TestErrorsAreInThePagesWords(t *testing.T) {
	const torus = "x = 1, y = 1, rule = B3/S23:T8,8\no!"
	for _, k := range []struct{ file, method, path, body string }{
		{"", "PUT", "", "ab\nba"},
		{"", "PUT", "", "xq4_153\nxs4_33"},
		{"", "PUT", "", "x = 3, y = 1, rule = B3/S23:T2,2\n3o!"},
		{"", "PUT", "?words", "日本"},
		{"", "POST", "/paste?x=0&y=0", "nothing of the kind"},
		{"", "POST", "/selection/turn", ""},
		{"", "POST", "/jobs?kind=find&period=0&width=0&height=0", ""},
		{"", "POST", "/jobs?kind=find&period=2&dx=5&width=4&height=4", ""},
		{"", "POST", "/jobs?kind=find&period=2&place=strip&width=4", ""},
		{"", "POST", "/jobs?kind=find&period=2&width=4&height=5&symmetry=C4", ""},
		{"", "POST", "/jobs?kind=find&period=3&width=4&height=4&glide", ""},
		{"", "POST", "/jobs?kind=find&period=3&width=99999&height=99999", ""},
		{"", "POST", "/jobs?kind=find&place=board", ""},
		{"3o!", "POST", "/jobs?kind=back&generations=70000", ""},
		{"3o!", "POST", "/jobs?kind=run&to=-1", ""},
		{"3o!", "POST", "/jobs?kind=film&generations=-1", ""},
		{"1?\n?0", "POST", "/jobs?kind=identify", ""},
		{"1?\n?0", "POST", "/jobs?kind=film&generations=2", ""},
		{"x = 1, y = 1, rule = B3/S23:T8,0\no!", "POST", "/jobs?kind=back", ""},
		{"x = 1, y = 1, rule = B0/S\no!", "POST", "/jobs?kind=identify", ""},
		{torus, "POST", "/settings?rule=Life&world=torus&size=0x4", ""},
		{torus, "POST", "/paste?x=0&y=0", "9o!"},
	} {
		c := newClient(t, "", k.file)
		status, message := ask(c.handler, k.method, c.universe+k.path, k.body)
		if status == http.StatusOK {
			job := c.lastJob("")
			message = job.Text
			if job.Status != answer.Failed {
				t.Errorf("%s: no failure, but %q", k.path, message)
			}
		}
		for _, word := range []string{"--", "Options", "Problem.", "Pattern.", "ontext", "%!"} {
			if strings.Contains(message, word) {
				t.Errorf("%s: %s", k.path, message)
			}
		}
	}
}

func TestEachRouteIsGuardedAndLimited(t *testing.T) {
	c := newClient(t, "", "glider")
	for _, route := range new(server).sessionRoutes() {
		path := c.universe + strings.NewReplacer("{job}", "none", "{action}", "turn").Replace(route.path)
		for _, header := range [][]string{
			{"Host", "example.com"}, {"Origin", "http://example.com"}, {"Sec-Fetch-Site", "cross-site"},
		} {
			if status, _ := ask(c.handler, route.method, path, "", header...); status != http.StatusForbidden {
				t.Errorf("%s %s with %v: %d", route.method, route.path, header, status)
			}
		}
	}
	long := strings.Repeat("9", maxDigits+1)
	follow(t, c.handler, c.universe,
		step{"POST", "/paste?x=0&y=0", strings.Repeat("b", maxBodyBytes+1), "files of up to 32 MiB"},
		step{"POST", "/paste?x=0&y=" + long, "o!", "up to 1000 digits"},
		step{"PUT", "/selection?x=0&y=0&width=1&height=" + long, "", "up to 1000 digits"},
		step{"POST", "/jobs?kind=run&to=" + long, "", "up to 1000 digits"},
		step{"POST", "/jobs?kind=film&generations=" + long, "", "up to 1000 digits"},
		step{"POST", "/task?task=obi&generations=" + long, "", "up to 1000 digits"},
		step{"PUT", "?words", strings.Repeat("a", maxWordBytes+1), "the words may have"},
		step{"POST", "/settings?rule=Life&world=torus&size=9999999999x1", "", "a side of a grid may have"},
		step{"POST", "/jobs/none/apply", "", "no longer has this result"},
	)
}

func TestJobsKeepToTheMemoryLimit(t *testing.T) {
	h := Handler(t.Context(), Options{MaxMemory: 4_000_000})
	c := client{t, h, open(t, h, "", soup(t, 300, 40).String())}
	for _, job := range []string{"kind=back&seconds=1", "kind=film&generations=50", "kind=identify"} {
		c.send("POST", "/jobs?"+job)
		c.lastJob("memory")
	}
}

func TestAUniverseWithAJobIsDroppedLast(t *testing.T) {
	c := newClient(t, "", "")
	c.send("POST", longFind)
	for range maxSessions {
		open(t, c.handler, "", "")
	}
	if jobs := c.send("GET", "").Jobs; len(jobs) != 1 || jobs[0].Status != answer.Running {
		t.Errorf("the jobs are %+v", jobs)
	}
}

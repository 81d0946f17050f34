package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"net/http"
	"net/url"
	"strings"

	"github.com/vida-life/vida/collide"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// A task is one of the three questions. A scene that has one is asked it anew after each change.
type task struct {
	// name is empty if nothing is asked.
	name string
	// generations is the Q of OBI.
	generations *big.Int
}

// The tasks have the names of their commands.
const (
	edenTask      = "eden"
	arrowslitTask = "arrowslit"
	obiTask       = "obi"
)

// taskWorlds has the world in which each task is asked.
var taskWorlds = map[string]life.World{edenTask: life.Free, arrowslitTask: life.Plane, obiTask: life.Box}

func parseTask(query url.Values) (task, error) {
	name := query.Get("task")
	if _, ok := taskWorlds[name]; !ok && name != "" {
		return task{}, fmt.Errorf("task %.20q is not known; use eden, arrowslit or obi", name)
	}
	if name != obiTask {
		return task{name: name}, nil
	}
	generations, err := number(cmp.Or(query.Get("generations"), "1"))
	if err == nil && generations.Sign() < 0 {
		err = errors.New("the generations to run may not be negative")
	}
	return task{name: name, generations: generations}, err
}

// suits reports whether the task can be asked in a scene's world.
func (t task) suits(s scene) bool { return t.name == "" || taskWorlds[t.name] == s.shape() }

// emptyTaskSize is that of the grid that a task gets on an empty board.
var emptyTaskSize = size{10, 10}

// withTask returns the scene with a task, and in its world. A grid that it needs is the pattern's frame.
func (s scene) withTask(ctx context.Context, t task, memory int64) (_ scene, err error) {
	if !t.suits(s) {
		world, grid := taskWorlds[t.name], emptyTaskSize
		switch frame := s.pattern.Frame(); {
		case world == life.Plane:
			world, grid = 0, size{}
		case !isEmpty(frame):
			grid, err = sizeOf(frame.Width, frame.Height)
		}
		if err == nil {
			s, err = s.inWorld(ctx, withoutGrid(s.pattern.Rule()), world, grid, memory)
		}
	}
	s.task = t
	return s, err
}

// setTask chooses the task, or none.
func (s *server) setTask(w http.ResponseWriter, r *http.Request, u *session) error {
	wanted, err := parseTask(r.URL.Query())
	if err != nil {
		return err
	}
	return s.change(w, r, u, func(now scene) (scene, string, error) {
		next, err := now.withTask(r.Context(), wanted, s.memory)
		if err == nil { // a task that was stopped is asked again
			u.forget(func(j *job) bool { return j.kind == taskJob })
		}
		return next, "", err
	})
}

// askTask starts the job for the present scene's task and returns it, unless there is no task or it has been asked.
func (s *server) askTask(u *session) *job {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	now := u.now
	for _, j := range u.jobs {
		if j.kind == taskJob && j.about.task == now.task && j.holdsFor(now) {
			return nil
		}
	}
	// The glider and the bounded grid are asked of the start, so that the answer stays while the run is watched.
	start := now.at(now.start)
	switch now.task.name {
	case edenTask:
		return s.start(u, taskJob, now, forTheMoment, s.eden(now))
	case arrowslitTask:
		return s.start(u, taskJob, start, forTheRun, s.arrowslit(start))
	case obiTask:
		return s.start(u, taskJob, start, forTheRun, s.obi(start))
	}
	u.forgetLocked(func(j *job) bool { return j.kind == taskJob })
	return nil
}

// searchOptions returns the options for going back from what a scene shows.
func (s *server) searchOptions(now scene) parent.Options {
	return parent.Options{World: now.world, Unmarked: parent.UnmarkedDead, Threads: s.threads, MaxMemory: s.jobMemory}
}

func (s *server) eden(now scene) work {
	return func(ctx context.Context, report reporter) (outcome, error) {
		report("Looking for a parent", unknownShare)
		opts := s.searchOptions(now)
		opts.Any = true
		result, err := parent.Find(ctx, now.pattern, &opts)
		if err != nil {
			return outcome{}, err
		}
		var o outcome
		if result.Verdict == parent.Found {
			o.text = "Evolved: this grid has a parent" + underRule(now.pattern) + ", which the dots show."
			o.marks.overlay = result.Parent
			o.offer = new(now.asAncestor(result.Parent, now.pattern))
			o.action = "Put the parent on the board"
			return o, nil
		}
		o.text = "Created: this is a Garden of Eden" + underRule(now.pattern) + ". Nothing could have come before it."
		report(o.text+" Looking for the cells that are to blame", unknownShare)
		o.lightOrphan(ctx, now.pattern, opts)
		return o, nil
	}
}

func (s *server) arrowslit(start scene) work {
	return func(ctx context.Context, report reporter) (outcome, error) {
		report("Following the glider", unknownShare)
		flight, err := collide.ArrowslitWith(ctx, start.pattern, &collide.Options{MaxMemory: s.jobMemory})
		switch {
		case err != nil:
			return outcome{}, err
		case flight.Passes && flight.Away:
			return outcome{text: "The glider flies away from the wall, so it never crashes.", scope: forTheRun}, nil
		case flight.Passes:
			return outcome{text: "The glider gets through.", scope: forTheRun}, nil
		}
		contact := flight.Contact
		generation := plus(start.pattern.Generation(), contact.Generation)
		const format = "The glider crashes at generation %s. The ring marks the first cell that goes wrong."
		o := outcome{text: fmt.Sprintf(format, bigFigure(generation)), scope: forTheRun}
		o.marks.cell = &life.Point{X: contact.X, Y: contact.Y}
		if crash, err := s.runTo(ctx, start, generation, s.jobMemory, nil); err == nil { // the answer stands without it
			o.offer = &crash
			o.action = "Show the crash"
		}
		return o, nil
	}
}

// maxRowCells is the most cells of a grid that the answer to OBI spells out.
const maxRowCells = 100 * 100

func (s *server) obi(start scene) work {
	return func(ctx context.Context, report reporter) (outcome, error) {
		generations := counted(start.task.generations, "generation") + underRule(start.pattern)
		if first := start.pattern.Generation(); first.Sign() != 0 {
			generations += ", from generation " + bigFigure(first) + ","
		}
		progress := func(done float64) { report("Running for "+generations, done) }
		progress(unknownShare)
		end := plus(start.pattern.Generation(), start.task.generations)
		last, err := s.runTo(ctx, start, end, s.jobMemory, progress)
		if err != nil {
			return outcome{}, err
		}
		o := outcome{scope: forTheRun, offer: &last, action: "Show that generation"}
		o.text = fmt.Sprintf("After %s the grid has %s.", generations, counted(last.pattern.Population(), "live cell"))
		if last.pattern.Population().Sign() > 0 {
			o.text += " They are the dots on its start."
		}
		o.marks.overlay = last.pattern
		frame := last.pattern.Frame()
		if new(big.Int).Mul(frame.Width, frame.Height).Cmp(big.NewInt(maxRowCells)) <= 0 {
			var rows strings.Builder
			err = life.Write(&rows, last.pattern, life.Bits)
			o.rows = rows.String()
		}
		return o, err
	}
}

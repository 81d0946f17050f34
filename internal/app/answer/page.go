package answer

import (
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
)

// A State is what the page is told of its universe after each request.
type State struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Rule  string `json:"rule"`
	World string `json:"world"`
	Figures
	Frame Rect `json:"frame"`
	// Bounded says that the frame is all there is.
	Bounded bool   `json:"bounded"`
	CanUndo bool   `json:"can_undo"`
	CanRedo bool   `json:"can_redo"`
	Note    string `json:"note,omitempty"`

	// Serial is higher in each later state of a universe.
	Serial int64 `json:"serial"`
	// Revision is the same in two states only if their pattern is.
	Revision string `json:"revision"`
	Start    Start  `json:"start"`
	// Drawing is the same in the states that come from one opened pattern. Edited says that it is not as it was opened.
	Drawing string `json:"drawing"`
	Edited  bool   `json:"edited"`
	// Topology is the world, also where the rule names it and World is the plane. It is empty for any other grid.
	Topology string `json:"topology"`
	// Used holds each cell that is alive or unknown.
	Used      Rect  `json:"used"`
	Selection *Rect `json:"selection,omitempty"`
	// TargetGeneration is set if the start is an ancestor. It is that of the pattern that the search went back from.
	TargetGeneration string `json:"target_generation,omitempty"`

	Task            string    `json:"task,omitempty"`
	TaskGenerations string    `json:"task_generations,omitempty"`
	Jobs            []PageJob `json:"jobs"`
	// PlacedBy is the id of the job that has put this pattern on the board, if one has.
	PlacedBy string `json:"placed_by,omitempty"`
}

// A Start is where the run on the page began.
type Start struct {
	Revision string `json:"revision"`
	Figures
}

// A PageJob is long work of the page's server, or what has come of it.
type PageJob struct {
	ID     string `json:"id"`
	Kind   string `json:"kind"`
	Status string `json:"status"`
	// Text is what it is doing, or its answer.
	Text string `json:"text"`

	// Seconds is how long it has been running. Done is the share that is finished, if that is known.
	Seconds int64    `json:"seconds,omitempty"`
	Done    *float64 `json:"done,omitempty"`

	// Action is the label of a button, if the job has a pattern to put on the board.
	Action string `json:"action,omitempty"`
	// Cell is one to be marked.
	Cell     *Cell     `json:"cell,omitempty"`
	Findings *Findings `json:"findings,omitempty"`
	// Rows is a grid as 0 and 1.
	Rows    string `json:"rows,omitempty"`
	HasFile bool   `json:"has_file,omitempty"`
}

// The statuses of a PageJob. One that the user has stopped is done.
const (
	Running = "running"
	Done    = "done"
	Failed  = "failed"
)

// A Cell is a place on the plane.
type Cell struct {
	X string `json:"x"`
	Y string `json:"y"`
}

// NewState describes a pattern in a world. The caller sets what those two do not give.
func NewState(p *life.Pattern, world life.World) State {
	if world == 0 {
		world = life.Plane
	}
	return State{
		Name:    p.Name(),
		Rule:    p.Rule().String(),
		World:   world.String(),
		Figures: NewFigures(p),
		Frame:   NewRect(p.Frame()),
	}
}

// A Report is one line of the route that steps backward. The last has a State or a Failure.
type Report struct {
	Steps int64   `json:"steps,omitempty"`
	Done  float64 `json:"done,omitempty"`
	*Verdict
	State *State `json:"state,omitempty"`
	*Failure
}

// Orphan is the page's word in place of "none", once it has an orphan to light up.
const Orphan = "orphan"

// NewProgress reports a search that is under way.
func NewProgress(p parent.Progress) Report { return Report{Steps: p.Conflicts, Done: max(0, p.Done)} }

package proof

import (
	"bufio"
	"image"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/vida-life/vida/internal/search/problem"
	"github.com/vida-life/vida/internal/sys/budget"
)

// Lemmas writes a text DRAT proof. Several goroutines may use it at once.
//
// Under a cube, each lemma also gets the cube's negation, so that it follows from the CNF alone. The last is then that
// negation, and all others are deleted after it, or they would slow the check of the cubes that come next.
type Lemmas struct {
	mutex  sync.Mutex
	out    *bufio.Writer
	line   []byte
	ended  bool
	failed func()

	cube Cube
	// Room is the search's. A small share of it is for live.
	Room budget.Room
	// live counts the lemmas under a cube that have not been deleted, by their lines. Any that do not fit stay.
	live      map[string]int
	liveBytes int
	clause    []int32
}

// NewLemmas starts a proof that a cube has no solution. It calls failed when a write fails.
func NewLemmas(w io.Writer, cube Cube, failed func()) *Lemmas {
	return &Lemmas{out: bufio.NewWriterSize(w, bufferBytes), failed: failed, cube: cube, live: map[string]int{}}
}

// A Writer writes the proof of a parent problem.
type Writer struct {
	*Lemmas
	*Numbering
	hasCNF bool

	// Origin is where the frame of the problem that is solved lies in that of the CNF, if it is only a part of it.
	Origin image.Point
}

// NewWriter starts a proof for a cube of a problem. It calls failed when a write fails.
func NewWriter(w io.Writer, st *problem.Statement, cube Cube, failed func()) *Writer {
	n := NewNumbering(st)
	return &Writer{Lemmas: NewLemmas(w, cube, failed), Numbering: n, hasCNF: n.fits(checkedRings(st))}
}

// HasCNF reports whether the problem has few enough cells for a CNF. If not, no proof of it can be checked.
func (w *Writer) HasCNF() bool { return w.hasCNF }

// Add writes a lemma. The empty one ends the proof, and nothing is written after it.
func (w *Lemmas) Add(clause []int32) { w.step(clause, false) }

// Delete writes that the rest of the proof does not need a lemma.
func (w *Lemmas) Delete(clause []int32) { w.step(clause, true) }

func (w *Lemmas) step(clause []int32, deletes bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	switch {
	case w.ended:
		return
	case len(w.cube) > 0:
		w.stepUnderCube(clause, deletes)
	default:
		w.line = appendClause(w.line[:0], clause)
		w.writeLine(deletes)
	}
	w.ended = w.ended || len(clause) == 0
}

func (w *Lemmas) stepUnderCube(clause []int32, deletes bool) {
	w.clause = w.clause[:0]
	for _, lit := range clause {
		if slices.Contains(w.cube, lit) { // the lemma would always hold
			return
		}
		if !w.cube.Has(lit) {
			w.clause = append(w.clause, lit)
		}
	}
	slices.Sort(w.clause) // the solver moves the literals of a clause about
	for _, lit := range w.cube {
		w.clause = append(w.clause, -lit)
	}
	w.line = appendClause(w.line[:0], w.clause)
	w.writeLine(deletes)

	if len(clause) == 0 {
		w.deleteLive()
	} else {
		w.countLive(deletes)
	}
}

// The live lemmas may take a liveShare of the room. Each takes bytesPerLive beside its line.
const liveShare, bytesPerLive = 16, 64

// countLive counts the line that has just been written.
func (w *Lemmas) countLive(deletes bool) {
	count, bytes := w.live[string(w.line)], len(w.line)+bytesPerLive
	switch {
	case deletes && count > 1:
		w.live[string(w.line)]--
	case deletes && count == 1:
		delete(w.live, string(w.line))
		w.liveBytes -= bytes
	case !deletes && count > 0:
		w.live[string(w.line)]++
	case !deletes && w.Room.Fits(liveShare*float64(w.liveBytes+bytes)):
		w.live[string(w.line)] = 1
		w.liveBytes += bytes
	}
}

// deleteLive deletes the lemmas that are left, in an order that is the same on every run.
func (w *Lemmas) deleteLive() {
	for _, line := range slices.Sorted(maps.Keys(w.live)) {
		w.line = append(w.line[:0], line...)
		for range w.live[line] {
			w.writeLine(true)
		}
	}
}

func (w *Lemmas) writeLine(deletes bool) {
	if deletes {
		_, _ = w.out.WriteString("d ") // bufio keeps the first failure
	}
	if _, err := w.out.Write(w.line); err != nil && !w.ended {
		w.ended = true
		w.failed()
	}
}

// Var returns the variable of a cell of the problem that is solved.
func (w *Writer) Var(layer int, p image.Point) int { return w.Numbering.Var(layer, p.Add(w.Origin)) }

// Flush writes what is buffered, and returns the error of any write.
func (w *Lemmas) Flush() error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.out.Flush()
}

package proof

import (
	"bufio"
	"image"
	"io"
	"sync"

	"github.com/vida-life/vida/internal/search/problem"
)

// Lemmas writes a text DRAT proof. Several goroutines may use it at once.
type Lemmas struct {
	mutex  sync.Mutex
	out    *bufio.Writer
	line   []byte
	ended  bool
	failed func()
}

// NewLemmas starts a proof. It calls failed when a write fails.
func NewLemmas(w io.Writer, failed func()) *Lemmas {
	return &Lemmas{out: bufio.NewWriterSize(w, bufferBytes), failed: failed}
}

// A Writer writes the proof of a parent problem.
type Writer struct {
	*Lemmas
	*Numbering
	hasCNF bool

	// Origin is where the frame of the problem that is solved lies in that of the CNF, if it is only a part of it.
	Origin image.Point
}

// NewWriter starts a proof for a problem. It calls failed when a write fails.
func NewWriter(w io.Writer, st *problem.Statement, failed func()) *Writer {
	n := NewNumbering(st)
	return &Writer{Lemmas: NewLemmas(w, failed), Numbering: n, hasCNF: n.fits(checkedRings(st))}
}

// HasCNF reports whether the problem has few enough cells for a CNF. If not, no proof of it can be checked.
func (w *Writer) HasCNF() bool { return w.hasCNF }

// Add writes a lemma. The empty one ends the proof, and nothing is written after it.
func (w *Lemmas) Add(clause []int32) { w.write("", clause) }

// Delete writes that the rest of the proof does not need a lemma.
func (w *Lemmas) Delete(clause []int32) { w.write("d ", clause) }

func (w *Lemmas) write(prefix string, clause []int32) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.ended {
		return
	}
	w.ended = len(clause) == 0
	w.line = appendClause(append(w.line[:0], prefix...), clause)
	if _, err := w.out.Write(w.line); err != nil {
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

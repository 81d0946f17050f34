package cli

import (
	"fmt"
	"io"
	"math/big"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/vida-life/vida/internal/sys/brief"
	"github.com/vida-life/vida/parent"
)

const (
	// quietTime is how long work runs before its progress is shown. With less, quick commands flicker.
	// With more, a slow one seems to hang.
	quietTime = time.Second
	// redrawTime is the least time between two drawings. With less, figures cannot be read, and with more they jerk.
	redrawTime = 100 * time.Millisecond

	// These are progressbar's numbers.
	unknownLength = -1
	dotsSpinner   = 14
)

// A meter shows progress on a terminal, once work has passed quietTime. Elsewhere it shows nothing.
type meter struct {
	mutex sync.Mutex
	out   io.Writer                // nil if nothing is to be shown
	due   time.Time                // of the next drawing
	bar   *progressbar.ProgressBar // nil while the line is clear
}

func (m *meter) start(stderr io.Writer) {
	if isTerminal(stderr) {
		m.out = stderr
		m.due = time.Now().Add(quietTime)
	}
}

// show is called often. It asks for the text only when it is about to draw it.
func (m *meter) show(text func() string) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.out == nil || time.Now().Before(m.due) {
		return
	}
	m.due = time.Now().Add(redrawTime)
	if m.bar == nil {
		m.bar = progressbar.NewOptions(unknownLength,
			progressbar.OptionSetWriter(m.out),
			progressbar.OptionSpinnerType(dotsSpinner),
			progressbar.OptionSetSpinnerChangeInterval(0), // it turns at each drawing, and has no goroutine
			progressbar.OptionSetElapsedTime(false),
			progressbar.OptionSetPredictTime(false))
	}
	m.bar.Describe(text())
	_ = m.bar.Add(1) // progress that cannot be drawn is no reason to stop
}

// stopFor is stop, if what is about to be written to a stream would land on the terminal too.
func (m *meter) stopFor(stream io.Writer) {
	if m.out != nil && isTerminal(stream) {
		m.stop()
	}
}

func isTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// stop clears the line, so that something else can be written there.
func (m *meter) stop() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.bar != nil {
		_ = m.bar.Clear()
		m.bar = nil
	}
}

func (a *app) showGeneration(n *big.Int) {
	a.meter.show(func() string { return "generation " + brief.Number(n) })
}

func (a *app) showSearch(p parent.Progress) { a.meter.show(func() string { return describeSearch(p) }) }

func describeSearch(p parent.Progress) string {
	parts := []string{"working"}
	if p.Done >= 0 {
		parts[0] = fmt.Sprintf("%.1f%% done", 100*p.Done)
	}
	if p.Reached > 0 {
		parts[0] = fmt.Sprintf("%d back so far", p.Reached)
	}
	if p.Distance != nil {
		parts[0] = fmt.Sprintf("best distance %d", p.Distance)
	}
	if p.Best != nil {
		parts[0] = fmt.Sprintf("best %d cells, lower bound %d", p.Best, p.LowerBound)
	}
	if p.Conflicts > 0 {
		parts = append(parts, fmt.Sprintf("%d steps", p.Conflicts))
	}
	return strings.Join(parts, ", ")
}

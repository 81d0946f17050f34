package cli

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// A meter shows progress on a terminal, once work has passed a second. Elsewhere it shows nothing.
type meter struct {
	mutex sync.Mutex
	out   io.Writer // nil if nothing is to be shown
	due   time.Time
	bar   *progressbar.ProgressBar
}

func (m *meter) start(stderr io.Writer) {
	if isTerminal(stderr) {
		m.out, m.due = stderr, time.Now().Add(time.Second)
	}
}

// show is called often. It asks for the text only when it is about to draw it.
func (m *meter) show(text func() string) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.out == nil || time.Now().Before(m.due) {
		return
	}
	m.due = time.Now().Add(100 * time.Millisecond)
	if m.bar == nil {
		m.bar = progressbar.NewOptions(-1, progressbar.OptionSetWriter(m.out), progressbar.OptionSpinnerType(14),
			progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionSetElapsedTime(false),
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

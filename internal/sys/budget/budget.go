// Package budget turns a caller's limits on threads and memory into numbers,
// and refuses work that would not fit. Go cannot recover from running out of
// memory, so anything large is counted before it is allocated.
package budget

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"strconv"
	"sync"

	"github.com/dustin/go-humanize"
)

// ErrMemory is wrapped by every refusal for lack of memory.
var ErrMemory = errors.New("not enough memory")

const (
	// alwaysFits is the bytes that the default limit allows without asking the system. With less, a small task
	// pays for reading the cgroup's files. With more, a small container may be overrun.
	alwaysFits = 64 * humanize.MiByte
	// assumedMemory is the bytes that a system is taken to have where it cannot be asked: those of a small laptop.
	assumedMemory = 8 * humanize.GiByte
)

// Threads returns how many threads to use: one for each usable core, and no more than limit if that is positive.
// All of Vida's threads compute, and some spin as they wait, so more threads than cores only cost time and memory.
func Threads(limit int) int {
	cores := runtime.GOMAXPROCS(0)
	if limit > 0 {
		return min(limit, cores)
	}
	return cores
}

// Memory is a limit in bytes. Zero or less stands for half of the system's memory.
type Memory int64

// Unlimited is for work whose size has been counted already.
const Unlimited Memory = math.MaxInt64

// defaultMemory asks the system once, since that takes longer than a small task does.
var defaultMemory = sync.OnceValue(func() Memory { return Memory(systemMemory() / 2) })

// Bytes returns the limit.
func (m Memory) Bytes() int64 {
	if m <= 0 {
		m = defaultMemory()
	}
	return min(int64(m), math.MaxInt)
}

// Fits reports whether an allocation of the given bytes is within the limit.
func (m Memory) Fits(bytes float64) bool {
	if m <= 0 && bytes <= alwaysFits {
		return true
	}
	return bytes <= float64(m.Bytes())
}

// Check returns an error that wraps ErrMemory unless the given bytes fit.
// The format and its arguments name what needs them.
func (m Memory) Check(bytes float64, format string, args ...any) error {
	if m.Fits(bytes) {
		return nil
	}
	return fmt.Errorf("%w: %s needs %s, and the limit is %s",
		ErrMemory, fmt.Sprintf(format, args...), size(bytes), size(float64(m.Bytes())))
}

// Exceeded returns an error that wraps ErrMemory, for something that has outgrown the limit.
func (m Memory) Exceeded(what string) error {
	return fmt.Errorf("%w: %s has outgrown the limit of %s", ErrMemory, what, size(float64(m.Bytes())))
}

// size returns a number of bytes to three digits, as in "1.25 GB".
func size(bytes float64) string {
	if bytes >= humanize.PByte { // few readers know the larger prefixes, and a count of cells can outgrow them all
		return fmt.Sprintf("%.3g PB", bytes/humanize.PByte)
	}
	// Rounding comes first, so that 999.7 kB is 1 MB.
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.3g", bytes), 64)
	return humanize.SI(rounded, "B")
}

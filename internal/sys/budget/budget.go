// Package budget turns a caller's limits on threads and memory into numbers,
// and refuses work that would not fit. Go cannot recover from running out of
// memory, so anything large is counted before it is allocated.
package budget

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"sync"
)

// ErrMemory is wrapped by every refusal for lack of memory.
var ErrMemory = errors.New("not enough memory")

const (
	// alwaysFits is allowed under the default limit without asking the system, which small tasks have no time for.
	alwaysFits = 64 << 20
	// assumedMemory stands in where the system's memory is not known.
	assumedMemory = 8 << 30
)

// Threads returns how many threads to use, if n is the most: one for each usable core, unless n is positive and less.
// All of Vida's threads compute, and some spin as they wait, so more than that would only cost time and memory.
func Threads(n int) int {
	cores := runtime.GOMAXPROCS(0)
	if n > 0 {
		return min(n, cores)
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

// Fits reports whether so many bytes are within the limit.
func (m Memory) Fits(bytes float64) bool {
	return m <= 0 && bytes <= alwaysFits || bytes <= float64(m.Bytes())
}

// Check returns an error that wraps ErrMemory unless so many bytes are within
// the limit. The format and its arguments name what needs them.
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

func size(bytes float64) string {
	for _, unit := range []string{"B", "kB", "MB", "GB", "TB"} {
		if bytes < 999.5 {
			return fmt.Sprintf("%.3g %s", bytes, unit)
		}
		bytes /= 1000
	}
	return fmt.Sprintf("%.3g PB", bytes)
}

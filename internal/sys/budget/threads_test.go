package budget

import (
	"runtime"
	"testing"
)

func TestThreadsNeverPassTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	for most, want := range map[int]int{-1: 3, 0: 3, 1: 1, 2: 2, 3: 3, 100_000: 3} {
		if got := Threads(most); got != want {
			t.Errorf("at most %d threads gave %d, want %d", most, got, want)
		}
	}
}

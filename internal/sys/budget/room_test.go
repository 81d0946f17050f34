package budget

import (
	"errors"
	"strings"
	"testing"
)

func TestARoomCountsWhatIsHeldAndShared(t *testing.T) {
	room := Memory(1000).Room().After(200).Share(2).After(100).Share(3)
	if room.Bytes() != 100 || !room.Fits(100) || room.Fits(101) {
		t.Errorf("the room has %v bytes, want 100", room.Bytes())
	}
	err := room.Claim(200, "the %s", "work")
	if !errors.Is(err, ErrMemory) || !strings.Contains(err.Error(), "the work needs 1.6 kB, and the limit is 1 kB") {
		t.Errorf("got %v", err)
	}
	if got := room.After(500).Bytes(); got != 0 {
		t.Errorf("a room that is overfull has %v bytes", got)
	}
}

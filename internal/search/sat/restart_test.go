package sat

import "testing"

func TestLuby(t *testing.T) {
	for i, want := range []int64{1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, 1} {
		if got := luby(i + 1); got != want {
			t.Errorf("term %d is %d, want %d", i+1, got, want)
		}
	}
}

// Whatever the policy, it must go on restarting, and must let the search decide in between.
func TestRestartsKeepComing(t *testing.T) {
	var p restartPolicy
	lastRestart := 0
	const conflicts = 100_000
	for i := range conflicts {
		if p.due() {
			p.noteRestart()
			lastRestart = i
		}
		if p.due() {
			t.Fatal("a restart is due straight after one")
		}
		p.noteConflict(1 + i%7)
	}
	if lastRestart < conflicts/2 {
		t.Errorf("the last restart was at conflict %d of %d", lastRestart, conflicts)
	}
}

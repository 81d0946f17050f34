package pool

import (
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// checkRound runs a round, and fails unless each part ran once, in this round, and no thread ran two at a time.
// Its counts are plain variables, so the race detector checks the order of the pool's writes too.
func checkRound(t *testing.T, p *Pool, parts int) (byThread []int) {
	t.Helper()
	runs := make([]int, parts)
	byThread = make([]int, p.Threads())
	p.Do(parts, func(thread, part int) {
		runs[part]++
		byThread[thread]++
	})
	for part, n := range runs {
		if n != 1 {
			t.Fatalf("part %d of %d ran %d times on %d threads", part, parts, n, p.Threads())
		}
	}
	total := 0
	for _, n := range byThread {
		total += n
	}
	if total != parts {
		t.Fatalf("the threads counted %d parts of %d", total, parts)
	}
	return byThread
}

// meet runs a round of one part for each thread, which ends only if they all run at once.
func meet(t *testing.T, p *Pool) {
	t.Helper()
	var arrived atomic.Int64
	all := make(chan struct{})
	p.Do(p.Threads(), func(int, int) {
		if arrived.Add(1) == int64(p.Threads()) {
			close(all)
		}
		select {
		case <-all:
		case <-time.After(time.Minute):
			t.Errorf("%d threads of %d took a part", arrived.Load(), p.Threads())
		}
	})
}

func TestEveryPartRunsOnce(t *testing.T) {
	for threads := 1; threads <= 5; threads++ {
		p := Start(threads)
		for _, parts := range []int{0, 1, 2, 3, 4, 5, 6, 7, 64, 1000} {
			checkRound(t, p, parts)
		}
		p.Stop()
	}
}

// Rounds of a few parts follow each other closely, so a worker often swaps a count that it read in the round before.
func TestManyShortRounds(t *testing.T) {
	rounds := 100_000
	if testing.Short() {
		rounds = 10_000
	}
	p := Start(2)
	defer p.Stop()
	random := rand.New(rand.NewPCG(1, 0))
	for range rounds {
		checkRound(t, p, random.IntN(6))
	}
}

func TestWorkersComeBackAfterAPause(t *testing.T) {
	p := Start(3)
	defer p.Stop()
	for range 3 {
		meet(t, p)
		time.Sleep(10 * time.Millisecond) // long enough for them to yield many times
	}
}

func TestDoWaitsForAPartThatSleeps(t *testing.T) {
	p := Start(2)
	defer p.Stop()
	var started sync.WaitGroup
	started.Add(2)
	finished := false
	p.Do(2, func(thread, _ int) {
		started.Done()
		started.Wait() // so each thread has one part
		if thread == 1 {
			time.Sleep(20 * time.Millisecond)
			finished = true
		}
	})
	if !finished {
		t.Error("Do returned before the worker's part had")
	}
}

func TestTheShareOfAStalledThreadIsStolen(t *testing.T) {
	const parts = 40
	p := Start(2)
	defer p.Stop()
	var taken atomic.Int64
	rest := make(chan struct{})
	p.Do(parts, func(int, int) {
		switch taken.Add(1) {
		case 1:
			select {
			case <-rest:
			case <-time.After(time.Minute):
				t.Errorf("%d parts of %d were taken while one thread stalled", taken.Load(), parts)
			}
		case parts:
			close(rest)
		}
	})
}

func TestFewerCoresThanThreads(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	p := Start(8)
	defer p.Stop()
	meet(t, p)
	for parts := range 100 {
		checkRound(t, p, parts)
	}
}

func TestAfterStopTheCallerDoesEveryPart(t *testing.T) {
	p := Start(4)
	meet(t, p)
	p.Stop()
	p.Stop()
	const parts = 100
	if byThread := checkRound(t, p, parts); byThread[0] != parts {
		t.Errorf("the threads did %v parts", byThread)
	}
}

package object_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/vida-life/vida/object"
)

func TestShardsCoverEverySoupOnce(t *testing.T) {
	for _, all := range []object.Range{{}, {To: 3}, {From: 7, To: 1000}, {From: 1, To: math.MaxInt64}} {
		for _, n := range []int{1, 2, 7, 100} {
			next := all.From
			for i := 1; i <= n; i++ {
				end := big.NewInt(all.To - all.From)
				end.Mul(end, big.NewInt(int64(i))).Div(end, big.NewInt(int64(n)))
				want := object.Range{From: next, To: all.From + end.Int64()}
				if got, err := all.Shard(i, n); err != nil || got != want {
					t.Fatalf("shard %d/%d of %v is %v, %v; want %v", i, n, all, got, err, want)
				}
				next = want.To
			}
			last, _ := all.Shard(n, n)
			if got, err := all.Shard(0, n); err != nil || got != last || last.To != all.To {
				t.Errorf("shard 0/%d of %v is %v, %v; want %v", n, all, got, err, last)
			}
		}
	}
}

func TestAShardThatDoesNotExistIsRefused(t *testing.T) {
	for _, c := range []struct {
		from, to int64
		i, n     int
	}{{0, 9, 0, 0}, {0, 9, -1, 2}, {0, 9, 3, 2}, {0, 9, 1, -1}, {-1, 9, 1, 1}, {9, 8, 1, 1}} {
		if got, err := (object.Range{From: c.from, To: c.to}).Shard(c.i, c.n); err == nil {
			t.Errorf("%v gave %v", c, got)
		}
	}
}

func TestMissingIsWhatWasNotRun(t *testing.T) {
	const soups = 20
	random := rand.New(rand.NewPCG(1, 2))
	// runs returns the longest ranges of soups that pass a test.
	runs := func(in func(soup int64) bool) (ranges []object.Range) {
		for soup := range int64(soups) {
			switch last := len(ranges) - 1; {
			case !in(soup):
			case last >= 0 && ranges[last].To == soup:
				ranges[last].To++
			default:
				ranges = append(ranges, object.Range{From: soup, To: soup + 1})
			}
		}
		return ranges
	}
	for range 1000 {
		done := random.Uint32()
		asked := object.Range{From: random.Int64N(soups), To: random.Int64N(soups)}
		tally := object.Tally{Ranges: runs(func(soup int64) bool { return done>>soup&1 != 0 })}
		want := runs(func(soup int64) bool { return done>>soup&1 == 0 && asked.From <= soup && soup < asked.To })
		if got := tally.Missing(asked); !slices.Equal(got, want) {
			t.Fatalf("%v lacks %v of %v, want %v", tally.Ranges, got, asked, want)
		}
	}
}

func TestContainsCountsEachObject(t *testing.T) {
	block, glider := object.Count{Apgcode: "xs4_33", Count: 1}, object.Count{Apgcode: "xq4_153", Count: 1}
	left := &object.Ash{Objects: []object.Count{{Apgcode: "xs4_33", Name: "Block", Count: 2}}}
	for _, c := range []struct {
		left   *object.Ash
		wanted []object.Count
		want   bool
	}{
		{left, nil, true},
		{left, []object.Count{block, block}, true},
		{left, []object.Count{block, block, block}, false},
		{left, []object.Count{block, glider}, false},
		{&object.Ash{}, []object.Count{block}, false},
		{nil, nil, false},
	} {
		if got := c.left.Contains(c.wanted...); got != c.want {
			t.Errorf("%v contains %v: got %v", c.left, c.wanted, got)
		}
	}
}

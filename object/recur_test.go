package object_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/vida-life/vida/collide"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

func later(t *testing.T, p *life.Pattern, generations int64) *life.Pattern {
	t.Helper()
	p, err := life.Advance(t.Context(), p, big.NewInt(generations), nil)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// with returns a pattern and another, which is moved.
func with(t *testing.T, p *life.Pattern, other string, dx, dy int64) *life.Pattern {
	t.Helper()
	p, err := p.Union(read(t, other).Translate(big.NewInt(dx), big.NewInt(dy)))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// relay returns a glider between two pentadecathlons. Its period is 300, and 120 more for each extra.
func relay(t *testing.T, extra int64) *life.Pattern {
	const pentadecathlon = "2bo4bo$2ob4ob2o$2bo4bo!"
	p := with(t, read(t, "bo$2bo$3o!"), pentadecathlon, 13, 5)
	return with(t, p, pentadecathlon, -42-15*extra, -29-15*extra)
}

func TestAGliderShuttleRecursInAnyPhase(t *testing.T) {
	extras := []int64{0, 3, 30, 900}
	if testing.Short() {
		extras = extras[:2]
	}
	for _, extra := range extras {
		period := 300 + 120*extra
		for _, phase := range []int64{0, 31, period/2 + 7} {
			p := later(t, relay(t, extra), phase)
			info, err := object.Identify(t.Context(), p, nil)
			if err != nil || info.Kind != object.Oscillator || info.Period.Int64() != period {
				t.Fatalf("period %d, phase %d: got %v, %v", period, phase, info, err)
			}
			left, err := object.Census(t.Context(), with(t, p, "block", 100, -100), nil)
			block := object.Count{Apgcode: "xs4_33", Name: "Block", Count: 1}
			want := fmt.Sprint([]object.Count{{Apgcode: info.Apgcode, Count: 1}, block})
			if err != nil || left.Lifespan.Sign() != 0 || fmt.Sprint(left.Objects) != want {
				t.Errorf("period %d, phase %d: the census is %v, %v", period, phase, left, err)
			}
			if contact, err := collide.FirstContact(t.Context(), p, nil); contact != nil || err != nil {
				t.Errorf("period %d, phase %d: the contact is %v, %v", period, phase, contact, err)
			}
			if testing.Short() || extra > 100 {
				break
			}
		}
	}
}

func TestAPeriodOfBillions(t *testing.T) {
	const extra = 100_000_000
	info, err := object.Identify(t.Context(), relay(t, extra), nil)
	if err != nil || info.Kind != object.Oscillator || info.Period.Int64() != 300+120*extra {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestAShuttleAmongOtherThings(t *testing.T) {
	for want, p := range map[string]*life.Pattern{
		"{130 ": with(t, relay(t, 1), "diehard", 200, -200),
		"{0 ":   with(t, relay(t, 1), "bo$2bo$3o!", 200, 0),
	} {
		left, err := object.Census(t.Context(), p, nil)
		if err != nil || !strings.HasPrefix(fmt.Sprint(left), want) ||
			!strings.HasPrefix(left.Objects[0].Apgcode, "xp420_") {
			t.Errorf("got %v, %v; want %s", left, err, want)
		}
	}
}

func TestACollectionOfShuttles(t *testing.T) {
	all := relay(t, 0)
	for i, extra := range []int64{-1, 1} {
		all = with(t, all, relay(t, extra).String(), 300*int64(i+1), 0)
	}
	all = with(t, with(t, all, "xp8_gk2gb3z11", 0, 300), shuttle, 300, 300)
	info, err := object.Identify(t.Context(), all, nil)
	if err != nil || info.Kind != object.Oscillator || info.Period.Int64() != 12600 {
		t.Errorf("got %v, %v", info, err)
	}
}

const (
	blinkerPuffer = "2b3o$b5o$2ob3o$b2o2$4bo$2bo3bo$bo$bo5bo$b7o4$4b4o$3b6o$2b2ob4o$3b2o!"
	// ark is two switch engines whose gliders go on changing their trails until generation 736,692.
	ark = "27bo$28bo$29bo$28bo$27bo$29b3o20$2o$2bo$2bo$3b4o!"
)

func growthOf(t *testing.T, p *life.Pattern) string {
	info, err := object.Identify(t.Context(), p, nil)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(info.Kind, " ", info.Period, info.DX, info.DY, info.Growth)
}

func TestGrowthInAnyPhase(t *testing.T) {
	gun := read(t, "gosper-gun")
	for want, p := range map[string]*life.Pattern{
		"30 0 0 1/6":            gun,
		"120 0 0 1/6":           with(t, gun, "xp8_gk2gb3z11", 100, -100),
		"8 -4 0 3/8":            read(t, blinkerPuffer),
		"8 -4 0 3/8 ":           with(t, read(t, blinkerPuffer), shuttle, 100, -100),
		"120 <nil> <nil> 13/24": with(t, gun, blinkerPuffer, -100, -100),
	} {
		for _, phase := range []int64{0, 5, 19} {
			if got := growthOf(t, later(t, p, phase)); got != "linear growth "+strings.TrimSpace(want) {
				t.Errorf("phase %d: got %s, want %s", phase, got, want)
			}
		}
	}
}

func TestGrowthThatWillEndIsNotSteady(t *testing.T) {
	// The gliders run into an eater, though not for 6000 generations. From then on the gun is an oscillator.
	p := with(t, read(t, "gosper-gun"), "2o$obo$2bo$2b2o!", 1544, 1530)
	if got := growthOf(t, p); !strings.HasPrefix(got, "settles") {
		t.Errorf("got %s", got)
	}
}

func TestGrowthThatIsSteadyOnlyLate(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	if got, want := growthOf(t, read(t, ark)), "linear growth 2304 192 192 1027/2304"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

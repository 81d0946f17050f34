package life_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
)

func ExampleMustParseRule() {
	fmt.Println(life.MustParseRule("HighLife"))
	// Output: B36/S23
}

func ExampleRule_MarshalText() {
	text, err := json.Marshal(map[string]life.Rule{"rule": life.MustParseRule("23/36:T8")})
	if err != nil {
		log.Fatal(err)
	}
	var back map[string]life.Rule
	err = json.Unmarshal(text, &back)
	fmt.Println(string(text), back["rule"], err)
	// Output: {"rule":"B36/S23:T8,8"} B36/S23:T8,8 <nil>
}

func ExamplePattern_MarshalText() {
	var saved struct{ Seed *life.Pattern }
	if err := json.Unmarshal([]byte(`{"Seed": "bo$2bo$3o!"}`), &saved); err != nil {
		log.Fatal(err)
	}
	text, err := json.Marshal(saved)
	fmt.Println(string(text), err)
	// Output: {"Seed":"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"} <nil>
}

func contents(p *life.Pattern) pattern.Data { return pattern.Open((*pattern.Opaque)(p)) }

func wrap(d pattern.Data) *life.Pattern { return (*life.Pattern)(pattern.Hide(d)) }

// throughJSON fails unless p comes back whole.
func throughJSON(t rapid.TB, p *life.Pattern) {
	text, err := json.Marshal(struct{ P life.Pattern }{*p})
	if err != nil {
		t.Fatal(err)
	}
	var back struct{ P life.Pattern }
	if err := json.Unmarshal(text, &back); err != nil {
		t.Fatalf("%.500s: %v", text, err)
	}
	facts := func(p *life.Pattern) string {
		d := contents(p)
		return fmt.Sprintf("%v %v %v %q %q %q %v", p.Frame(), p.Rule(), p.Generation(), d.Name, d.Author, d.Comments,
			d.History)
	}
	if got, want := facts(&back.P), facts(p); got != want || !back.P.Equal(p) {
		t.Fatalf("%.500s has other cells, or gives\n%s, and not\n%s", text, got, want)
	}
	gotMarks, got := contents(&back.P).Marks()
	wantMarks, want := contents(p).Marks()
	if got != want || want && !gotMarks.SameCells(wantMarks) {
		t.Fatalf("%.500s has other marks", text)
	}
	torus := life.MustParseRule("Life:T9")
	if contents(p).Placed && back.P.WithRule(torus).Frame().X.Cmp(p.Frame().X) != 0 {
		t.Fatalf("%.500s has forgotten that it was placed", text)
	}
}

func TestPatternsComeBackFromJSON(t *testing.T) {
	note := rapid.OneOf(rapid.Just(""), rapid.String(), rapid.SampledFrom([]string{
		"plain", " padded ", "two\nlines", "\xff", "#V history", "x = 1, y = 1", "CXRLE Pos=1,1", "Name: other",
	}))
	number := rapid.Custom(func(t *rapid.T) *big.Int {
		n := big.NewInt(rapid.Int64Range(-9, 9).Draw(t, "factor"))
		return n.Lsh(n, rapid.SampledFrom([]uint{0, 0, 0, 20, 45, 100}).Draw(t, "shift"))
	})
	rapid.Check(t, func(t *rapid.T) {
		w, h := rapid.IntRange(0, 20).Draw(t, "width"), rapid.IntRange(0, 20).Draw(t, "height")
		d := pattern.New(oracle.DrawSoup(t, w, h))
		if unknown := oracle.DrawSoup(t, w, h); rapid.Bool().Draw(t, "has unknown cells") {
			unknown.Remove(d.Cells)
			if unknown.Population() > 0 {
				d.Unknown = unknown
			}
		}
		d.Rule = oracle.DrawRule(t)
		if rapid.Bool().Draw(t, "bounded") {
			d.Topology = oracle.DrawTopology(t, 30, 30)
		}
		d.Generation = new(big.Int).Abs(number.Draw(t, "generation"))
		d.Name, d.Author = note.Draw(t, "name"), note.Draw(t, "author")
		d.Comments = rapid.SliceOfN(note, 0, 3).Draw(t, "comments")
		p := wrap(d).Translate(number.Draw(t, "x"), number.Draw(t, "y"))
		throughJSON(t, wrap(d))
		throughJSON(t, p)
		if d.Unknown == nil {
			spread, err := p.Union(wrap(d))
			if err != nil {
				t.Fatal(err)
			}
			throughJSON(t, spread)
		}
	})
}

func TestUnusualPatternsComeBackFromJSON(t *testing.T) {
	throughJSON(t, new(life.Pattern))
	solid := "[M2]\n" + strings.Repeat("********$", 8) + "\n"
	for level := 4; level < 90; level++ {
		solid += fmt.Sprintf("%d %d %[2]d %[2]d %[2]d\n", level, level-3)
		if level == 14 {
			throughJSON(t, parse(t, solid))
		}
	}
	for _, text := range []string{
		solid,
		"x = 4, y = 2, rule = LifeHistory\nAB.A$2B!",
		"x = 4, y = 2, rule = LifeHistory\nA2.A!",
		"x = 4, y = 2, rule = LifeHistory\nAB99999999.A$2B!",
		"x = 99999999, y = 99999999\n!",
		"#CXRLE Pos=-9,-9\nx = 11, y = 11, rule = Life:T4\n9$9b2o!",
	} {
		throughJSON(t, parse(t, text))
	}
}

func TestRulesComeBackFromJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var want life.Rule
		if rapid.Bool().Draw(t, "is not zero") {
			want = life.MustParseRule(oracle.DrawRule(t).String() + oracle.DrawTopology(t, 30, 30).String())
		}
		text, err := json.Marshal(want)
		if err != nil {
			t.Fatal(err)
		}
		got := life.MustParseRule("Seeds:P3")
		if err := json.Unmarshal(text, &got); err != nil || got != want {
			t.Fatalf("%s gave %v, %v", text, got, err)
		}
	})
}

func TestBadTextIsRefusedAndChangesNothing(t *testing.T) {
	for text, want := range map[string]string{
		"3o!\n#V frame 0 0 2 1\n":           "line 2: #V frame: a cell lies outside",
		"3o!\n#V frame 0 0 -3 1\n":          "line 2: #V frame: \"0 0 -3 1\" must be",
		"3o!\n#V frame 0 0 3 1 7\n":         "must be x, y",
		"3o!\n#V history\n#V colour \"\"\n": "line 3: #V colour: this key is not known",
		"3o!\n#V name glider":               "line 2: #V name",
		"3o!\n#V marks \"9bo!\"\n":          "outside the frame",
		"x = 1, y = 1, rule = B9\no!":       "line 1",
	} {
		p := parse(t, "2o!")
		err := p.UnmarshalText([]byte(text))
		if err == nil || !strings.Contains(err.Error(), want) || !p.Equal(parse(t, "2o!")) {
			t.Errorf("%q gave %v, and not %q", text, err, want)
		}
		if at, ok := errors.AsType[*life.ParseError](err); !ok || at.Line < 1 {
			t.Errorf("%q gave a %T, with no line", text, err)
		}
	}
	rule := life.MustParseRule("HighLife")
	if err := rule.UnmarshalText([]byte("B9")); err == nil || rule.String() != "B36/S23" {
		t.Errorf("a bad rule gave %v, %v", rule, err)
	}
}

func TestMustParseRulePanics(t *testing.T) {
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, `rule "B9"`) {
			t.Errorf("the panic is %s", got)
		}
	}()
	life.MustParseRule("B9")
}

// Programs have stored these as numbers, so none may get a MarshalText.
func TestEnumerationsAreNumbersInJSON(t *testing.T) {
	text, err := json.Marshal([]any{life.Torus, life.RotateRight, life.Unknown})
	if string(text) != "[3,5,2]" {
		t.Errorf("got %s, %v", text, err)
	}
}

package answer

import (
	"errors"
	"math/big"
	"strings"
	"testing"

	"github.com/vida-life/vida/collide"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
	"github.com/vida-life/vida/parent"
)

func TestKeysAndTypes(t *testing.T) {
	blinker, err := life.Read(strings.NewReader("x = 5, y = 1\nb3o!"))
	if err != nil {
		t.Fatal(err)
	}
	n := big.NewInt
	contact := collide.Contact{Generation: n(7), X: n(-1), Y: n(2)}
	block := object.Count{Apgcode: "xs4_33", Name: "Block", Count: 2}
	gun := object.Info{Kind: object.LinearGrowth, Period: n(30), DX: n(0), DY: n(0), Growth: big.NewRat(1, 6)}
	findings := NewFindings(object.Description{Info: gun})
	findings.AddContact(n(7))
	findings.AddObject(block, "data:")
	const (
		contactJSON = `"contact":{"generation":"7","x":"-1","y":"2"}`
		blockJSON   = `"apgcode":"xs4_33","name":"Block","count":"2"`
		unsettled   = `"lifespan":null,"population":null,"objects":null`
		gunJSON     = `{"kind":"linear growth","period":"30","dx":"0","dy":"0","speed":null,"min_population":null,` +
			`"max_population":null,"apgcode":null,"name":null,"lifespan":null,"growth":"1/6"}`
		stateJSON = `{"id":"","name":"","rule":"B3/S23","world":"plane","generation":"0","population":"3",` +
			`"frame":{"x":"0","y":"0","width":"5","height":"1"},"bounded":false,"can_undo":false,"can_redo":false,` +
			`"serial":0,"revision":"","start":{"revision":"","generation":"","population":""},"drawing":"",` +
			`"edited":false,"topology":"","used":{"x":"","y":"","width":"","height":""},"jobs":null}`
	)
	for _, c := range []struct {
		shape Shape
		want  string
	}{
		{
			NewPattern(blinker),
			`{"generation":"0","population":"3","bounds":{"x":"1","y":"0","width":"3","height":"1"}}`,
		},
		{NewIdentity(gun), gunJSON},
		{
			NewCensus(&object.Ash{Lifespan: n(5), Population: n(8), Objects: []object.Count{block}}),
			`{"lifespan":"5","population":"8","objects":[{` + blockJSON + `}]}`,
		},
		{NewCensus(&object.Ash{Lifespan: n(1), Population: n(0)}), `{"lifespan":"1","population":"0","objects":[]}`},
		{NewFlight(collide.Flight{Passes: true}), `{"passes":true,"contact":null}`},
		{NewReaction(&contact, nil), `{` + contactJSON + `,` + unsettled + `}`},
		{NewSurvey(nil, Search{}), `{"collisions":[],"passes":[],"tried":"0","complete":false}`},
		{
			Survey{Collisions: []Collision{
				NewCollision(collide.Collision{
					Course: collide.Course{Direction: "N"}, Scene: blinker, Contact: contact,
				}),
			}, Passes: []Course{{"SE", -3}}, Search: Search{Tried: 1, Complete: true}},
			`{"collisions":[{"direction":"N","lane":"0","rle":"x = 5, y = 1, rule = B3/S23\nb3o!\n",` + contactJSON +
				`,` + unsettled + `}],"passes":[{"direction":"SE","lane":"-3"}],"tried":"1","complete":true}`,
		},
		{Undecided(), `{"verdict":"unknown"}`},
		{NewVerdict(parent.Result{Verdict: parent.None, Margin: 4}), `{"verdict":"none"}`},
		{NewVerdict(parent.Result{Verdict: parent.NoneWithinMargin}), `{"verdict":"unknown","margin":0}`},
		{
			NewVerdict(parent.Result{Verdict: parent.Found, Parent: blinker, LowerBound: n(2), Distance: n(0)}),
			`{"verdict":"found","population":"3","optimal":false,"lower_bound":"2","distance":"0"}`,
		},
		{Check{}, `{"verified":false}`},
		{NewProgress(parent.Progress{Conflicts: 9, Done: -1}), `{"steps":9}`},
		{Report{Failure: &Failure{"why"}}, `{"error":"why"}`},
		{
			Report{Verdict: &Verdict{Word: Orphan}, State: new(NewState(blinker, 0))},
			`{"verdict":"orphan","state":` + stateJSON + `}`,
		},
		{
			findings,
			`{"facts":[["Kind","linear growth"],["Period","30"],["Growth","1/6 cells a generation"],` +
				`["First contact","generation 7"]],` +
				`"identity":` + gunJSON + `,"objects":[{` + blockJSON + `,"thumbnail":"data:"}]}`,
		},
	} {
		var got strings.Builder
		if err := Write(&got, c.shape); err != nil || got.String() != c.want+"\n" {
			t.Errorf("%T: %v\n got %swant %s", c.shape, err, got.String(), c.want)
		}
	}
}

func TestAListIsWrittenAsTheWholeShapeWouldBe(t *testing.T) {
	whole := Samples{Samples: []Pattern{}, Complete: true}
	for range 3 {
		var got, want strings.Builder
		list := NewSamples(&got)
		for _, item := range whole.Samples {
			if err := list.Add(item); err != nil {
				t.Fatal(err)
			}
		}
		err := errors.Join(list.End(Samples{Samples: []Pattern{}, Complete: true}), Write(&want, whole))
		if err != nil || got.String() != want.String() {
			t.Errorf("got %swant %s%v", got.String(), want.String(), err)
		}
		whole.Samples = append(whole.Samples, Pattern{Figures: Figures{Generation: "7"}})
	}
}

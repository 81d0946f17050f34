package format

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/sys/advice"
	"github.com/vida-life/vida/internal/sys/budget"
)

// tell returns all that comes of reading a case.
func tell(t *testing.T, c *Case) string {
	var told strings.Builder
	words := advice.Words{advice.Format: "FORMAT %s", advice.SetFormat: "SET %s"}
	d, err := c.Read(t.Context(), Options{Warn: func(warning error) { told.WriteString(words.Say(warning)) }})
	fmt.Fprint(&told, c.Line, d.Cells, d.Generation, d.Format, d.FirstLine, err, errors.Is(err, budget.ErrMemory))
	if c.Board != nil {
		err = errors.Join(c.Board.WriteHeader(&told), c.Board.WriteAnswer(&told, nil))
		fmt.Fprint(&told, c.Board.Delta, err)
	}
	return told.String()
}

func TestAStoredCaseReadsTheSame(t *testing.T) {
	inputs := []string{
		"010,101,010\n010,10,010\nglider\n?\n",
		"#N caf\xe9\nx = 3, y = 1\n3o!\nx = 1, y = 1\n2z!\n",
		"id,delta,stop.1,stop.2,stop.3,stop.4\n\xe9,2,1,0,0,1\n=2,x,1,1,1,1\n3,1,1\n",
		"0101\n0110\n1111\n0000\n",
		"OOOO\n",
		"010010010\n01001\n",
		"Case 1:\n01\n10\n\nCase 2:\n",
		"01\n10\n\n" + strings.Repeat("0101010101\n", 2000),
	}
	var all strings.Builder
	for _, input := range inputs {
		for _, mayBeSingle := range []bool{false, true} {
			opts := CaseOptions{Options: Options{Memory: 50_000}, MayBeSingle: mayBeSingle}
			for c, err := range Cases(strings.NewReader(input), opts) {
				if err != nil {
					t.Fatal(err)
				}
				var back Case
				stored, err := json.Marshal(c)
				if err := errors.Join(err, json.Unmarshal(stored, &back)); err != nil {
					t.Fatal(err)
				}
				if got, want := tell(t, &back), tell(t, c); got != want {
					t.Errorf("%s is read as\n%s\nand before as\n%s", stored, got, want)
				}
				all.WriteString(tell(t, c))
			}
		}
	}
	for _, kind := range []string{"SET bits", "outgrown", "delta is", "no square"} {
		if !strings.Contains(all.String(), kind) {
			t.Errorf("no case gave %q", kind)
		}
	}
}

func TestAStoredBoardMustFitItsSide(t *testing.T) {
	for _, board := range []string{`{"side":0}`, `{"side":3,"cells":"AA=="}`, `{"side":4294967296}`} {
		if err := json.Unmarshal([]byte(`{"board":`+board+`}`), new(Case)); err == nil {
			t.Errorf("%s was taken", board)
		}
	}
}

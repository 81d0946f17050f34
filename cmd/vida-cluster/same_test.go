//go:build unix

package main

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/oracle"
)

// boardTable returns rows of 4 x 4 cells, most of which have no parent, and a bad one.
func boardTable(rows int) string {
	table := "id,delta"
	for i := range 16 {
		table += fmt.Sprint(",stop_", i)
	}
	for id := range rows {
		cells := strings.Join(strings.Fields(oracle.Soup(uint64(id), 4, 4, 25).String()), "")
		table += fmt.Sprintf("\n%d,%d,%s", id, 1+id%2, strings.Join(strings.Split(cells, ""), ","))
	}
	return table + "\nbad,1\n"
}

const orphan = "0101110100,0010101001,1011100110,0101111101,1001001111," +
	"1111001001,1011111010,0110011101,1001010100,0010111010"

func (s *site) writeInputs() {
	s.write("cases.txt", "010,101,010\n010,10,010\nglider\n111,111,111\n")
	s.write("strings.txt", "0101\n0110\n1111\n0000\n")
	s.write("table.csv", boardTable(12))
	s.write("glider.cells", "!Name: caf\xe9\n.O.\n..O\nOOO\n")
	s.write("known.txt", "?????\n?????\n??1??\n?????\n?????\n")
	s.write("torus.rle", "x = 3, y = 1, rule = B3/S23:T6,5\n3o!\n")
}

// One thread finds the same parent each time, so all that the commands give can be compared.
var commands = []string{
	"soups -n 3000 --seed a --json",
	"soups -n 600 --symmetry D8_1 --shard 2/3 -o haul.txt --to haul --picture finds.svg",
	"soups -n 0",
	"soups -n 10 --rule B2/S",
	"eden --each cases.txt",
	"eden --each --json --core -o cores.rle cases.txt missing.txt " + orphan,
	"eden --each < 3\n010,101,010\n",
	"run --each -n 5 strings.txt",
	"run --each -n 100 --json cases.txt -o later.rle.gz",
	"parent --each --world torus table.csv -o answers.csv",
	"parent --each --near --world box --json table.csv",
	"parent --each --min --world free --known known.txt cases.txt",
	"parent --each --count --world box cases.txt",
	"parent --each table.csv",
	"identify --each cases.txt",
	"census --each --json cases.txt",
	"arrowslit --each 3bo$bobo$2b2o3$2o11b2o$2o11b2o! glider",
	"obi --each < 3 1\n000\n111\n000\n1 5\n1\n",
	"eden --each < ",
	"eden < 010,101,010",
	"eden --json --proof orphan.drat " + orphan,
	"parent glider.cells",
	"parent --back 2 torus.rle -o parent.rle",
	"parent --rule B3/S23:T8,8 glider",
	"parent --world free --known known.txt glider --to json",
	"parent --margin 0 --json 111",
	"parent " + orphan,
	"parent --symmetry C4 111",
	"parent missing.rle",
	"find --period 4 --move 1,1 --box 4x4 --json",
	"find --period 3 --box 4x4 --proof none.drat",
	"find < ?????\n?111?\n?????\n?????\n",
	"find --period 4 --move 0,-1 --width 5",
	"find --period 4 --move 0,-1 --width 5 --proof none.drat",
	"find --period 0 --box 4x4",
}

// The result is fetched from a folder without the inputs, since the submitter may have gone.
func TestAJobGivesWhatVidaDoes(t *testing.T) {
	s := newSlowSite(t)
	s.writeInputs()
	inputs := s.files()
	s.serve("")
	s.work()
	for i, command := range commands {
		alone, whole, later := s.elsewhere(), s.elsewhere(), s.elsewhere()
		alone.writeInputs()
		whole.writeInputs()
		verb, flags, _ := strings.Cut(command, " ")
		command = verb + " --threads 1 " + flags
		want := alone.run("vida " + command)
		got := whole.run("vida-cluster run -- " + command)
		if got != want || !maps.Equal(whole.files(), alone.files()) {
			t.Errorf("run -- %s gave\n%+v\nand vida\n%+v", command, got, want)
		}

		got = s.run(fmt.Sprintf("vida-cluster submit job%d -- %s", i, command))
		if got.code == 0 {
			got = later.run(fmt.Sprintf("vida-cluster result --wait job%d", i))
		}
		files := later.files()
		maps.Copy(files, inputs)
		if got != want || !maps.Equal(files, alone.files()) {
			t.Errorf("the result of %s is\n%+v\nand vida gave\n%+v", command, got, want)
		}
	}
}

func TestInputsAndAnswersMayBeLargerThanAMessage(t *testing.T) {
	s := newSlowSite(t)
	const side = 3200 // at a bit a cell, that is over a megabyte however it is packed
	s.write("soup.txt", oracle.Soup(1, side, side, 50).String()+"\n\n010\n010\n010\n")
	const command = "run --each -n 1 --world torus --to bits soup.txt"
	got, want := s.run("vida-cluster run -- "+command), s.run("vida "+command)
	if got != want || len(got.out) < side*side {
		t.Errorf("%d and %d bytes, with %q", len(got.out), len(want.out), got.errors)
	}
}

func TestNoRowWaitsForASlowOne(t *testing.T) {
	s := newSlowSite(t)
	s.serve("")
	c, _ := s.client()
	const side = 40
	table := "id,delta"
	for i := range side * side {
		table += fmt.Sprint(",stop_", i)
	}
	for id, percent := range []int{35, 0, 0, 0} { // the first would take hours
		cells := strings.Join(strings.Fields(oracle.Soup(1, side, side, percent).String()), "")
		table += fmt.Sprintf("\n%d,3,%s", id, strings.Join(strings.Split(cells, ""), ","))
	}
	s.write("table.csv", table)
	s.expect(0, "", "vida-cluster submit job -- parent --each --world torus table.csv -o answers.csv")
	s.work()
	s.work()
	s.awaitShare(c, "job", 0.75)
	s.expect(0, "", "vida-cluster cancel job")
	s.expect(130, "answers.csv keeps the rows", "vida-cluster result job")
	if rows := strings.Count(s.files()["answers.csv"], "\n") - 1; rows != 3 {
		t.Errorf("%d rows are kept", rows)
	}
}

func TestAJobGoesOnFromTheFileOfItsOutput(t *testing.T) {
	s := newSlowSite(t)
	s.serve("")
	c, _ := s.client()
	alone := s.elsewhere()
	for _, folder := range []*site{s, alone} {
		folder.write("first.csv", boardTable(8))
		folder.write("table.csv", boardTable(12))
		folder.expect(0, "", "vida soups -n 1000 --shard 2/4 -o census.json")
		folder.expect(2, "", "vida parent --each --near --world torus first.csv -o answers.csv")
	}
	commands := map[string]string{
		"census": "soups -n 1000 -o census.json",
		"table":  "parent --each --near --world torus table.csv -o answers.csv --json",
	}
	for name, command := range commands {
		s.expect(0, "submitted", "vida-cluster submit "+name+" -- "+command)
	}
	s.expect(3, "holds 250 soups", "vida-cluster result census")
	s.expect(2, "cannot resume", "vida-cluster submit other -- soups --seed other -o census.json")
	s.work()
	for name, command := range commands {
		if got, want := s.run("vida-cluster result --wait "+name), alone.run("vida "+command); got.out != want.out {
			t.Errorf("%s gave\n%+v\nand vida\n%+v", command, got, want)
		}
	}
	if !maps.Equal(s.files(), alone.files()) {
		t.Error("the files differ")
	}
	s.elsewhere().expect(2, "the job left this row out", "vida-cluster result table")
	if r, err := c.Record(s.ctx, "census"); err != nil || r.Progress.Done != 1000 {
		t.Errorf("%+v, %v", r, err)
	}
}

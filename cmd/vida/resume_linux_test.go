package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// quickRows is more than --each works ahead when it prints in order.
const quickRows = 300

// slowTable returns a board table whose first row --min cannot finish. The quickRows after it are empty.
func slowTable() string {
	const side = 16
	var header, blocks, table strings.Builder
	for i := range side * side {
		fmt.Fprint(&header, ",stop_", i)
		x, y := i%side, i/side
		if x%4 < 2 && y%4 < 2 {
			blocks.WriteString(",1")
		} else {
			blocks.WriteString(",0")
		}
	}
	fmt.Fprintf(&table, "id,delta%s\n0,5%s\n", &header, &blocks)
	for id := 1; id <= quickRows; id++ {
		fmt.Fprintf(&table, "%d,1%s\n", id, strings.Repeat(",0", side*side))
	}
	return table.String()
}

func TestATableGoesOnFromWhereItWasStopped(t *testing.T) {
	const job = "parent --each --min --world torus --threads 2 boards.csv -o out.csv"
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGKILL} {
		dir := t.TempDir()
		read := func(name string) string {
			content, _ := os.ReadFile(filepath.Join(dir, name))
			return string(content)
		}
		write := func(name, content string) {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		wantFrom := func(job, want string) {
			t.Helper()
			if said, _ := vidaIn(dir, job).CombinedOutput(); !strings.Contains(string(said), want) {
				t.Errorf("%v, then %s: it said %.300q, and not %q", signal, job, said, want)
			}
		}
		write("boards.csv", slowTable())

		first := vidaIn(dir, job)
		var said strings.Builder
		first.Stderr = &said
		if err := first.Start(); err != nil {
			t.Fatal(err)
		}
		patience := time.Now().Add(time.Minute)
		for strings.Count(read("out.csv"), "\n") <= quickRows && time.Now().Before(patience) {
			time.Sleep(10 * time.Millisecond)
		}
		wantFrom(job+" --timeout 1ns", "another run is using out.csv")
		_ = cmp.Or(first.Process.Signal(signal), first.Wait()) // what it leaves behind tells
		partial := read("out.csv")
		if strings.Count(partial, "\n") != 1+quickRows || strings.Contains(partial, "\n0,") {
			t.Fatalf("%v: the file does not have just the quick rows: %.2000s", signal, partial)
		}
		tellsWayOn := strings.Contains(said.String(), "300 of 301 rows are done and kept in out.csv")
		if signal != syscall.SIGKILL && !tellsWayOn {
			t.Errorf("%v: it did not say how to go on", signal)
		}

		// A power cut may leave the last line torn, and filled with zeros.
		write("out.csv", partial[:len(partial)-100]+"\x00\x00\x00")
		wantFrom(job+" --timeout 1ns", "resuming out.csv: 299 of 301 rows are done")
		rows := strings.Split(strings.TrimSpace(read("out.csv")), "\n")[1:]
		for id, row := range rows {
			isKept := strings.Contains(partial[:len(partial)-100], "\n"+row+"\n")
			if !strings.HasPrefix(row, fmt.Sprint(id, ",")) || isKept == strings.Contains(row, "?") {
				t.Fatalf("%v: row %d is %.20s", signal, id, row)
			}
		}
		if files, _ := os.ReadDir(dir); len(rows) != 1+quickRows || len(files) != 2 {
			t.Errorf("%v: it ends with %d rows, and the files %v", signal, len(rows), files)
		}

		// A last line that is no row is its user's.
		write("out.csv", partial+"ask about row 1")
		wantFrom(job+" --timeout 1ns", "is now out.csv.bak")
	}
}

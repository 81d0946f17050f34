package periodic

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"slices"
	"strings"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/search/periodic/tree"
	"github.com/vida-life/vida/internal/sys/advice"
)

// A checkpoint is a stored format, which docs/find-methods.md defines. What is left of a search is told in branches, so
// these are part of the format too: the order of a plan's parts, of a model's variables and of a ship's rows; the order
// of the choices at a node; and which copy of an object a search keeps. A change to any of them needs a new version.

const (
	checkpointTitle   = "vida find checkpoint"
	checkpointVersion = 1
	// mostLineBytes is more than any line takes: a stem in hexadecimal, or a box of one column.
	mostLineBytes = 4*MostCells + 1024
)

var goalWords = map[Goal]string{Any: "any", Least: "least", All: "all", Count: "count"}

// describe returns what is asked, as a checkpoint has it.
func (r *run) describe() string {
	p := r.Problem
	text := fmt.Sprintf("goal %s keep %d rule %v period %d move %d,%d size %dx%d symmetry %v glide %v",
		goalWords[r.Goal], r.Keep, p.Rule, p.Period, p.Move.X, p.Move.Y, p.Size.X, p.Size.Y, p.Symmetry, p.Glide)
	if p.HasGiven() {
		text += " alive " + flat(p.Given.Alive) + " open " + flat(p.Given.Open)
	}
	return text
}

// flat returns a grid as rows of 0 and 1, joined by commas.
func flat(g *grid.Grid) string { return strings.Join(strings.Fields(g.String()), ",") }

// unflat is the inverse of flat. It returns nil for any other text.
func unflat(text string) *grid.Grid {
	rows := strings.Split(text, ",")
	for _, row := range rows {
		if row == "" || len(row) != len(rows[0]) || strings.Trim(row, "01") != "" {
			return nil
		}
	}
	return grid.FromFunc(len(rows[0]), len(rows), func(x, y int) bool { return rows[y][x] == '1' })
}

// write writes a checkpoint. No lane may be running.
func (r *run) write(w io.Writer) error {
	s := stored{stage: r.stage, plan: r.plan, part: r.main.next, scout: r.scouts.next, branches: r.main.branches()}
	if s.branches != nil {
		s.trips = r.main.search.Trips()
	}
	return r.writeStored(w, s)
}

// writeStored writes a state of the lanes, with what the run has found.
func (r *run) writeStored(w io.Writer, s stored) error {
	out, sum := bufio.NewWriter(w), crc32.NewIEEE()
	both := io.MultiWriter(sum, out)
	line := func(format string, args ...any) { _, _ = fmt.Fprintf(both, format+"\n", args...) } // Flush has any error

	line("%s %d", r.title, checkpointVersion)
	line("%s", r.describe())
	line("stage %d method %s turn %d part %d scout %d", s.stage, s.plan.method, s.plan.turn, s.part, s.scout)
	if s.until > 0 {
		line("until %d", s.until)
	}
	if r.Goal == Count {
		line("count %v", &r.count)
	}
	if r.farthest != nil {
		line("partial %d %s", r.reach, flat(r.farthest))
	}
	for _, o := range r.objects {
		line("found %s", flat(o.First))
	}
	// In this order a stem follows those that start with it, so it takes no room in the file, nor when it is read.
	branches := s.branches
	slices.SortFunc(branches, func(a, b tree.Branch) int { return strings.Compare(b.Stem, a.Stem) })
	if branches != nil {
		line("trips %d", s.trips)
	}
	last := ""
	for _, b := range branches {
		shared := sharedLength(last, b.Stem)
		line("branch %g %d %d +%x", b.Share, b.From, shared, b.Stem[shared:])
		last = b.Stem
	}
	line("end %08x", sum.Sum32())
	return out.Flush()
}

// sharedLength returns how many bytes two texts have in common at their start.
func sharedLength(a, b string) (n int) {
	if strings.HasPrefix(a, b) {
		return len(b)
	}
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// ErrCheckpoint is wrapped by the error for a checkpoint that cannot be resumed.
var ErrCheckpoint = errors.New("the search cannot go on from this checkpoint")

// A stored search is what a checkpoint holds.
type stored struct {
	stage, part, scout int
	plan               plan
	found              []*grid.Grid
	branches           []tree.Branch
	trips              int
	bytes              float64
	// until is the part before which a piece ends. It is 0 in a checkpoint.
	until int
}

// A lineReader reads the lines of a checkpoint, and sums those before the present one.
type lineReader struct {
	*bufio.Scanner
	number int
	text   string
	sum    hash.Hash32
}

// next goes to the next line that is not blank. At the end, the text is empty.
func (l *lineReader) next() {
	if l.text != "" {
		_, _ = io.WriteString(l.sum, l.text+"\n") // a hash takes all
	}
	for l.text = ""; l.text == "" && l.Scan(); l.number++ {
		l.text = strings.TrimSpace(l.Text())
	}
}

// has reports whether the line has a form, and reads its values.
func (l *lineReader) has(format string, values ...any) bool {
	_, err := fmt.Sscanf(l.text, format, values...)
	return err == nil
}

func (l *lineReader) refuse(format string, args ...any) error {
	if err := l.Err(); err != nil && !errors.Is(err, bufio.ErrTooLong) {
		return err
	}
	return advice.AtLine(max(1, l.number), "%w: %s", ErrCheckpoint, fmt.Sprintf(format, args...))
}

// read sets the run to the state of a checkpoint. It lists anew the objects that were listed before.
func (r *run) read(ctx context.Context, in io.Reader) error {
	lines := &lineReader{Scanner: bufio.NewScanner(in), sum: crc32.NewIEEE()}
	lines.Buffer(nil, mostLineBytes)
	s, err := r.readHead(lines)
	if err == nil {
		err = r.readBody(lines, s)
	}
	if err != nil {
		return err
	}
	fits, err := r.restore(s)
	if err != nil {
		return err
	}
	if !fits {
		return lines.refuse("its state is not one of this search")
	}
	for _, first := range s.found {
		if err := cmp.Or(ctx.Err(), r.take(first)); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) readHead(lines *lineReader) (*stored, error) {
	var version int
	lines.next()
	if !lines.has(r.title+" %d", &version) {
		return nil, lines.refuse("it does not start with %q", r.title)
	}
	if version != checkpointVersion {
		return nil, lines.refuse("it has version %d, and this Vida reads %d", version, checkpointVersion)
	}
	lines.next()
	if lines.text == "" {
		return nil, lines.refuse("it is cut short")
	}
	if lines.text != r.describe() {
		return nil, lines.refuse("it is of another search: %.200s", lines.text)
	}
	s := new(stored)
	lines.next()
	const form = "stage %d method %s turn %d part %d scout %d"
	if !lines.has(form, &s.stage, &s.plan.method, &s.plan.turn, &s.part, &s.scout) {
		return nil, lines.refuse("it is damaged")
	}
	return s, nil
}

func (r *run) readBody(lines *lineReader, s *stored) error {
	for {
		lines.next()
		word, rest, _ := strings.Cut(lines.text, " ")
		ok := false
		switch word {
		case "":
			return lines.refuse("it is cut short")
		case "end":
			if rest != fmt.Sprintf("%08x", lines.sum.Sum32()) {
				return lines.refuse("it has been changed, since its checksum is wrong")
			}
			if lines.next(); lines.text == "" && lines.Err() == nil {
				return nil
			}
		case "count":
			_, ok = r.count.SetString(rest, 10)
		case "partial":
			ok = lines.has("partial %d %s", &r.reach, &rest)
			r.farthest = unflat(rest)
			ok = ok && r.farthest != nil
		case "found":
			first := unflat(rest)
			s.found = append(s.found, first)
			s.bytes += first.Bytes() + bytesPerObject
			ok = first != nil
		case "until":
			ok = r.title == pieceTitle && lines.has("until %d", &s.until) && s.until > s.part
		case "trips":
			ok = lines.has("trips %d", &s.trips) && s.trips >= 0
		case "branch":
			ok = s.addBranch(lines)
		}
		if !ok {
			return lines.refuse("it is damaged")
		}
		if !r.sideRoom().Fits(s.bytes) {
			return r.Room.Exceeded("the checkpoint")
		}
	}
}

func (s *stored) addBranch(lines *lineReader) bool {
	var b tree.Branch
	var shared int
	var digits, last, added string
	if len(s.branches) > 0 {
		last = s.branches[len(s.branches)-1].Stem
	}
	if !lines.has("branch %g %d %d %s", &b.Share, &b.From, &shared, &digits) || shared < 0 || shared > len(last) {
		return false
	}
	if _, err := fmt.Sscanf(digits, "+%x", &added); err != nil && digits != "+" {
		return false
	}
	b.Stem = last[:shared] + added
	s.branches = append(s.branches, b)
	s.bytes += b.Bytes()
	if added == "" { // it shares the last stem's storage
		s.bytes -= float64(shared)
	}
	return b.Share >= 0 && b.Share <= 1
}

// restore sets up the lanes of a stored search, and reports whether that is a state of this one.
func (r *run) restore(s *stored) (fits bool, err error) {
	r.stage = s.stage
	if s.stage < seekingAny || s.stage > complete || !s.plan.suits(r.Problem, r.stageGoal()) {
		return false, nil
	}
	r.begin(s.stage, s.plan)
	if s.part < 0 || s.scout < 0 || s.branches != nil && s.part >= len(r.main.parts) || s.until > len(r.main.parts) {
		return false, nil
	}
	if s.until > 0 {
		r.main.parts = r.main.parts[:s.until]
	}
	r.main.next, r.scouts.next = s.part, s.scout
	if s.branches == nil { // the part had not begun
		return true, nil
	}
	space, err := r.main.open()
	if err != nil {
		return true, err
	}
	for _, b := range s.branches {
		if !space.Has(b) {
			return false, nil
		}
	}
	r.main.search.Resume(s.branches, s.trips)
	return true, nil
}

package format

import (
	"bufio"
	"strings"
	"unicode"

	"github.com/vida-life/vida/internal/grid"
	"github.com/vida-life/vida/internal/pattern"
	"github.com/vida-life/vida/internal/rule"
)

// A sheet gathers what a file says beside its cells: the rule, the name, the author and the comments.
type sheet struct {
	*source
	opts      Options
	d         pattern.Data
	history   bool // the rule is LifeHistory
	killer    bool // its state 6 has been met
	noteBytes int
}

func newSheet(s *source, opts Options) *sheet {
	return &sheet{source: s, opts: opts, d: pattern.New(grid.New(0, 0))}
}

func (s *sheet) setRule(name string) error {
	const history = "lifehistory"
	if s.history = strings.HasPrefix(strings.ToLower(name), history); s.history {
		name = "Life" + name[len(history):]
	}
	r, b, err := rule.Parse(name)
	switch {
	case err == nil:
		s.d.Rule, s.d.Bounds = r, b
	case !s.opts.AnyRule:
		return errorAt(s.line, "%w", err)
	}
	return nil
}

// state says whether a cell in a state above 0 is alive, and whether the rule has such a state at all.
func (s *sheet) state(n int) (alive, ok bool) {
	if s.history && n == 6 && !s.killer {
		s.killer = true
		s.opts.warn("line %d: LifeHistory's state 6 kills its neighbours, which two states cannot do; it is read as dead", s.line)
	}
	return n%2 == 1, n == 1 || s.history && n <= 6
}

// tagged splits what follows a "#" into its letter and its text. The letter is 0 if there is none.
func tagged(line string) (kind byte, text string) {
	if len(line) == 1 || len(line) > 1 && (line[1] == ' ' || line[1] == '\t') {
		return line[0], strings.TrimSpace(line[1:])
	}
	return 0, strings.TrimSpace(line)
}

// note keeps what follows a "#": "N" gives the name, "O" the author, and all else is a comment.
func (s *sheet) note(line string) error {
	switch kind, text := tagged(line); {
	case kind == 'N' && s.d.Name == "":
		s.d.Name = text
	case kind == 'O' && s.d.Author == "":
		s.d.Author = text
	case strings.IndexByte("CcDNO", kind) >= 0:
		return s.addComment(text)
	default:
		return s.addComment(strings.TrimSpace(line))
	}
	return nil
}

// labelled keeps a comment of a format that marks its name and author with words.
func (s *sheet) labelled(text string) error {
	text = strings.TrimSpace(text)
	if name, ok := strings.CutPrefix(text, "Name:"); ok && s.d.Name == "" {
		s.d.Name = strings.TrimSpace(name)
	} else if author, ok := strings.CutPrefix(text, "Author:"); ok && s.d.Author == "" {
		s.d.Author = strings.TrimSpace(author)
	} else {
		return s.addComment(text)
	}
	return nil
}

func (s *sheet) addComment(text string) error {
	if s.noteBytes += len(text) + noteOverhead; s.noteBytes > maxNotes {
		return errorAt(s.line, "the comments pass the limit of %d MiB", maxNotes>>20)
	}
	s.d.Comments = append(s.d.Comments, text)
	return nil
}

// writeNotes writes the name, the author and the comments, each after its own prefix.
func writeNotes(out *bufio.Writer, d pattern.Data, name, author, comment string) {
	note := func(prefix, text string) { _, _ = out.WriteString(strings.TrimSpace(prefix+Printable(text)) + "\n") }
	if d.Name != "" {
		note(name, d.Name)
	}
	if d.Author != "" {
		note(author, d.Author)
	}
	for _, text := range d.Comments {
		note(comment, text)
	}
}

// Printable replaces whatever could end a line or command a terminal. Bytes that are not UTF-8 are taken as Latin-1.
func Printable(s string) string {
	var b strings.Builder
	for i, r := range s {
		if r == unicode.ReplacementChar && !strings.HasPrefix(s[i:], string(r)) {
			r = rune(s[i])
		}
		if r != '\t' && unicode.IsControl(r) || r == '\u2028' || r == '\u2029' || unicode.Is(unicode.Bidi_Control, r) {
			r = ' '
		}
		b.WriteRune(r)
	}
	return b.String()
}

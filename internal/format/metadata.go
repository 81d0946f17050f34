package format

import (
	"bufio"
	"strings"

	"github.com/vida-life/vida/internal/cells/grid"
	"github.com/vida-life/vida/internal/cells/pattern"
	"github.com/vida-life/vida/internal/cells/rule"
	"github.com/vida-life/vida/internal/sys/text"
)

// metadata gathers what a file says beside its cells: the rule, the name, the author and the comments.
type metadata struct {
	*source
	opts      Options
	d         pattern.Data
	family    rule.Family
	ruled     bool            // a rule has been given
	warned    map[string]bool // by the format of the message
	noteBytes int
}

func newMetadata(s *source, opts Options) *metadata {
	return &metadata{source: s, opts: opts, d: pattern.New(grid.New(0, 0))}
}

// warnOnce warns of the current line, unless a line before it had the same fault.
func (s *metadata) warnOnce(format string, args ...any) {
	if s.warned[format] {
		return
	}
	if s.warned == nil {
		s.warned = map[string]bool{}
	}
	s.warned[format] = true
	s.opts.warnAt(s.line, format, args...)
}

// warnOfAnother is for a reader that stops at the current line.
func (s *metadata) warnOfAnother() {
	s.warnOnce("another pattern begins here, and only the first is read; to have all read, %v", s.opts.eachHint())
}

// maxRuleWords is the most words that are tried as a rule. The longest name, a suffix and a grid take fewer.
const maxRuleWords = 12

// cutRule parts text into a rule and the rest. Golly takes one word, but a name may have several, and people put spaces
// in a notation.
func cutRule(text string) (name, rest string, ok bool) {
	text = strings.TrimSpace(text)
	var words []string
	for word := range strings.FieldsSeq(text[:min(len(text), maxRuleBytes)]) {
		if len(words) == maxRuleWords || len(words) > 0 && numbersMeet(words[len(words)-1], word) {
			break
		}
		words = append(words, word)
	}
	for n := len(words); n > 0; n-- {
		rest = text
		for _, word := range words[:n] {
			rest = strings.TrimSpace(rest[len(word):])
		}
		if n > 1 && rest != "" && strings.Contains(words[0], "/") {
			continue // in "B3/S23 a glider", the "a" is not one of Hensel's letters
		}
		name = strings.TrimRight(strings.Join(words[:n], " "), ",;")
		if _, _, err := rule.Parse(name); err == nil {
			return name, rest, true
		}
	}
	return text, "", false
}

// numbersMeet reports whether one word ends in a digit and the next starts with one.
func numbersMeet(word, next string) bool {
	return strings.IndexByte(digits, word[len(word)-1]) >= 0 && strings.IndexByte(digits, next[0]) >= 0
}

func startsWithRule(text string) bool {
	_, _, ok := cutRule(text)
	return ok
}

// setRule takes the rule that text starts with.
func (s *metadata) setRule(text string) error {
	if len(text) > maxRuleBytes && !s.opts.AnyRule {
		return errorAt(s.line, "the rule is longer than the limit of %d bytes", maxRuleBytes)
	}
	name, rest, _ := cutRule(text)
	if rest != "" {
		s.warnOnce("the rule is read as %q, and %.40q after it is ignored", name, rest)
	}
	name = name[:min(len(name), maxRuleBytes)]
	s.family = rule.FamilyOf(name)
	s.ruled = true
	r, b, err := rule.Parse(name)
	switch {
	case err == nil:
		s.d.Rule, s.d.Topology = r, b
	case !s.opts.AnyRule:
		return errorAt(s.line, "%w", err)
	}
	return nil
}

// boundaryState is the one state of History and Super that changes how a pattern runs.
const boundaryState = 6

// state says whether a cell in a state above 0 is alive, and whether the rule has such a state at all.
func (s *metadata) state(n int) (alive, ok bool) {
	if n == boundaryState && s.family.Marks() {
		s.warnOnce("state 6 of a History or Super rule kills its neighbours, which two states cannot do; " +
			"it is read as dead")
	}
	return n%2 == 1, n <= s.family.LastState()
}

// tagged splits what follows a "#" into its letter and its text. The letter is 0 if there is none.
func tagged(line string) (kind byte, text string) {
	if len(line) == 1 || len(line) > 1 && (line[1] == ' ' || line[1] == '\t') {
		return line[0], strings.TrimSpace(line[1:])
	}
	return 0, strings.TrimSpace(line)
}

// note keeps what follows a "#": "N" gives the name, "O" the author, and all else is a comment.
func (s *metadata) note(line string) error {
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
func (s *metadata) labelled(text string) error {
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

func (s *metadata) addComment(text string) error {
	s.noteBytes += len(text) + noteOverhead
	if s.noteBytes > maxNoteBytes {
		return errorAt(s.line, "the comments pass the limit of %d MiB", maxNoteBytes>>20)
	}
	// The line, its copy and the list's growth take as much again.
	if err := s.memory.Check(2*float64(s.noteBytes), "the comments"); err != nil {
		return errorAt(s.line, "%w", err)
	}
	s.d.Comments = append(s.d.Comments, text)
	return nil
}

// writeNotes writes the name, the author and the comments, each after its own prefix.
func writeNotes(out *bufio.Writer, d pattern.Data, name, author, comment string) {
	note := func(prefix, words string) {
		_, _ = out.WriteString(strings.TrimSpace(prefix+text.OneLine(words)) + "\n")
	}
	if d.Name != "" {
		note(name, d.Name)
	}
	if d.Author != "" {
		note(author, d.Author)
	}
	for _, words := range d.Comments {
		note(comment, words)
	}
}

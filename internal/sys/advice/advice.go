// Package advice makes errors and warnings whose advice suits whoever reads them.
//
// What a Go program does by setting ReadOptions.Format, the command's user does by a flag, and the page's user cannot
// do at all. So a message does not spell such a step out, but takes a [Hint] as an argument:
//
//	advice.Errorf("either symbol could be alive; name the live one with %v", advice.Alive)
//
// Its Error method says the hint in the library's words. [Words.Say] says the whole message again in other words, and
// leaves out each clause whose hint has none. Clauses are parted by "; ", and a parenthesis is a clause of its own.
//
// A warning is an error that stops nothing. To wrap either, use [Errorf]:
// fmt.Errorf keeps the library's words for good.
//
// To add a hint, add its constant and its words in hints.go, and the command's words in internal/app/cli/hints.go.
package advice

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A message is an error that has a hint, with what it was made from.
type message struct {
	plain  error // in the library's words
	format string
	args   []any
}

func (m *message) Error() string { return m.plain.Error() }

func (m *message) Unwrap() error { return m.plain }

// Errorf is fmt.Errorf for a message that has a hint among its arguments, or an error that may have one.
// Each verb must take just the next argument: "%*d" and "%[1]d" are not understood.
func Errorf(format string, args ...any) error {
	plain := fmt.Errorf(format, args...)
	if !slices.ContainsFunc(args, hasHint) {
		return plain
	}
	kept := slices.Clone(args)
	for i, arg := range kept {
		if quoted, ok := arg.([]byte); ok {
			kept[i] = bytes.Clone(quoted) // a reader uses its buffer again
		}
	}
	return &message{plain, strings.ReplaceAll(format, "%w", "%v"), kept}
}

func hasHint(arg any) bool {
	if err, ok := arg.(error); ok {
		_, ok = errors.AsType[*message](err)
		return ok
	}
	_, ok := stepOf(arg)
	return ok
}

// Gives reports whether an error or a warning gives a hint.
func Gives(err error, hint Hint) bool {
	m, ok := errors.AsType[*message](err)
	return ok && slices.ContainsFunc(m.args, func(arg any) bool {
		if cause, ok := arg.(error); ok {
			return Gives(cause, hint)
		}
		s, ok := stepOf(arg)
		return ok && s.hint == hint
	})
}

// Say returns an error or a warning with its hints in these words. A nil *Words has no words, and so gives no advice.
func (w *Words) Say(err error) string {
	switch e := err.(type) { //nolint:errorlint // the words of each wrapper are kept
	case *ParseError:
		return e.place() + w.Say(e.Err)
	case *message:
		return w.sayClauses(e.format, e.args)
	}
	// A wrapper that only marks its cause, and adds no words, says what that says.
	if cause := errors.Unwrap(err); cause != nil && cause.Error() == err.Error() {
		return w.Say(cause)
	}
	return err.Error()
}

// sayClauses is fmt.Sprintf, without the clauses that cannot be said.
func (w *Words) sayClauses(format string, args []any) string {
	var said []string
	for clause := range strings.SplitSeq(format, "; ") {
		var kept string
		var keptArgs []any
		sayable := true
		for len(clause) > 0 {
			piece, isParenthesis := nextPiece(clause)
			clause = clause[len(piece):]
			verbs := strings.Count(piece, "%") - 2*strings.Count(piece, "%%")
			worded, ok := w.word(args[:verbs])
			args = args[verbs:]
			switch {
			case ok:
				kept += piece
				keptArgs = append(keptArgs, worded...)
			case !isParenthesis:
				sayable = false
			}
		}
		if sayable {
			said = append(said, fmt.Sprintf(kept, keptArgs...))
		}
	}
	return strings.Join(said, "; ")
}

// nextPiece returns the parenthesis that a clause starts with, or else all up to the first one.
func nextPiece(clause string) (piece string, isParenthesis bool) {
	before, _, _ := strings.Cut(clause, " (")
	if before != "" {
		return before, false
	}
	inside, _, closed := strings.Cut(clause, ")")
	if !closed {
		return clause, false
	}
	return inside + ")", true
}

// word returns arguments with hints and errors put in words, and false if some hint has none.
func (w *Words) word(args []any) ([]any, bool) {
	worded := slices.Clone(args)
	for i, arg := range args {
		if err, ok := arg.(error); ok {
			worded[i] = w.Say(err)
		}
		if s, ok := stepOf(arg); ok {
			if w == nil || w[s.hint] == "" {
				return nil, false
			}
			worded[i] = s.in(w)
		}
	}
	return worded, true
}

// Warner returns a function that gives a warning to each of a caller's two callbacks that is set: to one as text, and
// to the other as it is. It returns nil if neither is set.
func Warner(asText func(string), asValue func(error)) func(error) {
	if asText == nil {
		return asValue
	}
	return func(warning error) {
		asText(warning.Error())
		if asValue != nil {
			asValue(warning)
		}
	}
}

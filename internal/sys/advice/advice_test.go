package advice

import (
	"errors"
	"io"
	"strings"
	"testing"
)

func TestAMessageIsSaidInEachReadersWords(t *testing.T) {
	command := &Words{Format: "--from %s", ReadEach: "say --each"}
	page := &Words{ReadEach: "paste one"}
	cause := AtLine(3, "read as 100%% of %q (%v says so); if there are several, %v",
		"a; (b)", Format.With("bits"), ReadEach)
	err := Errorf("%s: %w", "in.txt", cause)
	const start = `in.txt: line 3: read as 100% of "a; (b)"`
	for _, c := range [][2]string{
		{err.Error(), ` (ReadOptions.Format "bits" says so); if there are several, use ReadEach`},
		{command.Say(err), " (--from bits says so); if there are several, say --each"},
		{page.Say(err), "; if there are several, paste one"},
		{(*Words)(nil).Say(err), ""},
	} {
		if got, want := c[0], start+c[1]; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	if !Gives(err, ReadEach) || Gives(err, Alive) {
		t.Error("Gives is wrong about which hints there are")
	}
}

func TestAMessageKeepsItsLineAndItsCause(t *testing.T) {
	err := Errorf("in.txt: %w", AtLine(7, "%w; %v", io.ErrUnexpectedEOF, ReadEach))
	if placed, ok := errors.AsType[*ParseError](err); !ok || placed.Line != 7 || !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %#v", err)
	}
}

func TestAMessageOutlivesTheBufferThatItQuotes(t *testing.T) {
	buffer := []byte("abc")
	err := Errorf("%q is odd; %v", buffer, ReadEach)
	clear(buffer)
	if got := new(Words).Say(err); got != `"abc" is odd` {
		t.Errorf("got %s", got)
	}
}

func TestTheLibraryHasWordsForEveryHintAndNoFlag(t *testing.T) {
	for hint, words := range library {
		if words == "" || strings.Contains(words, "--") {
			t.Errorf("hint %d is %q", hint, words)
		}
	}
}

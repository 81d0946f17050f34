package text

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestOnlyAByteOrderMarkChangesWhatIsRead(t *testing.T) {
	for stored, want := range map[string]string{
		"":                      "",
		"1":                     "1",
		"é■":                    "é■",
		"caf\xe9":               "caf\xe9",
		"\x89PNG\x00\xff":       "\x89PNG\x00\xff",
		"0\x001\x00":            "0\x001\x00",
		"\xef\xbb\xbfcaf\xe9":   "caf\xe9",
		"\xff\xfe0\x00\xa0\x25": "0■",
		"\xfe\xff\x000\x25\xa0": "0■",
	} {
		got, err := io.ReadAll(NewReader(iotest.OneByteReader(strings.NewReader(stored))))
		if err != nil || string(got) != want {
			t.Errorf("%q: got %q, %v; want %q", stored, got, err, want)
		}
	}
}

func TestALineHasNoControlCharacters(t *testing.T) {
	const hostile = "a\nb\x1b[0m\u202e\tc\u0085caf\xe9"
	if got, want := OneLine(hostile), "a b [0m \tc caf\xe9"; got != want {
		t.Errorf("OneLine gives %q, want %q", got, want)
	}
	if got, want := Printable(hostile), "a b [0m \tc caf\uFFFD"; got != want {
		t.Errorf("Printable gives %q, want %q", got, want)
	}
}

package object_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

func TestACensusIsReadHoweverItWasSaved(t *testing.T) {
	text, err := os.ReadFile("testdata/v1.json")
	if err != nil {
		t.Fatal(err)
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	if err != nil {
		t.Fatal(err)
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	if _, err := packer.Write(wide); err != nil || packer.Close() != nil {
		t.Fatal(err)
	}
	for name, saved := range map[string][]byte{
		"plain": text, "UTF-16": wide, "gzip": packed.Bytes(), "marked": append([]byte("\uFEFF"), text...),
	} {
		tally, err := object.ReadTally(bytes.NewReader(saved))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		var again bytes.Buffer
		if err := tally.Write(&again); err != nil || !bytes.Equal(again.Bytes(), text) {
			t.Errorf("%s: it came back as %.80s, %v", name, again.Bytes(), err)
		}
	}
}

// endless repeats a text for ever, and counts what is read.
type endless struct {
	text string
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.text[(e.read+i)%len(e.text)]
	}
	e.read += len(p)
	return len(p), nil
}

func TestAnEndlessFileIsRefusedEarly(t *testing.T) {
	const census = `{"format":"vida census","version":1,"objects":[`
	for start, repeated := range map[string]string{
		"": "\x00", " ": " ", "x = 3": "o", `{"a":"`: "b", `{"data":[`: "1,", `{"format":"other",`: `"a":1,`,
		census: `{"apgcode":"xs4_33","count":"1","soup":"0"},`,
	} {
		rest := &endless{text: repeated}
		in := io.MultiReader(strings.NewReader(start), rest)
		_, err := object.ReadTallyWith(t.Context(), in, &object.Options{MaxMemory: 1e6})
		if err == nil || rest.read > 5<<20 || errors.Is(err, life.ErrMemory) != (start == census) {
			t.Errorf("%q: got %v after %d bytes", start, err, rest.read)
		}
	}
}

func TestADamagedCensusNamesItsLine(t *testing.T) {
	const start = "{\n\"format\": \"vida census\",\n\"version\": 1,\n"
	for _, rest := range []string{`"rule": ,`, `"ranges": [{"from": 0}]}`, `"objects": 3}`, `"seed": "a"} {}`, `"seed": "`} {
		_, err := object.ReadTally(strings.NewReader(start + rest))
		if !strings.HasPrefix(fmt.Sprint(err), "line 4: ") {
			t.Errorf("%s: got %v", rest, err)
		}
	}
}

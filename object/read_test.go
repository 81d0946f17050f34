package object_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/object"
)

func TestACensusIsReadHoweverItWasSaved(t *testing.T) {
	tally := soups(t, 0, 20, object.SoupOptions{Symmetry: "C2_4"})
	for _, write := range []func(*object.Tally, io.Writer) error{(*object.Tally).Write, (*object.Tally).WriteHaul} {
		var text bytes.Buffer
		if err := write(tally, &text); err != nil {
			t.Fatal(err)
		}
		readHoweverSaved(t, text.Bytes(), tally)
	}
}

func readHoweverSaved(t *testing.T, text []byte, want *object.Tally) {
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
		"CRLF": bytes.ReplaceAll(text, []byte("\n"), []byte(" \r\n")), "unended": bytes.TrimSpace(text),
		"CR": bytes.ReplaceAll(text, []byte("\n"), []byte("\r")),
	} {
		if got, err := object.ReadTally(bytes.NewReader(saved)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s, %.10s: got %v, %v", name, text, got, err)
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
		"@ROOT ": "a",
		census:   `{"apgcode":"xs4_33","count":"1","soup":"0"},`,
	} {
		if repeated == " " && testing.Short() {
			continue // encoding/json scans its spaces again at each read, which takes seconds
		}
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
	for _, rest := range []string{
		`"rule": ,`, `"ranges": [{"from": 0}]}`, `"objects": 3}`, `"seed": "a"} {}`, `"seed": "`, `"seed": 3}`,
		`"unsettled": [null]}`, `"ranges": [{"to": "1e3"}]}`, `"ranges": [{"to": "1"]}`,
		`"objects": [{"rle": {"symmetry": "C1"}}]}`,
	} {
		_, err := object.ReadTally(strings.NewReader(start + rest))
		if parse, ok := errors.AsType[*life.ParseError](err); !ok || parse.Line != 4 {
			t.Errorf("%s: got %v", rest, err)
		}
	}
}

// everyKey has each key of version 1.
const everyKey = `{
"format": "vida census", "version": 1, "rule": "B36/S23", "seed": "a", "soups": "8",
"ranges": [{"from": "0", "to": "3"},
           {"from": "5", "to": "10"}],
"objects": [{"apgcode": "xs4_33", "name": "", "count": "7", "soup": "1", "rle": "!"}],
"unsettled": [{"soup": "2", "rle": "!"},
              {"soup": "6", "period": "96", "rle": "!"}]
}`

func TestEveryKeyOfVersion1IsRead(t *testing.T) {
	want := &object.Tally{
		Seed: "a", Rule: life.MustParseRule("B36/S23"), Ranges: []object.Range{{To: 3}, {From: 5, To: 10}},
		Objects:   []object.Sighting{{Apgcode: "xs4_33", Name: "Block", Count: 7, Soup: 1}},
		Unsettled: []object.Unsettled{{Soup: 2, Stale: true}, {Soup: 6, Period: 96, Stale: true}},
		Symmetry:  "C1", Samples: map[string][]int64{"xs4_33": {1}},
	}
	if got, err := object.ReadTally(strings.NewReader(everyKey)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

// everyKey2 has each key of version 2.
var everyKey2 = strings.NewReplacer(
	`"version": 1,`, `"version": 2, "symmetry": "D2_+1",`,
	`"count"`, `"samples": ["1", "5"], "count"`,
	`"period"`, `"stale": true, "period"`,
).Replace(everyKey)

func TestEveryKeyOfVersion2IsRead(t *testing.T) {
	want := &object.Tally{
		Seed: "a", Rule: life.MustParseRule("B36/S23"), Ranges: []object.Range{{To: 3}, {From: 5, To: 10}},
		Objects:   []object.Sighting{{Apgcode: "xs4_33", Name: "Block", Count: 7, Soup: 1}},
		Unsettled: []object.Unsettled{{Soup: 2}, {Soup: 6, Period: 96, Stale: true}},
		Symmetry:  "D2_+1", Samples: map[string][]int64{"xs4_33": {1, 5}},
	}
	if got, err := object.ReadTally(strings.NewReader(everyKey2)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, c := range [][3]string{
		{`"symmetry": "D2_+1",`, ``, `lacks the key "symmetry"`},
		{`D2_+1`, `D3`, `no symmetry "D3"`},
		{`["1", "5"]`, `["1", "4"]`, `wrong apgcode, count or soup`},
		{`["1", "5"]`, `[1]`, `line 5: the census file is damaged`},
		{`["1", "5"]`, `[` + strings.Repeat(`"1",`, 10) + `"5"]`, `up to 10 whole numbers`},
		{`"stale": true`, `"stale": "yes"`, `line 7: the census file is damaged`},
		{`"soup": "2"`, `"soup": "6"`, `soup 6 is listed twice`},
	} {
		_, err := object.ReadTally(strings.NewReader(strings.Replace(everyKey2, c[0], c[1], 1)))
		if !strings.Contains(fmt.Sprint(err), c[2]) {
			t.Errorf("%s: got %v, want %s", c[1], err, c[2])
		}
	}
}

func TestAnUnknownOrRepeatedKeyIsRefusedWithItsPlace(t *testing.T) {
	for _, c := range []struct {
		before, added string
		line          int
		want          string
	}{
		{`"format"`, `"symmetry": "D2_+1",`, 2, `"symmetry" at its top level, which version 1 does not have`},
		{`"format"`, `"colour": "red",`, 2, `"colour" at its top level, which this Vida does not know`},
		{`"count"`, `"samples": ["1"],`, 5, `"samples" in entry 1 of "objects", which version 1`},
		{`"period"`, `"stale": true,`, 7, `"stale" in entry 2 of "unsettled", which version 1`},
		{`"seed"`, `"symmetry": {"a": [1]},`, 2, `"symmetry" at its top level`},
		{`"unsettled"`, `"Symmetry": null,`, 6, `"Symmetry" at its top level`},
		{`"to": "10"`, `"step": "2",`, 4, `"step" in entry 2 of "ranges"`},
		{`"count"`, `"symmetry": "C1",`, 5, `"symmetry" in entry 1 of "objects"`},
		{`"count"`, `"period": "2",`, 5, `"period" in entry 1 of "objects"`},
		{`"period"`, `"apgcode": "yl96",`, 7, `"apgcode" in entry 2 of "unsettled"`},
		{`"soups"`, `"seed": "b",`, 2, `"seed" twice at its top level`},
		{`"soups"`, `"RULE": "B3/S23",`, 2, `"RULE" twice at its top level`},
		{`"unsettled"`, `"objects": [],`, 6, `"objects" twice at its top level`},
		{`"to": "3"`, `"from": "0",`, 3, `"from" twice in entry 1 of "ranges"`},
		{`"soup": "1"`, `"count": "8",`, 5, `"count" twice in entry 1 of "objects"`},
		{`"period"`, `"soup": "7",`, 7, `"soup" twice in entry 2 of "unsettled"`},
	} {
		text := strings.Replace(everyKey, c.before, c.added+c.before, 1)
		_, err := object.ReadTally(strings.NewReader(text))
		parse, ok := errors.AsType[*life.ParseError](err)
		if !ok || parse.Line != c.line || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want line %d and %s", c.added, err, c.line, c.want)
		}
	}
}

func TestAMissingKeyIsRefusedWithItsPlace(t *testing.T) {
	objects := `"objects": [{"apgcode": "xs4_33", "name": "", "count": "7", "soup": "1", "rle": "!"}],`
	for removed, want := range map[string]string{
		`"seed": "a",`: `line 8: the census file lacks the key "seed" at its top level`,
		objects:        `line 8: the census file lacks the key "objects" at its top level`,
		`"from": "5",`: `line 4: the census file lacks the key "from" in entry 2 of "ranges"`,
		`"soup": "1",`: `line 5: the census file lacks the key "soup" in entry 1 of "objects"`,
		`"soup": "6",`: `line 7: the census file lacks the key "soup" in entry 2 of "unsettled"`,
	} {
		_, err := object.ReadTally(strings.NewReader(strings.Replace(everyKey, removed, "", 1)))
		if fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestMergeRefusesANilTally(t *testing.T) {
	if _, err := object.Merge(new(object.Tally), nil); err == nil {
		t.Error("it was taken")
	}
}

func TestAnotherKindOfFileIsNotBlamedForItsKeys(t *testing.T) {
	for text, want := range map[string]string{
		`{"format": "vida census", "colour": "red", "version": 3}`: "has version 3",
		`{"ranges": [{"step": "1"}], "format": "other"}`:           "not a census file",
		`{"verdict": "found"}`:                                     "not a census file",
		`[1]`:                                                      "not a census file",
	} {
		if _, err := object.ReadTally(strings.NewReader(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

package web

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/vida-life/vida/internal/app/answer"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/render"
)

// ask makes a request of a handler, as the page does unless the headers say otherwise.
func ask(h http.Handler, method, path, body string, headers ...string) (status int, answer string) {
	r := httptest.NewRequest(method, "http://127.0.0.1:2323"+path, strings.NewReader(body))
	for i := 0; i < len(headers); i += 2 {
		if r.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			r.Host = headers[i+1]
		}
	}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	text, _ := io.ReadAll(w.Result().Body)
	return w.Code, string(text)
}

func open(t *testing.T, h http.Handler, query, text string) (path string) {
	status, body := ask(h, "POST", "/api/universes"+query, text)
	var s answer.State
	if err := json.Unmarshal([]byte(body), &s); err != nil || status != http.StatusOK {
		t.Fatal(status, body)
	}
	return "/api/universes/" + s.ID
}

// cellsOf returns the live cells of a file, in reading order, as in "(0,0) (1,0)".
func cellsOf(t *testing.T, file string) string {
	t.Helper()
	p, err := life.Read(strings.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	var cells []string
	for c := range p.LiveCells() {
		cells = append(cells, c.String())
	}
	return strings.Join(cells, " ")
}

func TestOtherSitesAreRefused(t *testing.T) {
	h := Handler(t.Context(), Options{})
	for want, headers := range map[int][][]string{
		http.StatusOK: {{}, {"Host", "localhost:1"}, {"Host", "[::1]:2323"}, {"Origin", "http://127.0.0.1:2323"}},
		http.StatusForbidden: {
			{"Host", "example.com:2323"}, {"Host", "localhost.example.com"}, {"Origin", "http://example.com"},
			{"Origin", "http://127.0.0.1:1"}, {"Origin", "null"}, {"Sec-Fetch-Site", "cross-site"},
		},
	} {
		for _, header := range headers {
			if status, answer := ask(h, "POST", "/api/universes", "", header...); status != want {
				t.Errorf("%v: got %d %s", header, status, answer)
			}
		}
	}
}

func TestRoutes(t *testing.T) {
	h := Handler(t.Context(), Options{})
	u := open(t, h, "", "#N <b>\n3o!")
	for _, c := range []struct{ method, path, body, want string }{
		{"GET", u + "/view?x=-1&y=0&shift=0&width=3&height=1", "", "\x00\xff\xff"},
		{
			"POST", u + "/advance?generations=1000000000000000000001", "",
			`"frame":{"x":"1","y":"-1","width":"1","height":"3"}`,
		},
		{"POST", u + "/cells", `{"x":"1","y":"-1","cells":[[0,0]],"alive":false}`, `"population":"2"`},
		{"POST", u + "/undo", "", `"population":"3"`},
		{"POST", u + "/census", "", `"name":"Blinker","count":"1","thumbnail":"data:image/png`},
		{"GET", u + "/file?format=svg", "", "<title>&lt;b&gt;</title>"},
		{"POST", u + "/settings?rule=B3/S23&world=box", "", `"bounded":true`},
		{"POST", u + "/cells", `{"x":"50","y":"50","cells":[[0,0]],"alive":true}`, `"population":"3"`},
		{"POST", u + "/settings?rule=345/2/4", "", "Generations"},
		{"PUT", u, "not a pattern at all\nnor is this", "line 1: this is prose"},
		{"PUT", u, "gliderr", "did you mean Glider"},
		{"PUT", u, "x = 1, y = 1\n" + strings.Repeat("b", maxBodyBytes), "files of up to 32 MiB"},
		{"GET", u, "", `"population":"3"`},
		{"GET", u + "/view?x=0&y=0&shift=0&width=9999&height=9999", "", "a view may have"},
		{"POST", u + "/advance?generations=-1", "", "cannot advance"},
		{"GET", "/api/examples/go.mod", "", "no such example"},
		{"GET", "/server.go", "", "404"},
	} {
		if status, answer := ask(h, c.method, c.path, c.body); !strings.Contains(answer, c.want) {
			t.Errorf("%s %s: got %d %.200q, want %q", c.method, c.path, status, answer, c.want)
		}
	}
}

// A step is a request of a universe, and a part of what it must answer.
type step struct{ method, path, body, want string }

func follow(t *testing.T, h http.Handler, universe string, steps ...step) {
	t.Helper()
	for _, s := range steps {
		if status, body := ask(h, s.method, universe+s.path, s.body); !strings.Contains(body, s.want) {
			t.Errorf("%s %s: got %d %.300q, want %q", s.method, s.path, status, body, s.want)
		}
	}
}

func TestDrawing(t *testing.T) {
	h := Handler(t.Context(), Options{})
	far := "1" + strings.Repeat("0", 30)
	stroke := func(x string) string { return `{"x":"` + x + `","y":"0","cells":[[0,0],[1,0]],"alive":true}` }
	follow(t, h, open(t, h, "", "1?\n?0"),
		step{"POST", "/advance?generations=1", "", "is unknown"},
		step{"POST", "/cells", stroke(far), `"population":"3"`},
		step{"POST", "/cells?continues", stroke("-1"), `"population":"4"`},
		step{"GET", "/view?x=" + far + "&y=0&shift=0&width=3&height=1", "", "\xff\xff\x00"},
		step{"POST", "/advance?generations=1&continues", "", `"population":"0"`},
		step{"POST", "/undo", "", `"can_undo":false`},
		step{"GET", "/file?format=rle", "", "o?$?!"},
	)
	follow(t, h, open(t, h, "?world=torus", ""),
		step{"POST", "/cells", stroke("47"), `"population":"1","frame":{"x":"0","y":"0","width":"48","height":"32"}`},
	)
	follow(t, h, open(t, h, "", "x = 1, y = 1, rule = Life:T8,0\no!"),
		step{"POST", "/cells", stroke("3"), "outside the bounded grid"},
		step{"GET", "", "", `"bounded":false`},
	)
}

func TestDrawingKeepsToTheMemoryLimit(t *testing.T) {
	var cells []string
	for i := range 1000 {
		cells = append(cells, fmt.Sprintf("[%d,%d]", i*i, i*999))
	}
	h := Handler(t.Context(), Options{MaxMemory: 400_000})
	follow(t, h, open(t, h, "", ""),
		step{"POST", "/cells", `{"x":"0","y":"0","alive":true,"cells":[` + strings.Join(cells, ",") + `]}`, "memory"},
		step{"GET", "", "", `"population":"0"`},
	)
}

func TestSteppingBack(t *testing.T) {
	h := Handler(t.Context(), Options{})
	follow(t, h, open(t, h, "", "3o!"),
		step{"POST", "/back", "", `{"verdict":"found","state":`},
		step{"POST", "/undo", "", `"generation":"0"`},
	)
	follow(t, h, open(t, h, "", "x = 4, y = 4, rule = Seeds\n4o$4o$4o$4o!"),
		step{"POST", "/back", "", `{"verdict":"orphan","state":`},
		step{"GET", "/view?x=0&y=0&shift=0&width=4&height=4", "", string([]byte{render.OrphanAlive})},
		step{"GET", "", "", `"can_undo":false`},
	)
	// A lone cell has a parent, but not in a box of its own size.
	follow(t, h, open(t, h, "?world=box", "o!"), step{"POST", "/back", "", `{"verdict":"none","state":`})
}

func TestEachExampleOpens(t *testing.T) {
	h := Handler(t.Context(), Options{})
	_, html := ask(h, "GET", "/", "")
	names := regexp.MustCompile(`data-example="([^"]+)"`).FindAllStringSubmatch(html, -1)
	if len(names) < 5 {
		t.Fatalf("the page has the examples %v", names)
	}
	for _, name := range names {
		status, file := ask(h, "GET", "/api/examples/"+name[1], "")
		if status != http.StatusOK {
			t.Fatal(name[1], status, file)
		}
		open(t, h, "", file)
	}
}

func TestOnlyTheLatestUniversesAreKept(t *testing.T) {
	h := Handler(t.Context(), Options{})
	first, second := open(t, h, "", ""), open(t, h, "", "")
	for range maxSessions - 1 {
		ask(h, "GET", first, "")
		open(t, h, "", "")
	}
	kept, _ := ask(h, "GET", first, "")
	if dropped, _ := ask(h, "GET", second, ""); kept != http.StatusOK || dropped != http.StatusNotFound {
		t.Errorf("the one in use gives %d, and the oldest %d", kept, dropped)
	}
}

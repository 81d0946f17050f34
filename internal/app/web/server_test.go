package web

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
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
	status, answer := ask(h, "POST", "/api/universes"+query, text)
	var s state
	if err := json.Unmarshal([]byte(answer), &s); err != nil || status != http.StatusOK {
		t.Fatal(status, answer)
	}
	return "/api/universes/" + s.ID
}

func TestOtherSitesAreRefused(t *testing.T) {
	h := Handler(Options{})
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
	h := Handler(Options{})
	u := open(t, h, "", "#N <b>\n3o!")
	for _, c := range []struct{ method, path, body, want string }{
		{"GET", u + "/view?x=-1&y=0&shift=0&width=3&height=1", "", "\x00\xff\xff"},
		{"POST", u + "/advance?generations=1000000000000000000001", "", `"frame":{"x":"1","y":"-1","width":"1","height":"3"}`},
		{"POST", u + "/cells", `{"x":"1","y":"-1","cells":[[0,0]],"alive":false}`, `"population":"2"`},
		{"POST", u + "/undo", "", `"population":"3"`},
		{"POST", u + "/census", "", `"name":"Blinker","count":"1","thumbnail":"data:image/png`},
		{"GET", u + "/file?format=svg", "", "<title>&lt;b&gt;</title>"},
		{"POST", u + "/settings?rule=B3/S23&world=box", "", `"bounded":true`},
		{"POST", u + "/cells", `{"x":"50","y":"50","cells":[[0,0]],"alive":true}`, `"population":"3"`},
		{"POST", u + "/settings?rule=345/2/4", "", "Generations"},
		{"PUT", u, "not a pattern at all", "line 1: this is prose"},
		{"PUT", u, "x = 1, y = 1\n" + strings.Repeat("b", maxBody), "files of up to 32 MiB"},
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

func TestOnlyTheLatestUniversesAreKept(t *testing.T) {
	h := Handler(Options{})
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

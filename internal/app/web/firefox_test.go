package web

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"github.com/vida-life/vida/internal/oracle"
)

// A firefox is a tab of that browser, which is driven through WebDriver BiDi.
type firefox struct {
	*testing.T
	conn net.Conn
	tab  string
}

// members is a JSON object.
type members = map[string]any

func startFirefox(t *testing.T) *firefox {
	path := oracle.Program(t, "firefox-esr", "firefox")
	home := t.TempDir()
	ctx, cancel := context.WithTimeout(t.Context(), 3*longestWaitInTests)
	flags := []string{"--headless", "--no-remote", "--profile", home, "--remote-debugging-port", "0"}
	cmd := exec.CommandContext(ctx, path, flags...)
	cmd.Env = append(os.Environ(), "HOME="+home)
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		cancel()
		_ = cmd.Wait() // it reports the kill
	})

	address := ""
	for lines := bufio.NewScanner(stderr); address == "" && lines.Scan(); {
		_, address, _ = strings.Cut(lines.Text(), "WebDriver BiDi listening on ")
	}
	go func() { _, _ = io.Copy(io.Discard, stderr) }()
	conn, _, _, err := ws.Dial(ctx, address+"/session")
	if err != nil {
		t.Fatal(err)
	}
	f := &firefox{T: t, conn: conn}
	f.call("session.new", members{"capabilities": members{}})
	f.tab = f.call("browsingContext.create", members{"type": "tab"})["context"].(string)
	return f
}

func (f *firefox) call(method string, params members) members {
	f.Helper()
	request, err := json.Marshal(members{"id": 1, "method": method, "params": params})
	if err == nil {
		err = wsutil.WriteClientText(f.conn, request)
	}
	var text []byte
	if err == nil {
		text, err = wsutil.ReadServerText(f.conn) // nothing has subscribed to events
	}
	var response struct {
		Type   string
		Result members
	}
	if err != nil || json.Unmarshal(text, &response) != nil || response.Type != "success" {
		f.Fatalf("%s: %v %s", method, err, text)
	}
	return response.Result
}

func (f *firefox) eval(expression string) string {
	f.Helper()
	params := members{"expression": inPage(expression), "target": members{"context": f.tab}, "awaitPromise": true}
	result := f.call("script.evaluate", params)
	value, ok := result["result"].(members)
	if !ok {
		f.Fatal(expression, result)
	}
	return value["value"].(string)
}

func (f *firefox) await(selector, want string) {
	f.Helper()
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		got := f.eval(fmt.Sprintf(`$(%q)?.textContent`, selector))
		if strings.Contains(got, want) {
			return
		}
		if time.Since(start) > longestWaitInTests {
			f.Fatalf("%s says %q, want %q; the notice is %q", selector, got, want, f.eval("state.notice?.text"))
		}
	}
}

// click presses the middle of an element.
func (f *firefox) click(selector string) {
	f.Helper()
	var x, y int
	middle := f.eval(fmt.Sprintf(`[$(%q).getBoundingClientRect()]
		.map((r) => Math.round(r.x + r.width / 2) + " " + Math.round(r.y + r.height / 2))`, selector))
	if _, err := fmt.Sscan(middle, &x, &y); err != nil {
		f.Fatal(err)
	}
	actions := []members{
		{"type": "pointerMove", "x": x, "y": y},
		{"type": "pointerDown", "button": 0},
		{"type": "pointerUp", "button": 0},
	}
	mouse := members{"type": "pointer", "id": "mouse", "actions": actions}
	f.call("input.performActions", members{"context": f.tab, "actions": []members{mouse}})
}

func TestPageInFirefox(t *testing.T) {
	s := newSite(t)
	f := startFirefox(t)
	defer f.call("browser.close", members{})
	f.call("browsingContext.navigate", members{"context": f.tab, "url": s.url, "wait": "complete"})
	f.await("#board-hint", "Draw some cells")
	f.click("#tasks-tab")
	f.click("#try-arrowslit")
	f.await("#task-job", "The glider crashes at generation 8")
	f.click("#board")
	f.await("#population", "26")
	f.click("#step")
	f.await("#generation", "1")
	f.eval(`(await import("/keeper.js")).whenAllKept()`)

	s.restart()
	f.call("browsingContext.reload", members{"context": f.tab, "wait": "complete"})
	f.await("#message", "Your drawing is back, at generation 1")
	f.click("#rewind")
	f.await("#population", "26")
}

package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"

	"github.com/vida-life/vida/internal/oracle"
)

// This file drives real Chromium, with real mouse, key and touch events. The tests are in the files page_*_test.go.

// longestWaitInTests is how long a test waits for the page. Only a failure, or a very busy machine, takes that long.
const longestWaitInTests = time.Minute

// chromium is one browser for all tests. Each has a server of its own, and so an origin with its own storage.
var chromium struct {
	once sync.Once
	ctx  context.Context
	err  error
	stop func()
}

func TestMain(m *testing.M) {
	oracle.Main(m)
	if chromium.stop != nil {
		chromium.stop()
	}
}

func startChromium(path string) {
	opts := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.WSURLReadTimeout(time.Minute),
	)
	ctx, stopProcess := chromedp.NewExecAllocator(context.Background(), opts...)
	ctx, stopTab := chromedp.NewContext(ctx, chromedp.WithErrorf(func(string, ...any) {})) // events newer than cdproto
	chromium.ctx = ctx
	chromium.stop = func() {
		stopTab()
		stopProcess()
	}
	chromium.err = chromedp.Run(ctx)
}

// A site is a server that can be restarted at the same address.
type site struct {
	*testing.T
	url     string
	handler atomic.Pointer[http.Handler]
	stop    context.CancelFunc
	// cleared empties the origin's storage, since an earlier test may have had the same port.
	cleared sync.Once
}

func newSite(t *testing.T) *site {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	s := &site{T: t, stop: func() {}}
	s.restart()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		(*s.handler.Load()).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	s.url = server.URL + "/"
	return s
}

func (s *site) restart() {
	s.stop()
	var ctx context.Context
	ctx, s.stop = context.WithCancel(s.Context())
	s.handler.Store(new(Handler(ctx, Options{Threads: 1})))
}

// A tab shows the page of a site.
type tab struct {
	*site
	ctx       context.Context
	downloads string
}

// newTab opens the page of a new site, at the size of a laptop.
func newTab(t *testing.T) *tab { return newSite(t).open("") }

// blankTab opens a tab that shows nothing yet.
func (s *site) blankTab() *tab {
	path := oracle.Program(s.T, "chromium", "chromium-browser", "google-chrome")
	chromium.once.Do(func() { startChromium(path) })
	if chromium.err != nil {
		s.Fatal(chromium.err)
	}
	ctx, closeTab := chromedp.NewContext(chromium.ctx)
	s.Cleanup(closeTab)
	chromedp.ListenTarget(ctx, func(event any) {
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			s.Error("the page threw", event.ExceptionDetails.Error())
		case *cdppage.EventJavascriptDialogOpening:
			go func() { _ = chromedp.Run(ctx, cdppage.HandleJavaScriptDialog(true)) }() // else the test times out
		}
	})
	p := &tab{site: s, ctx: ctx, downloads: s.TempDir()}
	if err := chromedp.Run(ctx); err != nil {
		s.Fatal(err)
	}
	p.do(chromedp.EmulateViewport(1200, 720),
		browser.SetDownloadBehavior(browser.SetDownloadBehaviorBehaviorAllow).WithDownloadPath(p.downloads))
	s.cleared.Do(func() { p.do(storage.ClearDataForOrigin(strings.TrimSuffix(s.url, "/"), "all")) })
	return p
}

// open opens the page in a new tab. The fragment may be empty.
func (s *site) open(fragment string) *tab {
	p := s.blankTab()
	p.do(chromedp.Navigate(s.url + fragment))
	p.awaitLoad()
	return p
}

func (p *tab) awaitLoad() {
	p.Helper()
	p.do(cdppage.BringToFront())
	p.awaitTrue("state.picture")
	p.settle()
}

func (p *tab) reload() {
	p.Helper()
	p.do(cdppage.BringToFront(), chromedp.Reload())
	p.awaitLoad()
}

// onPhone gives the tab a small touch screen.
func (p *tab) onPhone() *tab {
	p.do(chromedp.EmulateViewport(360, 560, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.reload()
	return p
}

func (p *tab) useTheme(name string) {
	scheme := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: name}}
	p.do(emulation.SetEmulatedMedia().WithFeatures(scheme))
}

func (p *tab) do(actions ...chromedp.Action) {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, longestWaitInTests)
	defer cancel()
	if err := chromedp.Run(ctx, actions...); err != nil {
		p.Fatal(err)
	}
}

// inPage makes an expression a program for the page, in which it may await, and use state and $.
func inPage(expression string) string {
	return `(async () => {
		const { state } = await import("/store.js");
		const $ = (selector) => document.querySelector(selector);
		return String(await (` + expression + `));
	})()`
}

func (p *tab) eval(format string, args ...any) (result string) {
	p.Helper()
	awaited := func(e *runtime.EvaluateParams) *runtime.EvaluateParams { return e.WithAwaitPromise(true) }
	p.do(chromedp.Evaluate(inPage(fmt.Sprintf(format, args...)), &result, awaited))
	return result
}

// numbers returns an array that the page computes.
func (p *tab) numbers(format string, args ...any) (numbers []float64) {
	p.Helper()
	if err := json.Unmarshal([]byte("["+p.eval(format, args...)+"]"), &numbers); err != nil {
		p.Fatal(err)
	}
	return numbers
}

// text returns what an element shows, which is nothing if it is hidden.
func (p *tab) text(selector string) string {
	p.Helper()
	return p.eval(`$(%[1]q)?.checkVisibility() ? $(%[1]q).innerText : ""`, selector)
}

func (p *tab) until(what string, done func() bool) {
	p.Helper()
	for start := time.Now(); !done(); time.Sleep(15 * time.Millisecond) {
		if time.Since(start) > longestWaitInTests {
			p.screenshot("failure")
			p.Fatalf("gave up waiting for %s; the notice is %q, the figures %q and the jobs %q",
				what, p.text("#message"), p.text("#figures"), p.text("#jobs"))
		}
	}
}

func (p *tab) awaitTrue(expression string) {
	p.Helper()
	p.until(expression, func() bool { return p.eval("Boolean(%s)", expression) == "true" })
}

// await waits until an element shows some words.
func (p *tab) await(selector, want string) {
	p.Helper()
	what := fmt.Sprintf("%s to say %q", selector, want)
	p.until(what, func() bool { return strings.Contains(p.text(selector), want) })
}

// awaitFigures waits until the page shows just this generation and population.
func (p *tab) awaitFigures(generation, population string) {
	p.Helper()
	p.until("generation "+generation+" and population "+population, func() bool {
		return p.text("#generation") == generation && p.text("#population") == population
	})
}

// settle waits until all that has been asked for is done, kept and painted. It does not wait for jobs.
func (p *tab) settle() {
	p.Helper()
	p.eval(`(async () => {
		await (await import("/actions.js")).whenIdle();
		await (await import("/keeper.js")).whenAllKept();
		await (await import("/picture.js")).whenPictured();
		await new Promise(requestAnimationFrame);
	})()`)
}

// expect checks an expression of the page, once that has settled.
func (p *tab) expect(expression, want string) {
	p.Helper()
	p.settle()
	if got := p.eval("%s", expression); got != want {
		p.Errorf("%s is %q, want %q", expression, got, want)
	}
}

func (p *tab) click(selectors ...string) {
	p.Helper()
	for _, selector := range selectors {
		p.awaitTrue(fmt.Sprintf(`$(%[1]q)?.checkVisibility() && !$(%[1]q).disabled`, selector))
		at := p.middleOf(selector)
		p.do(chromedp.MouseClickXY(at.X, at.Y))
	}
}

// middleOf scrolls to an element, and returns its middle.
func (p *tab) middleOf(selector string) *input.TouchPoint {
	p.Helper()
	p.eval(`$(%q).scrollIntoView({ block: "nearest" })`, selector)
	at := p.numbers(`((r) => [r.x + r.width / 2, r.y + r.height / 2])($(%q).getBoundingClientRect())`, selector)
	return &input.TouchPoint{X: at[0], Y: at[1]}
}

// fill types over the text of a field.
func (p *tab) fill(selector, text string) {
	p.Helper()
	p.click(selector)
	p.eval(`$(%q).select()`, selector)
	p.do(input.InsertText(text))
}

// choose picks an option of a list, which keeps the focus as after a user's choice.
func (p *tab) choose(selector, value string) {
	p.Helper()
	p.eval(`[$(%q)].map((list) => {
		list.focus();
		list.value = %q;
		list.dispatchEvent(new Event("change", { bubbles: true }));
	})`, selector, value)
	p.settle()
}

func (p *tab) press(keys string, modifiers ...input.Modifier) {
	p.Helper()
	p.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// openText opens a pattern by the dialog's field, as on a phone.
func (p *tab) openText(text string) {
	p.Helper()
	p.click("#open")
	p.fill("#text", text)
	p.click("#open-text")
	p.settle()
}

// pressPaste presses Ctrl+V.
func (p *tab) pressPaste() {
	p.Helper()
	p.do(input.DispatchKeyEvent(input.KeyDown).WithKey("v").WithModifiers(input.ModifierCtrl).
		WithCommands([]string{"paste"}))
	p.settle()
}

// drop drags a real file onto the board.
func (p *tab) drop(name string, content []byte) {
	p.Helper()
	path := filepath.Join(p.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		p.Fatal(err)
	}
	at := p.middleOf("#board")
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
	for _, kind := range []input.DispatchDragEventType{input.DragEnter, input.DragOver, input.Drop} {
		p.do(input.DispatchDragEvent(kind, at.X, at.Y, data))
	}
	p.settle()
}

// downloaded waits for a file that the page saves, and takes it away.
func (p *tab) downloaded(name string) (content []byte) {
	p.Helper()
	path := filepath.Join(p.downloads, name)
	p.until(name, func() bool {
		content, _ = os.ReadFile(path) // it is not there yet
		return len(content) > 0
	})
	if err := os.Remove(path); err != nil {
		p.Fatal(err)
	}
	return content
}

// A cell is its x and its y.
type cell [2]int

// pointOf returns the middle of a cell on the screen.
func (p *tab) pointOf(c cell) *input.TouchPoint {
	p.Helper()
	at := p.numbers(`(await import("/camera.js")).pointOf(state.camera, { x: %dn, y: %dn })
		.map((n, i) => n + state.camera.zoom / 2 + $("#board").getBoundingClientRect()[i ? "y" : "x"])`, c[0], c[1])
	return &input.TouchPoint{X: at[0], Y: at[1]}
}

func (p *tab) clickCells(cells ...cell) {
	p.Helper()
	for _, c := range cells {
		at := p.pointOf(c)
		p.do(chromedp.MouseClickXY(at.X, at.Y))
	}
	p.settle()
}

func (p *tab) dragMouse(from, to *input.TouchPoint) {
	p.Helper()
	event := func(kind input.MouseType, at *input.TouchPoint) chromedp.Action {
		return input.DispatchMouseEvent(kind, at.X, at.Y).WithButton(input.Left).WithClickCount(1)
	}
	p.do(event(input.MousePressed, from), event(input.MouseMoved, to), event(input.MouseReleased, to))
	p.settle()
}

func (p *tab) dragCells(from, to cell) {
	p.Helper()
	p.dragMouse(p.pointOf(from), p.pointOf(to))
}

// rle returns the pattern on the board, as the server writes it.
func (p *tab) rle() string {
	p.Helper()
	p.settle()
	return p.eval(`(await fetch("/api/universes/" + state.universe.id + "/file?format=rle")).text()`)
}

// expectCells checks the live cells, in reading order, as in "(0,0) (1,0)".
func (p *tab) expectCells(want string) {
	p.Helper()
	if got := cellsOf(p.T, p.rle()); got != want {
		p.Errorf("the cells are %s, want %s", got, want)
	}
}

// pixels counts the pixels of the board that have one of the page's colours.
func (p *tab) pixels(colour string) int {
	p.Helper()
	p.settle()
	return int(p.numbers(`(async () => {
		const hex = (await import("/theme.js")).colour(%q);
		const wanted = parseInt("ff" + hex.slice(5, 7) + hex.slice(3, 5) + hex.slice(1, 3), 16);
		const { data } = $("#board").getContext("2d").getImageData(0, 0, $("#board").width, $("#board").height);
		return new Uint32Array(data.buffer).filter((pixel) => pixel === wanted).length;
	})()`, colour)[0])
}

// screenshot saves one if VIDA_SCREENSHOTS names a folder.
func (p *tab) screenshot(name string) {
	if folder := os.Getenv("VIDA_SCREENSHOTS"); folder != "" {
		var png []byte
		p.do(chromedp.Sleep(300*time.Millisecond), chromedp.CaptureScreenshot(&png))
		if err := os.WriteFile(filepath.Join(folder, name+".png"), png, 0o600); err != nil {
			p.Fatal(err)
		}
	}
}

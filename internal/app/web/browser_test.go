package web

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/vida-life/vida/internal/oracle"
)

// A browser is real Chromium on the page.
type browser struct {
	*testing.T
	ctx context.Context
	// handler can be replaced, as by a restart. Searching counts the steps backward that are under way.
	handler   atomic.Value
	searching atomic.Int32
}

func newBrowser(t *testing.T) *browser {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	path := oracle.Program(t, "chromium", "chromium-browser", "google-chrome")
	b := &browser{T: t}
	b.handler.Store(Handler(Options{}))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/back") {
			b.searching.Add(1)
			defer b.searching.Add(-1)
		}
		b.handler.Load().(http.Handler).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	opts := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.WSURLReadTimeout(time.Minute),
	)
	ctx, stopTimer := context.WithTimeout(context.Background(), 3*time.Minute)
	ctx, stopProcess := chromedp.NewExecAllocator(ctx, opts...)
	ctx, stopTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { stopTab(); stopProcess(); stopTimer() })
	chromedp.ListenTarget(ctx, func(event any) {
		if thrown, ok := event.(*runtime.EventExceptionThrown); ok {
			t.Error("the page threw", thrown.ExceptionDetails.Error())
		}
	})
	b.ctx = ctx
	b.do(chromedp.EmulateViewport(1130, 680), chromedp.Navigate(server.URL))
	b.await("message", "Draw some cells")
	return b
}

func (b *browser) do(actions ...chromedp.Action) {
	b.Helper()
	if err := chromedp.Run(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

func (b *browser) eval(script string) (result string) {
	b.Helper()
	awaited := func(p *runtime.EvaluateParams) *runtime.EvaluateParams { return p.WithAwaitPromise(true) }
	b.do(chromedp.Evaluate("(async () => String(await ("+script+")))()", &result, awaited))
	return result
}

func (b *browser) run(statements string) { b.eval("(() => {" + statements + "})()") }

// await waits until an element's text starts as wanted.
func (b *browser) await(id, want string) {
	b.Helper()
	b.until(fmt.Sprintf("#%s to say %q", id, want), func() bool {
		return strings.HasPrefix(b.eval("document.getElementById('"+id+"')?.textContent"), want)
	})
}

func (b *browser) until(what string, done func() bool) {
	b.Helper()
	for start := time.Now(); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > 40*time.Second {
			notice := b.eval("document.getElementById('message').textContent")
			b.Fatalf("gave up waiting for %s; the notice is %q", what, notice)
		}
	}
}

func (b *browser) click(id string) { b.do(chromedp.Click("#"+id, chromedp.ByQuery)) }

func (b *browser) paste(text string) {
	b.run(`const data = new DataTransfer();
		data.setData("text", ` + strconv.Quote(text) + `);
		dispatchEvent(new ClipboardEvent("paste", {clipboardData: data}))`)
}

// file returns the pattern as the server has it.
func (b *browser) file() string {
	return b.eval(`(await fetch("api/universes/" + sessionStorage.universe + "/file?format=rle")).text()`)
}

// screenshot saves one if VIDA_SCREENSHOTS names a folder.
func (b *browser) screenshot(name string) {
	if folder := os.Getenv("VIDA_SCREENSHOTS"); folder != "" {
		var png []byte
		b.do(chromedp.Sleep(200*time.Millisecond), chromedp.FullScreenshot(&png, 100))
		if err := os.WriteFile(filepath.Join(folder, name+".png"), png, 0o600); err != nil {
			b.Fatal(err)
		}
	}
}

func TestDrawAGliderAndStepIt(t *testing.T) {
	b := newBrowser(t)
	for i, cell := range [][2]float64{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}} {
		b.do(chromedp.MouseClickXY(412+24*cell[0], 380+24*cell[1]))
		b.await("population", strconv.Itoa(i+1))
	}
	for range 4 {
		b.click("step")
		time.Sleep(100 * time.Millisecond)
	}
	b.await("generation", "4")
	want := "#CXRLE Pos=1,1 Gen=4\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
	if got := b.file(); got != want {
		t.Fatalf("got %q", got)
	}
	b.click("identify")
	b.await("facts", "KindspaceshipNameGlider")

	// A bad file is an error in words. The drawing outlives that, a reload, and a restart of the server.
	b.run(`const data = new DataTransfer();
		data.items.add(new File(["x = 1, y = 1\no$z!"], "bad.rle"));
		dispatchEvent(new DragEvent("drop", {dataTransfer: data}))`)
	b.await("message", "Line 2: 'z' is not a cell")
	for _, restart := range []bool{false, true} {
		if restart {
			b.handler.Store(Handler(Options{}))
		}
		b.do(chromedp.Reload())
		b.await("generation", "4")
		if b.file() != want {
			t.Fatalf("after a reload: %q", b.file())
		}
	}

	// The keyboard draws too, and undoes.
	b.do(chromedp.Focus("#board", chromedp.ByQuery), chromedp.KeyEvent(kb.ArrowLeft+kb.ArrowLeft+kb.ArrowLeft+" "))
	b.await("population", "6")
	b.click("undo")
	b.await("population", "5")
}

func TestStepBackward(t *testing.T) {
	b := newBrowser(t)
	b.paste("#N <img src=x>\nx = 4, y = 5\no2bo$o2bo$4o$o2bo$o2bo!")
	b.await("name", "<img src=x>")
	b.click("back")
	b.await("generation", "-1")
	b.click("step")
	b.await("generation", "0")
	const want = "x = 4, y = 5, rule = B3/S23\no2bo$o2bo$4o$o2bo$o2bo!\n"
	if !strings.HasSuffix(b.file(), want) || strings.Contains(b.file(), "Pos") {
		t.Fatalf("back and forward gave %q", b.file())
	}

	b.paste("0101110100\n0010101001\n1011100110\n0101111101\n1001001111\n" +
		"1111001001\n1011111010\n0110011101\n1001010100\n0010111010")
	b.await("population", "56")
	b.click("back")
	b.await("message", "Garden of Eden: nothing could have come before this. The lit cells")
	b.screenshot("orphan")
}

func TestCancelASearch(t *testing.T) {
	b := newBrowser(t)
	b.paste(oracle.Soup(1, 400, 400, 40).String()) // far too hard
	b.until("the pattern", func() bool { return len(b.eval("document.getElementById('population').textContent")) > 3 })
	b.click("back")
	b.await("message", "Looking for a parent: ")
	b.screenshot("search")
	b.click("cancel")
	b.await("message", "Cancelled")
	b.until("the search to end", func() bool { return b.searching.Load() == 0 })
}

func TestPlayJumpAndCensus(t *testing.T) {
	b := newBrowser(t)
	choose := func(name string) {
		b.run(`const list = document.getElementById("example");
			list.value = "` + name + `";
			list.dispatchEvent(new Event("change"))`)
	}
	generation := func() int {
		n, _ := strconv.Atoi(b.eval("document.getElementById('generation').title"))
		return n
	}
	choose("soup")
	b.until("the soup", func() bool { return len(b.eval("document.getElementById('population').textContent")) > 6 })
	b.click("play")
	b.until("10 generations", func() bool { return generation() >= 10 })
	first, began := generation(), time.Now()
	time.Sleep(2 * time.Second) // asking the page meanwhile would slow it
	rate := float64(generation()-first) / time.Since(began).Seconds()
	t.Logf("a soup of 1024 x 1024 plays at %.0f frames a second", rate)
	b.click("play")
	b.await("play", "Play")
	b.screenshot("soup")

	choose("r-pentomino")
	b.await("population", "5")
	b.do(chromedp.SendKeys("#target", "2^8\n", chromedp.ByQuery))
	b.await("generation", "256")
	b.click("identify")
	b.await("objects", "8 × Block6 × Glider")
	b.screenshot("census")
	dark := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}
	b.do(chromedp.EmulateViewport(375, 700), emulation.SetEmulatedMedia().WithFeatures(dark))
	b.click("fit")
	if overflow := b.eval("document.documentElement.scrollWidth - innerWidth"); overflow != "0" {
		t.Errorf("on a phone the page is %s pixels too wide", overflow)
	}
	b.screenshot("phone")
}

package web

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/vida-life/vida/internal/oracle"
	"github.com/vida-life/vida/life"
)

// These tests draw and edit on the page, and see that no work is lost.

var glider = []cell{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}

const gliderCells = "(1,0) (2,1) (0,2) (1,2) (2,2)"

// soup returns a random square, with a percentage of its cells alive.
func soup(t *testing.T, side, percent int) *life.Pattern {
	p, err := life.Read(strings.NewReader(oracle.Soup(1, side, side, percent).String()))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestPageDrawsRunsAndGoesBackToTheStart(t *testing.T) {
	p := newTab(t)
	p.await("#board-hint", "Draw some cells")
	p.clickCells(glider...)
	p.click("#step", "#step", "#step", "#step")
	p.awaitFigures("4", "5")
	p.expectCells("(2,1) (3,2) (1,3) (2,3) (3,3)")
	p.click("#back")
	p.awaitFigures("3", "5")
	p.click("#rewind")
	p.expectCells(gliderCells)

	p.eval(`$("#board").focus()`)
	p.press(kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft + " ")
	p.awaitFigures("0", "6")
	p.press("z", input.ModifierCtrl)
	p.awaitFigures("0", "5")
	p.click("#redo")
	p.awaitFigures("0", "6")

	// A bad file is an error in words, and a name stays text.
	p.drop("bad.rle", []byte("x = 1, y = 1\no$z!"))
	p.await("#message", "Line 2: 'z' is not a cell")
	p.awaitFigures("0", "6")
	p.drop("named.rle", []byte("#N <img src=x>\nx = 1, y = 1\no!"))
	p.await("#name", "<img src=x>")
}

func TestPageEditsASelection(t *testing.T) {
	p := newTab(t)
	p.do(browser.SetPermission(&browser.PermissionDescriptor{Name: "clipboard-read"}, browser.PermissionSettingGranted))
	p.dragCells(cell{0, 0}, cell{2, 0})
	p.clickCells(cell{1, 3})
	p.click("#select")
	p.dragCells(cell{0, 0}, cell{2, 0})
	p.screenshot("selection")

	// It passes over the lone cell, and leaves that where it is.
	p.dragCells(cell{1, 0}, cell{1, 3})
	p.expectCells("(0,3) (1,3) (2,3)")
	p.dragCells(cell{1, 3}, cell{6, 5})
	p.expectCells("(1,3) (5,5) (6,5) (7,5)")
	p.click("#turn")
	p.expectCells("(1,3) (6,4) (6,5) (6,6)")

	p.press("c", input.ModifierCtrl)
	p.await("#message", "Copied, as RLE")
	p.click("#delete")
	p.expectCells("(1,3)")
	p.click("#draw")
	p.pressPaste()
	p.awaitFigures("0", "4")
	p.click("#paste")
	p.dragCells(cell{0, -2}, cell{-4, -2})
	p.awaitFigures("0", "7")

	// What another program has copied is opened.
	p.click("#draw")
	p.eval(`navigator.clipboard.writeText("bo$2bo$3o!")`)
	p.pressPaste()
	p.expectCells(gliderCells)
}

func TestPageSavesAndReopensEachWorld(t *testing.T) {
	p := newTab(t)
	const world = `[$("#world").value, $("#rule").value, ...Object.values(state.universe.frame)]`
	for _, name := range []string{"plane", "torus", "box", "free"} {
		for _, format := range []string{"rle", "mc"} {
			p.openText("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!")
			p.choose("#world", name)
			if name != "plane" {
				p.fill("#width", "21")
				p.press(kb.Enter)
				p.expect("state.universe.frame.width", "21")
			}
			want, cells := p.eval(world), cellsOf(t, p.rle())
			p.click("#save", "#save-"+format)
			file := p.downloaded("pattern." + format)
			p.openText("block")
			p.drop("saved."+format, file)
			p.expect(world, want)
			p.expectCells(cells)
		}
	}
}

func TestPageGivesAGridRoom(t *testing.T) {
	p := newTab(t)
	p.openText("glider")
	p.choose("#world", "torus")
	p.fill("#jump-to", "1000")
	p.press(kb.Enter)
	p.awaitFigures("1,000", "5")
	p.screenshot("torus")

	p.openText("pulsar")
	p.click("#step")
	p.fill("#rule", "B3/S23:T20,20")
	p.click("#step")
	p.awaitFigures("2", "56")
	p.expect(`[$("#rule").value, $("#world").value, $("#width").value]`, "B3/S23,torus,20")

	p.fill("#width", "5")
	p.press(kb.Enter)
	p.await("#settings-error", "The pattern needs a grid of at least 15 x 15 cells")
	p.awaitFigures("2", "56")
}

func TestPageDoesNotRunUnderABadRule(t *testing.T) {
	p := newTab(t)
	p.openText("glider")
	p.fill("#rule", "B39/S23")
	p.click("#play")
	p.await("#message", "Mend the settings first")
	p.await("#settings-error", "at most 8 neighbours")
	p.expect(`[state.isPlaying, state.universe.generation, $("#rule").ariaInvalid]`, "false,0,true")
	p.screenshot("bad-rule")

	p.click("#clear")
	p.awaitFigures("0", "0")
	if p.pixels("ink") != 0 {
		t.Error("the board still shows what was cleared")
	}
	p.click("#undo")
	p.fill("#rule", "B36 S23")
	p.click("#step")
	p.awaitFigures("1", "5")
	p.expect(`[$("#rule").value, state.universe.rule, $("#settings-error").hidden]`, "B36/S23,B36/S23,true")
}

func TestPageKeepsEachTabsDrawingThroughARestart(t *testing.T) {
	s := newSite(t)
	first := s.open("")
	first.clickCells(glider...)
	first.choose("#world", "torus")
	start := first.rle()
	first.click("#step")
	stepped := first.rle()

	second := s.open("")
	second.await("#message", "This is the drawing that you had at")
	second.click("#clear")
	second.settle()
	second.clickCells(cell{5, 5})

	s.restart()
	first.reload()
	first.await("#message", "Your drawing is back, at generation 1")
	if got := first.rle(); got != stepped {
		t.Errorf("the first tab has %q", got)
	}
	first.click("#rewind")
	if got := first.rle(); got != start {
		t.Errorf("its start is %q", got)
	}

	// The second tab learns of the restart in the middle of a stroke.
	second.awaitLoad()
	second.clickCells(cell{6, 5})
	second.expectCells("(5,5) (6,5)")
}

func (s *site) takeServerAway() {
	s.handler.Store(new(http.Handler(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		panic(http.ErrAbortHandler)
	}))))
}

func TestPageSavesNoOlderDrawingWhileTheServerIsAway(t *testing.T) {
	p := newTab(t)
	p.clickCells(glider...)
	p.eval(`IDBObjectStore.prototype.put = () => { throw new DOMException("full", "QuotaExceededError") }`)
	p.openText("3o!")
	p.await("#unkept", "keeps no copy")
	p.takeServerAway()
	p.click("#save")
	if got := cellsOf(t, string(p.downloaded("pattern.rle"))); got != "(0,0) (1,0) (2,0)" {
		t.Errorf("saved %s", got)
	}
}

func TestPageSavesItsCopyWhileTheServerIsAway(t *testing.T) {
	p := newTab(t)
	p.clickCells(glider...)
	p.takeServerAway()
	p.click("#save")
	p.await("#message", "Vida does not answer")
	if got := cellsOf(t, string(p.downloaded("pattern.rle"))); got != gliderCells {
		t.Errorf("saved %s", got)
	}
	p.restart()
	p.await("#message", "Your drawing is back")
}

func TestPageGivesADuplicatedTabADrawingOfItsOwn(t *testing.T) {
	s := newSite(t)
	first := s.open("")
	first.clickCells(glider...)

	// A browser copies sessionStorage into a duplicate.
	second := s.blankTab()
	second.do(chromedp.Navigate(s.url + "style.css"))
	second.eval("Object.assign(sessionStorage, %s)", first.eval("JSON.stringify(sessionStorage)"))
	second.do(chromedp.Navigate(s.url))
	second.awaitLoad()
	second.clickCells(cell{5, 5})
	second.awaitFigures("0", "6")

	s.restart()
	first.reload()
	first.expectCells(gliderCells)
}

func TestPageTakesUpItsUniverseAfterACrash(t *testing.T) {
	p := newTab(t)
	p.clickCells(glider...)
	id := p.eval("state.universe.id")
	p.eval(`addEventListener("pagehide", () => sessionStorage.setItem("open", "a lock that is gone"))`)
	p.reload()
	p.expect("state.universe.id", id)
}

func TestPageWorksWithoutStorageAndSaysSo(t *testing.T) {
	p := newTab(t)
	p.do(chromedp.ActionFunc(func(ctx context.Context) error {
		const block = `for (const name of ["sessionStorage", "localStorage", "indexedDB"]) {
			Object.defineProperty(window, name, { get() { throw new Error("storage is blocked"); } });
		}`
		_, err := cdppage.AddScriptToEvaluateOnNewDocument(block).Do(ctx)
		return err
	}))
	p.reload()
	p.clickCells(glider...)
	p.expectCells(gliderCells)
	p.await("#unkept", "storage is blocked")
}

func TestPageKeepsADrawingThatAnotherHasReplaced(t *testing.T) {
	p := newTab(t)
	p.clickCells(glider...)
	p.click("#open", `[data-example="pulsar"]`)
	p.awaitFigures("0", "72")
	p.settle()
	p.restart()
	p.reload()
	p.click("#open")
	p.await("#drawings", "5 cells")
	p.awaitTrue(`$("#drawings img").naturalWidth`)
	p.screenshot("open")
	p.click("#drawings button")
	p.expectCells(gliderCells)
}

func TestPageKeepsALargePatternOrSaysThatItCannot(t *testing.T) {
	large := soup(t, 1800, 50)
	file := large.String()
	if len(file) < 2_100_000 {
		t.Fatal("the pattern has only", len(file), "bytes")
	}
	p := newTab(t)
	p.clickCells(glider...)
	p.drop("large.rle", []byte(file))
	p.restart()
	p.reload()
	p.awaitFigures("0", bigFigure(large.Population()))

	p.eval(`IDBObjectStore.prototype.put = () => { throw new Error("the disk is full"); }`)
	p.openText("block")
	p.await("#unkept", "This browser keeps no copy of this pattern")
	p.restart()
	p.reload()
	p.await("#message", "The last change was not kept")
}

func TestPageOpensTheDrawingOfTheFirstRelease(t *testing.T) {
	s := newSite(t)
	p := s.blankTab()
	p.do(chromedp.Navigate(s.url + "style.css"))
	const text = "#CXRLE Pos=3,4 Gen=7\nx = 6, y = 5, rule = B36/S23\nbo$2bo$3o!\n"
	p.eval(`localStorage.copy = JSON.stringify({ text: %q, world: "torus" })`, text)
	p.eval(`sessionStorage.universe = "LOST"`)
	p.do(chromedp.Navigate(s.url))
	for range 2 {
		p.awaitLoad()
		p.expectCells("(4,4) (5,5) (3,6) (4,6) (5,6)")
		p.expect(`["#generation", "#rule", "#world", "#width", "#height"].map($).map((e) => e.value ?? e.title)`,
			"7,B36/S23,torus,6,5")
		s.restart()
		p.reload()
	}
}

func TestPageMakesALinkThatHoldsThePattern(t *testing.T) {
	p := newTab(t)
	p.click("#tasks-tab", "#try-arrowslit", "#save")
	p.awaitTrue(`$("#link").value`)
	p.screenshot("save")
	_, fragment, _ := strings.Cut(p.eval(`$("#link").value`), "#")

	other := newSite(t).open("#" + fragment)
	other.await("#task-job", "crashes at generation 8")
	other.clickCells(cell{0, 0})
	other.reload()
	other.awaitFigures("0", "26")
	other.openText(other.url + "#" + fragment)
	other.awaitFigures("0", "25")
}

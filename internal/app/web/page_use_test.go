package web

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"github.com/vida-life/vida/life"
)

// These tests are about seeing and steering: keys, the view, the plot, touch and accessibility.

func TestPageTakesShortcutsWhereverTheFocusIs(t *testing.T) {
	p := newTab(t)
	p.click("#open", `[data-example="glider"]`)
	p.settle()
	p.press("p")
	p.await("#play", "Pause")
	p.press("p")
	p.await("#play", "Play")
	p.click("#rewind")
	p.awaitFigures("0", "5")

	p.choose("#world", "plane")
	p.press("n")
	p.awaitFigures("1", "5")
	p.click("#jump-to")
	p.do(input.DispatchKeyEvent(input.KeyDown).WithKey("n").WithModifiers(input.ModifierAlt))
	p.awaitFigures("2", "5")
	p.press("n")
	p.expect(`[$("#jump-to").value, $("#world").value, state.universe.generation]`, "n,plane,2")
	p.press(kb.Escape + "n")
	p.awaitFigures("3", "5")
}

func TestPageDoesNotPlayPastALaterCommand(t *testing.T) {
	p := newTab(t)
	p.openText("glider")
	p.eval(`["#play", "#step"].map((button) => $(button).click())`)
	p.expect("[state.isPlaying, state.universe.generation]", "false,1")
}

func TestPagePausesInTheMiddleOfALongStep(t *testing.T) {
	p := newTab(t)
	restless := soup(t, 700, 40).WithRule(life.MustParseRule("B357/S1358"))
	p.drop("soup.rle", []byte(restless.String()))
	p.choose("#pace", "1048576 0")
	p.click("#play")
	p.await("#play", "Pause")
	time.Sleep(200 * time.Millisecond)
	p.click("#play")
	p.settle()
	// A step that had not been cut short would have ended at its time limit, with a note.
	p.expect(`[state.notice, state.isPlaying, state.universe.generation < 1048576]`, ",false,true")
}

func TestPageKeepsThePatternInSight(t *testing.T) {
	p := newTab(t)
	p.openText("gosper-gun")
	p.fill("#jump-to", "10^18")
	p.press(kb.Enter)
	p.await("#generation", "1,000,000,000,000,000,000")
	p.click("#step")
	p.await("#generation", "1,000,000,000,000,000,001")
	p.screenshot("far")
	p.click("#undo", "#undo")
	p.awaitFigures("0", "36")
	if got := p.pixels("ink"); got < 36*100 {
		t.Errorf("after Undo, %d pixels show the gun", got)
	}

	p.openText("#Life 1.06\n0 0\n1 0\n2 0\n1000000 700000\n1000001 700000\n1000002 700000\n")
	if got := p.pixels("ink"); got < 2*25 {
		t.Errorf("%d pixels show two far blinkers", got)
	}
	p.screenshot("sparse")

	// Here a drag cannot draw, and the page says so.
	p.await("#board-hint", "Dragging pans. Zoom in to draw.")
	p.expect(`[$("#draw").ariaPressed, $("#pan").ariaPressed]`, "false,true")
	p.click("#clear")
	p.expect(`[$("#draw").ariaPressed, state.camera.zoom > 10]`, "true,true")
}

func TestPagePlotsWithAScaleAndLeavesAGapAtAJump(t *testing.T) {
	p := newTab(t)
	p.openText("r-pentomino")
	p.click("#step", "#step")
	p.fill("#jump-to", "1103")
	p.press(kb.Enter)
	p.await("#plot-last", "1,103")
	p.await("#plot-most", "116")
	p.expect(`$("#plot-line").getAttribute("d").replace(/[^ML]/g, "")`, "MLLM")
	p.click("#rewind", "#play")
	p.awaitTrue("state.universe.generation > 12")
	p.click("#play")
	p.screenshot("plot")
	p.awaitTrue(`/^M[^M]*$/.test($("#plot-line").getAttribute("d"))`)
}

func (p *tab) touch(kind input.TouchType, points ...*input.TouchPoint) {
	p.Helper()
	for i, point := range points {
		point.ID = float64(i + 1)
	}
	p.do(input.DispatchTouchEvent(kind, append([]*input.TouchPoint{}, points...)))
}

func (p *tab) swipe(from, to *input.TouchPoint) {
	p.Helper()
	p.touch(input.TouchStart, from)
	p.touch(input.TouchMove, to)
	p.touch(input.TouchEnd)
	p.settle()
}

func TestPageOnAPhone(t *testing.T) {
	p := newTab(t).onPhone()
	p.screenshot("phone-blank")
	p.swipe(p.pointOf(cell{-1, 0}), p.pointOf(cell{1, 0}))
	p.expectCells("(-1,0) (0,0) (1,0)")

	// A pinch zooms, and its first finger draws nothing.
	left, right := p.pointOf(cell{-2, 2}), p.pointOf(cell{2, 2})
	wider := p.pointOf(cell{6, 2})
	p.touch(input.TouchStart, left)
	p.touch(input.TouchStart, left, right)
	p.touch(input.TouchMove, left, wider)
	p.touch(input.TouchEnd)
	p.expect("Math.round(state.camera.zoom)", "48")
	p.expectCells("(-1,0) (0,0) (1,0)")

	p.click("#fit", "#select")
	p.swipe(p.pointOf(cell{-2, -1}), p.pointOf(cell{2, 1}))
	p.swipe(p.pointOf(cell{0, 0}), p.pointOf(cell{3, -1}))
	p.expectCells("(2,-1) (3,-1) (4,-1)")
	p.screenshot("phone-selection")

	// An error is on the screen, wherever the page has been scrolled to.
	p.fill("#jump-to", "soon")
	p.press(kb.Enter)
	p.await("#message", "Give a whole number")
	p.expect(`[$("#notice").getBoundingClientRect()]
		.every((r) => r.top >= 0 && r.left >= 0 && r.bottom <= 560 && r.right <= 360)`, "true")
	p.screenshot("phone-error")

	p.click("#dismiss", "#tasks-tab", "#try-arrowslit")
	p.await("#task-job", "crashes")
	p.screenshot("phone-answer")

	p.click("#emerge-tab")
	p.fill("#words", "i")
	p.click("#emerge")
	p.await("#back-job", "exactly")
	p.expect(`$("#board").getBoundingClientRect().top >= 0`, "true")
}

// eachScreen calls look with each panel and each dialog on show, and with cards of several kinds.
func (p *tab) eachScreen(look func(name string)) {
	p.click("#tasks-tab", "#try-obi")
	p.await("#task-job", "After")
	p.clickCells(cell{0, 0})
	p.click("#select", "#identify-tab", "#identify")
	p.await("#identify-job", "Kind")
	p.startLongFind()
	for _, panel := range []string{"run", "tasks", "back", "emerge", "identify", "find"} {
		p.click("#" + panel + "-tab")
		look(panel)
	}
	p.click("#find-job .stop", "#clear", "#run-tab")
	p.fill("#rule", "nonsense")
	p.click("#step")
	p.await("#message", "Mend")
	look("error")
	p.press(kb.Escape)
	for _, dialog := range []string{"open", "save"} {
		p.click("#" + dialog)
		p.awaitTrue(`$("dialog[open]")`)
		look(dialog)
		p.press(kb.Escape)
	}
}

func TestPageFitsAPhoneAndAFinger(t *testing.T) {
	p := newTab(t).onPhone()
	p.eachScreen(func(name string) {
		p.screenshot("phone-" + name)
		if overflow := p.eval("document.documentElement.scrollWidth - 360"); overflow != "0" {
			t.Errorf("%s: the page is %s pixels too wide", name, overflow)
		}
		small := p.eval(`[...document.querySelectorAll("button, input, select, textarea")]
			.filter((control) => control.checkVisibility())
			.filter((control) => {
				const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
				return Math.min(width, height) < 44;
			})
			.map((control) => control.outerHTML)`)
		if small != "" {
			t.Errorf("%s: under 44 pixels: %s", name, small)
		}
	})
}

func TestPageIsAccessibleInBothThemes(t *testing.T) {
	p := newTab(t)
	const path = "../../../.ci/node_modules/axe-core/axe.min.js"
	axe, err := os.ReadFile(path)
	if os.IsNotExist(err) && os.Getenv("CI") == "" {
		t.Skip("axe-core is not installed; run npm ci --prefix .ci")
	}
	if err != nil {
		t.Fatal(err)
	}
	p.eval("(() => {%s\n})()", axe)
	p.eachScreen(func(name string) {
		for _, theme := range []string{"light", "dark"} {
			p.useTheme(theme)
			p.screenshot(theme + "-" + name)
			found := p.eval(`(await axe.run({ resultTypes: ["violations"] })).violations
				.filter((v) => v.impact === "serious" || v.impact === "critical")
				.flatMap((v) => v.nodes.map((node) => v.id + " at " + node.target)).join("\n")`)
			if strings.TrimSpace(found) != "" {
				t.Errorf("%s in the %s theme:\n%s", name, theme, found)
			}
		}
	})
}

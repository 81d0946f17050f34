package web

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/vida-life/vida/life"
)

// These tests ask the page what Vida is for.

const orphanGrid = "0101110100,0010101001,1011100110,0101111101,1001001111," +
	"1111001001,1011111010,0110011101,1001010100,0010111010"

func TestPageAnswersTheGardenOfEden(t *testing.T) {
	p := newTab(t)
	p.screenshot("blank")
	p.click("#tasks-tab", "#try-eden")
	p.await("#task-job", "Created: this is a Garden of Eden")
	p.await("#task-job", "The lit cells are an orphan")
	if p.pixels("orphan-alive") == 0 {
		t.Error("no orphan is lit")
	}
	p.screenshot("eden")

	// With the cell at row 1, column 1 flipped, it has a parent.
	p.clickCells(cell{-4, -4})
	p.await("#task-job", "Evolved")
	if p.pixels("orphan-alive") != 0 || p.pixels("dot") == 0 {
		t.Error("the board does not show the parent in place of the orphan")
	}
	p.screenshot("evolved")
	grid := cellsOf(t, p.rle())
	p.click("#task-job .apply")
	p.await("#generation", "-1")
	p.click("#step")
	p.awaitFigures("0", "57")
	p.expectCells(grid)

	// A grid names no rule, so it is asked under that of the board.
	p.click("#run-tab")
	p.fill("#rule", "HighLife")
	p.click("#tasks-tab", "#task-eden")
	p.settle()
	p.openText(orphanGrid)
	p.await("#task-job", "Evolved: this grid has a parent under B36/S23")
	p.openText("glider")
	p.await("#message", "This pattern has the rule B3/S23, in place of B36/S23")
}

func TestPageAnswersTheArrowslitAsTheGapIsEdited(t *testing.T) {
	p := newTab(t)
	p.click("#tasks-tab", "#try-arrowslit")
	p.await("#task-job", "The glider crashes at generation 8.")
	p.expect("Object.values(state.universe.jobs[0].cell)", "4,5")
	if p.pixels("ring") == 0 {
		t.Error("no cell is marked")
	}
	p.screenshot("arrowslit")

	p.click("#task-job .apply")
	p.await("#generation", "8")
	p.await("#task-job", "crashes at generation 8")
	p.click("#rewind")
	p.awaitFigures("0", "25")

	p.clickCells(cell{4, 6})
	p.awaitTrue(`$("#task-job").dataset.status === "failed"`) // three cells are no block
	p.clickCells(cell{5, 6}, cell{4, 7}, cell{5, 7})
	p.await("#task-job", "The glider gets through.")
	if p.pixels("ring") != 0 {
		t.Error("the old cell is still marked")
	}
}

func TestPageAnswersTheBoundedGrid(t *testing.T) {
	p := newTab(t)
	p.openText("3 1000000000000000001\n000\n111\n000\n")
	p.await("#task-job", "After 1,000,000,000,000,000,001 generations the grid has 3 live cells")
	p.await("#task-job pre", "010\n010\n010")
	p.screenshot("obi")
	p.click("#task-job .apply")
	p.awaitFigures("1,000,000,000,000,000,001", "3")
	p.expectCells("(0,-1) (0,0) (0,1)")

	p.clickCells(cell{4, 0})
	p.await("#message", "only on the grid")
	p.expect("state.universe.start.generation", "0")

	p.fill("#q", "10^18")
	p.await("#task-job pre", "000\n111\n000")
	p.click("#task-job .apply")
	p.awaitFigures("1,000,000,000,000,000,000", "3")
}

func TestPageGoesBack(t *testing.T) {
	p := newTab(t)
	p.openText("3o20$22b3o!")
	blinkers := cellsOf(t, p.rle())
	for _, generation := range []string{"-1", "-2", "-3"} {
		p.click("#back")
		p.awaitFigures(generation, "6")
	}
	p.click("#back-tab")
	p.fill("#back-generations", "4")
	p.click("#go-back")
	p.await("#back-job", "After 7 generations it is exactly")
	p.click("#play")
	p.await("#message", "This is the generation that you went back from")
	p.awaitFigures("0", "6")
	p.expectCells(blinkers)

	p.openText(orphanGrid)
	p.click("#back")
	p.await("#back-job", "This pattern is a Garden of Eden")
	p.await("#back-job", "The nearest ancestor found has")
	p.screenshot("nearest")
	p.click("#back-job .apply")
	p.await("#generation", "-1")

	// The browser keeps the target, and does not take the nearest ancestor's outcome for it.
	p.settle()
	p.restart()
	p.reload()
	p.click("#back")
	p.await("#back-job", "The pattern that you went back from has no ancestor 2 generations before it")
}

func TestPageMakesAWordEmergeAndSavesTheFilm(t *testing.T) {
	p := newTab(t)
	p.click("#emerge-tab")
	p.fill("#words", "Olá")
	p.fill("#emerge-generations", "3")
	p.click("#emerge")
	p.await("#back-job", "After 3 generations")
	p.awaitTrue(`state.universe.generation === "0" && !state.isPlaying`)
	p.screenshot("emerged")
	word, err := life.FromWords("Olá")
	if err != nil {
		t.Fatal(err)
	}
	p.expectCells(cellsOf(t, word.String()))

	p.click("#save-emergence")
	film, err := gif.DecodeAll(bytes.NewReader(p.downloaded("olá.gif")))
	if err != nil || len(film.Image) != 4 {
		t.Fatalf("the film has not 4 frames: %v", err)
	}
	p.await("#film-job", "The GIF of Olá is ready")
	p.openText("block")
	p.expect(`$("#film-job")`, "null")

	// What has no ancestor emerges as nearly as it can.
	p.openText(orphanGrid)
	p.fill("#emerge-generations", "1")
	p.click("#emerge")
	p.await("#back-job", "The nearest ancestor found is here")
}

func TestPageMakesEmergeWhatIsOnTheBoard(t *testing.T) {
	const hasEmerged = `state.universe.generation === state.universe.target_generation && !state.isPlaying`
	p := newTab(t)
	p.click("#emerge-tab")
	p.fill("#words", "Hi")
	p.fill("#emerge-generations", "2")
	p.click("#emerge")
	p.awaitTrue(hasEmerged)
	p.clickCells(cell{-2, -1}, cell{-2, 0}, cell{-2, 1})
	edited := cellsOf(t, p.rle())
	p.click("#emerge")
	p.awaitTrue(hasEmerged)
	p.expectCells(edited)
}

// photograph returns a JPEG with smooth shades.
func photograph(t *testing.T, width, height int) []byte {
	img := image.NewGray(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			wave := math.Sin(12*float64(x)/float64(width)) * math.Cos(7*float64(y)/float64(height))
			img.SetGray(x, y, color.Gray{Y: uint8(128 + 120*wave)})
		}
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, img, nil); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestPageBringsADroppedPhotographOutOfNoise(t *testing.T) {
	p := newTab(t)
	p.drop("photo.jpg", photograph(t, 70, 46))
	p.await("#message", "Make it emerge")
	p.expect("state.universe.frame.width", "70")
	p.eval(`$("#emerge-seconds").selectedOptions[0].value = 2`)
	p.click("#emerge")
	p.await("#back-job", "This is the nearest")
	p.awaitTrue(`state.universe.generation === "0" && !state.isPlaying`)
	p.screenshot("photograph")

	// The dark theme draws live cells light, so there the bright pixels are alive.
	white := image.NewGray(image.Rect(0, 0, 600, 300))
	draw.Draw(white, white.Rect, image.White, image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := png.Encode(&file, white); err != nil {
		t.Fatal(err)
	}
	p.useTheme("dark")
	p.drop("white.png", file.Bytes())
	p.awaitFigures("0", "12,800")
}

func TestPageFindsAndIdentifies(t *testing.T) {
	p := newTab(t)
	p.click("#find-tab")
	p.fill("#period", "3")
	p.fill("#find-width", "4")
	p.fill("#find-height", "4")
	p.click("#find")
	p.await("#find-job", "There is no oscillator of period 3 in a box of 4 x 4")
	p.fill("#period", "4")
	p.fill("#dx", "1")
	p.fill("#dy", "1")
	p.click("#find")
	p.await("#find-job", "Found Glider, with 5 cells")
	p.awaitFigures("0", "5")
	p.screenshot("find")

	p.openText("pulsar")
	p.click("#identify-tab", "#identify")
	for _, fact := range []string{"Name\nPulsar", "Heat\n42.67", "Rotor\n64", "Symmetry\nD8", "Rules\nB3/S23 to"} {
		p.await("#identify-job", fact)
	}
	p.openText("r-pentomino")
	p.expect(`$("#identify-job")`, "null")
	p.press("i")
	p.await("#identify-job", "Final population\n116")
	p.await("#identify-job", "8 × Block")
	p.screenshot("census")

	// Findings go with the pattern that they are about, and come back with it.
	p.clickCells(cell{-3, -3})
	p.expect(`$("#identify-job")`, "null")
	p.click("#undo")
	p.await("#identify-job", "8 × Block")
}

// startLongFind starts a search that takes far longer than a test.
func (p *tab) startLongFind() {
	p.click("#find-tab")
	p.fill("#period", "19")
	p.fill("#find-width", "12")
	p.fill("#find-height", "12")
	p.click("#find")
	p.await("#find-job", "Looking for any oscillator of period 19")
}

func TestPageKeepsAJobThroughAllElse(t *testing.T) {
	p := newTab(t)
	p.startLongFind()
	id := p.eval("state.universe.jobs[0].id")
	p.screenshot("search")

	p.click("#find")
	p.await("#message", "That is still under way")
	p.clickCells(cell{0, 0}, cell{1, 0}, cell{2, 0})
	p.click("#save", "#save-rle")
	if file := string(p.downloaded("pattern.rle")); !strings.Contains(file, "3o!") {
		t.Errorf("saved %q", file)
	}
	p.click("#step", "#zoom-out")
	p.awaitFigures("1", "3")
	p.reload()
	p.await("#find-job", "Looking for any oscillator of period 19")
	p.expect("state.universe.jobs.map((job) => [job.id, job.status])", id+",running")

	p.click("#run-tab")
	p.fill("#rule", "nonsense")
	p.press(kb.Escape)
	p.expect(`[$("#rule").value, state.universe.jobs[0].status]`, "B3/S23,running")
	p.click("#jump-to")
	p.press(kb.Escape)
	p.await("#find-job", "with no answer")
	p.expect("document.activeElement.id", "board")
}

func TestPageKeepsAProofWhenItIsStopped(t *testing.T) {
	// An orphan beside a soup is soon proved to have no parent, but its nearest ancestor takes long.
	orphan, err := life.Read(strings.NewReader(orphanGrid))
	if err != nil {
		t.Fatal(err)
	}
	both, err := orphan.Translate(big.NewInt(-60), nil).Union(soup(t, 120, 25))
	if err != nil {
		t.Fatal(err)
	}
	p := newTab(t)
	p.drop("both.rle", []byte(both.String()))
	p.click("#back-tab")
	p.choose("#back-seconds", "280")
	p.fill("#back-generations", "1")
	p.click("#go-back")
	p.await("#back-job", "is a Garden of Eden: nothing could have come before it. Looking")
	p.click("#back-job .stop")
	p.awaitTrue(`$("#back-job").dataset.status === "done"`)
	p.await("#back-job", "is a Garden of Eden")
}

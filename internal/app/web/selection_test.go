package web

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/vida-life/vida/life"
)

// A model is a naive selection: the cells under it, and those in it by their place in its rectangle.
type model struct {
	under, piece        map[cell]life.State
	x, y, width, height int
}

func (m *model) cells() map[cell]life.State {
	all := maps.Clone(m.under)
	for c, state := range m.piece {
		if at := (cell{m.x + c[0], m.y + c[1]}); all[at] != life.Alive {
			all[at] = state
		}
	}
	return all
}

func (m *model) selectArea(x, y, width, height int) {
	*m = model{m.cells(), map[cell]life.State{}, x, y, width, height}
	for c, state := range m.under {
		if c[0] >= x && c[1] >= y && c[0] < x+width && c[1] < y+height {
			m.piece[cell{c[0] - x, c[1] - y}] = state
			delete(m.under, c)
		}
	}
}

func (m *model) rearrange(place func(cell) cell) {
	piece := map[cell]life.State{}
	for c, state := range m.piece {
		piece[place(c)] = state
	}
	m.piece = piece
}

func statesOf(t *rapid.T, file string) map[cell]life.State {
	p, err := life.Read(strings.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	states := map[cell]life.State{}
	for state, layer := range map[life.State]*life.Pattern{life.Alive: p, life.Unknown: p.Unknowns()} {
		for c := range layer.LiveCells() {
			states[cell{int(c.X.Int64()), int(c.Y.Int64())}] = state
		}
	}
	return states
}

func TestASelectionMatchesTheNaiveOne(outer *testing.T) {
	actions := rapid.SampledFrom([]string{"select", "move", "turn", "flip-x", "flip-y", "delete"})
	rapid.Check(outer, func(t *rapid.T) {
		rows := rapid.SliceOfN(rapid.StringMatching(`[bo?]{6}`), 1, 6).Draw(t, "rows")
		file := fmt.Sprintf("x = 6, y = %d\n%s!", len(rows), strings.Join(rows, "$"))
		c := newClient(outer, "", file)
		m := model{under: statesOf(t, file)}
		near := func(label string) int { return rapid.IntRange(-3, 7).Draw(t, label) }
		side := func(label string) int { return rapid.IntRange(1, 7).Draw(t, label) }
		for range 6 {
			action := "select"
			if m.piece != nil {
				action = actions.Draw(t, "action")
			}
			method, path := "POST", "/selection/"+action
			switch action {
			case "select":
				m.selectArea(near("x"), near("y"), side("width"), side("height"))
				method = "PUT"
				path = fmt.Sprintf("/selection?x=%d&y=%d&width=%d&height=%d", m.x, m.y, m.width, m.height)
			case "move":
				dx, dy := near("dx"), near("dy")
				m.x, m.y = m.x+dx, m.y+dy
				path += fmt.Sprintf("?dx=%d&dy=%d", dx, dy)
			case "turn":
				m.rearrange(func(c cell) cell { return cell{m.height - 1 - c[1], c[0]} })
				m.x, m.y = m.x+(m.width-m.height)/2, m.y+(m.height-m.width)/2
				m.width, m.height = m.height, m.width
			case "flip-x":
				m.rearrange(func(c cell) cell { return cell{m.width - 1 - c[0], c[1]} })
			case "flip-y":
				m.rearrange(func(c cell) cell { return cell{c[0], m.height - 1 - c[1]} })
			case "delete":
				m.piece = nil
			}
			c.send(method, path)
			if got := statesOf(t, c.file("")); !maps.Equal(got, m.cells()) {
				t.Fatalf("after %s: got %v, want %v", path, got, m.cells())
			}
		}
	})
}

func TestASelectionStaysOnItsGrid(t *testing.T) {
	c := newClient(t, "", "#N Mine\nx = 4, y = 4, rule = B3/S23:T4,4\n2o!")
	follow(t, c.handler, c.universe,
		step{"PUT", "/selection?x=-9&y=-9&width=9&height=8", "", `{"x":"-2","y":"-2","width":"2","height":"1"}`},
		step{"GET", "", "", `"can_undo":false`},
		step{"POST", "/selection/move?dx=3&dy=0", "", "outside the grid"},
		step{"POST", "/selection/move?dx=2&dy=0", "", `"name":"Mine"`},
		step{"POST", "/paste?x=99&y=99", "3o!", `"selection":{"x":"-1","y":"1","width":"3","height":"1"}`},
		step{"GET", "/file?format=rle&part=selection", "", "rule = B3/S23\n3o!"},
	)
}

func TestALooseSelectionDoesNotWidenTheFrame(t *testing.T) {
	c := newClient(t, "", "010,101,010")
	c.send("PUT", "/selection?x=-3&y=-3&width=9&height=9")
	if state := c.send("POST", "/selection/turn"); state.Frame.Width != "3" {
		t.Errorf("got %+v", state.Frame)
	}
}

func TestAWorldKeepsItsCellsAsItIsResized(t *testing.T) {
	c := newClient(t, "", "#CXRLE Pos=500,500\nx = 3, y = 3\nbo$2bo$3o!")
	for _, world := range []string{"torus", "box", "free"} {
		for _, size := range []string{"auto", "9x4", "3x3", "40x41"} {
			state := c.send("POST", "/settings?rule=Life&world="+world+"&size="+size)
			if state.Topology != world || state.Population != "5" || state.Used.Width != "3" {
				t.Errorf("%s of %s: %+v", world, size, state)
			}
		}
	}
	c.send("PUT", "?world=plane", "#C Vida world: torus in the frame 0 0 5 5\nx = 4, y = 2\n$b3o!")
	if state := c.send("GET", ""); state.Bounded {
		t.Errorf("the file's world overrules the request's: %+v", state)
	}
	if state := c.send("POST", "/settings?rule=B3/S23:T20,20"); state.Used.X != "1" {
		t.Errorf("cells that lie on the rule's grid have moved: %+v", state)
	}
	state := c.send("POST", "/settings?rule=B3/S23:K10*,10&world=torus&size=5x5")
	if state.Topology != "" || !state.Bounded {
		t.Errorf("a Klein bottle: %+v", state)
	}
}

func TestAFilesWorldOutlastsNoBreakSpaces(t *testing.T) {
	c := newClient(t, "", "#C Vida\u00a0world: free in the frame\u00a0-2 -2 5 5\nx = 1, y = 1\no!")
	if state := c.send("GET", ""); state.Topology != "free" || state.Frame.Width != "5" {
		t.Errorf("got %+v", state)
	}
}

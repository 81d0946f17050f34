package web

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/vida-life/vida/life"
)

// This file puts patterns in worlds, and keeps the world in a saved file.
//
// A box or a torus that has a size is named by the rule, as in B3/S23:T48,32, so that any program reads it back.
// Without one it is the pattern's own frame, as the free world always is.

// worlds has the worlds by their names in a request. The plane is zero, so that a rule may name a grid.
var worlds = map[string]life.World{"": 0, "plane": 0, "box": life.Box, "torus": life.Torus, "free": life.Free}

// gridLetters has the letter by which a rule names each world.
var gridLetters = map[life.World]string{life.Box: "P", life.Torus: "T"}

func parseWorld(name string) (life.World, error) {
	world, ok := worlds[name]
	if !ok {
		return 0, fmt.Errorf("world %.20q is not known; use plane, box, torus or free", name)
	}
	return world, nil
}

// A size is the columns and the rows of a grid.
type size struct{ width, height int64 }

// usualSize is that of a grid that is made for a small pattern or for none: room for a glider to fly.
var usualSize = size{48, 32}

// rect returns the grid's place: about the origin, as Golly has it.
func (s size) rect() life.Rect {
	x, y := big.NewInt(-(s.width / 2)), big.NewInt(-(s.height / 2))
	return life.Rect{X: x, Y: y, Width: big.NewInt(s.width), Height: big.NewInt(s.height)}
}

// maxSide is the most cells along a side of a grid that is made here.
const maxSide = 1 << 30

func sizeOf(width, height *big.Int) (size, error) {
	for _, side := range []*big.Int{width, height} {
		if side.Sign() <= 0 || side.Cmp(big.NewInt(maxSide)) > 0 {
			return size{}, fmt.Errorf("a side of a grid may have from 1 to %s cells", figure(maxSide))
		}
	}
	return size{width.Int64(), height.Int64()}, nil
}

// parseSize reads a size such as 48x32. For "auto" it returns the size that suits a scene in a world.
func (s scene) parseSize(text string, world life.World) (size, error) {
	if text == "auto" {
		return s.suitedSize(world)
	}
	columns, rows, _ := strings.Cut(text, "x")
	sides, err := numbers(columns, rows)
	if err != nil {
		return size{}, fmt.Errorf("a grid needs a width and a height: %w", err)
	}
	return sizeOf(sides[0], sides[1])
}

// suitedSize keeps the size of a bounded grid, and the frame for the free world. Else it leaves room around the cells.
func (s scene) suitedSize(world life.World) (size, error) {
	frame := s.pattern.Frame()
	if s.isBounded() || world == life.Free && !isEmpty(frame) {
		return sizeOf(frame.Width, frame.Height)
	}
	const marginCells = 8
	roomy, usual := inset(used(s.pattern), big.NewInt(-marginCells)), usualSize.rect()
	return sizeOf(greatest(roomy.Width, usual.Width), greatest(roomy.Height, usual.Height))
}

// isBounded reports whether the frame is all there is.
func (s scene) isBounded() bool {
	width, height := s.pattern.Rule().GridSize()
	return s.world != 0 || width > 0 && height > 0
}

// shape returns the world, whether the frame or the rule gives it. It is zero for any other grid that a rule names.
func (s scene) shape() life.World {
	rule := s.pattern.Rule()
	switch {
	case s.world != 0:
		return s.world
	case rule.BoundedGrid() == "":
		return life.Plane
	}
	width, height := rule.GridSize()
	for world := range gridLetters {
		if s.isBounded() && rule.BoundedGrid() == gridName(world, size{int64(width), int64(height)}) {
			return world
		}
	}
	return 0
}

func gridName(world life.World, s size) string {
	return fmt.Sprintf("%s%d,%d", gridLetters[world], s.width, s.height)
}

// withoutGrid returns a rule on the plane.
func withoutGrid(rule life.Rule) life.Rule {
	name, _, _ := strings.Cut(rule.String(), ":")
	return life.MustParseRule(name)
}

// inOwnFrame puts a pattern in a world that is its frame. A bounded grid that its rule names comes first.
func inOwnFrame(p *life.Pattern, world life.World, memory int64) (*life.Pattern, life.World, error) {
	if p.Rule().BoundedGrid() != "" {
		world = 0
	}
	p, err := p.InWorld(&life.Options{World: world, MaxMemory: memory})
	if err == nil && world != 0 && isEmpty(p.Frame()) {
		grid := usualSize.rect()
		p, err = p.Crop(life.Rect{Width: grid.Width, Height: grid.Height})
	}
	return p, world, err
}

// inWorld returns the drawing under a rule and in a world. A bounded grid that the rule names comes first.
// With the zero size, the world is the pattern's own frame.
func (s scene) inWorld(
	ctx context.Context, rule life.Rule, world life.World, grid size, memory int64,
) (_ scene, err error) {
	staysIfItCan := rule.BoundedGrid() != "" // such a grid has its own place
	if _, canBeNamed := gridLetters[world]; canBeNamed && grid != (size{}) && rule.BoundedGrid() == "" {
		rule, err = life.ParseRule(rule.String() + ":" + gridName(world, grid))
		if err != nil {
			return s, err
		}
	}
	if rule.BoundedGrid() != "" {
		width, height := rule.GridSize()
		grid = size{int64(width), int64(height)}
	}
	p := s.pattern
	if grid != (size{}) {
		p, err = s.movedOnto(ctx, grid, staysIfItCan, memory)
		if err != nil {
			return s, err
		}
	}
	p, world, err = inOwnFrame(p.WithRule(rule), world, memory)
	if err != nil {
		return s, err
	}
	next := s.redrawn(p)
	next.world = world
	next.edited = s.edited
	if !next.task.suits(next) {
		next.task = task{}
	}
	return next, nil
}

// movedOnto returns the pattern with a grid as its frame. A side of 0 has no end.
// Its cells keep their place on a grid that is resized. Else they go to the middle, and none is dropped.
func (s scene) movedOnto(ctx context.Context, grid size, staysIfItCan bool, memory int64) (*life.Pattern, error) {
	room, cells, frame := grid.rect(), used(s.pattern), s.pattern.Frame()
	if grid.width == 0 {
		room.X, room.Width = frame.X, frame.Width
	}
	if grid.height == 0 {
		room.Y, room.Height = frame.Y, frame.Height
	}
	canHold := func(r life.Rect) bool { return r.Width.Cmp(room.Width) <= 0 && r.Height.Cmp(room.Height) <= 0 }
	move := life.Change{Crop: &room}
	switch {
	case !canHold(cells):
		const format = "the pattern needs a grid of at least %s x %s cells"
		return nil, fmt.Errorf(format, bigFigure(cells.Width), bigFigure(cells.Height))
	case staysIfItCan && holds(room, cells):
	case canHold(frame) && s.isBounded(), sameSize(frame, room):
		move.DX, move.DY = toCentre(frame, room)
	case !s.isBounded() || !holds(room, cells):
		move.DX, move.DY = toCentre(cells, room)
	}
	return life.Edit(ctx, s.pattern, []life.Change{move}, &life.Options{MaxMemory: memory})
}

func sameSize(a, b life.Rect) bool { return a.Width.Cmp(b.Width) == 0 && a.Height.Cmp(b.Height) == 0 }

// worldNote is the comment by which a file keeps a world that its rule does not name. Files that users have saved
// hold it, so it is read for good.
const worldNote = "Vida world: %s in the frame %d %d %d %d"

// asFile returns a pattern of the scene's run, so that its file opens in the same world.
func (s scene) asFile(p *life.Pattern) *life.Pattern {
	if s.world == 0 {
		return p
	}
	frame := p.Frame()
	note := fmt.Sprintf(worldNote, s.world, frame.X, frame.Y, frame.Width, frame.Height)
	return p.WithComments(append(p.Comments(), note)...)
}

// fromFile is the inverse of asFile. The world is zero if the file has no note of one.
func fromFile(ctx context.Context, p *life.Pattern, memory int64) (*life.Pattern, life.World, error) {
	comments := p.Comments()
	for i, comment := range comments {
		if len(comment) > len(worldNote)+maxDigits {
			continue
		}
		var name string
		frame := size{}.rect()
		spaced := strings.Join(strings.Fields(comment), " ") // a forum may have made them no-break spaces
		_, err := fmt.Sscanf(spaced, worldNote, &name, frame.X, frame.Y, frame.Width, frame.Height)
		if err != nil || worlds[name] == 0 {
			continue
		}
		p = p.WithComments(slices.Delete(comments, i, i+1)...)
		if !holds(frame, used(p)) { // another program has changed the cells, and kept the comment
			return p, worlds[name], nil
		}
		p, err = life.Edit(ctx, p, []life.Change{{Crop: &frame}}, &life.Options{MaxMemory: memory})
		return p, worlds[name], err
	}
	return p, 0, nil
}

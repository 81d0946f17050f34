package render_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"log"
	"math/big"
	"strings"

	"github.com/vida-life/vida/collide"
	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/parent"
	"github.com/vida-life/vida/render"
)

func printSize(file *bytes.Buffer) {
	size, err := png.DecodeConfig(file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(size.Width, "x", size.Height, "pixels")
}

func ExampleWriteParent() {
	ctx := context.Background()
	child, _ := life.Named("glider")
	result, err := parent.Find(ctx, child, &parent.Options{World: life.Free})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := render.WriteParent(ctx, &file, result.Parent, child, render.PNG, nil); err != nil {
		log.Fatal(err)
	}
	printSize(&file)
	// Output: 288 x 168 pixels
}

// Under the rule Seeds no cell survives, and a solid square is a Garden of Eden.
func ExampleWriteOrphan() {
	ctx := context.Background()
	target, err := life.Read(strings.NewReader("x = 4, y = 4, rule = B2/S\n4o$4o$4o$4o!"))
	if err != nil {
		log.Fatal(err)
	}
	orphan, err := parent.Orphan(ctx, target, nil)
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := render.WriteOrphan(ctx, &file, target, orphan, render.PNG, &render.Options{Scale: 40}); err != nil {
		log.Fatal(err)
	}
	printSize(&file)
	// Output: 272 x 288 pixels
}

func ExampleWriteFlight() {
	ctx := context.Background()
	scene, err := life.Read(strings.NewReader("bo$2bo$3o6$8b2o$8b2o!")) // a glider and a block
	if err != nil {
		log.Fatal(err)
	}
	contact, err := collide.FirstContact(ctx, scene, nil)
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	cell, opts := life.Point{X: contact.X, Y: contact.Y}, render.Options{Generations: contact.Generation}
	if err := render.WriteFlight(ctx, &file, scene, &cell, render.PNG, &opts); err != nil {
		log.Fatal(err)
	}
	printSize(&file)
	// Output: 720 x 384 pixels
}

func ExampleWriteSheet() {
	block, _ := life.Named("block")
	glider, _ := life.Named("xq4_153")
	items := []render.SheetItem{
		{Pattern: block, Captions: []string{"6,742", "Block"}},
		{Pattern: glider, Captions: []string{"1,917", "Glider"}},
		{Captions: []string{"1", "zz_REPLICATOR"}},
	}
	var file bytes.Buffer
	if err := render.WriteSheet(context.Background(), &file, items, render.PNG, nil); err != nil {
		log.Fatal(err)
	}
	printSize(&file)
	// Output: 484 x 145 pixels
}

func printShades(img *image.Paletted) {
	symbols := map[uint8]string{render.Dead: ".", render.OrphanDead: "-", render.OrphanAlive: "O"}
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if shade := img.ColorIndexAt(x, y); shade >= render.Faintest {
				fmt.Print("#")
			} else {
				fmt.Print(symbols[shade])
			}
		}
		fmt.Println()
	}
}

// A gun's stream of a million million gliders, in a few pixels.
func ExampleSample() {
	gun, _ := life.Named("gosper-gun")
	later, err := life.Advance(context.Background(), gun, big.NewInt(30e12), nil)
	if err != nil {
		log.Fatal(err)
	}
	view := render.Fit(later.Bounds(), 5)
	img, err := render.Sample(later, view)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("a pixel is 2^%d cells a side\n", view.Shift)
	printShades(img)
	// Output:
	// a pixel is 2^41 cells a side
	// ##..
	// .##.
	// ..##
	// ...#
}

func ExampleSampleOrphan() {
	p, _ := life.Named("glider")
	orphan, err := life.Read(strings.NewReader("?10\n?01\n???"))
	if err != nil {
		log.Fatal(err)
	}
	img, err := render.SampleOrphan(p, orphan, render.View{Width: 4, Height: 3})
	if err != nil {
		log.Fatal(err)
	}
	printShades(img)
	// Output:
	// .O-.
	// .-O.
	// ###.
}

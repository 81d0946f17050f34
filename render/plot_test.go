package render_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/png"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/vida-life/vida/life"
	"github.com/vida-life/vida/render"
)

// plotted returns the labels of a plot as SVG, and the points of its population's curve. It also draws it as PNG.
func plotted(t *testing.T, plot *render.Plot) (labels, curve []string) {
	t.Helper()
	var svg, picture bytes.Buffer
	var parsed struct {
		Labels []string `xml:"g>text"`
		Lines  []struct {
			Points string `xml:"points,attr"`
		} `xml:"polyline"`
	}
	err := errors.Join(render.WritePlot(t.Context(), &svg, plot, render.SVG, nil), xml.Unmarshal(svg.Bytes(), &parsed),
		render.WritePlot(t.Context(), &picture, plot, render.PNG, nil))
	if _, errPNG := png.Decode(&picture); err != nil || errPNG != nil {
		t.Fatal(err, errPNG)
	}
	for _, line := range parsed.Lines {
		if points := strings.Fields(line.Points); len(points) > len(curve) {
			curve = points
		}
	}
	return parsed.Labels, curve
}

func TestAPlotKeepsThePeakOfManySamples(t *testing.T) {
	var plot render.Plot
	for generation := range int64(100_001) {
		population := int64(10)
		if generation == 50_000 {
			population = 400
		}
		plot.Add(life.Sample{Generation: big.NewInt(generation), Population: big.NewInt(population)})
	}
	labels, curve := plotted(t, &plot)
	for _, want := range []string{"generation", "population", "width", "height", "100000", "400"} {
		if !slices.Contains(labels, want) {
			t.Errorf("there is no label %s among %q", want, labels)
		}
	}
	const peak = "475,35" // the middle of the top of the upper panel
	if !slices.Contains(curve, peak) || len(curve) > 5000 {
		t.Errorf("the curve has %d points, or misses the peak", len(curve))
	}
}

func TestAPlotOfNothingAndOfHugeNumbers(t *testing.T) {
	var plot render.Plot
	if labels, _ := plotted(t, &plot); !slices.Contains(labels, "generation") {
		t.Errorf("an empty plot has the labels %q", labels)
	}
	huge := new(big.Int).Exp(big.NewInt(10), big.NewInt(400), nil)
	for later := range int64(3) {
		plot.Add(life.Sample{Generation: new(big.Int).Add(huge, big.NewInt(later)), Population: huge})
	}
	labels, _ := plotted(t, &plot)
	if !slices.Contains(labels, "1e+400") || !slices.Contains(labels, "2") {
		t.Errorf("the labels are %q", labels)
	}
}

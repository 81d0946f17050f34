package render

import (
	"errors"
	"fmt"
	"image/color"

	"github.com/vida-life/vida/internal/draw/picture"
)

// A Theme is a set of colours. The zero Theme is Light.
type Theme string

// The themes.
const (
	// Light has dark cells on a light ground.
	Light Theme = "light"
	// Dark has light cells on a dark ground.
	Dark Theme = "dark"
)

// A Grid says whether lines part the cells. The zero Grid leaves that to the scale.
type Grid string

// The settings of the grid.
const (
	// GridOn needs 2 pixels a cell, and raises a default scale to 4. Where there is no room for it, it is an error.
	GridOn  Grid = "on"
	GridOff Grid = "off"
)

// checkLook returns an error if the theme, a colour or the grid is bad.
func (o Options) checkLook() error {
	if o.Theme != "" && o.Theme != Light && o.Theme != Dark {
		return fmt.Errorf("theme %q is not known; use light or dark", o.Theme)
	}
	if o.Grid != "" && o.Grid != GridOn && o.Grid != GridOff {
		return fmt.Errorf("grid %q is not known; use on or off", o.Grid)
	}
	theme := o.theme()
	if theme.Live.A != 0xff || theme.Dead.A != 0xff {
		return errors.New("the colours of cells must be opaque")
	}
	if theme.Live == theme.Dead {
		return errors.New("live and dead cells cannot have the same colour")
	}
	return nil
}

func (o Options) theme() picture.Theme {
	theme := picture.Light()
	if o.Theme == Dark {
		theme = picture.Dark()
	}
	return picture.ThemeOf(rgbaOr(o.LiveColour, theme.Live), rgbaOr(o.DeadColour, theme.Dead))
}

// rgbaOr returns a colour, or another if that is nil.
func rgbaOr(c color.Color, other color.RGBA) color.RGBA {
	if c == nil {
		return other
	}
	return color.RGBAModel.Convert(c).(color.RGBA)
}

func (o Options) style() picture.Style {
	return picture.Style{Theme: o.theme(), Scale: o.Scale, GridOn: o.Grid == GridOn, GridOff: o.Grid == GridOff}
}

package plots

import (
	"image/color"
	"math"
)

// The hues are Okabe and Ito's, which stay apart under the common kinds of
// colour blindness.
var (
	blue       = rgb(0x0072b2)
	orange     = rgb(0xe69f00)
	green      = rgb(0x009e73)
	purple     = rgb(0xcc79a7)
	sky        = rgb(0x56b4e9)
	vermillion = rgb(0xd55e00)
	yellow     = rgb(0xf0e442)
)

// A colour means the same in every figure.
var (
	colorPaper = rgb(0xffffff)
	colorInk   = rgb(0x222222) // text and axes
	colorMuted = rgb(0x767676) // guides, and what is pruned, skipped or secondary
	colorGrid  = rgb(0xe6e6e6)

	colorFirst  = blue       // the first or maximising player; the main deck; exact results
	colorSecond = orange     // the second or minimising player; the other deck; a model
	colorBest   = green      // an optimum, an equilibrium, the line of best play
	colorRule   = purple     // what a rule of thumb or a greedy choice picks
	colorLoss   = vermillion // a loss, or wasted work
)

// SeriesColor returns the colour of the i-th of several series. There are
// eight, and then they repeat.
func SeriesColor(i int) color.Color {
	colors := [...]color.Color{colorFirst, colorSecond, colorBest, colorRule, sky, colorLoss, colorMuted, yellow}
	return colors[uint(i)%uint(len(colors))]
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// tint returns an opaque colour from the paper's, at strength 0, to c, at 1.
func tint(c color.Color, strength float64) color.Color {
	full := color.NRGBAModel.Convert(c).(color.NRGBA)
	mix := func(channel uint8) uint8 {
		return uint8(math.Round(255 - min(max(strength, 0), 1)*float64(255-channel)))
	}
	return color.NRGBA{R: mix(full.R), G: mix(full.G), B: mix(full.B), A: 255}
}

// inkOn returns a colour for text that can be read on the background.
func inkOn(background color.Color) color.Color {
	if color.GrayModel.Convert(background).(color.Gray).Y < 135 {
		return colorPaper
	}
	return colorInk
}

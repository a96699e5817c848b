package render

import (
	"bytes"
	"image"
	"image/png"
	"math"

	"leapfrog/puzzle"
)

// PNG draws p in the look of the [GIF], with no words. A marker that can move
// bears the arrow of its tile. The piece that just moved has a white rim,
// and what is pointed at a red frame or an exclamation mark. It gives an error
// for a position that [Fits] refuses.
func PNG(p puzzle.Position, m Marks) ([]byte, error) {
	c, err := viewOf(p, m).still()
	if err != nil {
		return nil, err
	}
	c.Palette = c.Palette[:c.used]
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed} // every click waits for it
	if err := encoder.Encode(&file, c.Paletted); err != nil {
		return nil, err
	}
	return file.Bytes(), nil
}

// stillMargin is the space round a still, in pixels.
const stillMargin = 12

// alarm is a red disc with an exclamation mark.
func alarm(r float64) sprite {
	mark := shape(r, r, func(x, y float64) float64 {
		return min(segment(x, y, 0, -0.5*r, 0, 0.08*r), math.Hypot(x, y-0.52*r)) - 0.15*r
	})
	return sprite{{disc(r + 2), night}, {disc(r), red}, {mark, snow}}
}

// segment returns the distance from a point to the line between two others.
func segment(x, y, x0, y0, x1, y1 float64) float64 {
	dx, dy := x1-x0, y1-y0
	along := min(max(((x-x0)*dx+(y-y0)*dy)/(dx*dx+dy*dy), 0), 1)
	return math.Hypot(x-x0-along*dx, y-y0-along*dy)
}

// frame is the outline of a square with round corners.
func frame(half, corner, stroke float64) *image.Alpha {
	return shape(half, half, func(x, y float64) float64 {
		return math.Abs(outsideBox(x, y, half, half, corner)+stroke/2) - stroke/2
	})
}

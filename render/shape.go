package render

import (
	"image"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
)

// shape makes a smooth mask that reaches w and h from the origin. outside
// gives the distance from a point to the shape's edge, negative within it.
func shape(w, h float64, outside func(x, y float64) float64) *image.Alpha {
	mask := blank(w, h)
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
			mask.Pix[mask.PixOffset(x, y)] = cover(outside(float64(x)+0.5, float64(y)+0.5))
		}
	}
	return mask
}

func blank(w, h float64) *image.Alpha {
	right, bottom := int(w)+2, int(h)+2
	return image.NewAlpha(image.Rect(-right, -bottom, right, bottom))
}

// cover returns how much of a pixel a shape fills, by how far outside it the pixel's centre is.
func cover(outside float64) uint8 {
	switch {
	case outside >= 0.5:
		return 0
	case outside <= -0.5:
		return 0xff
	}
	return uint8(0xff * (0.5 - outside))
}

// box is a rectangle with round corners.
func box(w, h, corner float64) *image.Alpha {
	// Boxes are most of a picture, so one quarter is worked out and mirrored.
	mask := blank(w, h)
	for y := range mask.Rect.Max.Y {
		for x := range mask.Rect.Max.X {
			alpha := cover(outsideBox(float64(x)+0.5, float64(y)+0.5, w, h, corner))
			mask.Pix[mask.PixOffset(x, y)], mask.Pix[mask.PixOffset(-1-x, y)] = alpha, alpha
			mask.Pix[mask.PixOffset(x, -1-y)], mask.Pix[mask.PixOffset(-1-x, -1-y)] = alpha, alpha
		}
	}
	return mask
}

// outsideBox is true to a depth of the corner's radius.
func outsideBox(x, y, w, h, corner float64) float64 {
	return math.Hypot(max(math.Abs(x)-w+corner, 0), max(math.Abs(y)-h+corner, 0)) - corner
}

func disc(radius float64) *image.Alpha { return box(radius, radius, radius) }

func circle(radius, stroke float64) *image.Alpha {
	return shape(radius+stroke, radius+stroke, func(x, y float64) float64 {
		return math.Abs(math.Hypot(x, y)-radius) - stroke/2
	})
}

func cross(reach, stroke float64) *image.Alpha {
	return shape(reach+stroke, reach+stroke, func(x, y float64) float64 {
		x, y = math.Abs(x), math.Abs(y)
		along := min((x+y)/2, reach)
		return math.Hypot(x-along, y-along) - stroke/2
	})
}

// A sprite is coats of ink, from the bottom up.
type sprite []coat

type coat struct {
	mask *image.Alpha
	ink  ink
}

// bounds returns what the sprite may cover when it is drawn at a point.
func (s sprite) bounds(at image.Point) image.Rectangle {
	var r image.Rectangle
	for _, coat := range s {
		r = r.Union(coat.mask.Rect)
	}
	return r.Add(at)
}

func (s sprite) draw(c *canvas, at image.Point) {
	for _, coat := range s {
		c.paint(coat.mask, at, coat.ink)
	}
}

// A typeface writes text in one size.
type typeface struct{ font.Face }

// newTypeface panics if it cannot read the font, which is part of the program and is tested.
func newTypeface(pixels float64) typeface {
	bold, err := opentype.Parse(gobold.TTF)
	if err != nil {
		panic(err)
	}
	face, err := opentype.NewFace(bold, &opentype.FaceOptions{Size: pixels, DPI: 72})
	if err != nil {
		panic(err)
	}
	return typeface{face}
}

// An anchor is the point of a text that is placed, in halves of its width.
type anchor int

const (
	leftEnd anchor = iota
	middle
	rightEnd
)

// write paints text with its capitals centred on the height of at.
func (t typeface) write(c *canvas, text string, at image.Point, by anchor, with ink) {
	bounds, width := font.BoundString(t, text)
	mask := image.NewAlpha(image.Rect(bounds.Min.X.Floor(), bounds.Min.Y.Floor(), bounds.Max.X.Ceil(), bounds.Max.Y.Ceil()))
	(&font.Drawer{Dst: mask, Src: image.Opaque, Face: t}).DrawString(text)
	c.paint(mask, at.Add(image.Pt(-width.Round()*int(by)/2, t.Metrics().CapHeight.Round()/2)), with)
}

// point rounds to the nearest pixel.
func point(x, y float64) image.Point { return image.Pt(int(math.Round(x)), int(math.Round(y))) }

// hop returns the point a share t of the way between two others, on an arch.
func hop(from, to, arch image.Point, t float64) image.Point {
	way, rise := to.Sub(from), 4*t*(1-t)
	return from.Add(point(t*float64(way.X)+rise*float64(arch.X), t*float64(way.Y)+rise*float64(arch.Y)))
}

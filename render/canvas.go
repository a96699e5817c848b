package render

import (
	"bytes"
	"image"
	"image/color"
	"slices"
)

// An ink is a colour that pictures are drawn in, and its place in the palette.
type ink uint8

const (
	unchanged ink = iota // transparent: the last frame shows through
	night                // the background
	slate
	xHome
	oHome
	mist
	snow
	orange
	sky
	gold
	bronze
	green

	// Only stills have this one.
	red
	inks
)

// filmInks is how many inks an animation has. Its bytes depend on that number.
const filmInks = red

// A picture brings its own background, so it looks the same on any theme.
// Orange and sky blue stay apart in each common kind of colour blindness.
func inkColors() [inks]color.RGBA {
	return [inks]color.RGBA{
		night:  {0x16, 0x1d, 0x2d, 0xff},
		slate:  {0x2c, 0x37, 0x4f, 0xff},
		xHome:  {0x4a, 0x38, 0x30, 0xff},
		oHome:  {0x1f, 0x3f, 0x5f, 0xff},
		mist:   {0xa3, 0xb1, 0xca, 0xff},
		snow:   {0xf4, 0xf7, 0xfc, 0xff},
		orange: {0xf9, 0x8f, 0x2b, 0xff},
		sky:    {0x8f, 0xd8, 0xff, 0xff},
		gold:   {0xff, 0xd1, 0x5c, 0xff},
		bronze: {0xc9, 0x8a, 0x1e, 0xff},
		green:  {0x5f, 0xdd, 0x9d, 0xff},
		red:    {0xf0, 0x3e, 0x52, 0xff},
	}
}

// shades is how finely a smooth edge fades from one colour to the next.
const shades = 8

// A canvas paints straight into palette indexes, which spares every frame a
// search for the nearest colours.
type canvas struct {
	*image.Paletted
	clip  image.Rectangle          // paint leaves the rest alone
	used  int                      // palette entries
	mixes [inks][shades][256]uint8 // ink, shade and the colour beneath; 0 until first needed
}

// newCanvas returns an empty canvas that has the inks before the given one.
func newCanvas(size image.Point, before ink) *canvas {
	palette := slices.Repeat(color.Palette{color.RGBA{A: 0xff}}, 256)
	colors := inkColors()
	for i, c := range colors[:before] {
		palette[i] = c
	}
	c := &canvas{Paletted: image.NewPaletted(image.Rectangle{Max: size}, palette), used: int(before)}
	c.clip = c.Rect
	c.fill(c.Rect, night)
	return c
}

func (c *canvas) fill(r image.Rectangle, with ink) {
	r = r.Intersect(c.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := c.Pix[c.PixOffset(r.Min.X, y):][:r.Dx()]
		for x := range row {
			row[x] = uint8(with)
		}
	}
}

// paint puts ink on the canvas through a mask whose origin is moved to at.
func (c *canvas) paint(mask *image.Alpha, at image.Point, with ink) {
	r := mask.Rect.Add(at).Intersect(c.clip)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := c.Pix[c.PixOffset(r.Min.X, y):][:r.Dx()]
		for x, alpha := range mask.Pix[mask.PixOffset(r.Min.X-at.X, y-at.Y):][:r.Dx()] {
			if shade := (int(alpha)*shades + 0x80) >> 8; shade == shades {
				row[x] = uint8(with)
			} else if shade > 0 {
				row[x] = c.mix(with, shade, row[x])
			}
		}
	}
}

// mix returns the colour of a thin coat of ink over another. It joins the
// palette if there is room; otherwise the nearest one stands in.
func (c *canvas) mix(with ink, shade int, under uint8) uint8 {
	index := &c.mixes[with][shade][under]
	if *index != 0 {
		return *index
	}
	top, bottom := c.Palette[with].(color.RGBA), c.Palette[under].(color.RGBA)
	blend := func(a, b uint8) uint8 { return uint8((int(a)*shade + int(b)*(shades-shade)) / shades) }
	mixed := color.RGBA{blend(top.R, bottom.R), blend(top.G, bottom.G), blend(top.B, bottom.B), 0xff}
	if c.used < len(c.Palette) && !slices.Contains(c.Palette[:c.used], color.Color(mixed)) {
		c.Palette[c.used] = mixed
		c.used++
	}
	*index = uint8(1 + c.Palette[1:c.used].Index(mixed))
	return *index
}

// changes returns the smallest frame that turns the pixels last shown into the
// canvas, and brings shown up to date.
func (c *canvas) changes(shown []uint8) *image.Paletted {
	var r image.Rectangle
	for y := range c.Rect.Dy() {
		now, before := c.Pix[y*c.Stride:][:c.Stride], shown[y*c.Stride:][:c.Stride]
		if bytes.Equal(now, before) {
			continue
		}
		left, right := 0, len(now)
		for now[left] == before[left] {
			left++
		}
		for now[right-1] == before[right-1] {
			right--
		}
		r = r.Union(image.Rect(left, y, right, y+1))
	}
	if r.Empty() {
		r = image.Rect(0, 0, 1, 1)
	}
	frame := image.NewPaletted(r, c.Palette)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		at, row := c.PixOffset(r.Min.X, y), frame.Pix[frame.PixOffset(r.Min.X, y):][:r.Dx()]
		for x := range row {
			if now := c.Pix[at+x]; now != shown[at+x] {
				row[x], shown[at+x] = now, now
			}
		}
	}
	return frame
}

package render

import (
	"image"
	"math"
	"strconv"

	"leapfrog/internal/words"
)

// A coinLayout says where a still has its places.
type coinLayout struct {
	size image.Point
	// spot returns the centre of a place, or a point some pitches below or outside it.
	spot func(place int, out float64) image.Point
}

// coinPitch is the pixels from one place of a still to the next.
const coinPitch = 48

// How far each part of a place lies below it or outside it, in pitches.
const (
	pointerOut = -0.9 // from the top coin
	topOut     = -0.5
	numberOut  = 0.9
	targetOut  = 1.6
)

func (c coinView) still() (*canvas, error) {
	if !c.fits(Picture) {
		return nil, words.Fail("render.pictureTooWide", words.Int("Most", maxShown), words.Int("Places", c.Places()))
	}
	layout := c.layout()
	// A phone shrinks a wide picture more, so its numbers start larger.
	labels := newTypeface(min(max(float64(layout.size.X)/22, 20), 0.66*coinPitch))
	const r = 0.44 * coinPitch
	picture, coin := newCanvas(layout.size, inks), coinSprite(r)
	socket := circle(0.3*coinPitch, 5)
	target := sprite{{disc(0.6 * r), red}, {circle(0.32*r, 0.17*r), snow}}
	pointer := alarm(0.7 * r)
	for place := 1; place <= c.Places(); place++ {
		at := layout.spot(place, 0)
		switch c.At(place) {
		case 0:
			picture.paint(socket, at, slate)
		case 1:
			coin.draw(picture, at)
		default:
			coin.draw(picture, at)
			if place == c.landed {
				picture.paint(disc(r+5), layout.spot(place, topOut), snow)
			}
			coin.draw(picture, layout.spot(place, topOut))
		}
		labels.write(picture, strconv.Itoa(place), layout.spot(place, numberOut), middle, mist)
		if c.isTarget(place) {
			target.draw(picture, layout.spot(place, targetOut))
		}
		if place == c.cut && place < c.Places() {
			picture.paint(box(2, 0.9*coinPitch, 1), at.Add(layout.spot(place+1, 0)).Div(2), red)
		}
		if c.isPointed(place) {
			pointer.draw(picture, layout.spot(place, pointerOut+topOut*float64(c.At(place)/2)))
		}
	}
	return picture, nil
}

func (c coinView) layout() coinLayout {
	if c.Ring() {
		return c.ringLayout()
	}
	return c.rowLayout()
}

// depth returns how many pitches of room the numbers and targets take.
func (c coinView) depth() float64 {
	if len(c.targets) > 0 {
		return targetOut + 0.3
	}
	return numberOut + 0.4
}

// rowLayout leaves a space after each five places of a long row. No move or
// mark changes the size, so that the buttons below stay where they are.
func (c coinView) rowLayout() coinLayout {
	space := 0.0
	if c.Places() > 2*group {
		space = 0.4
	}
	const above = 0.35 - pointerOut - topOut
	spot := func(place int, out float64) image.Point {
		x := float64(place) - 0.5 + space*float64((place-1)/group)
		return point(stillMargin+x*coinPitch, stillMargin+(above+out)*coinPitch)
	}
	return coinLayout{spot(c.Places(), c.depth()).Add(image.Pt(coinPitch/2+stillMargin, stillMargin)), spot}
}

// ringLayout is a clock, with the last place at the top.
func (c coinView) ringLayout() coinLayout {
	radius := max(0.21*float64(c.Places()), 2.3)
	centre := stillMargin + (radius+c.depth())*coinPitch
	return coinLayout{point(2*centre, 2*centre), func(place int, out float64) image.Point {
		sin, cos := math.Sincos(2 * math.Pi * float64(place) / float64(c.Places()))
		return point(centre+(radius+out)*coinPitch*sin, centre-(radius+out)*coinPitch*cos)
	}}
}

package render

import (
	"image"
	"math"
	"slices"
	"strconv"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

const maxFilmPlaces = 40

// A coinScene stands coins on numbered places, a stack as one coin half over
// another. The number of a target place is framed.
type coinScene struct {
	puzzle.Coins
	pitch int // from one place to the next
	coin  sprite
}

const (
	headroom     = 64 // above a row, for a coin in flight
	legendHeight = 36
)

func (c coinView) scene() (scene, error) {
	if c.Places() > maxFilmPlaces {
		return nil, words.Fail("render.filmTooWide", words.Int("Most", maxFilmPlaces), words.Int("Places", c.Places()))
	}
	pitch := min(max(260/c.Places(), 16), 26) * 2
	return coinScene{c.Coins, pitch, coinSprite(0.44 * float64(pitch))}, nil
}

func coinSprite(r float64) sprite {
	return sprite{{disc(r + 2), night}, {disc(r), gold}, {circle(0.68*r, max(0.1*r, 1.5)), bronze}}
}

// radius is that of a ring's places, with room between them for stacks.
func (s coinScene) radius() float64 {
	return max(0.26*float64(s.pitch*s.Places()), 1.5*float64(s.pitch))
}

func (s coinScene) size() image.Point {
	size := image.Pt(s.Places()*s.pitch, headroom+2*s.pitch+24)
	if s.Ring() {
		side := 2*int(s.radius()) + s.pitch + 72
		size = image.Pt(side, side)
	}
	if len(s.Targets()) > 0 {
		size.Y += legendHeight
	}
	return size
}

// spot returns where a place is, or a point below or outside it. A ring is a
// clock, with the last place at the top.
func (s coinScene) spot(place, out float64) image.Point {
	if !s.Ring() {
		return point((place-0.5)*float64(s.pitch), float64(headroom+s.pitch)+out)
	}
	sin, cos := math.Sincos(2 * math.Pi * place / float64(s.Places()))
	centre := s.radius() + float64(s.pitch/2+36)
	return point(centre+(s.radius()+out)*sin, centre-(s.radius()+out)*cos)
}

// stacked is how far the top coin of a stack lies from the one beneath.
func (s coinScene) stacked() float64 { return -0.42 * float64(s.pitch) }

func (s coinScene) backdrop(c *canvas, origin image.Point, labels typeface) {
	socket, plate := circle(0.3*float64(s.pitch), 3), box(13, 12, 5)
	for place := 1; place <= s.Places(); place++ {
		c.paint(socket, origin.Add(s.spot(float64(place), 0)), slate)
		at, with := origin.Add(s.spot(float64(place), float64(s.pitch/2+18))), mist
		if slices.Contains(s.Targets(), place) {
			c.paint(plate, at, sky)
			with = night
		}
		labels.write(c, strconv.Itoa(place), at, middle, with)
	}
}

func (s coinScene) legend(c *canvas, origin image.Point, labels typeface) {
	if len(s.Targets()) > 0 {
		y := origin.Y + s.size().Y - legendHeight/2
		c.paint(box(8, 8, 3), image.Pt(margin+8, y), sky)
		labels.write(c, words.English().Say("render.filmTarget"), image.Pt(margin+24, y), leftEnd, mist)
	}
}

func (s coinScene) pieces(c *canvas, origin image.Point, p puzzle.Position, lifted puzzle.Move) {
	away, _, _ := lifted.Places()
	for place := 1; place <= s.Places(); place++ {
		for height := range p.(puzzle.Coins).At(place) {
			if place != away {
				s.coin.draw(c, origin.Add(s.spot(float64(place), float64(height)*s.stacked())))
			}
		}
	}
}

// flight arches over the two coins passed, or inside them on a ring.
func (s coinScene) flight(p puzzle.Position, m puzzle.Move) flight {
	from, to, _ := m.Places()
	way := coinView{Coins: p.(puzzle.Coins)}.travel(from, to)
	return flight{
		caption: words.English().Say("render.filmCoin", words.Int("From", from), words.Int("To", to)),
		piece:   s.coin,
		at: func(t float64) image.Point {
			return s.spot(float64(from)+t*float64(way), t*s.stacked()-4*t*(1-t)*1.3*float64(s.pitch))
		},
	}
}

package render

import (
	"image"
	"strconv"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// A gridScene shows an x as an orange square with a cross and an o as a blue
// disc with a ring, on cells tinted for the side that must end there.
type gridScene struct {
	goal    gridView
	pitch   int // from one cell to the next
	gutter  int // the room for the names of rows and columns
	markers map[puzzle.Marker]sprite
}

// markerRadius is a share of the pitch.
const markerRadius = 0.36

func (g gridView) scene() (scene, error) {
	return newGridScene(g, min(max(180/max(g.Rows(), g.Cols()), 13), 42)*2, 24), nil
}

func newGridScene(g gridView, pitch, gutter int) gridScene {
	r := markerRadius * float64(pitch)
	return gridScene{goal: gridView{Grid: g.Goal()}, pitch: pitch, gutter: gutter, markers: map[puzzle.Marker]sprite{
		puzzle.X: {{outline(puzzle.X, r, 2), night}, {outline(puzzle.X, r, 0), orange}, {cross(0.4*r, 0.24*r), night}},
		puzzle.O: {{outline(puzzle.O, r, 2), night}, {outline(puzzle.O, r, 0), sky}, {circle(0.46*r, 0.24*r), night}},
	}}
}

// outline is the shape of a marker of radius r, grown by some pixels.
func outline(m puzzle.Marker, r, grown float64) *image.Alpha {
	if m == puzzle.X {
		return box(0.94*r+grown, 0.94*r+grown, r/4+grown)
	}
	return disc(r + grown)
}

func (s gridScene) size() image.Point {
	return image.Pt(s.goal.Cols()*s.pitch+s.gutter, s.goal.Rows()*s.pitch+s.gutter)
}

func (s gridScene) centre(c puzzle.Cell) image.Point {
	return image.Pt(s.gutter+c.Col*s.pitch+s.pitch/2, s.gutter+c.Row*s.pitch+s.pitch/2)
}

func (gridScene) legend(*canvas, image.Point, typeface) {}

func (s gridScene) backdrop(c *canvas, origin image.Point, labels typeface) {
	half := float64(s.pitch/2 - 1 - s.pitch/48)
	tile, hole := box(half, half, half/4), disc(0.3*float64(s.pitch)) // a marker hides the hole
	tints := map[puzzle.Marker]ink{puzzle.X: xHome, puzzle.O: oHome, puzzle.Gap: slate}
	for cell, m := range s.goal.cells {
		at := origin.Add(s.centre(cell))
		if m != puzzle.Wall {
			c.paint(tile, at, tints[m])
			c.paint(hole, at, night)
		}
		if cell.Row == 0 {
			labels.write(c, string(rune('a'+cell.Col)), image.Pt(at.X, origin.Y+s.gutter*3/8), middle, mist)
		}
		if cell.Col == 0 {
			labels.write(c, strconv.Itoa(cell.Row+1), image.Pt(origin.X+s.gutter/3, at.Y), middle, mist)
		}
	}
}

func (s gridScene) pieces(c *canvas, origin image.Point, p puzzle.Position, lifted puzzle.Move) {
	away, flying := lifted.Cell()
	for cell, m := range (gridView{Grid: p.(puzzle.Grid)}).cells {
		if !flying || cell != away {
			s.markers[m].draw(c, origin.Add(s.centre(cell)))
		}
	}
}

// flight slides a step, and bends a jump so that the marker passed stays in view.
func (s gridScene) flight(p puzzle.Position, m puzzle.Move) flight {
	g := p.(puzzle.Grid)
	from, _ := m.Cell()
	to := g.Gap()
	var arch image.Point
	switch {
	case from.Col-to.Col == 2 || to.Col-from.Col == 2:
		arch.Y = -s.pitch * 2 / 5
	case from.Row-to.Row == 2 || to.Row-from.Row == 2:
		arch.X = s.pitch * 2 / 5
	}
	return flight{
		caption: words.English().Say("render.filmMarker", words.Text("From", from.String()), words.Text("To", to.String())),
		piece:   s.markers[g.At(from)],
		at:      func(t float64) image.Point { return hop(s.centre(from), s.centre(to), arch, t) },
	}
}

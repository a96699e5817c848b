package render

import (
	"image"
	"math"

	"leapfrog/puzzle"
)

// stillScene is the animation's scene, drawn a little larger.
func (g gridView) stillScene() gridScene {
	return newGridScene(g, min(max(220/max(g.Rows(), g.Cols()), 16), 44)*2, 32)
}

func (g gridView) still() (*canvas, error) {
	s := g.stillScene()
	pitch := s.pitch
	// A phone shrinks the picture to about 300 pixels, so the labels keep their
	// share of its width whatever the board.
	size := max(float64(pitch*max(g.Rows(), g.Cols()))/21, 18)
	labels := newTypeface(min(size, 0.6*float64(pitch)))
	origin := image.Pt(stillMargin, stillMargin)
	c := newCanvas(s.size().Add(origin.Mul(2)), inks)
	at := func(cell puzzle.Cell) image.Point { return origin.Add(s.centre(cell)) }

	s.backdrop(c, origin, labels)
	r := markerRadius * float64(pitch)
	if g.moved {
		c.paint(outline(g.At(g.landed), r, 2+0.14*r), at(g.landed), snow)
	}
	s.pieces(c, origin, g.Grid, "")
	for cell, w := range g.movers {
		body := s.markers[g.At(cell)][:2] // without its cross or ring
		body.draw(c, at(cell))
		c.paint(w.arrowMask(r), at(cell), night)
	}
	corner := func(row, col int) image.Point {
		return at(puzzle.Cell{Row: row, Col: col}).Sub(image.Pt(pitch/2, pitch/2))
	}
	rule := func(from, to image.Point, with ink) { c.fill(image.Rectangle{from, to}.Inset(-2), with) }
	if w := g.window; w != (Window{}) {
		top, left, bottom, right := w.Top, w.Left, w.Top+w.Rows, w.Left+w.Cols
		rule(corner(top, left), corner(top, right), snow)
		rule(corner(top, left), corner(bottom, left), snow)
		rule(corner(bottom, left), corner(bottom, right), snow)
		rule(corner(top, right), corner(bottom, right), snow)
	}
	if g.cut > 0 {
		rule(corner(0, g.cut), corner(g.Rows(), g.cut), red)
	}
	if len(g.pointed) > 0 {
		half := float64(pitch / 2)
		border, badge := frame(half, half/4, max(half/9, 3)), alarm(0.36*half)
		for _, cell := range g.pointed {
			c.paint(border, at(cell), red)
		}
		for _, cell := range g.pointed {
			badge.draw(c, at(cell).Add(point(0.62*half, -0.62*half)))
		}
	}
	return c, nil
}

// arrowMask draws the way's sign for a marker of radius r: an arrow for a step
// and two triangles for a jump, as the emoji have them.
func (w way) arrowMask(r float64) *image.Alpha {
	reach := math.Hypot(float64(w.right), float64(w.down))
	cos, sin := float64(w.right)/reach, float64(w.down)/reach
	return shape(r, r, func(x, y float64) float64 {
		ahead, aside := (x*cos+y*sin)/r, math.Abs(y*cos-x*sin)/r
		triangle := func(base, tip, half float64) float64 {
			return max(base-ahead, (aside*(tip-base)+(ahead-tip)*half)/math.Hypot(tip-base, half))
		}
		if reach == 2 {
			return r * min(triangle(-0.56, 0.1, 0.52), triangle(0.04, 0.7, 0.52))
		}
		shaft := max(math.Abs(ahead+0.25)-0.35, aside-0.17)
		return r * min(shaft, triangle(0, 0.68, 0.54))
	})
}

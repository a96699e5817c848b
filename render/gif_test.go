package render

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math"
	"slices"
	"strings"
	"testing"

	"leapfrog/internal/testkit"
	"leapfrog/puzzle"
)

const (
	fiveByFive = "xxxxx/xxxxx/xx_oo/ooooo/ooooo"
	shortest   = "c2 c4 d4 d2 d1 d3 d5 d4 d2 d3 b3 b4 b2 b1 b3 b5 b4 b2 c2 c4 c5 c3 a3 " +
		"a4 a2 a1 a3 a5 a4 a2 c2 c4 e4 e2 e1 e3 e5 e4 e2 e3 c3 c1 c2 c4 c3"
)

func line(t testing.TB, position, typed string) (puzzle.Position, []puzzle.Move) {
	t.Helper()
	start := testkit.Position(t, position)
	moves, _, err := puzzle.ReadLine(start, typed)
	if err != nil {
		t.Fatal(err)
	}
	return start, moves
}

// watch plays an animation as a viewer would, and returns the pictures that it
// rests on. It fails on a frame too brief for browsers, which would slow it.
func watch(t *testing.T, start puzzle.Position, moves []puzzle.Move) []*image.RGBA {
	t.Helper()
	file, err := GIF(start, moves)
	if err != nil {
		t.Fatal(err)
	}
	if len(file) >= 1_000_000 {
		t.Errorf("the file has %d bytes", len(file))
	}
	film, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	if slices.Min(film.Delay) < 2 || len(film.Image) > 1 && film.LoopCount != 0 {
		t.Errorf("a frame lasts %d0 ms, and the loop count is %d", slices.Min(film.Delay), film.LoopCount)
	}
	screen := image.NewRGBA(image.Rect(0, 0, film.Config.Width, film.Config.Height))
	var rests []*image.RGBA
	for i, frame := range film.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		if film.Delay[i] > tick {
			rests = append(rests, &image.RGBA{Pix: slices.Clone(screen.Pix), Stride: screen.Stride, Rect: screen.Rect})
		}
	}
	if !rests[0].Opaque() {
		t.Error("the chat's own background shows through")
	}
	return rests
}

// pictured reports whether the picture shows p's pieces, each by its colour.
func pictured(f *film, picture *image.RGBA, p puzzle.Position) bool {
	is := func(at image.Point, want ink) bool {
		at = at.Add(f.origin)
		return picture.RGBAAt(at.X, at.Y) == inkColors()[want]
	}
	switch s := f.scene.(type) {
	case gridScene:
		for cell, m := range (gridView{Grid: p.(puzzle.Grid)}).cells {
			rim := s.centre(cell).Add(image.Pt(s.pitch*7/25, 0))
			if is(rim, orange) != (m == puzzle.X) || is(rim, sky) != (m == puzzle.O) {
				return false
			}
		}
	case coinScene:
		for place := 1; place <= s.Places(); place++ {
			// Of two points above a place, only a stack reaches the higher.
			coins := p.(puzzle.Coins).At(place)
			if is(s.spot(float64(place), s.stacked()/2), gold) != (coins > 0) || is(s.spot(float64(place), 1.3*s.stacked()), gold) != (coins == 2) {
				return false
			}
		}
	}
	return true
}

func TestGIFShowsEveryPositionOfTheLine(t *testing.T) {
	testkit.Slow(t)
	for position, typed := range map[string]string{
		fiveByFive:       shortest,
		"fore-and-aft":   "d3 b3 a3",
		"frogs":          "",
		"1111111111":     "4-1 6-9 8-3 2-5 7-10",
		"twelve-pennies": "12-3 7-4 10-6 8-1 9-5 11-2",
	} {
		p, moves := line(t, position, typed)
		f, err := newFilm(p, len(moves), true)
		if err != nil {
			t.Fatal(err)
		}
		rests := watch(t, p, moves)
		for i := range len(moves) + 1 {
			if i > 0 {
				p, _ = p.Play(moves[i-1])
			}
			if !pictured(f, rests[i], p) {
				t.Errorf("%s: the picture after %d moves is not of %v", position, i, p)
			}
		}
		last := rests[len(rests)-1]
		if praised := last.RGBAAt(margin, last.Rect.Dy()-22) == inkColors()[green]; praised != p.Won() {
			t.Errorf("%s: marked as solved: %t", position, praised)
		}
	}
}

// Under free rules a 5×5 game can wander for hundreds of moves.
func TestALongGameStaysSmall(t *testing.T) {
	testkit.Slow(t)
	start, moves := line(t, "grid:free:"+fiveByFive, strings.Repeat("a3 a1 c1 e1 e3 e5 c5 a5 ", 40))
	file, err := GIF(start, moves)
	if err != nil || len(file) >= 1_000_000 {
		t.Errorf("%d bytes, %v", len(file), err)
	}
}

func TestACoinFliesOverTheTwoItPasses(t *testing.T) {
	p := testkit.Position(t, "twelve-pennies")
	s, _ := viewOf(p, Marks{}).scene()
	for m, half := range map[puzzle.Move]string{"11-2": "top", "2-11": "top", "5-8": "bottom"} {
		if top := s.flight(p, m).at(0.5).Y < s.size().X/2; top != (half == "top") {
			t.Errorf("%s does not fly through the %s half", m, half)
		}
	}
}

func TestGIFRefusals(t *testing.T) {
	_, err := GIF(testkit.Position(t, fiveByFive), []puzzle.Move{"c2", "a1"})
	if bad, ok := errors.AsType[*puzzle.MoveError](err); !ok || bad.Number != 2 {
		t.Errorf("an illegal move gives %v", err)
	}
	if _, err := GIF(line(t, "grid:free:xx_oo", strings.Repeat("b1 c1 ", 501))); err == nil || !strings.Contains(err.Error(), "at most 1000 moves") {
		t.Errorf("1,002 moves give %v", err)
	}
	if _, err := GIF(testkit.Position(t, strings.Repeat("1", 41)), nil); err == nil || !strings.Contains(err.Error(), "at most 40 places") {
		t.Errorf("41 coins give %v", err)
	}
}

func TestGIFOfExtremeShapes(t *testing.T) {
	testkit.Slow(t)
	for _, p := range []puzzle.Position{
		square(t, 25), testkit.Position(t, "_"), testkit.Position(t, "x/x/_/o/o"), testkit.Position(t, "1"), testkit.Position(t, "coins:ring:1111"),
		testkit.Position(t, strings.Repeat("1", 40)), testkit.Position(t, "coins:ring:"+strings.Repeat("1", 40)),
	} {
		moves := p.Moves()[:min(len(p.Moves()), 1)]
		if picture := watch(t, p, moves)[0].Rect; picture.Dx() > 1400 || picture.Dy() > 1400 {
			t.Errorf("%s is drawn %v large", Title(p), picture.Size())
		}
	}
}

func TestTheSidesDifferWithoutColour(t *testing.T) {
	s, _ := viewOf(square(t, 5), Marks{}).scene()
	silhouette := func(m puzzle.Marker) []bool {
		c := newCanvas(image.Pt(80, 80), filmInks)
		s.(gridScene).markers[m].draw(c, image.Pt(40, 40))
		lit := make([]bool, len(c.Pix))
		for i, index := range c.Pix {
			lit[i] = ink(index) == orange || ink(index) == sky
		}
		return lit
	}
	x, o := silhouette(puzzle.X), silhouette(puzzle.O)
	either, one := 0, 0
	for i := range x {
		if x[i] || o[i] {
			either++
		}
		if x[i] != o[i] {
			one++
		}
	}
	if one*3 < either {
		t.Errorf("only %d of %d pixels tell an x from an o", one, either)
	}
}

// The measure, and the floor of 4.5 for text, are those of WCAG 2.
func TestContrast(t *testing.T) {
	luminance := func(c color.RGBA) float64 {
		linear := func(v uint8) float64 { return math.Pow((float64(v)/255+0.055)/1.055, 2.4) }
		return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
	}
	for back, fronts := range map[ink][]ink{
		night: {snow, mist, green, gold, orange, sky},
		xHome: {orange, sky}, oHome: {orange, sky}, slate: {orange, sky},
	} {
		for _, front := range fronts {
			if ratio := (luminance(inkColors()[front]) + 0.05) / (luminance(inkColors()[back]) + 0.05); ratio < 4.5 {
				t.Errorf("ink %d on ink %d has a contrast of %.1f", front, back, ratio)
			}
		}
	}
}

func BenchmarkGIF(b *testing.B) {
	for _, bc := range []struct{ name, position, line string }{
		{"5x5", fiveByFive, shortest},
		{"10-coins", "1111111111", "4-1 6-9 8-3 2-5 7-10"},
	} {
		b.Run(bc.name, func(b *testing.B) {
			start, moves := line(b, bc.position, bc.line)
			for b.Loop() {
				file, err := GIF(start, moves)
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(len(file))/1000, "kB")
			}
		})
	}
}

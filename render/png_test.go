package render

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"

	"leapfrog/internal/testkit"
	"leapfrog/puzzle"
)

func picture(t testing.TB, p puzzle.Position, m Marks) []byte {
	t.Helper()
	file, err := PNG(p, m)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func decode(t *testing.T, file []byte) *image.Paletted {
	t.Helper()
	decoded, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return decoded.(*image.Paletted)
}

func inked(picture *image.Paletted, at image.Point, with ink) bool {
	return picture.At(at.X, at.Y) == inkColors()[with]
}

func TestAPictureShowsEachMarkerAndWhichWayItCanGo(t *testing.T) {
	for position, typed := range map[string]string{fiveByFive: "", "3x5": "c1", "fore-and-aft": "d3", "frogs": "c1", "grid:free:xxx/x_o/ooo": "b1"} {
		p, m := played(t, position, typed)
		g := newGridView(p.(puzzle.Grid), m)
		shown, s := decode(t, picture(t, p, m)), g.stillScene()
		r := markerRadius * float64(s.pitch)
		at := func(c puzzle.Cell, x, y float64) image.Point {
			return s.centre(c).Add(point(stillMargin+x*r, stillMargin+y*r))
		}
		for c, marker := range g.cells {
			// Only a square reaches the corner.
			if inked(shown, at(c, 0.8, 0.8), orange) != (marker == puzzle.X) || inked(shown, at(c, 0.85, 0), sky) != (marker == puzzle.O) {
				t.Errorf("%s: %v is not drawn as %c", position, c, marker)
			}
		}
		for c, w := range g.movers {
			reach := float64(max(w.down, -w.down, w.right, -w.right))
			x, y := float64(w.right)/reach, float64(w.down)/reach
			// The front of either sign is wide, and the back is wide only for a jump.
			if !inked(shown, at(c, 0.15*x+0.3*y, 0.15*y+0.3*x), night) || inked(shown, at(c, -0.48*x+0.33*y, -0.48*y+0.33*x), night) != (reach == 2) {
				t.Errorf("%s: %v does not show %s", position, c, w.emoji)
			}
		}
	}
}

func TestAPictureShowsEachCoin(t *testing.T) {
	for position, typed := range map[string]string{"11111111": "5-2", strings.Repeat("1", 20): "", "twelve-pennies": "12-3 7-4"} {
		p, m := played(t, position, typed)
		c := newCoinView(p.(puzzle.Coins), m)
		shown, layout := decode(t, picture(t, p, m)), c.layout()
		for place := 1; place <= c.Places(); place++ {
			single, stack := inked(shown, layout.spot(place, 0), gold) && c.At(place) < 2, inked(shown, layout.spot(place, topOut), gold)
			if single != (c.At(place) == 1) || stack != (c.At(place) == 2) || inked(shown, layout.spot(place, targetOut), red) != c.isTarget(place) {
				t.Errorf("%s: place %d is drawn wrongly", position, place)
			}
		}
	}
}

func TestPicturesAreSmallAndOpaque(t *testing.T) {
	for _, p := range []puzzle.Position{
		testkit.Position(t, fiveByFive), chequers(t), testkit.Position(t, "_"), testkit.Position(t, "1"), testkit.Position(t, "coins:ring:1"), testkit.Position(t, "coins:ring:"+strings.Repeat("1", 20)),
	} {
		file := picture(t, p, Marks{Pointed: spots(p)})
		if shown := decode(t, file); len(file) >= 30_000 || !shown.Opaque() || max(shown.Rect.Dx(), shown.Rect.Dy()) > 1100 {
			t.Errorf("%v takes %d bytes and %v pixels", p, len(file), shown.Rect.Size())
		}
	}
	if _, err := PNG(testkit.Position(t, strings.Repeat("1", 21)), Marks{}); err == nil || !strings.Contains(err.Error(), "at most 20 places") {
		t.Errorf("21 coins give %v", err)
	}
}

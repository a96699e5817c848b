package render

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/gif"
	"slices"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

const maxFilmMoves = 1000

// GIF animates a line from start, with English captions. A server should draw
// through an [Animator], whose films have no words.
func GIF(start puzzle.Position, moves []puzzle.Move) ([]byte, error) {
	if err := checkLine(start, moves); err != nil {
		return nil, err
	}
	return animate(context.Background(), start, moves, true)
}

func checkLine(start puzzle.Position, moves []puzzle.Move) error {
	if len(moves) > maxFilmMoves {
		return words.Fail("render.filmTooLong", words.Int("Most", maxFilmMoves), words.Int("Moves", len(moves)))
	}
	_, err := puzzle.Replay(start, moves)
	return err
}

// animate draws a line that has passed [checkLine]. Without words, its
// captions are the moves as they are typed, and it suits every language.
func animate(ctx context.Context, start puzzle.Position, moves []puzzle.Move, worded bool) ([]byte, error) {
	caption := func(english, wordless string) string {
		if worded {
			return english
		}
		return wordless
	}
	f, err := newFilm(start, len(moves), worded)
	if err != nil {
		return nil, err
	}

	f.arrange(start, "", f.canvas.Rect)
	f.rest(0, caption(words.English().Say("render.filmStart"), ""), openingPause)
	p := start
	for i, m := range moves {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		next, _ := p.Play(m) // checked by the caller
		flight := f.scene.flight(p, m)
		flight.caption = caption(flight.caption, string(m))
		f.arrange(p, m, flight.piece.bounds(f.origin.Add(flight.at(0))))
		f.fly(i+1, flight)
		f.arrange(next, "", flight.piece.bounds(f.origin.Add(flight.at(1))))
		f.rest(i+1, flight.caption, f.pause)
		p = next
	}
	if p.Won() {
		f.solved = true
		f.rest(len(moves), caption(words.English().Say("render.filmSolved"), ""), 0)
	}
	f.Delay[len(f.Delay)-1] += closingPause

	var file bytes.Buffer
	if err := gif.EncodeAll(&file, &f.GIF); err != nil {
		return nil, err
	}
	return file.Bytes(), nil
}

// A scene draws one puzzle. Its points count from the board's top left.
type scene interface {
	size() image.Point
	// backdrop draws what no move changes.
	backdrop(c *canvas, origin image.Point, labels typeface)
	// legend says in English what the backdrop marks.
	legend(c *canvas, origin image.Point, labels typeface)
	// pieces draws p, without the piece that the move lifted, if any, picks up.
	pieces(c *canvas, origin image.Point, p puzzle.Position, lifted puzzle.Move)
	flight(p puzzle.Position, m puzzle.Move) flight
}

// A flight is one piece on its way.
type flight struct {
	caption string
	piece   sprite
	at      func(t float64) image.Point // for t from 0 to 1
}

// Times are in hundredths of a second.
const (
	tick         = 3
	openingPause = 150
	closingPause = 300
)

// Lengths are in pixels.
const (
	margin       = 24
	headerHeight = 56
	footerHeight = 72
	minWidth     = 340
)

// A film is an animation in the making. Each frame holds only what changed.
type film struct {
	gif.GIF
	scene  scene
	canvas *canvas
	origin image.Point // of the scene
	text   typeface
	empty  []uint8 // the canvas with no pieces and no caption
	board  []uint8 // the canvas with the pieces that stand, and no caption
	shown  []uint8 // the canvas as the frames so far leave it
	still  []uint8 // the board and its caption, under a piece in flight
	solved bool    // from here on, the caption celebrates
	moves  int
	ticks  int // frames in a flight
	pause  int // after each move
}

func newFilm(start puzzle.Position, moves int, worded bool) (*film, error) {
	scene, err := viewOf(start, Marks{}).scene()
	if err != nil {
		return nil, err
	}
	text, labels := newTypeface(22), newTypeface(16)
	board := scene.size()
	size := image.Pt(max(board.X+2*margin, minWidth), headerHeight+board.Y+footerHeight)
	f := &film{
		scene:  scene,
		canvas: newCanvas(size, filmInks),
		origin: image.Pt((size.X-board.X)/2, headerHeight),
		text:   text,
		shown:  make([]uint8, size.X*size.Y),
		moves:  moves,
		// Longer lines play faster, which bounds both the wait and the file.
		ticks: min(max(360/max(moves, 1), 1), 14),
		pause: min(max(1400/max(moves, 1), 20), 80),
	}
	f.Config = image.Config{ColorModel: f.canvas.Palette, Width: size.X, Height: size.Y}
	if worded {
		text.write(f.canvas, Title(start), image.Pt(margin, 32), leftEnd, snow)
	}
	scene.backdrop(f.canvas, f.origin, labels)
	if worded {
		scene.legend(f.canvas, f.origin, labels)
	}
	f.empty, f.board = slices.Clone(f.canvas.Pix), slices.Clone(f.canvas.Pix)
	return f, nil
}

// arrange puts p on the board, without the piece that is lifted. It repaints
// only the part that has changed, as a large grid has over a hundred pieces.
func (f *film) arrange(p puzzle.Position, lifted puzzle.Move, changed image.Rectangle) {
	c := f.canvas
	copy(c.Pix, f.board)
	c.clip = changed.Intersect(c.Rect)
	for y := c.clip.Min.Y; y < c.clip.Max.Y; y++ {
		at := c.PixOffset(c.clip.Min.X, y)
		copy(c.Pix[at:][:c.clip.Dx()], f.empty[at:])
	}
	f.scene.pieces(c, f.origin, p, lifted)
	c.clip = c.Rect
	copy(f.board, c.Pix)
}

// rest adds a frame of the board after some moves.
func (f *film) rest(played int, caption string, delay int) {
	f.draw(played, caption)
	f.shoot(delay)
}

// fly adds the frames between one position and the next. The first changes only
// the caption, so that no frame has to span both it and the board.
func (f *film) fly(number int, flight flight) {
	f.draw(number, flight.caption)
	f.still = append(f.still[:0], f.canvas.Pix...)
	for i := range f.ticks {
		t := float64(i) / float64(f.ticks)
		copy(f.canvas.Pix, f.still)
		flight.piece.draw(f.canvas, f.origin.Add(flight.at(t*t*(3-2*t)))) // slow at both ends
		f.shoot(tick)
	}
}

func (f *film) draw(played int, caption string) {
	c := f.canvas
	copy(c.Pix, f.board)

	letters, bar := snow, mist
	if f.solved {
		letters, bar = green, green
	}
	left, right, bottom := margin, c.Rect.Dx()-margin, c.Rect.Dy()
	f.text.write(c, caption, image.Pt(left, bottom-46), leftEnd, letters)
	f.text.write(c, fmt.Sprintf("%d / %d", played, f.moves), image.Pt(right, bottom-46), rightEnd, mist)
	done := left + (right-left)*played/max(f.moves, 1)
	c.fill(image.Rect(left, bottom-24, done, bottom-19), bar)
	c.fill(image.Rect(done, bottom-24, right, bottom-19), slate)
}

func (f *film) shoot(delay int) {
	f.Image = append(f.Image, f.canvas.changes(f.shown))
	f.Delay = append(f.Delay, delay)
	f.Disposal = append(f.Disposal, gif.DisposalNone)
}

func wordless(ctx context.Context, start puzzle.Position, moves []puzzle.Move) ([]byte, error) {
	return animate(ctx, start, moves, false)
}

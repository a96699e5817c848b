// Package render shows puzzle positions to people: as an ASCII [Board], in
// [Words] for a screen reader, as [Tiles] or [Keys] to tap, as a [PNG] and as an
// animated [GIF]. Those functions speak English; a [Painter] speaks any language.
//
// Everything here follows from the rules and from the caller's [Marks] alone,
// so nothing tells a good move from a bad one. The package does no I/O.
package render

import (
	"fmt"
	"strings"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// A Style is a way to show a board. Any other value is drawn as [ASCII].
type Style string

// The styles, by the names that players choose and profiles store.
const (
	ASCII   Style = "ascii"   // for a code block
	Emoji   Style = "emoji"   // the [Tiles] alone, or their emoji as text
	Picture Style = "picture" // a [PNG]
	Spoken  Style = "words"   // sentences, for a screen reader
)

// Marks say what should stand out on a board. Any field may be zero, and a
// mark that does not fit the board is left out.
type Marks struct {
	Moved   puzzle.Move     // the move just made
	From    puzzle.Position // the position before it
	Pointed []string        // the cells ("c2") or places ("7") that a reason points at
	Cut     int             // the column or place, from 1, that a reason draws a line after
	Window  Window          // the part that the tiles show
}

// A view is one kind of position with its marks, and all the ways to show it.
type view interface {
	title(v *words.Voice) string
	goal(v *words.Voice) string
	rule(v *words.Voice) string
	finish() (puzzle.Position, bool)

	fits(s Style) bool
	ascii() string
	emoji() string
	spoken(v *words.Voice) string
	legend(s Style, firstLook bool) []words.Phrase
	keys(v *words.Voice, held string) [][]Key
	tiles(held string) [][]Tile
	follow() Window
	still() (*canvas, error)
	scene() (scene, error)
}

// viewOf is the one place that knows the kinds of position.
func viewOf(p puzzle.Position, m Marks) view {
	switch p := p.(type) {
	case puzzle.Grid:
		return newGridView(p, m)
	case puzzle.Coins:
		return newCoinView(p, m)
	}
	panic(fmt.Sprintf("render: no view of %T", p))
}

// A Painter shows positions in one language and style.
type Painter struct {
	Voice *words.Voice
	Style Style
}

// Fits reports whether a style can show p on a phone. Where it cannot, a
// [Painter] gives [ASCII], which needs a code block. [Emoji] fits where the
// tiles are the whole board, and [Picture] any grid and up to 20 places.
func Fits(s Style, p puzzle.Position) bool { return viewOf(p, Marks{}).fits(s) }

func fitting(s Style, board view) Style {
	if !board.fits(s) {
		return ASCII
	}
	return s
}

// Text draws p, with no trailing spaces or final newline. For a [Picture] it
// gives the alt text: the board in words, within Discord's 1,024 characters.
//
// [ASCII] and [Emoji] boards hold no words. An ASCII board is at most 28
// columns wide for grids of up to 11 columns and for any coins.
func (pt Painter) Text(p puzzle.Position, m Marks) string {
	board := viewOf(p, m)
	switch fitting(pt.Style, board) {
	case Spoken:
		return board.spoken(pt.Voice)
	case Picture:
		return clip(board.spoken(pt.Voice), maxAltText)
	case Emoji:
		return board.emoji()
	}
	return board.ascii()
}

// Legend says in one line what the signs on a board mean. After a first
// look it explains only the marks. It may be empty, and holds no markup.
func (pt Painter) Legend(p puzzle.Position, m Marks, firstLook bool) string {
	board := viewOf(p, m)
	var notes []string
	for _, note := range board.legend(fitting(pt.Style, board), firstLook) {
		notes = append(notes, pt.Voice.Phrase(note))
	}
	return strings.Join(notes, pt.Voice.Say("draw.legendBreak"))
}

// Title names the puzzle in a few words that fit anywhere in a sentence, such
// as "5×5 grid" or "18 coins on 15 places". No move changes it.
func (pt Painter) Title(p puzzle.Position) string { return viewOf(p, Marks{}).title(pt.Voice) }

// Goal says what wins, in words that hold from any start.
func (pt Painter) Goal(p puzzle.Position) string { return viewOf(p, Marks{}).goal(pt.Voice) }

// Rule says in two sentences how a piece moves.
func (pt Painter) Rule(p puzzle.Position) string { return viewOf(p, Marks{}).rule(pt.Voice) }

// Finish returns the position that wins, if the goal names exactly one. Coins
// without target places may end in many ways, and have none.
func Finish(p puzzle.Position) (puzzle.Position, bool) { return viewOf(p, Marks{}).finish() }

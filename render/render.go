// Package render shows puzzle positions to people: as an ASCII [Board], in
// [Words] for a screen reader, as [Keys] to tap, and as an animated [GIF].
//
// It also holds the wording of each puzzle ([Title], [Goal], [Rule]), so that
// a caller needs to know nothing about any particular one. Everything here
// follows from the rules alone and never tells a good move from a bad one. The
// package does no I/O.
package render

import (
	"fmt"

	"leapfrog/puzzle"
)

// A view is one kind of position, with all the ways to show it.
type view interface {
	board() string
	words() string
	title() string
	goal() string
	rule() string
	finish() (puzzle.Position, bool)
	keys(held string) [][]Key
	scene() (scene, error)
}

// viewOf is the one place that knows the kinds of position.
func viewOf(p puzzle.Position) view {
	switch p := p.(type) {
	case puzzle.Grid:
		return gridView{p}
	case puzzle.Coins:
		return coinView{p}
	}
	panic(fmt.Sprintf("render: no view of %T", p))
}

// Board draws p in plain ASCII, with no trailing spaces or final newline. Grids
// up to 11×11 and coins on up to 20 places are at most 28 columns wide, so a
// phone does not wrap them.
func Board(p puzzle.Position) string { return viewOf(p).board() }

// Words describes the board in plain sentences, for a screen reader.
func Words(p puzzle.Position) string { return viewOf(p).words() }

// Title names the puzzle in a few words that fit anywhere in a sentence, such
// as "5×5 grid" or "12 coins in a ring". No move changes it.
func Title(p puzzle.Position) string { return viewOf(p).title() }

// Goal says in one sentence what wins.
func Goal(p puzzle.Position) string { return viewOf(p).goal() }

// Rule says in two sentences how a piece moves.
func Rule(p puzzle.Position) string { return viewOf(p).rule() }

// Finish returns the position that wins, if the goal names exactly one. Coins
// without target places may end in many ways, and have none.
func Finish(p puzzle.Position) (puzzle.Position, bool) { return viewOf(p).finish() }

// A Key is a button for playing by taps. With neither Move nor Hold it is
// disabled.
type Key struct {
	Label string
	Move  puzzle.Move // the move that the key plays
	Hold  string      // the first tap of two: pass it to [Keys] for the next keys
}

const (
	keyRows    = 4
	keysPerRow = 5
)

// Keys returns the buttons that play p: at most four rows of five, none empty.
// held is the Hold of the key last tapped; any other value means that nothing
// is held.
//
// A grid always has the same eight keys, a step and a jump in each direction.
// Coins take one tap where every move of the shape fits (rows of up to 12
// places, rings of up to 10), and otherwise two: the coin, then where it lands.
// Past 20 places, only the first 20 coins that can move get a key.
func Keys(p puzzle.Position, held string) [][]Key { return viewOf(p).keys(held) }

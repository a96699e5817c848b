// Package render shows puzzle positions to people: as an ASCII [Board], in
// [Words] for a screen reader, as [Keys] to tap, and as an animated [GIF].
//
// It also holds the wording of each puzzle ([Title], [Goal], [Rule]), so that
// a caller needs to know nothing about any particular one. Everything here
// follows from the rules alone and never tells a good move from a bad one. The
// package does no I/O.
package render

import (
	"leapfrog/internal/draw"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// Board draws p in plain ASCII, with no trailing spaces or final newline. Grids
// up to 11×11 and coins on up to 20 places are at most 28 columns wide, so a
// phone does not wrap them.
func Board(p puzzle.Position) string { return draw.ReleasedBoard(p) }

// Lettered draws g as [Board] does, with a letter in place of what each of the
// given cells holds.
func Lettered(g puzzle.Grid, letters map[puzzle.Cell]byte) string {
	return draw.ReleasedLettered(g, letters)
}

// Words describes the board in plain sentences, for a screen reader.
func Words(p puzzle.Position) string { return draw.ReleasedWords(p) }

// Title names the puzzle in a few words that fit anywhere in a sentence, such
// as "5×5 grid" or "12 coins in a ring". No move changes it.
func Title(p puzzle.Position) string { return draw.ReleasedTitle(p) }

// Goal says in one sentence what wins.
func Goal(p puzzle.Position) string { return draw.ReleasedGoal(p) }

// Rule says in two sentences how a piece moves.
func Rule(p puzzle.Position) string { return draw.ReleasedRule(p) }

// Finish returns the position that wins, if the goal names exactly one. Coins
// without target places may end in many ways, and have none.
func Finish(p puzzle.Position) (puzzle.Position, bool) { return draw.Finish(p) }

// A Key is a button for playing by taps. With neither Move nor Hold it is
// disabled.
type Key struct {
	Label string
	Move  puzzle.Move // the move that the key plays
	Hold  string      // the first tap of two: pass it to [Keys] for the next keys
}

// Keys returns the buttons that play p: at most four rows of five, none empty.
// held is the Hold of the key last tapped; any other value means that nothing
// is held.
//
// A grid always has the same eight keys, a step and a jump in each direction.
// Coins take one tap where every move of the shape fits (rows of up to 12
// places, rings of up to 10), and otherwise two: the coin, then where it lands.
// Past 20 places, only the first 20 coins that can move get a key.
func Keys(p puzzle.Position, held string) [][]Key {
	var rows [][]Key
	for _, keys := range draw.Keys(words.English(), draw.ASCII, p, held) {
		row := make([]Key, len(keys))
		for i, k := range keys {
			row[i] = Key{Label: k.Label, Move: k.Move, Hold: k.Hold}
		}
		rows = append(rows, row)
	}
	return rows
}

// GIF animates a line from start, move by move, in a loop. The picture has its
// own background, and the two sides of a grid differ in shape as well as in
// colour. The line need not win; an illegal move gives a [*puzzle.MoveError].
// It draws up to 1,000 moves, and coins on up to 40 places.
func GIF(start puzzle.Position, moves []puzzle.Move) ([]byte, error) { return draw.GIF(start, moves) }

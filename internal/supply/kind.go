package supply

import (
	"strings"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// A Kind is one of the two puzzles, as /race names it.
type Kind string

// The kinds.
const (
	Grid  Kind = "grid"
	Coins Kind = "coins"
)

// Kinds lists them.
func Kinds() []Kind { return []Kind{Grid, Coins} }

// KindOf returns the kind of p, with which its full form begins.
func KindOf(p puzzle.Position) Kind {
	kind, _, _ := strings.Cut(p.String(), ":")
	return Kind(kind)
}

// An offer is what the bot makes of a position's size.
type offer struct {
	tooLarge error                                     // nil if a phone can show it
	classic  func(larger int) (puzzle.Position, error) // the classic start that is some sizes larger
}

// offerOf has a case for each kind of puzzle.
func offerOf(p puzzle.Position) (o offer) {
	switch p := p.(type) {
	case puzzle.Grid:
		o.classic = func(n int) (puzzle.Position, error) { return puzzle.NewGrid(p.Rows()+2*n, p.Rows()+2*n, p.Rules()) }
		if max(p.Rows(), p.Cols()) > MaxSize {
			o.tooLarge = words.Fail("start.gridTooLarge", words.Int("Most", MaxSize))
		}
	case puzzle.Coins:
		o.classic = func(n int) (puzzle.Position, error) { return puzzle.NewCoins(p.Count() + 2*n) }
		if p.Places() > MaxPlaces {
			o.tooLarge = words.Fail("start.tooManyCoins", words.Int("Most", MaxPlaces))
		}
	default:
		panic("supply: a kind of puzzle that it does not know")
	}
	return o
}

// A Level is how hard a puzzle is, as /race names it.
type Level string

// The levels.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
)

// Levels lists them.
func Levels() []Level { return []Level{Easy, Medium, Hard} }

package supply

import (
	"strings"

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

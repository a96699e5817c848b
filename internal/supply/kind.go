package supply

import (
	"strings"

	"leapfrog/internal/teach"
	"leapfrog/puzzle"
)

// A Kind is the name of one of [teach.Kinds].
type Kind string

// Kinds lists them. The first is played where none is chosen.
func Kinds() (names []Kind) {
	for _, k := range teach.Kinds() {
		names = append(names, Kind(k.Name))
	}
	return names
}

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

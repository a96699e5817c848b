// Package generator supplies fresh puzzles for races and dailies.
//
// They come from a table that the program in gen/ makes by exhaustive search,
// so every par is proven and no player waits for a search. No puzzle stands in
// the table twice, even as a mirror image.
package generator

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"

	"leapfrog/puzzle"
)

//go:generate go run ./gen puzzles.tsv

//go:embed puzzles.tsv
var table string

// A Kind is one of the two puzzles, as /race names it.
type Kind string

// The kinds.
const (
	Grid  Kind = "grid"
	Coins Kind = "coins"
)

// A Level is how hard a puzzle is, as /race names it.
type Level string

// The levels.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
)

// A Puzzle is a position that can be won.
type Puzzle struct {
	Start puzzle.Position
	Par   int // the fewest moves that win, proven
	Level Level
}

// Pool lists the race puzzles of one kind and level, in a steady order, or
// none if there is no such kind or level. The slice is the caller's own.
func Pool(kind Kind, level Level) []Puzzle {
	return read("race\t" + string(level) + "\t" + string(kind) + ":")
}

// Daily lists the puzzles kept for dailies, grids and coins together, in a
// steady order. None is in any [Pool]. The slice is the caller's own.
func Daily() []Puzzle { return read("daily\t") }

// read parses the rows of the table that start with prefix.
func read(prefix string) []Puzzle {
	var puzzles []Puzzle
	for row := range strings.Lines(table) {
		if !strings.HasPrefix(row, prefix) {
			continue
		}
		fields := strings.Fields(row) // use, level, position, par, longest, odds
		start, errStart := puzzle.Parse(fields[2])
		par, errPar := strconv.Atoi(fields[3])
		if errStart != nil || errPar != nil {
			panic(fmt.Sprintf("generator: the built-in table has a bad row: %q", row))
		}
		puzzles = append(puzzles, Puzzle{Start: start, Par: par, Level: Level(fields[1])})
	}
	return puzzles
}

// Package generator supplies fresh puzzles: pools for races and dailies, and a
// rated supply for training, duels and events.
//
// They come from tables that the program in gen/ makes by exhaustive search,
// so every par is proven and no player waits for a search. No puzzle stands in
// the tables twice, even as a mirror image.
package generator

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"leapfrog/puzzle"
)

//go:generate go run ./gen .

//go:embed puzzles.tsv
var table string

// A Kind is one of the two puzzles, as /race names it.
type Kind string

// The kinds.
const (
	Grid  Kind = "grid"
	Coins Kind = "coins"
)

// KindOf returns the kind of p. It panics on a kind that it does not know.
func KindOf(p puzzle.Position) Kind {
	switch p.(type) {
	case puzzle.Grid:
		return Grid
	case puzzle.Coins:
		return Coins
	}
	panic(fmt.Sprintf("generator: %T is no known kind of puzzle", p))
}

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
func Pool(kind Kind, level Level) []Puzzle { return slices.Clone(pools().races[race{kind, level}]) }

// Daily lists the puzzles kept for dailies, grids and coins together, in a
// steady order. None is in any [Pool]. The slice is the caller's own.
func Daily() []Puzzle { return slices.Clone(pools().daily) }

type race struct {
	kind  Kind
	level Level
}

type parsedTable struct {
	races map[race][]Puzzle
	daily []Puzzle
}

// pools is the table, parsed on first use and never changed.
var pools = sync.OnceValue(func() parsedTable {
	parsed := parsedTable{races: map[race][]Puzzle{}}
	for row := range strings.Lines(table) {
		use, _, _ := strings.Cut(row, "\t")
		switch use {
		case "daily":
			parsed.daily = append(parsed.daily, parseRow(row))
		case "race":
			p := parseRow(row)
			key := race{KindOf(p.Start), p.Level}
			parsed.races[key] = append(parsed.races[key], p)
		}
	}
	return parsed
})

func parseRow(row string) Puzzle {
	fields := strings.Fields(row) // use, level, position, par, longest, odds
	start, errStart := puzzle.Parse(fields[2])
	par, errPar := strconv.Atoi(fields[3])
	if errStart != nil || errPar != nil {
		panic(fmt.Sprintf("generator: the built-in table has a bad row: %q", row))
	}
	return Puzzle{Start: start, Par: par, Level: Level(fields[1])}
}

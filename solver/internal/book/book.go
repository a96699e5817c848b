// Package book holds lines that were searched for in advance.
package book

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"

	"leapfrog/puzzle"
	"leapfrog/solver/internal/board"
)

// Text is the book: on each line a position in full form, a number of
// moves that no win can beat, and a win, with tabs between.
//
//go:embed book.tsv
var Text string

// Lookup finds a position, or its mirror image, anywhere along the book's
// lines, and returns the shortest way on. No tail of a line is further from
// the shortest than the whole is, which gives atLeast.
func Lookup(g puzzle.Grid) (moves []puzzle.Move, atLeast int, ok bool) {
	b := board.Of(g)
	mirror := b.Mirrored()
	var best board.Line
	for entry := range strings.Lines(Text) {
		start, rest, _ := strings.Cut(entry, "\t")
		if !alike(start, &b) {
			continue
		}
		bound, text, _ := strings.Cut(rest, "\t")
		from, line := read(start, text, &b)
		tail, found := from.After(line, b)
		if !found {
			tail, found = from.After(line, mirror)
			for i := range tail {
				tail[i] = len(b.Cells) - 1 - tail[i]
			}
		}
		if !found {
			continue
		}
		if !ok || len(tail) < len(best) {
			best, ok = tail, true
		}
		least, _ := strconv.Atoi(bound)
		atLeast = max(atLeast, least-(len(line)-len(tail)))
		if atLeast == len(best) {
			break
		}
	}
	return b.Notation(best), atLeast, ok
}

// alike reports whether a written position has the rules and the size of b.
func alike(position string, b *board.Board) bool {
	rules, rows, _ := strings.Cut(strings.TrimPrefix(position, "grid:"), ":")
	return rules == string(b.Rules) && len(rows) == b.Rows*(b.Cols+1)-1 && strings.Count(rows, "/") == b.Rows-1
}

// read takes in an entry that is alike b. It checks nothing, which the tests do.
func read(position, moves string, b *board.Board) (board.Board, board.Line) {
	from := *b
	from.Cells = []puzzle.Marker(strings.ReplaceAll(position[strings.LastIndexByte(position, ':')+1:], "/", ""))
	from.Gap = slices.Index(from.Cells, puzzle.Gap)
	line := make(board.Line, 0, len(moves)/3)
	for m := range strings.FieldsSeq(moves) {
		row := 0
		for _, digit := range m[1:] {
			row = 10*row + int(digit-'0')
		}
		line = append(line, (row-1)*b.Cols+int(m[0]-'a'))
	}
	return from, line
}

package solver

import (
	"leapfrog/puzzle"
	"leapfrog/solver/internal/book"
)

//go:generate go run ./internal/book/generate internal/book/book.tsv

// Known answers from the book, without a search, and reports whether it could.
// The book has the classic starts of sizes 3 to 13 (3 and 5 under free rules),
// the shelf's grids, the first moves of 7×7, and every position along their
// lines. All are proven shortest but that of standard 13×13.
func Known(p puzzle.Position) (Result, bool) {
	g, ok := p.(puzzle.Grid)
	if !ok {
		return Result{}, false
	}
	moves, atLeast, ok := book.Lookup(g)
	if !ok {
		return Result{}, false
	}
	return Result{Status: Solved, Moves: moves, AtLeast: atLeast, Optimal: atLeast == len(moves)}, true
}

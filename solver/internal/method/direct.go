// Package method builds the answers that need no search: the direct and the
// rotation method, and the weave, which is shorter than either.
package method

import "leapfrog/puzzle"

// Direct returns the books' line for the classic start on a board with odd
// sides: swap the middle row, and each column when the gap first stands in it.
// It is legal under all rules, and takes time linear in its length.
func Direct(rows, cols int) []puzzle.Move {
	column, middle := frogs(rows/2), rows/2
	moves := make([]puzzle.Move, 0, cols*len(column)+cols*cols)
	swapped := make([]bool, cols)
	swap := func(col int) {
		if swapped[col] {
			return
		}
		swapped[col] = true
		for _, row := range column {
			moves = append(moves, puzzle.Cell{Row: row, Col: col}.Move())
		}
	}
	swap(cols / 2)
	for _, col := range frogs(cols / 2) {
		moves = append(moves, puzzle.Cell{Row: middle, Col: col}.Move())
		swap(col)
	}
	return moves
}

// frogs swaps m markers with m others in a line, in m(m+2) moves, and returns
// the gap's places. The colours take turns of 1, 2, … m, m, m, … 2, 1 moves.
// A growing turn ends with a step and a shrinking one starts with a step; all
// else is jumps.
func frogs(m int) []int {
	places := make([]int, 0, m*(m+2))
	gap, way := m, -1
	move := func(reach, times int) {
		for range times {
			gap += way * reach
			places = append(places, gap)
		}
	}
	for n := 1; n <= m; n, way = n+1, -way {
		move(2, n-1)
		move(1, 1)
	}
	move(2, m)
	for n := m; n >= 1; n-- {
		way = -way
		move(1, 1)
		move(2, n-1)
	}
	return places
}

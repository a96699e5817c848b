package board

import "leapfrog/puzzle"

// AtLeast returns a number of moves that no one-way line between two boards can
// beat. It takes no search, and so serves boards of any size.
func AtLeast(from, to *Board) int {
	flippedFrom, flippedTo := from.Transposed(), to.Transposed()
	steps := max(0, fewestSteps(from, to), fewestSteps(&flippedFrom, &flippedTo))
	return (Distance(from, to) + steps + 1) / 2
}

// fewestSteps counts the turns of the gap. A cell changes colour only when one
// colour leaves it and the other comes straight in. Those two moves cannot both
// be jumps along the column, since the second would move the same marker back.
// So each change needs a step or a sideways jump, and the cuts limit the latter.
//
// One such move serves two changes only if it joins a cell that must become o
// with one that must become x, just south of it or up to two cells east.
func fewestSteps(from, to *Board) int {
	becomes := func(row, col int, m puzzle.Marker) bool {
		return to.At(row, col) == m && heading(from.At(row, col)) == -heading(m)
	}
	needed := 0
	for row := range from.Rows {
		for col := range from.Cols {
			shared := becomes(row+1, col, puzzle.X) || becomes(row, col+1, puzzle.X) || becomes(row, col+2, puzzle.X)
			if becomes(row, col, puzzle.X) || becomes(row, col, puzzle.O) && !shared {
				needed++
			}
		}
	}
	sideways := 0
	for _, cut := range Cuts(from, to) {
		sideways += cut.X + cut.O
	}
	return needed - sideways/2
}

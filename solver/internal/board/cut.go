package board

import "leapfrog/puzzle"

// A Cut lies between two neighbouring columns. Markers cross it one way only,
// so counting them tells how many still have to.
type Cut struct {
	X int // x's that must still cross east; negative if too many have
	O int // o's that must still cross west; likewise
}

// Cuts returns the cut on the west side of each column, and last the east edge.
func Cuts(from, to *Board) []Cut {
	cuts := make([]Cut, from.Cols+1)
	for col := range from.Cols {
		cut := cuts[col]
		for i := col; i < len(from.Cells); i += from.Cols {
			switch from.Cells[i] {
			case puzzle.X:
				cut.X++
			case puzzle.O:
				cut.O--
			}
			switch to.Cells[i] {
			case puzzle.X:
				cut.X--
			case puzzle.O:
				cut.O++
			}
		}
		cuts[col+1] = cut
	}
	return cuts
}

// Distance returns how far the markers must travel in all: one for each step
// and two for each jump of any one-way line between the boards.
func Distance(from, to *Board) int {
	distance := 0
	for i := range from.Cells {
		cell := from.Cell(i)
		distance += (cell.Row + cell.Col) * (heading(to.Cells[i]) - heading(from.Cells[i]))
	}
	return distance
}

// heading is 1 for a marker that goes east or south, and -1 for one that goes west or north.
func heading(m puzzle.Marker) int {
	switch m {
	case puzzle.X:
		return 1
	case puzzle.O:
		return -1
	}
	return 0
}

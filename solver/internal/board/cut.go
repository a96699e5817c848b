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

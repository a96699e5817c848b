package teach

import (
	"slices"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// swapLength is the fewest moves that swap the two sides of a line of cells.
func swapLength(cells int) int { return cells / 2 * (cells/2 + 2) }

// directPlan recognises a win from a classic start that swaps the middle row,
// and each column in one go when the gap first stands in it.
func directPlan(start puzzle.Grid, line []puzzle.Move) (plan, bool) {
	rows, cols := start.Rows(), start.Cols()
	perColumn := swapLength(rows)
	if len(line) != cols*perColumn+swapLength(cols) || !wins(start, line) {
		return plan{}, false
	}
	if rows == 1 || cols == 1 {
		return frogsPlan(max(rows, cols) / 2), true
	}

	p := plan{idea: []words.Phrase{words.New("explain.directLine"), words.New("explain.directGrid")}}
	swapped := make([]bool, cols)
	name := words.ID("explain.stageFirstColumn")
	for played, gap := 0, start.Gap(); played < len(line); {
		// The gap ends each move on the cell that the move names.
		length, strays := 1, func(m puzzle.Move) bool { return cellOf(m).Row != rows/2 }
		if !swapped[gap.Col] {
			length, strays = perColumn, func(m puzzle.Move) bool { return cellOf(m).Col != gap.Col }
			p.stages = append(p.stages, stage{name: words.New(name, column("Column", gap.Col)), end: played + length})
			swapped[gap.Col], name = true, "explain.stageColumn"
		}
		if gap.Row != rows/2 || played+length > len(line) || slices.ContainsFunc(line[played:played+length], strays) {
			return plan{}, false
		}
		played += length
		gap = cellOf(line[played-1])
	}
	p.stages = append(p.stages, stage{name: words.New("explain.stageMiddleRow"), end: len(line)})
	return p, true
}

// frogsPlan is for one line with m markers a side. Its turns are 1, 2, … m
// moves long, then m jumps, and then m, … 2, 1 moves.
func frogsPlan(m int) plan {
	mixing := m * (m + 1) / 2
	return plan{
		idea: []words.Phrase{words.New("explain.frogsIdea"), words.New("explain.frogsTurns")},
		stages: []stage{
			{name: words.New("explain.stageMix"), end: mixing},
			{name: words.New("explain.stageCross"), end: mixing + m},
			{name: words.New("explain.stageSort"), end: 2*mixing + m},
		},
	}
}

// cellOf is for a move that is known to be legal on a grid.
func cellOf(m puzzle.Move) puzzle.Cell {
	c, _ := m.Cell()
	return c
}

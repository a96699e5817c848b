package teach

import (
	"slices"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// A lineRule is one part of the rule for a single line.
type lineRule int

const (
	jump lineRule = iota
	step
	choose
)

// method: "Swap the gap's column if it is not swapped yet; otherwise make
// one move in the middle row."
func (g grid) method() ([]puzzle.Move, words.Phrase) {
	if g.Rules() == puzzle.Free { // there it could go round in circles
		return nil, words.Phrase{}
	}
	along, tips := puzzle.Cell{Row: 1}, [...]words.ID{"lesson.tipColumnJump", "lesson.tipColumnStep", "lesson.tipColumnChoose"}
	if columnSwapped(g.Grid) {
		if g.Gap().Row != g.Rows()/2 {
			return nil, words.Phrase{}
		}
		along, tips = puzzle.Cell{Col: 1}, [...]words.ID{"lesson.tipRowJump", "lesson.tipRowStep", "lesson.tipRowChoose"}
	}
	if g.Rows() == 1 || g.Cols() == 1 {
		tips = [...]words.ID{"lesson.tipJump", "lesson.tipStep", "lesson.tipChoose"}
	}
	moves, rule := lineMethod(g.Grid, along)
	return moves, words.New(tips[rule], column("Column", g.Gap().Col))
}

// columnSwapped: the gap's column "has its o's above the gap and its x's below".
func columnSwapped(g puzzle.Grid) bool {
	gap := g.Gap()
	for row := range g.Rows() {
		m := g.At(puzzle.Cell{Row: row, Col: gap.Col})
		if row < gap.Row && m == puzzle.X || row > gap.Row && m == puzzle.O {
			return false
		}
	}
	return true
}

// lineMethod: "Jump over the other kind if you can, and if you cannot, step.
// When there are two steps, avoid the one that puts the gap between an x and an o."
func lineMethod(g puzzle.Grid, along puzzle.Cell) ([]puzzle.Move, lineRule) {
	gap, legal := g.Gap(), g.Moves()
	var jumps, steps, safeSteps []puzzle.Move
	for _, way := range [...]int{-1, 1} {
		near := puzzle.Cell{Row: gap.Row + way*along.Row, Col: gap.Col + way*along.Col}
		far := puzzle.Cell{Row: near.Row + way*along.Row, Col: near.Col + way*along.Col}
		// A step from near puts the gap between that marker and the one on far.
		mixed := g.At(far) != puzzle.Wall && g.At(far) != g.At(near)
		if mixed && slices.Contains(legal, far.Move()) {
			jumps = append(jumps, far.Move())
		}
		if slices.Contains(legal, near.Move()) {
			steps = append(steps, near.Move())
			if !mixed {
				safeSteps = append(safeSteps, near.Move())
			}
		}
	}
	switch {
	case len(jumps) > 0:
		return jumps, jump
	case len(steps) == 2 && len(safeSteps) < 2:
		return safeSteps, choose
	}
	return steps, step
}

package puzzle

import (
	"leapfrog/internal/words"
)

// A foul is a rule that a grid move breaks. Listing the legal moves finds
// many, so the words are made only when Play needs them.
type foul int

const (
	fair foul = iota
	noCell
	fromGap
	notInLine
	tooFar
	backwards
	overWall
	overOwn
)

// judge returns the first rule broken by moving the marker on from into gap.
func (g Grid) judge(from, gap Cell) foul {
	marker := g.At(from)
	down, right := gap.Row-from.Row, gap.Col-from.Col
	reach := down + right // positive towards the south or east
	switch {
	case marker == Wall:
		return noCell
	case marker == Gap:
		return fromGap
	case down != 0 && right != 0:
		return notInLine
	case reach < -2 || reach > 2:
		return tooFar
	case g.rules != Free && (marker == X) != (reach > 0):
		return backwards
	case reach == -1 || reach == 1:
		return fair
	}
	over := g.At(Cell{Row: from.Row + down/2, Col: from.Col + right/2})
	switch {
	case over == Wall:
		return overWall
	case over == marker && g.rules == Classic:
		return overOwn
	}
	return fair
}

// explain returns the error for a foul.
func (g Grid) explain(f foul, from, gap Cell) error {
	cell, into := words.Text("Cell", from.String()), words.Text("Gap", gap.String())
	switch f {
	case noCell:
		return words.Fail("rule.noCell", cell)
	case fromGap:
		return words.Fail("rule.fromGap", cell)
	case notInLine:
		return words.Fail("rule.notInLine", cell, into)
	case tooFar:
		return words.Fail("rule.tooFar", cell, into)
	case overWall:
		return words.Fail("rule.overWall", cell, into)
	case overOwn:
		return words.Fail("rule.overOwn", words.Text("Side", string(rune(g.At(from)))))
	}
	if g.At(from) == X {
		return words.Fail("rule.xBackwards")
	}
	return words.Fail("rule.oBackwards")
}

// Moves lists the legal moves in the reading order of their cells.
func (g Grid) Moves() []Move {
	if g.Won() {
		return nil
	}
	var moves []Move
	gap := g.Gap()
	for _, d := range [...]Cell{{-2, 0}, {-1, 0}, {0, -2}, {0, -1}, {0, 1}, {0, 2}, {1, 0}, {2, 0}} {
		if from := (Cell{Row: gap.Row + d.Row, Col: gap.Col + d.Col}); g.judge(from, gap) == fair {
			moves = append(moves, from.Move())
		}
	}
	return moves
}

// Play moves the marker that m names into the gap.
func (g Grid) Play(m Move) (Position, error) {
	from, ok := m.Cell()
	if !ok {
		return nil, unreadable(g, "rule.gridMove")
	}
	if g.Won() {
		return nil, errSolved
	}
	gap := g.Gap()
	if f := g.judge(from, gap); f != fair {
		return nil, g.explain(f, from, gap)
	}
	cells := []byte(g.cells)
	cells[g.index(gap)], cells[g.index(from)] = cells[g.index(from)], byte(Gap)
	g.cells = string(cells)
	return g, nil
}

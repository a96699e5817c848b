package puzzle

import (
	"errors"
	"fmt"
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
	switch over := g.At(Cell{Row: from.Row + down/2, Col: from.Col + right/2}); {
	case over == Wall:
		return overWall
	case over == marker && g.rules == Classic:
		return overOwn
	}
	return fair
}

// explain puts a foul into words.
func (g Grid) explain(f foul, from, gap Cell) error {
	switch f {
	case noCell:
		return fmt.Errorf("this board has no cell %v", from)
	case fromGap:
		return fmt.Errorf("%v is the gap; name the marker that moves into it", from)
	case notInLine:
		return fmt.Errorf("%v is not in the row or column of the gap at %v; markers never move diagonally", from, gap)
	case tooFar:
		return fmt.Errorf("%v is too far from the gap at %v; a marker steps one cell or jumps over one marker", from, gap)
	case overWall:
		return fmt.Errorf("%v cannot jump to %v: there is no cell between them", from, gap)
	case overOwn:
		return fmt.Errorf("under classic rules %c jumps only over the other side's markers", g.At(from))
	}
	if g.At(from) == X {
		return errors.New("x moves only east or south")
	}
	return errors.New("o moves only north or west")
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

var errGridMove = errors.New("a move is the cell of a marker, like c2")

// Play moves the marker that m names into the gap.
func (g Grid) Play(m Move) (Position, error) {
	from, ok := m.Cell()
	if !ok {
		return nil, errGridMove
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

// read takes a cell, and with it the gap if that follows as its destination.
func (g Grid) read(tokens []token) (Move, []token, error) {
	first, rest := tokens[0], tokens[1:]
	m := Move(first.text)
	if first.kind != cellToken {
		return m, nil, errGridMove
	}
	if len(rest) == 0 || rest[0].kind != cellToken || rest[0].joint == apart {
		return m, rest, nil
	}
	gap := g.Gap().String()
	switch {
	case rest[0].text == gap:
		return m, rest[1:], nil
	case rest[0].joint == worded:
		return m, nil, fmt.Errorf("%s is not the gap; a marker moves only into the gap, now at %s", clip(rest[0].text), gap)
	}
	return m, rest, nil
}

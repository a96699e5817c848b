// Package board is the marker swap as the searches see it: a mutable array of
// cells, with moves as cell numbers.
package board

import (
	"slices"

	"leapfrog/puzzle"
)

// A Line is a list of moves: the numbers, in reading order, of the cells that
// the gap goes to.
type Line []int

// A Board is a position that is changed in place.
type Board struct {
	Rows, Cols int
	Cells      []puzzle.Marker // in reading order
	Gap        int
	Rules      puzzle.Rules
}

// Of returns the board of a position.
func Of(g puzzle.Grid) Board {
	b := Board{Rows: g.Rows(), Cols: g.Cols(), Rules: g.Rules()}
	b.Cells = make([]puzzle.Marker, b.Rows*b.Cols)
	for i := range b.Cells {
		b.Cells[i] = g.At(b.Cell(i))
	}
	b.Gap = slices.Index(b.Cells, puzzle.Gap)
	return b
}

// Clone returns a board that shares nothing with b.
func (b Board) Clone() Board {
	b.Cells = slices.Clone(b.Cells)
	return b
}

// Cell returns the row and column of cell i.
func (b *Board) Cell(i int) puzzle.Cell { return puzzle.Cell{Row: i / b.Cols, Col: i % b.Cols} }

// At returns what a cell holds. Everything off the board is a wall.
func (b *Board) At(row, col int) puzzle.Marker {
	if row < 0 || col < 0 || row >= b.Rows || col >= b.Cols {
		return puzzle.Wall
	}
	return b.Cells[row*b.Cols+col]
}

// AppendMoves appends the cells whose marker may move into the gap, jumps first.
func (b *Board) AppendMoves(moves []int) []int {
	row, col := b.Gap/b.Cols, b.Gap%b.Cols
	for _, d := range [...][2]int{{-2, 0}, {2, 0}, {0, -2}, {0, 2}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
		marker, reach := b.At(row+d[0], col+d[1]), d[0]+d[1]
		if marker == puzzle.Wall || b.Rules != puzzle.Free && (marker == puzzle.X) != (reach < 0) {
			continue
		}
		if reach%2 == 0 {
			over := b.At(row+d[0]/2, col+d[1]/2)
			if over == puzzle.Wall || over == marker && b.Rules == puzzle.Classic {
				continue
			}
		}
		moves = append(moves, b.Gap+d[0]*b.Cols+d[1])
	}
	return moves
}

// Move puts the marker on a cell into the gap. Moving from the old gap undoes it.
func (b *Board) Move(from int) {
	b.Cells[b.Gap], b.Cells[from] = b.Cells[from], puzzle.Gap
	b.Gap = from
}

// Notation writes a line as a player would.
func (b *Board) Notation(line Line) []puzzle.Move {
	moves := make([]puzzle.Move, len(line))
	for i, from := range line {
		moves[i] = b.Cell(from).Move()
	}
	return moves
}

// Transposed returns b with rows and columns exchanged. East becomes south, so
// every rule reads the same on it.
func (b Board) Transposed() Board {
	t := Board{Rows: b.Cols, Cols: b.Rows, Cells: make([]puzzle.Marker, len(b.Cells)), Gap: b.Transpose(b.Gap), Rules: b.Rules}
	for i, m := range b.Cells {
		t.Cells[b.Transpose(i)] = m
	}
	return t
}

// Transpose returns the number that cell i has on the transposed board.
func (b *Board) Transpose(i int) int { return i%b.Cols*b.Rows + i/b.Cols }

// Mirrored returns b turned half a circle with the colours swapped, on which
// every rule reads the same. Cell i becomes cell len(b.Cells)-1-i.
func (b Board) Mirrored() Board {
	b = b.Clone()
	slices.Reverse(b.Cells)
	for i, m := range b.Cells {
		switch m {
		case puzzle.X:
			b.Cells[i] = puzzle.O
		case puzzle.O:
			b.Cells[i] = puzzle.X
		}
	}
	b.Gap = len(b.Cells) - 1 - b.Gap
	return b
}

// After plays a line from b, and returns what is left of it on meeting another
// board, and whether it does.
func (b Board) After(line Line, other Board) (Line, bool) {
	b = b.Clone()
	for i := 0; ; i++ {
		if b.Gap == other.Gap && slices.Equal(b.Cells, other.Cells) {
			return line[i:], true
		}
		if i == len(line) {
			return nil, false
		}
		b.Move(line[i])
	}
}

// Line returns the cell numbers of legal moves.
func (b *Board) Line(moves []puzzle.Move) Line {
	line := make(Line, len(moves))
	for i, m := range moves {
		cell, _ := m.Cell()
		line[i] = cell.Row*b.Cols + cell.Col
	}
	return line
}

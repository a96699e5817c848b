package solver

import (
	"math"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver/internal/board"
	"leapfrog/solver/internal/meter"
	"leapfrog/solver/internal/sweep"
	"leapfrog/solver/internal/walk"
)

// walkEffort is how many positions, for each cell, are tried before the sweep.
const walkEffort = 8

// An axis is a board seen as columns: its own, or its rows by transposing it.
type axis struct {
	from, to   board.Board
	cuts       []board.Cut
	transposed bool
}

func axesOf(from, to puzzle.Grid) [2]axis {
	columns := axis{from: board.Of(from), to: board.Of(to)}
	rows := axis{from: columns.from.Transposed(), to: columns.to.Transposed(), transposed: true}
	columns.cuts, rows.cuts = board.Cuts(&columns.from, &columns.to), board.Cuts(&rows.from, &rows.to)
	return [2]axis{columns, rows}
}

// label returns what a player calls one of the axis's columns.
func (a *axis) label(name string, col int) words.Arg {
	if a.transposed {
		return words.Int(name, col+1)
	}
	return words.Text(name, string(rune('a'+col)))
}

// overdrawn says which cut too many markers have crossed, if any.
func (a *axis) overdrawn() words.Phrase {
	var xs, os words.ID = "solver.tooFarEast", "solver.tooFarWest"
	if a.transposed {
		xs, os = "solver.tooFarSouth", "solver.tooFarNorth"
	}
	for i, cut := range a.cuts {
		switch {
		case cut.X < 0:
			return words.New(xs, a.label("Line", i-1))
		case cut.O < 0:
			return words.New(os, a.label("Line", i))
		}
	}
	return words.Phrase{}
}

// stuck says that some of the axis's columns cannot reach their goals.
func (a *axis) stuck(s sweep.Span) words.Phrase {
	if s.Last-s.First == a.from.Cols-1 {
		return words.New("solver.alwaysStuck")
	}
	byWidth := [...]words.ID{"solver.columnStuck", "solver.twoColumnsStuck", "solver.columnsStuck"}
	if a.transposed {
		byWidth = [...]words.ID{"solver.rowStuck", "solver.twoRowsStuck", "solver.rowsStuck"}
	}
	return words.New(byWidth[min(s.Last-s.First, 2)], a.label("First", s.First), a.label("Last", s.Last))
}

// difficulty guesses the logarithm of the work in sweeping along the axis: a
// column has 2^rows patterns, and each crossing may come on any row.
func (a *axis) difficulty() float64 {
	most := 0
	for _, cut := range a.cuts {
		most = max(most, cut.X+cut.O)
	}
	return float64(a.from.Rows) + float64(most)*math.Log2(float64(a.from.Rows))
}

// notation writes a line along the axis as moves on the player's board.
func (a *axis) notation(line board.Line) []puzzle.Move {
	moves := make([]puzzle.Move, len(line))
	for i, from := range line {
		cell := a.from.Cell(from)
		if a.transposed {
			cell.Row, cell.Col = cell.Col, cell.Row
		}
		moves[i] = cell.Move()
	}
	return moves
}

// searchOneWay looks for the shortest line between two boards under standard
// or classic rules, starting from the best so far.
func searchOneWay(m *meter.Meter, from, to puzzle.Grid, anyWin bool, best Result, improved func(Result)) Result {
	if len(from.Moves()) == 0 {
		return impossible(words.New("solver.noMoves"))
	}
	axes := axesOf(from, to)
	for _, a := range axes {
		if why := a.overdrawn(); !why.IsZero() {
			return impossible(why)
		}
	}
	a := &axes[0]
	if axes[1].difficulty() < a.difficulty() {
		a = &axes[1]
	}
	best.AtLeast = max(best.AtLeast, board.AtLeast(&a.from, &a.to))
	limit := func() int {
		if best.Status == Solved {
			return len(best.Moves)
		}
		return math.MaxInt
	}
	listener := sweep.Listener{
		Found: func(line board.Line) bool {
			best.Status, best.Moves = Solved, a.notation(line)
			improved(best)
			return !anyWin
		},
		AtLeast: func(moves int) {
			best.AtLeast = max(best.AtLeast, moves)
			improved(best)
		},
	}

	stuck := sweep.Span{Last: a.from.Cols - 1}
	if !walk.Search(m, a.from, a.to, limit(), walkEffort*len(a.from.Cells), listener.Found) {
		stuck = sweep.Search(m, a.from, a.to, limit(), listener)
	}
	switch {
	case m.Err() != nil, best.Status == Solved && anyWin:
		return best
	case best.Status == Solved:
		return proven(best.Moves)
	}
	return impossible(a.stuck(stuck))
}

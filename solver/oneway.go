package solver

import (
	"fmt"
	"math"
	"strconv"

	"leapfrog/puzzle"
	"leapfrog/solver/internal/board"
	"leapfrog/solver/internal/meter"
	"leapfrog/solver/internal/sweep"
	"leapfrog/solver/internal/walk"
)

const noMoves = "no legal move is left"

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

// name returns what a player calls some of the axis's columns.
func (a *axis) name(first, last int) string {
	kind, label := "column", func(i int) string { return string(rune('a' + i)) }
	if a.transposed {
		kind, label = "row", func(i int) string { return strconv.Itoa(i + 1) }
	}
	switch last - first {
	case 0:
		return kind + " " + label(first)
	case 1:
		return kind + "s " + label(first) + " and " + label(last)
	}
	return kind + "s " + label(first) + " to " + label(last)
}

// overdrawn returns the reason why too many markers have crossed a cut, or "".
func (a *axis) overdrawn() string {
	forth, back := "east", "west"
	if a.transposed {
		forth, back = "south", "north"
	}
	for i, cut := range a.cuts {
		switch {
		case cut.X < 0:
			return fmt.Sprintf("too many x's are %s of %s, and an x never moves %s", forth, a.name(i-1, i-1), back)
		case cut.O < 0:
			return fmt.Sprintf("too many o's are %s of %s, and an o never moves %s", back, a.name(i, i), forth)
		}
	}
	return ""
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
		return Result{Status: Impossible, Reason: noMoves}
	}
	axes := axesOf(from, to)
	for _, a := range axes {
		if reason := a.overdrawn(); reason != "" {
			return Result{Status: Impossible, Reason: reason}
		}
	}
	a := &axes[0]
	if axes[1].difficulty() < a.difficulty() {
		a = &axes[1]
	}
	limit := func() int {
		if best.Status == Solved {
			return len(best.Moves)
		}
		return math.MaxInt
	}
	found := func(line board.Line) bool {
		best = Result{Status: Solved, Moves: a.notation(line)}
		improved(best)
		return !anyWin
	}

	stuck := sweep.Span{Last: a.from.Cols - 1}
	if !walk.Search(m, a.from, a.to, limit(), walkEffort*len(a.from.Cells), found) {
		stuck = sweep.Search(m, a.from, a.to, limit(), found)
	}
	switch {
	case m.Err() != nil:
		return best
	case best.Status == Solved:
		best.Optimal = !anyWin
		return best
	case stuck.Last-stuck.First == a.from.Cols-1:
		return Result{Status: Impossible, Reason: "every order of moves gets stuck before the end"}
	}
	return Result{Status: Impossible, Reason: "the markers of " + a.name(stuck.First, stuck.Last) + " can no longer all get home, whatever is played"}
}

// Package walk searches a one-way board move by move. It finishes only where
// few positions are left, but there it is the quickest way: near the end of a
// game, or when the gap is trapped among markers of one colour.
package walk

import (
	"slices"

	"leapfrog/puzzle"
	"leapfrog/solver/internal/board"
	"leapfrog/solver/internal/meter"
)

// Search looks depth first for lines of fewer than limit moves between two
// boards, none of whose cuts is overdrawn. It passes each line that is shorter
// than the last to found, and stops if that returns false. It looks at no more
// than effort positions, and reports whether it finished: it was told to stop,
// or there is no shorter line.
func Search(m *meter.Meter, from, to board.Board, limit, effort int, found func(board.Line) bool) bool {
	flippedFrom, flippedTo := from.Transposed(), to.Transposed()
	w := walker{
		meter: m, found: found, board: from.Clone(), goal: to,
		cols: board.Cuts(&from, &to), rows: board.Cuts(&flippedFrom, &flippedTo),
		depth: map[string]int{}, limit: limit, effort: effort,
	}
	w.visit(board.Distance(&from, &to))
	return w.effort >= 0 && m.Err() == nil
}

type walker struct {
	meter       *meter.Meter
	found       func(board.Line) bool
	board, goal board.Board
	cols, rows  []board.Cut
	depth       map[string]int // the fewest moves in which each position was reached
	line        board.Line
	limit       int // a line must be shorter than this
	effort      int // positions left to look at
}

// visit goes on from the present position, with so many crossings left.
func (w *walker) visit(left int) {
	if len(w.line)+(left+1)/2 >= w.limit {
		return
	}
	if w.effort--; w.effort < 0 || !w.meter.Tick() {
		return
	}
	if left == 0 {
		if slices.Equal(w.board.Cells, w.goal.Cells) {
			w.limit = len(w.line)
			if !w.found(slices.Clone(w.line)) {
				w.limit = 0
			}
		}
		return
	}
	key := string(w.board.Cells)
	if depth, seen := w.depth[key]; seen && depth <= len(w.line) {
		return
	}
	w.depth[key] = len(w.line)
	gap := w.board.Gap
	for _, from := range w.board.AppendMoves(make([]int, 0, 8)) {
		cuts, marker := w.crossed(from, gap), w.board.Cells[from]
		if spend(cuts, marker, 1) {
			w.board.Move(from)
			w.line = append(w.line, from)
			w.visit(left - len(cuts))
			w.line = w.line[:len(w.line)-1]
			w.board.Move(gap)
		}
		spend(cuts, marker, -1)
	}
}

// crossed returns the cuts between two cells of one row or column.
func (w *walker) crossed(i, j int) []board.Cut {
	a, b := w.board.Cell(min(i, j)), w.board.Cell(max(i, j))
	if a.Row == b.Row {
		return w.cols[a.Col+1 : b.Col+1]
	}
	return w.rows[a.Row+1 : b.Row+1]
}

// spend takes n crossings by a marker off each cut, and reports whether all had them.
func spend(cuts []board.Cut, marker puzzle.Marker, n int) bool {
	ok := true
	for i := range cuts {
		left := &cuts[i].O
		if marker == puzzle.X {
			left = &cuts[i].X
		}
		*left -= n
		ok = ok && *left >= 0
	}
	return ok
}

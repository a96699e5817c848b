package method

import (
	"leapfrog/puzzle"
	"leapfrog/solver/internal/board"
)

// Weave returns a win from the classic start of a square board with an odd
// side, in time linear in its length. For side 2m+1 it saves m(m+1)/2 - 1 moves
// on [Direct], or under classic rules m(m-3)/2 + 2, and more on the smallest
// boards.
//
// Every cell but the centre changes colour once, and the gap turns round there.
// Within a column each such turn costs a step. But the gap can also arrive at
// a turn sideways, or leave it sideways, and then that step is never played. So
// the weave plays every column a little at a time, and crosses to the next at
// the first row that suits both. solver/README.md has a picture.
func Weave(size int, rules puzzle.Rules) board.Line {
	m := size / 2
	switch {
	case rules != puzzle.Classic:
		return weave(m, standardRoute(m), false)
	case m == 2:
		// No route saves a move on this one board, so a search found its line.
		return board.Line{
			7, 17, 22, 12, 2, 7, 17, 18, 8, 3, 13, 23, 18, 8, 6, 16, 11, 13, 14, 9, 19, 24, 14, 4,
			9, 19, 18, 8, 13, 12, 10, 15, 5, 0, 10, 20, 15, 5, 6, 1, 11, 21, 16, 6, 7, 17, 12,
		}
	}
	return weave(m, classicRoute(m), true)
}

func weave(m int, r route, classic bool) board.Line {
	w := weaver{m: m, classic: classic, way: back, line: make(board.Line, 0, 2*m*(m+1)*(m+2))}
	for col := -m; col <= m; col++ {
		w.columns = append(w.columns, newColumn(m, col, r.phases[col]))
	}
	lastVisit := map[int]int{}
	for i, v := range r.visits {
		lastVisit[v.col] = i
	}
	for i, next := range r.visits[1:] {
		v, c := r.visits[i], w.column(w.col)
		for c.turned < v.turns || lastVisit[v.col] == i && !c.done() || !w.canCross(next.col) {
			w.playOn()
		}
		w.moveTo(w.row, next.col)
	}
	for !w.column(0).done() || w.row != 0 {
		w.playOn()
	}
	return w.line
}

// A way is where the gap is heading, along a row or a column alike.
type way int

const (
	back  way = -1 // north or west, as x's move
	forth way = 1  // south or east, as o's move
)

func (w way) mover() puzzle.Marker {
	if w == back {
		return puzzle.X
	}
	return puzzle.O
}

// A weaver counts rows and columns from the centre of the board.
type weaver struct {
	m        int
	classic  bool
	columns  []*column
	row, col int
	way      way
	atTurn   bool // the gap has not moved since it turned round
	line     board.Line
}

func (w *weaver) column(col int) *column { return w.columns[w.m+col] }

func (w *weaver) moveTo(row, col int) {
	w.row, w.col, w.atTurn = row, col, false
	w.line = append(w.line, (w.m+row)*(2*w.m+1)+w.m+col)
}

// playOn turns the gap round if it is due to, and otherwise moves it along its column.
func (w *weaver) playOn() {
	c, ahead := w.column(w.col), int(w.way)
	turn, ok := c.nextTurn(w.way)
	switch {
	case ok && turn == w.row:
		c.turn(w.way)
		w.way, w.atTurn = -w.way, true
	case c.inLane(w.row, w.way) && (turn-w.row)*ahead >= 2:
		w.moveTo(w.row+2*ahead, w.col)
	case c.at(w.row+ahead) != w.way.mover():
		panic("method: the weave's route does not fit its columns")
	default:
		w.moveTo(w.row+ahead, w.col)
	}
}

// canCross reports whether the gap can go sideways to a column, now.
func (w *weaver) canCross(col int) bool {
	reach := (col - w.col) * int(w.way)
	switch {
	case reach < 0, !w.atTurn && !w.column(w.col).inLane(w.row, w.way):
		return false
	case reach == 2 && w.classic && w.column(w.col+int(w.way)).at(w.row) == w.way.mover():
		return false
	}
	return w.column(col).admits(w.row, w.way)
}

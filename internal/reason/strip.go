package reason

import "leapfrog/puzzle"

// stripEffort is the most states that one strip may try.
const stripEffort = 20_000

// A strip is some columns played on their own, with neighbours as helpful as
// can be: they bring the gap to any row, and supply any marker, as long as the
// cuts on either side allow a crossing. If the strip cannot be finished even
// so, the board cannot.
type strip struct {
	*board
	span
	width  int
	goal   stripState
	seen   map[stripState]bool
	effort int
}

// The gap's places outside a strip.
const (
	leftOfStrip  = -1
	rightOfStrip = -2
)

type stripState struct {
	xs          uint64 // a bit for each cell that holds an x
	gap         int16  // a cell, or a side
	left, right int16  // the crossings still to be made on each side
}

// hopeless reports whether it is proven that a span cannot be finished.
func (b *board) hopeless(cuts []cut, s span) bool {
	t := strip{board: b, span: s, width: s.last - s.first + 1, seen: map[stripState]bool{}, effort: stripEffort}
	if t.width*b.rows > 64 {
		return false
	}
	t.goal = t.stateOf(b.goal)
	start, left, right := t.stateOf(b.now), cuts[s.first], cuts[s.last+1]
	start.left, start.right = int16(left.x+left.o), int16(right.x+right.o)
	return !t.mayFinish(start)
}

func (t *strip) stateOf(cells []puzzle.Marker) stripState {
	var s stripState
	for i, m := range cells {
		row, col := i/t.cols, i%t.cols-t.first
		switch {
		case m == puzzle.Gap && col < 0:
			s.gap = leftOfStrip
		case m == puzzle.Gap && col >= t.width:
			s.gap = rightOfStrip
		case m == puzzle.Gap:
			s.gap = int16(row*t.width + col)
		case m == puzzle.X && col >= 0 && col < t.width:
			s.xs |= 1 << (row*t.width + col)
		}
	}
	return s
}

// mayFinish is true if the strip can be finished, or the effort ran out.
func (t *strip) mayFinish(s stripState) bool {
	if s == t.goal || len(t.seen) >= t.effort {
		return true
	}
	if s.left < 0 || s.right < 0 || t.seen[s] {
		return false
	}
	t.seen[s] = true
	if s.gap >= 0 {
		for _, d := range approaches() {
			if t.try(s, int(s.gap)/t.width, int(s.gap)%t.width, d) {
				return true
			}
		}
		return false
	}
	// The gap may wait one or two cells from the strip, in any row.
	col, d := -1, puzzle.Cell{Col: 1}
	if s.gap == rightOfStrip {
		col, d = t.width, puzzle.Cell{Col: -1}
	}
	for row := range t.rows {
		if t.try(s, row, col, d) || t.tryMove(s, row, col-d.Col, d, 2) {
			return true
		}
	}
	return false
}

func (t *strip) try(s stripState, row, col int, d puzzle.Cell) bool {
	return t.tryMove(s, row, col, d, 2) || t.tryMove(s, row, col, d, 1)
}

// tryMove moves into the gap at row and col the marker some way off in direction d.
func (t *strip) tryMove(s stripState, row, col int, d puzzle.Cell, distance int) bool {
	for n := range distance + 1 {
		if _, ok := t.index(row+n*d.Row, t.first+col+n*d.Col); !ok {
			return false
		}
	}
	isX := d.Row+d.Col < 0
	fromRow, fromCol := row+distance*d.Row, col+distance*d.Col
	if !t.mayHold(s, fromRow, fromCol, isX) || distance == 2 && t.rules == puzzle.Classic && !t.mayHold(s, row+d.Row, col+d.Col, !isX) {
		return false
	}
	if isX && t.inside(col) {
		s.xs |= 1 << (row*t.width + col)
	}
	if (col < 0) != (fromCol < 0) {
		s.left--
	}
	if (col < t.width) != (fromCol < t.width) {
		s.right--
	}
	switch {
	case fromCol < 0:
		s.gap = leftOfStrip
	case fromCol >= t.width:
		s.gap = rightOfStrip
	default:
		s.gap = int16(fromRow*t.width + fromCol)
		s.xs &^= 1 << s.gap
	}
	return t.mayFinish(s)
}

func (t *strip) inside(col int) bool { return col >= 0 && col < t.width }

func (t *strip) mayHold(s stripState, row, col int, isX bool) bool {
	return !t.inside(col) || (s.xs>>(row*t.width+col)&1 == 1) == isX
}

// tangled finds a column that cannot be finished.
func (b *board) tangled() *flaw {
	if b.cols == 1 {
		return nil // the strip would be the whole board
	}
	cuts := b.cuts()
	for col := range b.cols {
		if s := (span{col, col}); b.hopeless(cuts, s) {
			return newFlaw(Tangled, b.names(b.within(s, func(int) bool { return true })), "reason.tangled", "reason.thenTangled", b.lines(s))
		}
	}
	return nil
}

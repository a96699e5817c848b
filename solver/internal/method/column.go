package method

import (
	"slices"

	"leapfrog/puzzle"
)

// A column swaps its markers as in Frogs and Toads, a turn of the gap at a time.
// In each half the turns spread outwards over every other row, and come back
// over the rest. In between lies a stretch where the colours alternate:
//
//	xxxxooo → xxoxoxo → oxoxoxo → oooxoxx → ooooxxx
type column struct {
	cells  []puzzle.Marker // as if the gap held the marker that moved last
	phase  int             // the x's of the stretch are on rows of this parity
	north  []int           // the rows of the turns to come from x to o
	south  []int           // and from o to x
	turned int             // the turns so far, off the middle row
}

// newColumn returns column col of the start. The centre counts as holding an x.
func newColumn(m, col, phase int) *column {
	c := &column{phase: phase, cells: slices.Repeat([]puzzle.Marker{puzzle.O}, 2*m+1)}
	firstO := 0
	if col <= 0 {
		firstO = 1
	}
	for row := -m; row < firstO; row++ {
		c.cells[m+row] = puzzle.X
	}
	c.north, c.south = c.turnsOf(firstO-1, back), c.turnsOf(firstO, forth)
	return c
}

// turnsOf orders the rows from first to the edge that lies one way from it.
func (c *column) turnsOf(first int, w way) []int {
	var out, home []int
	for row := first; c.at(row) != puzzle.Wall; row += int(w) {
		if c.inLane(row, w) {
			home = append(home, row)
		} else {
			out = append(out, row)
		}
	}
	slices.Reverse(home)
	return append(out, home...)
}

func (c *column) at(row int) puzzle.Marker {
	i := len(c.cells)/2 + row
	if i < 0 || i >= len(c.cells) {
		return puzzle.Wall
	}
	return c.cells[i]
}

// inLane reports whether the gap jumps through a row when it is heading one way.
func (c *column) inLane(row int, w way) bool { return (row&1 == c.phase) == (w == back) }

func (c *column) ahead(w way) *[]int {
	if w == back {
		return &c.north
	}
	return &c.south
}

// nextTurn returns the row at which a gap that is heading one way turns round.
func (c *column) nextTurn(w way) (row int, ok bool) {
	rows := *c.ahead(w)
	if len(rows) == 0 {
		return 0, false
	}
	return rows[0], true
}

func (c *column) turn(w way) {
	rows := c.ahead(w)
	c.cells[len(c.cells)/2+(*rows)[0]] = (-w).mover()
	if (*rows)[0] != 0 {
		c.turned++
	}
	*rows = (*rows)[1:]
}

func (c *column) done() bool { return len(c.north)+len(c.south) == 0 }

// admits reports whether the gap can come in sideways on a row and play on:
// at its next turn, or anywhere in its lane through the alternating stretch.
func (c *column) admits(row int, w way) bool {
	if !c.inLane(row, w) {
		turn, ok := c.nextTurn(w)
		return ok && turn == row
	}
	other := (-w).mover()
	return c.at(row) == w.mover() && (c.at(row-1) == other || c.at(row+1) == other)
}

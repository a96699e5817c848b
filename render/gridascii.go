package render

import (
	"strconv"

	"leapfrog/puzzle"
)

// goalArrow leads from a board to its goal.
const goalArrow = " -> "

// ascii draws the board with the goal beside it. No mark shifts a cell: the
// marker that moved is a capital, a pointed one is a capital under a v, a cut
// is a line of #, and the window is framed.
//
//	   a b c
//	  +-+v#-+
//	1 |x|X# |    o o o
//	  +-+-#-+ -> o _ x
//	2 |x|o#o|    x x x
//	  +-+-#-+
func (g gridView) ascii() string {
	s := g.lattice(max(g.width(), phoneWidth))
	capitalise := func(c puzzle.Cell) {
		if isPiece(g.At(c)) {
			g.write(s, c, byte(g.At(c))-'a'+'A')
		}
	}
	if g.moved && len(g.pointed) == 0 {
		capitalise(g.landed)
	}
	g.frame(s)
	for y := 1; g.cut > 0 && y <= 2*g.Rows()+1; y++ {
		s.line(y)[g.margin()+2*g.cut] = '#'
	}
	for _, c := range g.pointed {
		x, y := g.spot(c)
		s.line(y - 1)[x] = 'v'
		capitalise(c)
	}
	if pitch := g.goalPitch(); pitch > 0 {
		g.drawGoal(s, pitch)
	}
	return s.String()
}

func (g gridView) frame(s sheet) {
	w := g.window
	if w == (Window{}) {
		return
	}
	x, y := g.spot(puzzle.Cell{Row: w.Top, Col: w.Left})
	left, right, top, bottom := x-1, x-1+2*w.Cols, y-1, y-1+2*w.Rows
	for y := top + 1; y < bottom; y++ {
		s.line(y)[left], s.line(y)[right] = '[', ']'
	}
	for x := left; x <= right; x++ {
		s.line(top)[x], s.line(bottom)[x] = '=', '='
	}
}

// goalPitch returns how many columns each cell of the goal gets, or 0 if the
// goal is not drawn: there is no room for it, or the board already shows it.
func (g gridView) goalPitch() int {
	room := phoneWidth - g.width() - len(goalArrow)
	switch {
	case room < g.Cols() || g.Won():
		return 0
	case room < 2*g.Cols()-1:
		return 1
	}
	return 2
}

// drawGoal has no lattice, so that nobody takes the goal for the board.
func (g gridView) drawGoal(s sheet, pitch int) {
	middle := 1 + g.Rows()
	copy(s.line(middle)[g.width():], goalArrow)
	left, top := g.width()+len(goalArrow), middle-g.Rows()/2
	goal := gridView{Grid: g.Goal()}
	for c, m := range goal.cells {
		if m != puzzle.Wall || goal.between(c) {
			s.line(top + c.Row)[left+pitch*c.Col] = byte(m)
		}
	}
}

// Lettered draws g in ASCII with nothing beside it, and with a letter in place
// of what each of the given cells holds.
func Lettered(g puzzle.Grid, letters map[puzzle.Cell]byte) string {
	board := gridView{Grid: g}
	s := board.lattice(board.width())
	for c := range board.cells {
		if letter, ok := letters[c]; ok {
			board.write(s, c, letter)
		}
	}
	return s.String()
}

// margin is the width of the row numbers, with a space after them.
func (g gridView) margin() int { return len(strconv.Itoa(g.Rows())) + 1 }

// width is that of the lattice with its margin.
func (g gridView) width() int { return g.margin() + 2*g.Cols() + 1 }

// spot returns where on a sheet a cell's marker goes.
func (g gridView) spot(c puzzle.Cell) (x, y int) { return g.margin() + 1 + 2*c.Col, 2 + 2*c.Row }

func (g gridView) write(s sheet, c puzzle.Cell, letter byte) {
	x, y := g.spot(c)
	s.line(y)[x] = letter
}

// lattice draws a box round each cell, so that walls are left as open space.
func (g gridView) lattice(width int) sheet {
	s, margin := newSheet(width, 2*g.Rows()+2), g.margin()
	for col := range g.Cols() {
		s.line(0)[margin+1+2*col] = byte('a' + col)
	}
	for c, m := range g.cells {
		x, y := margin+2*c.Col, 2+2*c.Row
		if c.Col == 0 {
			number := strconv.Itoa(c.Row + 1)
			copy(s.line(y)[margin-1-len(number):], number)
		}
		if m != puzzle.Wall {
			copy(s.line(y - 1)[x:], "+-+")
			copy(s.line(y)[x:], "| |")
			copy(s.line(y + 1)[x:], "+-+")
		}
		if isPiece(m) || m == puzzle.Wall && g.between(c) {
			s.line(y)[x+1] = byte(m)
		}
	}
	return s
}

// between reports whether c has cells on two opposite sides. A blank wall there
// could be taken for the gap.
func (g gridView) between(c puzzle.Cell) bool {
	open := func(down, right int) bool {
		return g.At(puzzle.Cell{Row: c.Row + down, Col: c.Col + right}) != puzzle.Wall
	}
	return open(0, -1) && open(0, 1) || open(-1, 0) && open(1, 0)
}

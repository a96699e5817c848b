package teach

import (
	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// A board is a grid beside its goal. Its cells are numbered in reading order.
type board struct {
	puzzle.Grid
	rows, cols, gap int
	now, goal       []puzzle.Marker
	cuts            []cut // on the left of each column, and last the right edge
}

// A cut lies between two columns. An x crosses it only to the right and an o
// only to the left, so the goal says how many of each still have to.
//
// Cuts between rows would show nothing. Each has rows of only one kind on one
// side of the goal, so too many cannot cross, and once enough have, that side is finished.
type cut struct{ x, o int }

func newBoard(g puzzle.Grid) *board {
	b := &board{Grid: g, rows: g.Rows(), cols: g.Cols()}
	size, goal := b.rows*b.cols, g.Goal()
	b.now, b.goal = make([]puzzle.Marker, size), make([]puzzle.Marker, size)
	for i := range size {
		c := b.cell(i)
		b.now[i], b.goal[i] = g.At(c), goal.At(c)
		if b.now[i] == puzzle.Gap {
			b.gap = i
		}
	}
	if g.Rules() == puzzle.Free { // a marker can cross back
		return b
	}
	b.cuts = make([]cut, b.cols+1)
	for col := range b.cols {
		s := span{col, col}
		b.cuts[col+1] = cut{
			x: b.cuts[col].x + b.count(b.now, s, puzzle.X) - b.count(b.goal, s, puzzle.X),
			o: b.cuts[col].o - b.count(b.now, s, puzzle.O) + b.count(b.goal, s, puzzle.O),
		}
	}
	return b
}

func (b *board) cell(i int) puzzle.Cell { return puzzle.Cell{Row: i / b.cols, Col: i % b.cols} }

// index returns the number of a cell, and whether the board has that cell.
func (b *board) index(row, col int) (int, bool) {
	i := row*b.cols + col
	return i, row >= 0 && row < b.rows && col >= 0 && col < b.cols && b.now[i] != puzzle.Wall
}

func (b *board) names(cells ...int) []string {
	names := make([]string, len(cells))
	for n, i := range cells {
		names[n] = b.cell(i).String()
	}
	return names
}

// astray reports whether a cell holds a marker that the goal does not have there.
func (b *board) astray(i int) bool { return i != b.gap && b.now[i] != b.goal[i] }

// directions lists where a marker can come from, as seen from the gap.
func directions() [4]puzzle.Cell {
	return [...]puzzle.Cell{{Row: -1}, {Col: -1}, {Col: 1}, {Row: 1}}
}

// A span is some neighbouring columns.
type span struct{ first, last int }

func (b *board) whole() span { return span{0, b.cols - 1} }

// within lists the cells of a span that pass a test.
func (b *board) within(s span, keep func(int) bool) []int {
	var cells []int
	for left := 0; left < len(b.now); left += b.cols {
		for i := left + s.first; i <= left+s.last; i++ {
			if b.now[i] != puzzle.Wall && keep(i) {
				cells = append(cells, i)
			}
		}
	}
	return cells
}

func (b *board) count(cells []puzzle.Marker, s span, m puzzle.Marker) int {
	n := 0
	for left := 0; left < len(cells); left += b.cols {
		for _, held := range cells[left+s.first : left+s.last+1] {
			if held == m {
				n++
			}
		}
	}
	return n
}

// edge returns the column after which a span from one side of the board is cut off, counted from 1.
func (s span) edge() int {
	if s.first > 0 {
		return s.first
	}
	return s.last + 1
}

// named fills {{.Lines}}.
func (s span) named() words.Arg {
	id := [...]words.ID{"reason.column", "reason.twoColumns", "reason.columns"}[min(s.last-s.first, 2)]
	return words.Inner("Lines", words.New(id, column("First", s.first), column("Last", s.last)))
}

func column(name string, col int) words.Arg { return words.Text(name, string(rune('a'+col))) }

func marker(name string, m puzzle.Marker) words.Arg { return words.Text(name, string(rune(m))) }

package reason

import (
	"strconv"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// A board is a grid beside its goal. The rules read the same with rows and
// columns exchanged, so what is proven of columns holds for a turned board too.
type board struct {
	rows, cols int
	now, goal  []puzzle.Marker // in reading order
	gap        int
	rules      puzzle.Rules
	turned     bool // its columns are the player's rows
}

func newBoard(g puzzle.Grid, turned bool) *board {
	b := &board{rows: g.Rows(), cols: g.Cols(), rules: g.Rules(), turned: turned}
	if turned {
		b.rows, b.cols = b.cols, b.rows
	}
	b.now, b.goal = make([]puzzle.Marker, b.rows*b.cols), make([]puzzle.Marker, b.rows*b.cols)
	goal := g.Goal()
	for i := range b.now {
		b.now[i], b.goal[i] = g.At(b.cell(i)), goal.At(b.cell(i))
		if b.now[i] == puzzle.Gap {
			b.gap = i
		}
	}
	return b
}

func gridFlaw(g puzzle.Grid) *flaw {
	columns := newBoard(g, false)
	if f := columns.outOfReach(); f != nil || g.Rules() == puzzle.Free {
		return f
	}
	views := [...]*board{columns, newBoard(g, true)}
	for _, find := range [...]func(*board) *flaw{(*board).crowded, (*board).sealed} {
		for _, b := range views {
			if f := find(b); f != nil {
				return f
			}
		}
	}
	return nil
}

// cell returns the player's cell for an index.
func (b *board) cell(i int) puzzle.Cell {
	if b.turned {
		return puzzle.Cell{Row: i % b.cols, Col: i / b.cols}
	}
	return puzzle.Cell{Row: i / b.cols, Col: i % b.cols}
}

func (b *board) name(i int) string { return b.cell(i).String() }

func (b *board) names(cells []int) []string {
	names := make([]string, len(cells))
	for n, i := range cells {
		names[n] = b.name(i)
	}
	return names
}

// index returns the index of a cell, and whether the board has that cell.
func (b *board) index(row, col int) (int, bool) {
	i := row*b.cols + col
	return i, row >= 0 && row < b.rows && col >= 0 && col < b.cols && b.now[i] != puzzle.Wall
}

// astray reports whether a cell holds a marker that the goal does not have there.
func (b *board) astray(i int) bool { return i != b.gap && b.now[i] != b.goal[i] }

// A span is some neighbouring columns.
type span struct{ first, last int }

func (s span) width() int { return s.last - s.first + 1 }

// within lists the cells of a span that pass a test.
func (b *board) within(s span, keep func(int) bool) []int {
	var cells []int
	for i := range b.now {
		if col := i % b.cols; col >= s.first && col <= s.last && b.now[i] != puzzle.Wall && keep(i) {
			cells = append(cells, i)
		}
	}
	return cells
}

// lines fills an argument with what the player calls a span.
func (b *board) lines(name string, s span) words.Arg {
	ids := [...]words.ID{"reason.column", "reason.twoColumns", "reason.columns"}
	if b.turned {
		ids = [...]words.ID{"reason.row", "reason.twoRows", "reason.rows"}
	}
	id := ids[min(s.width(), len(ids))-1]
	return words.Inner(name, words.New(id, words.Text("First", b.columnLabel(s.first)), words.Text("Last", b.columnLabel(s.last))))
}

// columnLabel returns the letter or number that the player sees beside a column.
func (b *board) columnLabel(col int) string { return label(col, b.turned) }

func (b *board) rowLabel(row int) string { return label(row, !b.turned) }

func label(i int, numbered bool) string {
	if numbered {
		return strconv.Itoa(i + 1)
	}
	return string(rune('a' + i))
}

func side(name string, m puzzle.Marker) words.Arg { return words.Text(name, string(rune(m))) }

func opponent(m puzzle.Marker) puzzle.Marker {
	if m == puzzle.X {
		return puzzle.O
	}
	return puzzle.X
}

package render

import (
	"cmp"
	"slices"

	"leapfrog/puzzle"
)

// A gridView is a grid with the marks that fit it.
type gridView struct {
	puzzle.Grid
	moved   bool
	landed  puzzle.Cell   // where the marker that moved now stands; it came from the gap
	pointed []puzzle.Cell // in reading order
	cut     int
	window  Window
}

func newGridView(grid puzzle.Grid, m Marks) gridView {
	g := gridView{Grid: grid, window: m.Window}
	if m.Cut > 0 && m.Cut < g.Cols() {
		g.cut = m.Cut
	}
	before, isGrid := m.From.(puzzle.Grid)
	from, isCell := m.Moved.Cell()
	if isGrid && isCell && from == g.Gap() && isPiece(g.At(before.Gap())) {
		g.moved, g.landed = true, before.Gap()
	}
	for _, name := range m.Pointed {
		if c, ok := puzzle.Move(name).Cell(); ok && g.At(c) != puzzle.Wall {
			g.pointed = append(g.pointed, c)
		}
	}
	slices.SortFunc(g.pointed, func(a, b puzzle.Cell) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
	g.pointed = slices.Compact(g.pointed)
	return g
}

func isPiece(m puzzle.Marker) bool { return m == puzzle.X || m == puzzle.O }

func (g gridView) finish() (puzzle.Position, bool) { return g.Goal(), true }

func (g gridView) fits(s Style) bool {
	return s != Emoji || g.follow() == Window{} && g.Cols() <= phoneEmoji
}

// cells yields every square, walls too, in reading order.
func (g gridView) cells(yield func(puzzle.Cell, puzzle.Marker) bool) {
	for row := range g.Rows() {
		for col := range g.Cols() {
			if c := (puzzle.Cell{Row: row, Col: col}); !yield(c, g.At(c)) {
				return
			}
		}
	}
}

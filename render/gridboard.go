package render

import (
	"fmt"
	"strconv"
	"strings"

	"leapfrog/puzzle"
)

// Lettered draws g as [Board] does, with a letter in place of what each of the
// given cells holds.
func Lettered(g puzzle.Grid, letters map[puzzle.Cell]byte) string {
	return gridView{g}.lettered(letters)
}

func (g gridView) board() string { return g.lettered(nil) }

func (g gridView) lettered(letters map[puzzle.Cell]byte) string {
	margin := len(strconv.Itoa(g.Rows()))
	header := strings.Repeat(" ", margin+1)
	for col := range g.Cols() {
		header += " " + string(rune('a'+col))
	}
	lines := []string{header}
	for i, line := range g.lattice(letters) {
		label := ""
		if i%2 == 1 {
			label = strconv.Itoa(i/2 + 1)
		}
		lines = append(lines, fmt.Sprintf("%*s %s", margin, label, line))
	}
	if compass := [...]string{"    N", "  W + E", "    S"}; len(lines[1])+len(compass[1]) <= phoneWidth {
		for i, part := range compass {
			lines[1+i] += part
		}
	}
	return joinLines(lines)
}

// lattice draws a box round each cell, so that walls are left as open space.
func (g gridView) lattice(letters map[puzzle.Cell]byte) [][]byte {
	lines := make([][]byte, 2*g.Rows()+1)
	for i := range lines {
		lines[i] = []byte(strings.Repeat(" ", 2*g.Cols()+1))
	}
	for c, m := range g.cells {
		y, x := 2*c.Row, 2*c.Col
		if m != puzzle.Wall {
			copy(lines[y][x:], "+-+")
			copy(lines[y+1][x:], "| |")
			copy(lines[y+2][x:], "+-+")
		}
		if letter, ok := letters[c]; ok {
			lines[y+1][x+1] = letter
		} else if m == puzzle.X || m == puzzle.O || m == puzzle.Wall && g.between(c) {
			lines[y+1][x+1] = byte(m)
		}
	}
	return lines
}

// between reports whether c has cells on two opposite sides. A blank wall there
// could be taken for the gap.
func (g gridView) between(c puzzle.Cell) bool {
	open := func(down, right int) bool {
		return g.At(puzzle.Cell{Row: c.Row + down, Col: c.Col + right}) != puzzle.Wall
	}
	return open(0, -1) && open(0, 1) || open(-1, 0) && open(1, 0)
}

// cells yields every square, walls too, in reading order.
func (g gridView) cells(yield func(puzzle.Cell, puzzle.Marker) bool) {
	for i := range g.Rows() * g.Cols() {
		if c := (puzzle.Cell{Row: i / g.Cols(), Col: i % g.Cols()}); !yield(c, g.At(c)) {
			return
		}
	}
}

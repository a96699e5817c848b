package puzzle

import (
	"slices"
	"strings"

	"leapfrog/internal/words"
)

// Rules say which way a marker may move, and what it may jump over.
type Rules string

// The rule sets of a [Grid].
const (
	Standard Rules = "standard" // x east or south, o north or west; jumps over either colour
	Classic  Rules = "classic"  // the same directions; jumps over the other colour only
	Free     Rules = "free"     // any direction; on at most 25 cells
)

// A Marker is what a cell of a [Grid] holds.
type Marker byte

// The contents of a cell, as a position spells them.
const (
	X    Marker = 'x'
	O    Marker = 'o'
	Gap  Marker = '_'
	Wall Marker = '#' // no cell: nothing enters or passes it
)

const (
	maxSide      = 25
	maxFreeCells = 25
)

// A Grid is a position of the marker swap. The goal is, in reading order, all
// the o's, then the gap, then all the x's. Get one from [NewGrid] or [Parse].
type Grid struct {
	cells string // in reading order
	cols  int
	rules Rules
}

// NewGrid returns the classic start on a board with odd sides of at most 25:
// in reading order the x's, the gap in the centre, then as many o's.
func NewGrid(rows, cols int, rules Rules) (Grid, error) {
	if rows > maxSide || cols > maxSide {
		return Grid{}, errGridSize
	}
	if rows < 1 || cols < 1 || rows%2 == 0 || cols%2 == 0 || rows*cols < 3 {
		return Grid{}, words.Fail("parse.oddSize")
	}
	half := rows * cols / 2
	return Grid{cells: strings.Repeat("x", half) + "_" + strings.Repeat("o", half), cols: cols}.WithRules(rules)
}

var errGridSize = words.Fail("parse.gridSize", words.Int("Most", maxSide))

// WithRules returns the same board under other rules.
func (g Grid) WithRules(rules Rules) (Grid, error) {
	switch {
	case rules != Standard && rules != Classic && rules != Free:
		return Grid{}, words.Fail("parse.rules", quoted(string(rules)))
	case rules == Free && len(g.cells) > maxFreeCells:
		return Grid{}, words.Fail("parse.freeSize")
	}
	g.rules = rules
	return g, nil
}

// Rows returns the board's height.
func (g Grid) Rows() int { return len(g.cells) / g.cols }

// Cols returns the board's width.
func (g Grid) Cols() int { return g.cols }

// Rules returns the rules in force.
func (g Grid) Rules() Rules { return g.rules }

// At returns what c holds. Everything off the board is a [Wall].
func (g Grid) At(c Cell) Marker {
	if c.Row < 0 || c.Col < 0 || c.Col >= g.cols || c.Row >= g.Rows() {
		return Wall
	}
	return Marker(g.cells[g.index(c)])
}

func (g Grid) index(c Cell) int { return c.Row*g.cols + c.Col }

// Gap returns the empty cell.
func (g Grid) Gap() Cell {
	i := strings.IndexByte(g.cells, byte(Gap))
	return Cell{Row: i / g.cols, Col: i % g.cols}
}

// Goal returns the position that wins.
func (g Grid) Goal() Grid {
	cells := []byte(g.cells)
	for i, want := range g.wanted {
		cells[i] = byte(want)
	}
	g.cells = string(cells)
	return g
}

// wanted yields each cell's index with the marker that the goal puts there.
func (g Grid) wanted(yield func(int, Marker) bool) {
	left := strings.Count(g.cells, "o")
	for i := range len(g.cells) {
		if Marker(g.cells[i]) == Wall {
			continue
		}
		want := X
		if left > 0 {
			want = O
		} else if left == 0 {
			want = Gap
		}
		left--
		if !yield(i, want) {
			return
		}
	}
}

// Won reports whether the two sides have changed places.
func (g Grid) Won() bool {
	for i, want := range g.wanted {
		if Marker(g.cells[i]) != want {
			return false
		}
	}
	return true
}

// Remaining counts the markers that are not yet on their own side's goal cells.
func (g Grid) Remaining() int {
	n := 0
	for i, want := range g.wanted {
		if m := Marker(g.cells[i]); m != want && m != Gap {
			n++
		}
	}
	return n
}

// FixedLength is false: more jumps make a shorter win.
func (g Grid) FixedLength() bool { return false }

// Mirror turns the board half a circle and swaps the colours.
func (g Grid) Mirror() Position {
	cells := []byte(g.cells)
	slices.Reverse(cells)
	for i, m := range cells {
		switch Marker(m) {
		case X:
			cells[i] = byte(O)
		case O:
			cells[i] = byte(X)
		}
	}
	g.cells = string(cells)
	return g
}

// String returns the full form, such as "grid:classic:xxx/x_o/ooo".
func (g Grid) String() string {
	rows := make([]string, g.Rows())
	for r := range rows {
		rows[r] = g.cells[r*g.cols : (r+1)*g.cols]
	}
	return "grid:" + string(g.rules) + ":" + strings.Join(rows, "/")
}

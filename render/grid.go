package render

import (
	"fmt"
	"slices"
	"strings"

	"leapfrog/internal/english"
	"leapfrog/puzzle"
)

type gridView struct{ puzzle.Grid }

func (g gridView) title() string {
	title := fmt.Sprintf("%d×%d grid", g.Rows(), g.Cols())
	if walls := strings.Count(g.String(), string(puzzle.Wall)); walls > 0 {
		title = fmt.Sprintf("%d-cell grid", g.Rows()*g.Cols()-walls)
	}
	if g.Rules() != puzzle.Standard {
		title += fmt.Sprintf(" (%s rules)", g.Rules())
	}
	return title
}

func (g gridView) goal() string {
	switch {
	case g.Rows() == 1:
		return "Swap the sides: every o to the left of the gap, every x to its right."
	case g.Cols() == 1:
		return "Swap the sides: every o above the gap, every x below it."
	}
	return "Swap the sides: reading from the top left, all the o's first, then the gap, then the x's."
}

func (g gridView) rule() string {
	how := "A marker steps into the gap, or jumps into it over any one marker."
	if g.Rules() == puzzle.Classic {
		how = "A marker steps into the gap, or jumps into it over one of the other side."
	}
	switch {
	case g.Rules() == puzzle.Free:
		return how + " It may go any way but diagonally."
	case g.Rows() == 1:
		return how + " An x goes only east →, an o only west ←."
	case g.Cols() == 1:
		return how + " An x goes only south ↓, an o only north ↑."
	}
	return how + " An x goes only east → or south ↓, an o only west ← or north ↑."
}

func (g gridView) finish() (puzzle.Position, bool) { return g.Goal(), true }

func (g gridView) words() string {
	lines := []string{fmt.Sprintf("%s from north to south, and %s from west to east. The gap is at %v.",
		english.Count(g.Rows(), "row"), english.Count(g.Cols(), "column"), g.Gap())}
	for row := range g.Rows() {
		name := func(col int) string { return puzzle.Cell{Row: row, Col: col}.String() }
		var order []puzzle.Marker // as they come, from the west
		cols := map[puzzle.Marker][]int{}
		for col := range g.Cols() {
			m := g.At(puzzle.Cell{Row: row, Col: col})
			if cols[m] = append(cols[m], col); len(cols[m]) == 1 {
				order = append(order, m)
			}
		}
		var parts []string
		for _, m := range order {
			parts = append(parts, markerName(m)+" at "+spans(cols[m], name))
		}
		lines = append(lines, fmt.Sprintf("Row %d: %s.", row+1, strings.Join(parts, "; ")))
	}
	return joinLines(lines)
}

func markerName(m puzzle.Marker) string {
	switch m {
	case puzzle.Gap:
		return "the gap"
	case puzzle.Wall:
		return "no cell"
	}
	return string(m)
}

// keys gives a row of steps and a row of jumps. The four plain arrows are in
// every font and have no emoji form, so a jump shows two of them.
func (g gridView) keys(string) [][]Key {
	ways := [...]struct {
		arrow       string
		down, right int
	}{{"←", 0, -1}, {"↑", -1, 0}, {"↓", 1, 0}, {"→", 0, 1}}
	legal, gap := g.Moves(), g.Gap()
	var rows [][]Key
	for reach := 1; reach <= 2; reach++ {
		var row []Key
		for _, way := range ways {
			key := Key{Label: strings.Repeat(way.arrow, reach)}
			from := puzzle.Cell{Row: gap.Row - reach*way.down, Col: gap.Col - reach*way.right}
			if slices.Contains(legal, from.Move()) {
				key = Key{Label: from.String() + " " + key.Label, Move: from.Move()}
			}
			row = append(row, key)
		}
		rows = append(rows, row)
	}
	return rows
}

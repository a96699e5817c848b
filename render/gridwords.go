package render

import (
	"strconv"
	"strings"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

func (g gridView) title(v *words.Voice) string {
	name := words.New("draw.titleGrid", words.Int("Rows", g.Rows()), words.Int("Columns", g.Cols()))
	if walls := strings.Count(g.String(), string(puzzle.Wall)); walls > 0 {
		name = words.New("draw.titleCells", words.Count(g.Rows()*g.Cols()-walls))
	}
	switch g.Rules() {
	case puzzle.Classic:
		return v.Say("draw.titleClassic", words.Inner("Title", name))
	case puzzle.Free:
		return v.Say("draw.titleFree", words.Inner("Title", name))
	}
	return v.Phrase(name)
}

// byShape picks the entry for a single row, a single column, or any other grid.
func (g gridView) byShape(row, column, other words.ID) words.ID {
	switch {
	case g.Rows() == 1:
		return row
	case g.Cols() == 1:
		return column
	}
	return other
}

func (g gridView) goal(v *words.Voice) string {
	goal, whole := g.Goal(), words.ID("draw.goalGrid")
	gap := goal.Gap()
	if goal.At(puzzle.Cell{Row: gap.Row, Col: gap.Col - 1}) != puzzle.O || goal.At(puzzle.Cell{Row: gap.Row, Col: gap.Col + 1}) != puzzle.X {
		whole = "draw.goalGridEdge"
	}
	return v.Say(g.byShape("draw.goalRow", "draw.goalColumn", whole), words.Text("Gap", gap.String()))
}

func (g gridView) rule(v *words.Voice) string {
	how, where := words.ID("draw.jumpAny"), g.byShape("draw.wayRow", "draw.wayColumn", "draw.wayGrid")
	switch g.Rules() {
	case puzzle.Classic:
		how = "draw.jumpOther"
	case puzzle.Free:
		where = "draw.wayFree"
	}
	return v.Say("draw.ruleGrid", words.Text("How", v.Say(how)), words.Text("Where", v.Say(where)))
}

// spoken gives the marks first, as they are what is new. If naming every cell
// would not fit an alt text, it spells the rows out instead.
func (g gridView) spoken(v *words.Voice) string {
	var moved, pointed string
	if g.moved {
		moved = v.Say("draw.markerMoved", words.Text("Side", string(g.At(g.landed))),
			words.Text("From", g.Gap().String()), words.Text("To", g.landed.String()))
	}
	if len(g.pointed) > 0 {
		pointed = v.Say("draw.cellsPointed", words.Text("Cells", g.cellList(v, g.pointed)))
	}
	text := joinLines(moved, pointed, g.describe(v, g.namedRow))
	if units(text) > maxAltText {
		text = joinLines(moved, pointed, g.describe(v, g.speltRow))
	}
	return text
}

// cellList names cells that are in reading order. A run stays within its row.
func (g gridView) cellList(v *words.Voice, cells []puzzle.Cell) string {
	stride := g.Cols() + 1
	numbers := make([]int, len(cells))
	for i, c := range cells {
		numbers[i] = c.Row*stride + c.Col
	}
	return spans(v, numbers, func(n int) string { return puzzle.Cell{Row: n / stride, Col: n % stride}.String() })
}

func (g gridView) describe(v *words.Voice, contents func(v *words.Voice, row int) string) string {
	lines := []string{v.Say("draw.gridSize",
		words.Text("Rows", v.Say("draw.rowsDown", words.Count(g.Rows()))),
		words.Text("Columns", v.Say("draw.columnsAcross", words.Count(g.Cols()))),
		words.Text("Gap", g.Gap().String()))}
	for row := range g.Rows() {
		lines = append(lines, v.Say("draw.gridRow", words.Text("Row", strconv.Itoa(row+1)), words.Text("Contents", contents(v, row))))
	}
	return joinLines(lines...)
}

// namedRow says where each kind of marker stands: "x at a2 and d2; o at c2".
func (g gridView) namedRow(v *words.Voice, row int) string {
	var order []puzzle.Marker // as they come, from the west
	cells := map[puzzle.Marker][]puzzle.Cell{}
	for col := range g.Cols() {
		c := puzzle.Cell{Row: row, Col: col}
		m := g.At(c)
		if len(cells[m]) == 0 {
			order = append(order, m)
		}
		cells[m] = append(cells[m], c)
	}
	parts := make([]string, len(order))
	for i, m := range order {
		id := words.ID("draw.sideAt")
		switch m {
		case puzzle.Gap:
			id = "draw.gapAt"
		case puzzle.Wall:
			id = "draw.wallAt"
		}
		parts[i] = v.Say(id, words.Text("Side", string(m)), words.Text("Cells", g.cellList(v, cells[m])))
	}
	return strings.Join(parts, v.Say("draw.contentsBreak"))
}

// speltRow gives a row as a position writes it, letter by letter: "x _ o x".
func (g gridView) speltRow(_ *words.Voice, row int) string {
	letters := make([]string, g.Cols())
	for col := range letters {
		letters[col] = string(g.At(puzzle.Cell{Row: row, Col: col}))
	}
	return strings.Join(letters, " ")
}

func (g gridView) legend(s Style, firstLook bool) (notes []words.Phrase) {
	switch {
	case s == Spoken:
		return nil
	case !firstLook:
		return pointerNote(s, len(g.pointed))
	case s == ASCII && g.goalPitch() > 0:
		notes = append(notes, words.New("draw.legendGoal"))
	case s == Picture:
		notes = append(notes, words.New("draw.legendTints"))
	}
	notes = append(notes, words.New("draw.legendSides", words.Text("X", markerEmoji(puzzle.X)), words.Text("O", markerEmoji(puzzle.O))))
	if g.window != (Window{}) {
		notes = append(notes, words.New("draw.legendWindow"))
	}
	return append(notes, pointerNote(s, len(g.pointed))...)
}

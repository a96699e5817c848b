package render

import (
	"cmp"
	"slices"
	"strings"

	"leapfrog/puzzle"
)

// A Tile is one button of a board that is played by tapping its pieces.
type Tile struct {
	Emoji string
	Name  string // its cell or place; empty if it only fills a row
	Tint  Tint
	Moves []puzzle.Move // those that it stands for: a coin may have two
	Held  bool          // it is a coin that has been picked up
}

// A Tint is a tile's background.
type Tint int

// The tints.
const (
	NoTint Tint = iota
	Blue
	Red
	Green
)

const (
	tilesAcross = 5 // the most that a phone shows, and the most rows of them
	emptyEmoji  = "▫️"
	wallEmoji   = "⬛"
)

// Tiles returns the board as at most five rows of five buttons, which hold
// every legal move of any puzzle that chat offers. held names the place of a
// coin that has two moves: its landing places then stand for them.
func Tiles(p puzzle.Position, w Window, held string) [][]Tile {
	return viewOf(p, Marks{Window: w}).tiles(held)
}

// A Window is the part of a large grid that its tiles show. The zero value is the whole board.
type Window struct{ Top, Left, Rows, Cols int }

// Follow returns the window for p that is nearest to w, the one before the move.
func (w Window) Follow(p puzzle.Position) Window { return viewOf(p, Marks{Window: w}).follow() }

func (g gridView) follow() Window {
	if g.Rows() == 1 || max(g.Rows(), g.Cols()) <= tilesAcross {
		return Window{}
	}
	w, gap := g.window, g.Gap()
	if w == (Window{}) {
		w = Window{gap.Row - tilesAcross/2, gap.Col - tilesAcross/2, min(g.Rows(), tilesAcross), min(g.Cols(), tilesAcross)}
	}
	include := func(c puzzle.Cell) {
		w.Top, w.Left = min(max(w.Top, c.Row-w.Rows+1), c.Row), min(max(w.Left, c.Col-w.Cols+1), c.Col)
	}
	include(gap)
	for c := range g.movers {
		include(c)
	}
	w.Top, w.Left = min(max(w.Top, 0), g.Rows()-w.Rows), min(max(w.Left, 0), g.Cols()-w.Cols)
	return w
}

// A way is one of the eight ways into the gap.
type way struct {
	down, right int    // how far the marker goes
	arrow       string // in every font, and with no emoji form
	emoji       string
}

// ways lists the steps and then the jumps.
func ways() [8]way {
	return [...]way{
		{0, -1, "←", "⬅️"}, {-1, 0, "↑", "⬆️"}, {1, 0, "↓", "⬇️"}, {0, 1, "→", "➡️"},
		{0, -2, "←←", "⏪"}, {-2, 0, "↑↑", "⏫"}, {2, 0, "↓↓", "⏬"}, {0, 2, "→→", "⏩"},
	}
}

// wayBetween returns the way from one cell to another that is a step or a jump from it.
func wayBetween(from, to puzzle.Cell) way {
	all := ways()
	return all[slices.IndexFunc(all[:], func(w way) bool { return w.down == to.Row-from.Row && w.right == to.Col-from.Col })]
}

// movers yields the cell of each marker that can move, with its way.
func (g gridView) movers(yield func(puzzle.Cell, way) bool) {
	gap := g.Gap()
	for _, m := range g.Moves() {
		if from, _ := m.Cell(); !yield(from, wayBetween(from, gap)) {
			return
		}
	}
}

func markerEmoji(m puzzle.Marker) string {
	switch m {
	case puzzle.X:
		return "🟧"
	case puzzle.O:
		return "🔵"
	case puzzle.Gap:
		return emptyEmoji
	}
	return wallEmoji
}

// tiles shows a marker that can move by its direction, on its side's colour.
func (g gridView) tiles(string) [][]Tile {
	w := cmp.Or(g.follow(), Window{Rows: g.Rows(), Cols: g.Cols()})
	all := make([]Tile, w.Rows*w.Cols)
	for i := range all {
		c := puzzle.Cell{Row: w.Top + i/w.Cols, Col: w.Left + i%w.Cols}
		all[i] = Tile{Emoji: markerEmoji(g.At(c)), Name: c.String()}
	}
	for c, way := range g.movers {
		t := &all[(c.Row-w.Top)*w.Cols+c.Col-w.Left]
		t.Emoji, t.Tint, t.Moves = way.emoji, Blue, []puzzle.Move{c.Move()}
		if g.At(c) == puzzle.X {
			t.Tint = Red
		}
	}
	return slices.Collect(slices.Chunk(all, min(w.Cols, tilesAcross)))
}

func (g gridView) emoji() string {
	var b strings.Builder
	for c, m := range g.cells {
		if c.Col == 0 && c.Row > 0 {
			b.WriteByte('\n')
		}
		b.WriteString(markerEmoji(m))
	}
	return b.String()
}

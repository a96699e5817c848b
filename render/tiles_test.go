package render

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"leapfrog/internal/testkit"
	"leapfrog/puzzle"
)

func tileText(rows [][]Tile) string {
	var lines []string
	for _, row := range rows {
		var line string
		for _, t := range row {
			line += t.Emoji + [...]string{Blue: "b", Red: "r", Green: "g"}[t.Tint]
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, " / ")
}

func TestTiles(t *testing.T) {
	for _, tc := range []struct{ position, held, want string }{
		{"x_x/xxo/oo#", "", "➡️r▫️🟧 / 🟧🟧🔵 / 🔵⏫b⬛"},
		{"frogs", "", "🟧🟧➡️r▫️⬅️b / 🔵🔵"},
		{"11111111", "", "➡️b➡️b➡️b↔️b↔️b / ⬅️b⬅️b⬅️b"},
		{"11111111", "4", "⬅️b🟡🟡✋b🟡 / 🟡➡️b🟡"},
		{"coins:row:12111:2,3,4", "", "➡️b💰g⬅️g🎯g🟡"},
		{"twelve-pennies", "12", "🟡✋b🎯g🎯g / 🟡⬛⬛➡️g / ⬅️b⬛⬛🎯g / 🟡🟡🎯g🎯g"},
	} {
		if got := tileText(Tiles(testkit.Position(t, tc.position), Window{}, tc.held)); got != tc.want {
			t.Errorf("%s, holding %q:\n got %s\nwant %s", tc.position, tc.held, got, tc.want)
		}
	}
}

func TestTilesHoldExactlyTheLegalMoves(t *testing.T) {
	for _, p := range games(t) {
		var moves []puzzle.Move
		rows := Tiles(p, Window{}, "")
		for _, tile := range slices.Concat(rows...) {
			if len(tile.Moves) < 2 {
				moves = append(moves, tile.Moves...)
				continue
			}
			for _, landing := range slices.Concat(Tiles(p, Window{}, tile.Name)...) {
				moves = append(moves, landing.Moves...)
			}
		}
		if len(rows) > tilesAcross || slices.ContainsFunc(rows, func(row []Tile) bool { return len(row) == 0 || len(row) > tilesAcross }) {
			t.Errorf("%v: the tiles do not fit: %s", p, tileText(rows))
		}
		if !slices.Equal(slices.Sorted(slices.Values(moves)), slices.Sorted(slices.Values(p.Moves()))) {
			t.Errorf("%v: the tiles play %v, want %v", p, moves, p.Moves())
		}
	}
}

func TestAWindowMovesOnlyWhenItMust(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var p puzzle.Position = square(t, 9)
		for w := (Window{}).Follow(p); len(p.Moves()) > 0; {
			p, _ = p.Play(p.Moves()[random.IntN(len(p.Moves()))])
			holds := func(w Window) bool {
				return !slices.ContainsFunc(append(p.Moves(), p.(puzzle.Grid).Gap().Move()), func(m puzzle.Move) bool {
					c, _ := m.Cell()
					return c.Row < w.Top || c.Row >= w.Top+w.Rows || c.Col < w.Left || c.Col >= w.Left+w.Cols
				})
			}
			next := w.Follow(p)
			if !holds(next) || holds(w) && next != w {
				t.Fatalf("%v: the window went from %v to %v", p, w, next)
			}
			w = next
		}
	}
}

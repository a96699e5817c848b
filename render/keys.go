package render

import (
	"slices"
	"strconv"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// A Key is a button for playing by taps. With neither Move nor Hold it is
// disabled.
type Key struct {
	Label   string      // has the move, or the place to hold, as a word of its own
	English string      // the label in English, if it has words
	Move    puzzle.Move // the move that the key plays
	Hold    string      // the first tap of two: pass it to [Keys] for the next keys
}

const (
	keyRows    = 4
	keysPerRow = 5
)

// Keys returns the buttons that play p: at most four rows of five, none empty.
// held is the Hold of the key last tapped; any other value means that nothing
// is held. Only the labels depend on the style: in [Emoji] and [Picture] each
// starts with the sign that the board shows on its piece.
//
// A grid always has the same eight keys, a step and a jump in each direction.
// Coins take one tap where every move of the shape fits (rows of up to 12
// places, rings of up to 10), and otherwise two: the coin, then where it lands.
// Past 20 places, only the first 20 coins that can move get a key.
func (pt Painter) Keys(p puzzle.Position, held string) [][]Key {
	board := viewOf(p, Marks{})
	return board.keys(pt.Voice, fitting(pt.Style, board), held)
}

// A way is one of the eight ways into the gap.
type way struct {
	down, right int    // how far the marker goes
	arrow       string // in every font, and with no emoji form
	sign        string // the emoji of what a picture draws on the marker
	x, o        string // what stands for the marker on an emoji board: orange for an x, blue for an o
}

// ways lists the steps and then the jumps, in the order of their keys. A sign
// belongs to a way, so it says nothing about how good the move is.
func ways() [8]way {
	return [...]way{
		{0, -1, "←", "⬅️", "🎃", "🐳"},
		{-1, 0, "↑", "⬆️", "🦁", "💧"},
		{1, 0, "↓", "⬇️", "🥕", "🐟"},
		{0, 1, "→", "➡️", "🦊", "🌊"},
		{0, -2, "←←", "⏪", "🏀", "🧢"},
		{-2, 0, "↑↑", "⏫", "📙", "💎"},
		{2, 0, "↓↓", "⏬", "🔥", "📘"},
		{0, 2, "→→", "⏩", "🍊", "🐬"},
	}
}

// from returns the cell that a marker going this way starts from.
func (w way) from(gap puzzle.Cell) puzzle.Cell {
	return puzzle.Cell{Row: gap.Row - w.down, Col: gap.Col - w.right}
}

func (w way) emoji(m puzzle.Marker) string {
	if m == puzzle.X {
		return w.x
	}
	return w.o
}

// movers yields the cell of each marker that can move, with its way.
func (g gridView) movers(yield func(puzzle.Cell, way) bool) {
	gap := g.Gap()
	for _, m := range g.Moves() {
		from, _ := m.Cell()
		for _, w := range ways() {
			if w.from(gap) == from && !yield(from, w) {
				return
			}
		}
	}
}

// keys gives a row of steps and a row of jumps.
func (g gridView) keys(_ *words.Voice, s Style, _ string) [][]Key {
	all, gap := ways(), g.Gap()
	keys := make([]Key, len(all))
	for i, w := range all {
		keys[i].Label = w.arrow
	}
	for _, m := range g.Moves() {
		from, _ := m.Cell()
		i := slices.IndexFunc(all[:], func(w way) bool { return w.from(gap) == from })
		keys[i].Move = m
		switch s {
		case Emoji:
			keys[i].Label = all[i].emoji(g.At(from)) + " " + string(m)
		case Picture:
			keys[i].Label = all[i].sign + " " + string(m)
		default:
			keys[i].Label = string(m) + " " + all[i].arrow
		}
	}
	return [][]Key{keys[:4:4], keys[4:]}
}

// putBack is a Hold that names no coin.
const putBack = "none"

func (c coinView) keys(v *words.Voice, s Style, held string) [][]Key {
	signs := s == Emoji || s == Picture
	return slices.AppendSeq(make([][]Key, 0, keyRows), slices.Chunk(c.keyList(v, signs, held), keysPerRow))
}

func (c coinView) keyList(v *words.Voice, signs bool, held string) []Key {
	moves := c.Moves()
	if c.oneTap() {
		return c.moveKeys(moves, signs)
	}
	var heldMoves []puzzle.Move
	var heldPlace int
	movable := make([]bool, c.Places()+1)
	for _, m := range moves {
		from, _, _ := m.Places()
		movable[from] = true
		if strconv.Itoa(from) == held {
			heldMoves, heldPlace = append(heldMoves, m), from
		}
	}
	if len(heldMoves) == 0 {
		return c.placeKeys(movable, signs)
	}
	back := words.New("draw.putBack", words.Text("Coin", c.placeLabel(heldPlace, signs)))
	return append(c.moveKeys(heldMoves, signs), Key{Label: v.Phrase(back), English: words.English().Phrase(back), Hold: putBack})
}

// oneTap reports whether each move gets a key of its own. It looks at the shape
// alone, so that the controls stay the same for a whole game. A row of 12 opens
// with 18 moves, and a ring of 10 with 20, which fill the keys.
func (c coinView) oneTap() bool {
	if c.Ring() {
		return c.Places() <= 10
	}
	return c.Places() <= 12
}

func (c coinView) moveKeys(moves []puzzle.Move, signs bool) []Key {
	keys := make([]Key, len(moves))
	for i, m := range moves {
		keys[i] = Key{Label: string(m), Move: m}
		if signs {
			from, to, _ := m.Places()
			keys[i].Label = emblemOf(from).emoji + c.arrow(from, to) + " " + string(m)
		}
	}
	return keys
}

// arrow tells a coin's two moves apart.
func (c coinView) arrow(from, to int) string {
	forwards := c.travel(from, to) > 0
	switch {
	case c.Ring() && forwards:
		return "↻"
	case c.Ring():
		return "↺"
	case forwards:
		return "→"
	}
	return "←"
}

// placeKeys gives each place a key that stays put, if there is room for all.
func (c coinView) placeKeys(movable []bool, signs bool) []Key {
	const room = keyRows * keysPerRow
	keys := make([]Key, 0, room)
	for place := 1; place <= c.Places() && len(keys) < room; place++ {
		if movable[place] {
			keys = append(keys, Key{Label: c.placeLabel(place, signs), Hold: strconv.Itoa(place)})
		} else if c.Places() <= room {
			keys = append(keys, Key{Label: c.placeLabel(place, signs)})
		}
	}
	return keys
}

func (c coinView) placeLabel(place int, signs bool) string {
	if signs && c.At(place) == 1 {
		return emblemOf(place).emoji + " " + strconv.Itoa(place)
	}
	return strconv.Itoa(place)
}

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

// Keys returns labelled buttons that play p, for those who cannot use its
// [Tiles]: at most four rows of five, none empty. held is the Hold of the key
// last tapped; any other value means that nothing is held.
//
// A grid always has the same eight keys, a step and a jump in each direction.
// Coins take one tap where every move of the shape fits (rows of up to 12
// places, rings of up to 10), and otherwise two: the coin, then where it lands.
// Past 20 places, only the first 20 coins that can move get a key.
func (pt Painter) Keys(p puzzle.Position, held string) [][]Key {
	return viewOf(p, Marks{}).keys(pt.Voice, held)
}

// keys gives a row of steps and a row of jumps.
func (g gridView) keys(*words.Voice, string) [][]Key {
	all := ways()
	keys := make([]Key, len(all))
	for i, w := range all {
		keys[i].Label = w.arrow
	}
	for from, w := range g.movers {
		keys[slices.Index(all[:], w)] = Key{Label: from.String() + " " + w.arrow, Move: from.Move()}
	}
	return [][]Key{keys[:4:4], keys[4:]}
}

// PutBack is a Hold that names no coin.
const PutBack = "none"

func (c coinView) keys(v *words.Voice, held string) [][]Key {
	return slices.AppendSeq(make([][]Key, 0, keyRows), slices.Chunk(c.keyList(v, held), keysPerRow))
}

func moveKeys(moves []puzzle.Move) []Key {
	keys := make([]Key, len(moves))
	for i, m := range moves {
		keys[i] = Key{Label: string(m), Move: m}
	}
	return keys
}

func (c coinView) keyList(v *words.Voice, held string) []Key {
	moves := c.Moves()
	if c.oneTap() {
		return moveKeys(moves)
	}
	var heldMoves []puzzle.Move
	movable := make([]bool, c.Places()+1)
	for _, m := range moves {
		from, _, _ := m.Places()
		movable[from] = true
		if strconv.Itoa(from) == held {
			heldMoves = append(heldMoves, m)
		}
	}
	if len(heldMoves) == 0 {
		return c.placeKeys(movable)
	}
	back := words.New("draw.putBack", words.Text("Coin", held))
	return append(moveKeys(heldMoves), Key{Label: v.Phrase(back), English: words.English().Phrase(back), Hold: PutBack})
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

// placeKeys gives each place a key that stays put, if there is room for all.
func (c coinView) placeKeys(movable []bool) []Key {
	const room = keyRows * keysPerRow
	keys := make([]Key, 0, room)
	for place := 1; place <= c.Places() && len(keys) < room; place++ {
		if movable[place] {
			keys = append(keys, Key{Label: strconv.Itoa(place), Hold: strconv.Itoa(place)})
		} else if c.Places() <= room {
			keys = append(keys, Key{Label: strconv.Itoa(place)})
		}
	}
	return keys
}

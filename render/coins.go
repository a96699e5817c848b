package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"leapfrog/internal/english"
	"leapfrog/puzzle"
)

type coinView struct{ puzzle.Coins }

func (c coinView) title() string {
	if c.Ring() {
		return english.Count(c.Count(), "coin") + " in a ring"
	}
	return english.Count(c.Count(), "coin")
}

func (c coinView) goal() string {
	if targets := c.Targets(); len(targets) > 0 {
		return "Get every coin into a stack of two, ending on " + placeList(targets) + "."
	}
	return "Get every coin into a stack of two."
}

func (c coinView) rule() string {
	way := "left or right"
	if c.Ring() {
		way = "either way round"
	}
	return "A single coin jumps " + way + " over exactly two coins, onto the next single. A stack counts as two and never moves; empty places count as nothing."
}

func (c coinView) finish() (puzzle.Position, bool) {
	targets := c.Targets()
	if len(targets) == 0 {
		return nil, false
	}
	places := []byte(strings.Repeat("0", c.Places()))
	for _, place := range targets {
		places[place-1] = '2'
	}
	fields := strings.Split(c.String(), ":") // coins:shape:places:targets
	fields[2] = string(places)
	won, err := puzzle.Parse(strings.Join(fields, ":"))
	return won, err == nil
}

func (c coinView) words() string {
	lines := []string{fmt.Sprintf("A row of %s, numbered from the left.", english.Count(c.Places(), "place"))}
	if c.Ring() {
		lines[0] = fmt.Sprintf("A ring of %s, where %d lies next to 1.", english.Count(c.Places(), "place"), c.Places())
	}
	var holding [3][]int
	for place := 1; place <= c.Places(); place++ {
		holding[c.At(place)] = append(holding[c.At(place)], place)
	}
	say := func(one, many string, places []int) {
		if len(places) == 1 {
			lines = append(lines, one+" on "+placeList(places)+".")
		} else if len(places) > 1 {
			lines = append(lines, many+" on "+placeList(places)+".")
		}
	}
	say("A single coin", "Single coins", holding[1])
	say("A stack", "Stacks", holding[2])
	say("Nothing", "Nothing", holding[0])
	say("The stack must end", "The stacks must end", c.Targets())
	return joinLines(lines)
}

func placeList(places []int) string {
	if len(places) == 1 {
		return "place " + strconv.Itoa(places[0])
	}
	return "places " + spans(places, strconv.Itoa)
}

// putBack is a Hold that names no coin.
const putBack = "none"

func (c coinView) keys(held string) [][]Key {
	var keys []Key
	if c.oneTap() {
		keys = moveKeys(c.Moves())
	} else if moves := c.movesFrom(held); len(moves) > 0 {
		keys = append(moveKeys(moves), Key{Label: "Put " + held + " back", Hold: putBack})
	} else {
		keys = c.placeKeys()
	}
	return slices.Collect(slices.Chunk(keys, keysPerRow))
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

func moveKeys(moves []puzzle.Move) []Key {
	keys := make([]Key, len(moves))
	for i, m := range moves {
		keys[i] = Key{Label: string(m), Move: m}
	}
	return keys
}

func (c coinView) movesFrom(held string) []puzzle.Move {
	return slices.DeleteFunc(c.Moves(), func(m puzzle.Move) bool {
		from, _, _ := m.Places()
		return strconv.Itoa(from) != held
	})
}

// placeKeys gives each place a key that stays put, if there is room for all.
func (c coinView) placeKeys() []Key {
	const room = keyRows * keysPerRow
	movable := map[int]bool{}
	for _, m := range c.Moves() {
		from, _, _ := m.Places()
		movable[from] = true
	}
	var keys []Key
	for place := 1; place <= c.Places() && len(keys) < room; place++ {
		if name := strconv.Itoa(place); movable[place] {
			keys = append(keys, Key{Label: name, Hold: name})
		} else if c.Places() <= room {
			keys = append(keys, Key{Label: name})
		}
	}
	return keys
}

package render

import (
	"cmp"
	"strconv"
	"strings"

	"leapfrog/puzzle"
)

const targetEmoji = "🎯"

func (coinView) follow() Window { return Window{} }

// spots lays the places out, from the first: a ring clockwise round the edge of
// a rectangle, if one is large enough, and anything else in reading order.
func (c coinView) spots() (spots []puzzle.Cell, round bool) {
	n := c.Places()
	sides := (n+1)/2 + 2 // the rectangle's rows and columns together
	if !c.Ring() || n < 4 || sides > 2*tilesAcross {
		for i := range n {
			spots = append(spots, puzzle.Cell{Row: i / tilesAcross, Col: i % tilesAcross})
		}
		return spots, false
	}
	right, bottom := (sides+1)/2-1, sides/2-1
	at := puzzle.Cell{Col: right / 2} // the last place is at the top, as on a clock
	for range n {
		switch {
		case at.Row == 0 && at.Col < right:
			at.Col++
		case at.Col == right && at.Row < bottom:
			at.Row++
		case at.Col > 0:
			at.Col--
		default:
			at.Row--
		}
		spots = append(spots, at)
	}
	return spots, true
}

// layOut puts a tile for each place on its spot.
func (c coinView) layOut(tile func(place int) Tile) (rows [][]Tile) {
	spots, _ := c.spots()
	for i, at := range spots {
		for len(rows) <= at.Row {
			rows = append(rows, nil)
		}
		for len(rows[at.Row]) <= at.Col {
			rows[at.Row] = append(rows[at.Row], Tile{Emoji: wallEmoji})
		}
		rows[at.Row][at.Col] = tile(i + 1)
	}
	return rows
}

func (c coinView) resting(place int) Tile {
	t := Tile{Emoji: [...]string{emptyEmoji, "🟡", "💰"}[c.At(place)], Name: strconv.Itoa(place)}
	if c.isTarget(place) {
		t.Tint = Green
		if c.At(place) == 1 {
			t.Emoji = targetEmoji
		}
	}
	return t
}

func (c coinView) tiles(held string) [][]Tile {
	moves, landings := map[int][]puzzle.Move{}, map[int][]puzzle.Move{}
	for _, m := range c.Moves() {
		from, to, _ := m.Places()
		moves[from] = append(moves[from], m)
		if strconv.Itoa(from) == held {
			landings[to] = []puzzle.Move{m}
		}
	}
	if len(landings) > 0 {
		moves = landings
	}
	return c.layOut(func(place int) Tile {
		t := c.resting(place)
		t.Moves, t.Held = moves[place], len(landings) > 0 && t.Name == held
		switch {
		case t.Held:
			t.Emoji = "✋"
		case len(t.Moves) == 0:
			return t
		case len(t.Moves) == 1:
			t.Emoji = c.direction(t.Moves[0])
		case c.Ring():
			t.Emoji = "🔄"
		default:
			t.Emoji = "↔️"
		}
		t.Tint = cmp.Or(t.Tint, Blue)
		return t
	})
}

// direction is the arrow in which a move sets out.
func (c coinView) direction(m puzzle.Move) string {
	from, to, _ := m.Places()
	step := cmp.Compare(c.travel(from, to), 0)
	var way puzzle.Cell
	if spots, round := c.spots(); round {
		at, next := spots[from-1], spots[(from-1+step+len(spots))%len(spots)]
		way = puzzle.Cell{Row: cmp.Compare(next.Row, at.Row), Col: cmp.Compare(next.Col, at.Col)}
	}
	if way.Row == 0 || way.Col != 0 {
		way = puzzle.Cell{Col: cmp.Or(way.Col, step)}
	}
	return wayBetween(puzzle.Cell{}, way).emoji
}

func (c coinView) emoji() string {
	rows := c.layOut(c.resting)
	var b strings.Builder
	for i, row := range rows {
		if i > 0 && (c.Ring() || i%2 == 0) { // a line of text holds ten
			b.WriteByte('\n')
		}
		for _, t := range row {
			b.WriteString(t.Emoji)
		}
	}
	return b.String()
}

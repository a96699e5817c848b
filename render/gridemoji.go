package render

import (
	"slices"
	"strconv"
	"strings"

	"leapfrog/puzzle"
)

const (
	// blankEmoji is as near to an empty square as emoji come. No space has an
	// emoji's width on every client.
	blankEmoji = "▪️"
	alarmEmoji = "❗"
	// apart keeps two letter emoji from joining into a flag. It is a zero-width
	// non-joiner, as text shapers look straight past a zero-width space.
	apart = "\u200c"
)

func restingEmoji(m puzzle.Marker) string {
	switch m {
	case puzzle.X:
		return "🟧"
	case puzzle.O:
		return "🔵"
	case puzzle.Gap:
		return "🔳"
	}
	return blankEmoji
}

func movedEmoji(m puzzle.Marker) string {
	if m == puzzle.X {
		return "🔶"
	}
	return "🌀"
}

func pointedEmoji(m puzzle.Marker) string {
	switch m {
	case puzzle.X:
		return "❌"
	case puzzle.O:
		return "⭕"
	}
	return alarmEmoji
}

// signs returns the emoji of the cells that stand out. A cell has room for one,
// so the most pressing wins: that it is pointed at, that it can move, that it
// has just moved.
func (g gridView) signs() map[puzzle.Cell]string {
	signs := map[puzzle.Cell]string{}
	if g.moved {
		signs[g.landed] = movedEmoji(g.At(g.landed))
	}
	for c, w := range g.movers {
		signs[c] = w.emoji(g.At(c))
	}
	for _, c := range g.pointed {
		signs[c] = pointedEmoji(g.At(c))
	}
	return signs
}

// emoji ends each row with its number in plain text, where it shifts nothing.
func (g gridView) emoji() string {
	signs := g.signs()
	var b strings.Builder
	for col := range g.Cols() {
		if col > 0 {
			b.WriteString(apart)
		}
		b.WriteRune(rune('🇦' + col))
	}
	for c, m := range g.cells {
		if c.Col == 0 {
			b.WriteByte('\n')
		}
		sign, marked := signs[c]
		if !marked {
			sign = restingEmoji(m)
		}
		b.WriteString(sign)
		if c.Col == g.Cols()-1 {
			b.WriteString(" " + strconv.Itoa(c.Row+1))
		}
	}
	return b.String()
}

// pointerEmoji lists the signs that the pointed cells have, once each.
func (g gridView) pointerEmoji() string {
	var signs []string
	for _, c := range g.pointed {
		if sign := pointedEmoji(g.At(c)); !slices.Contains(signs, sign) {
			signs = append(signs, sign)
		}
	}
	return strings.Join(signs, "")
}

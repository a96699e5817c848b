package render

import (
	"slices"
	"strconv"
	"strings"
)

const (
	stackedEmoji   = "🪙"
	movedCoinEmoji = "🔶"
	emptyEmoji     = "➖"
	targetEmoji    = "🎯"
)

// emoji shows a single coin as its emblem, and a stack as two plain coins. A
// row too long for a phone breaks after ten places.
func (c coinView) emoji() string {
	n := c.Places()
	switch {
	case c.Ring():
		return c.ringEmoji()
	case n <= phoneEmoji:
		return c.rowEmoji(1, n, "", keycaps(n))
	}
	const half = 2 * group
	heading := strconv.Itoa(half+1) + " → " + strconv.Itoa(n)
	return c.rowEmoji(1, half, "⤵️", keycaps(half)) + "\n\n" + heading + "\n" + c.rowEmoji(half+1, n, "", "")
}

func (c coinView) rowEmoji(first, last int, end, numbers string) string {
	s := c.strip(placesFrom(first, last))
	return joinLines(inFives(s.pointers), inFives(s.tops), inFives(s.bases)+end, numbers, inFives(s.targets))
}

// ringEmoji flattens a ring into two lines that run clockwise, with the stacks
// and marks on the outside.
func (c coinView) ringEmoji() string {
	n := c.Places()
	half := (n + 1) / 2
	back := placesFrom(half+1, 2*half) // with one place too many, if n is odd
	slices.Reverse(back)
	upper, lower := c.strip(placesFrom(1, half)), c.strip(back)
	outer := func(signs []string) string {
		if len(signs) == 0 {
			return ""
		}
		return blankEmoji + inFives(signs)
	}
	var lowerNumbers string
	if n > half {
		lowerNumbers = strconv.Itoa(n) + " ← " + strconv.Itoa(half+1)
	}
	return joinLines(
		"1 → "+strconv.Itoa(half),
		outer(upper.pointers), outer(upper.targets), outer(upper.tops),
		"↗️"+inFives(upper.bases)+"↘️",
		"↖️"+inFives(lower.bases)+"↙️",
		outer(lower.tops), outer(lower.targets), outer(lower.pointers),
		lowerNumbers,
	)
}

// A strip is the lines of emoji for some places. Each line but the bases stops
// at its last sign.
type strip struct{ pointers, tops, bases, targets []string }

func (c coinView) strip(places []int) strip {
	var s strip
	put := func(line *[]string, i int, sign string) {
		*line = append(append(*line, slices.Repeat([]string{blankEmoji}, i-len(*line))...), sign)
	}
	for i, place := range places {
		switch {
		case !c.has(place):
			put(&s.bases, i, blankEmoji)
		case c.At(place) == 0:
			put(&s.bases, i, emptyEmoji)
		case c.At(place) == 1:
			put(&s.bases, i, emblemOf(place).emoji)
		case place == c.landed:
			put(&s.bases, i, stackedEmoji)
			put(&s.tops, i, movedCoinEmoji)
		default:
			put(&s.bases, i, stackedEmoji)
			put(&s.tops, i, stackedEmoji)
		}
		if c.isPointed(place) {
			put(&s.pointers, i, alarmEmoji)
		}
		if c.isTarget(place) {
			put(&s.targets, i, targetEmoji)
		}
	}
	return s
}

func placesFrom(first, last int) []int {
	places := make([]int, last-first+1)
	for i := range places {
		places[i] = first + i
	}
	return places
}

// keycaps numbers the first places. The keycap emoji stop at 10, and two digits
// of plain text are about as wide as one.
func keycaps(n int) string {
	signs := make([]string, n)
	for i := range signs {
		switch place := i + 1; {
		case place < 10:
			signs[i] = strconv.Itoa(place) + "\ufe0f\u20e3"
		case place == 10:
			signs[i] = "🔟"
		default:
			signs[i] = strconv.Itoa(place) + " "
		}
	}
	return inFives(signs)
}

// inFives joins signs with a space after each five, so that they can be counted.
func inFives(signs []string) string {
	var groups []string
	for five := range slices.Chunk(signs, group) {
		groups = append(groups, strings.Join(five, ""))
	}
	return strings.Join(groups, " ")
}

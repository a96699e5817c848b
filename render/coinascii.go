package render

import (
	"math"
	"strconv"
	"strings"
)

const (
	group      = 5         // a long row is counted in fives
	groupPitch = group + 2 // from the start of one to the start of the next
	perLine    = 4 * group // the places on a line of groups
	longRow    = 14        // the shortest row that is grouped
)

// ascii draws a coin as * and the one that just moved as O. A pointed place
// has a !, and a target its [coinView.targetSign].
func (c coinView) ascii() string {
	switch {
	case c.Ring():
		return c.ring()
	case c.Places() < longRow:
		return c.row(2)
	}
	var lines []string
	for first := 1; first <= c.Places(); first += perLine {
		lines = append(lines, c.groups(first, min(first+perLine-1, c.Places())))
	}
	return strings.Join(lines, "\n\n")
}

func (c coinView) targetSign() string {
	if c.Ring() {
		return "[ ]"
	}
	return "^"
}

// row stands the coins a pitch apart, each over its number. Past 10 places the
// numbers read downwards.
func (c coinView) row(pitch int) string {
	n := c.Places()
	column := func(place int) int { return pitch * (place - 1) }
	if n <= 10 {
		return c.stand(1, n, column, "1 2 3 4 5 6 7 8 9 10"[:column(n)+len(strconv.Itoa(n))])
	}
	height := len(strconv.Itoa(n))
	numbers := newSheet(column(n)+1, height)
	for place := 1; place <= n; place++ {
		digits := strconv.Itoa(place)
		for i := range len(digits) {
			numbers.line(height - len(digits) + i)[column(place)] = digits[i]
		}
	}
	return c.stand(1, n, column, numbers.String())
}

// groups draws places in fives, and numbers the ends of each five.
//
//	*****  *****  *****  ***
//	1   5  6  10  11 15   18
func (c coinView) groups(first, last int) string {
	column := func(place int) int { return (place-first)/group*groupPitch + (place-first)%group }
	numbers := newSheet(phoneWidth, 1)
	for start := first; start <= last; start += group {
		end := min(start+group-1, last)
		from, to := strconv.Itoa(start), strconv.Itoa(end)
		at := max(column(end)+1-len(to), column(start))
		// The first number is left out unless the last keeps a digit under its coin.
		if after := column(start) + len(from) + 1; after <= column(end) && len(from)+len(to) < group {
			copy(numbers.text[column(start):], from)
			at = max(at, after)
		}
		copy(numbers.text[at:], to)
	}
	return c.stand(first, last, column, numbers.String())
}

// stand draws some places of a row over their numbers.
func (c coinView) stand(first, last int, column func(place int) int, numbers string) string {
	const pointers, tops, bases, targets = 0, 1, 2, 3
	s := newSheet(column(last)+1, 4)
	for place := first; place <= last; place++ {
		x := column(place)
		s.line(tops)[x], s.line(bases)[x] = "  *"[c.At(place)], ".**"[c.At(place)]
		if place == c.landed {
			s.line(tops)[x] = 'O'
		}
		if c.isPointed(place) {
			s.line(pointers)[x] = '!'
		}
		if c.isTarget(place) {
			s.line(targets)[x] = '^'
		}
	}
	line := func(y int) string { return string(s.line(y)) }
	return joinLines(line(pointers), line(tops), line(bases), numbers, line(targets))
}

// ring lays the places out like a clock, with the last at the top and the
// numbers outside. A stack is two coins side by side.
func (c coinView) ring() string {
	n := c.Places()
	radius := min(3+n/2, 8)
	centre := radius + len(strconv.Itoa(n)) + 2
	// at ends a line with text that starts in the given column.
	at := func(line string, column int, text string) string {
		return line + strings.Repeat(" ", max(column-len(line), 0)) + text
	}
	label := func(place int) string {
		name := strconv.Itoa(place)
		return at("", centre-len(name)/2, name)
	}

	lines := append(make([]string, 0, n/2+3), label(n), at("", centre-1, c.ringGlyph(n)))
	for right, left := 1, n-1; right < left; right, left = right+1, left-1 {
		// The lines are evenly spaced, so a plain sine would look pointed.
		sine := math.Sin(2 * math.Pi * float64(right) / float64(n))
		reach := max(int(math.Round(float64(radius)*math.Pow(sine, 0.8))), 3)
		west := strconv.Itoa(left) + c.ringGlyph(left)
		line := at("", centre-reach+2-len(west), west)
		lines = append(lines, at(line, centre+reach-1, c.ringGlyph(right)+strconv.Itoa(right)))
	}
	if n%2 == 0 {
		lines = append(lines, at("", centre-1, c.ringGlyph(n/2)), label(n/2))
	}
	return joinLines(lines...)
}

func (c coinView) ringGlyph(place int) string {
	glyph := [...]string{" . ", " * ", " ** "}[c.At(place)]
	if place == c.landed {
		glyph = " *O "
	}
	if c.isPointed(place) {
		glyph = glyph[:len(glyph)-1] + "! "
	}
	if c.isTarget(place) {
		glyph = "[" + glyph[1:len(glyph)-1] + "]"
	}
	return glyph
}

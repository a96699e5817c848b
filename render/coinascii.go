package render

import (
	"math"
	"strconv"
	"strings"
)

const (
	group   = 5         // a long row is counted in fives, as its tiles are
	perLine = 2 * group // and folded into lines of ten
	longRow = 15        // the shortest row that a phone has no room for
)

// ascii draws a coin as * and the one that just moved as O. A pointed place is
// under a v, a cut is a #, and a target has its [coinView.targetSign].
func (c coinView) ascii() string {
	switch {
	case c.Ring():
		return c.ring()
	case c.Places() < longRow:
		return c.stand(1, c.Places(), 0)
	}
	var lines []string
	for first := 1; first <= c.Places(); first += perLine {
		lines = append(lines, c.stand(first, min(first+perLine-1, c.Places()), 2))
	}
	return strings.Join(lines, "\n\n")
}

// stand draws some places of a row, with a space after each five, over as many
// of their numbers as there is room for.
//
//   - * * * *   * * * * *
//     11  13  15  16  18  20
func (c coinView) stand(first, last, space int) string {
	const pointers, tops, bases, numbers, targets = 0, 1, 2, 3, 4
	s, free := newSheet(phoneWidth, 5), 0
	for place := first; place <= last; place++ {
		x := 2*(place-first) + (place-first)/group*space
		s.line(tops)[x], s.line(bases)[x] = "  *"[c.At(place)], ".**"[c.At(place)]
		if x >= free {
			free = x + copy(s.line(numbers)[x:], strconv.Itoa(place)) + 1
		}
		if place == c.landed {
			s.line(tops)[x] = 'O'
		}
		if c.isPointed(place) {
			s.line(pointers)[x] = 'v'
		}
		if place == c.cut {
			s.line(tops)[x+1], s.line(bases)[x+1] = '#', '#'
		}
		if c.isTarget(place) {
			s.line(targets)[x] = '^'
		}
		if place == last && last < c.Places() {
			copy(s.line(bases)[x+2:], "->")
		}
	}
	return joinLines(strings.Split(s.String(), "\n")...)
}

func (c coinView) targetSign() string {
	if c.Ring() {
		return "[ ]"
	}
	return "^"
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

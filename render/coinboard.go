package render

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

func (c coinView) board() string {
	if c.Ring() {
		return c.ringBoard()
	}
	return c.rowBoard()
}

// rowBoard stands the coins over their place numbers.
func (c coinView) rowBoard() string {
	n, targets := c.Places(), c.Targets()
	space := " "
	if 2*n-1 > phoneWidth {
		space = ""
	}
	line := func(text func(place int) string) string {
		parts := make([]string, n)
		for i := range parts {
			parts[i] = text(i + 1)
		}
		return strings.Join(parts, space)
	}
	glyphs := func(byHeight string) string {
		return line(func(place int) string { return string(byHeight[c.At(place)]) })
	}

	var lines []string
	if tops := glyphs("  *"); strings.Contains(tops, "*") {
		lines = append(lines, tops)
	}
	lines = append(lines, glyphs(".**"))
	if n <= 10 {
		lines = append(lines, line(strconv.Itoa))
	} else {
		width := len(strconv.Itoa(n))
		for digit := range width {
			lines = append(lines, line(func(place int) string { return fmt.Sprintf("%*d", width, place)[digit : digit+1] }))
		}
	}
	if len(targets) > 0 {
		lines = append(lines, line(func(place int) string {
			if _, ok := slices.BinarySearch(targets, place); ok {
				return "^"
			}
			return " "
		}), "^ = a stack must end here")
	}
	return joinLines(lines)
}

// ringBoard lays the places out like a clock, with the last at the top and the
// numbers outside. A stack is two coins side by side.
func (c coinView) ringBoard() string {
	n, targets := c.Places(), c.Targets()
	glyph := func(place int) string {
		g := [...]string{".", "*", "**"}[c.At(place)]
		if _, ok := slices.BinarySearch(targets, place); ok {
			return "[" + g + "]"
		}
		return " " + g + " "
	}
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

	lines := []string{label(n), at("", centre-1, glyph(n))}
	for right, left := 1, n-1; right < left; right, left = right+1, left-1 {
		// The lines are evenly spaced, so a plain sine would look pointed.
		sine := math.Sin(2 * math.Pi * float64(right) / float64(n))
		reach := max(int(math.Round(float64(radius)*math.Pow(sine, 0.8))), 3)
		west := strconv.Itoa(left) + glyph(left)
		line := at("", centre-reach+2-len(west), west)
		lines = append(lines, at(line, centre+reach-1, glyph(right)+strconv.Itoa(right)))
	}
	if n%2 == 0 {
		lines = append(lines, at("", centre-1, glyph(n/2)), label(n/2))
	}
	if len(targets) > 0 {
		lines = append(lines, "[ ] = a stack must end here")
	}
	return joinLines(lines)
}

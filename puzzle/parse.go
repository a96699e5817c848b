package puzzle

import (
	"strings"

	"leapfrog/internal/words"
)

const (
	maxPositionText = 100_000

	// blanks say nothing round a position or its fields.
	blanks = " \t\n|*"
	// dividers may stand between cells, rows or places.
	dividers = blanks + `,;[]()\`
)

// Parse reads a position in any of these forms, in any letter case:
//
//	xxx/x_o/ooo                          a grid by rows; _ or . is the gap, # no cell
//	2110111111                           the coins on each place of a row
//	grid:classic:xxx/x_o/ooo             the full form, with the rules
//	coins:ring:111111111111:1,2,3,4,5,6  the full form, with the shape and any targets
//	frogs                                a name on the [Shelf]
//	LF1-…                                a [Code]
//
// A bare grid has standard rules. Line breaks, backslashes, bars, commas or
// spaces may part its rows instead of slashes.
func Parse(text string) (Position, error) {
	if len(text) > maxPositionText {
		return nil, words.Fail("parse.tooLong", words.Int("Most", maxPositionText))
	}
	s := strings.Trim(strings.Map(latin, tidy(text)), dividers)
	if strings.HasPrefix(s, codePrefix) {
		return parseCode(s)
	}
	// No name holds these, and every stored position does.
	if !strings.ContainsAny(s, ":/") {
		if named, ok := Lookup(s); ok {
			return named.Start, nil
		}
	}
	return parseFields(strings.Split(s, ":"))
}

func parseFields(fields []string) (Position, error) {
	for i := range fields {
		fields[i] = strings.Trim(fields[i], dividers)
	}
	first, n := fields[0], len(fields)
	switch {
	case first == "grid" && n == 3:
		return parseGrid(Rules(fields[1]), fields[2])
	case first == "coins" && n == 3:
		return parseCoins(fields[1], fields[2], "")
	case first == "coins" && n == 4:
		return parseCoins(fields[1], fields[2], fields[3])
	case n == 1 && digits(first) > 0 && !strings.Contains(first, "x"):
		return parseCoins("row", first, "")
	case n == 1 && (strings.ContainsAny(first, "/_") || first != "" && strings.Trim(first, "xo.#"+dividers) == ""):
		return parseGrid(Standard, first)
	}
	return nil, words.Fail("parse.unknown")
}

// pieces cuts text at any of some characters, and drops the pieces that hold
// only dividers.
func pieces(text, at string) []string {
	var all []string
	for piece := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(at, r) }) {
		if piece = strings.Trim(piece, dividers); piece != "" {
			all = append(all, piece)
		}
	}
	return all
}

package puzzle

import (
	"slices"
	"strings"
	"unicode"

	"leapfrog/internal/words"
)

func parseCoins(shape, places, targets string) (Position, error) {
	if shape != "row" && shape != "ring" {
		return nil, words.Fail("parse.shape", quoted(shape))
	}
	c := Coins{places: without(places, dividers), ring: shape == "ring"}
	if bad := strings.Trim(c.places, "012"); bad != "" {
		return nil, words.Fail("parse.place", firstCharacter(bad))
	}
	if c.places != places && !oneRow(places) {
		return nil, words.Fail("parse.severalNumbers")
	}
	if targets != "" {
		marks := []byte(strings.Repeat("0", len(c.places)))
		for _, field := range pieces(targets, dividers) {
			place, ok := number(field)
			if !ok || place < 1 || place > len(marks) {
				return nil, words.Fail("parse.target", quoted(field), words.Int("Last", len(marks)))
			}
			marks[place-1] = '1'
		}
		c.targets = string(marks)
	}
	return checkCoins(c)
}

// oneRow reports whether digits that are written in several pieces are plainly
// one position, and not a position with a second column or a second line.
func oneRow(text string) bool {
	const (
		group   = 5  // the most digits that people group to count them
		wrapped = 40 // the narrowest that a long row is wrapped
	)
	longerThan := func(n int) func(string) bool { return func(s string) bool { return len(s) > n } }
	if lines := pieces(text, "\n"); len(lines) > 1 {
		width, last := len(without(lines[0], dividers)), len(lines)-1
		return (width == 1 || width == group || width >= wrapped) && sameLength(lines[:last]) && len(without(lines[last], dividers)) <= width
	}
	groups := pieces(text, dividers)
	if endsStandApart(text) || len(groups) > 1 && len(groups[0]) < len(groups[1]) {
		return false
	}
	if strings.ContainsAny(text, "\t|,;") {
		return !slices.ContainsFunc(groups, longerThan(1))
	}
	return !slices.ContainsFunc(groups, longerThan(group))
}

// endsStandApart reports whether the first or last number is parted from the
// rest in another way than they are from each other, as a column would be.
func endsStandApart(text string) bool {
	parts := strings.FieldsFunc(strings.Trim(text, dividers), unicode.IsDigit)
	differ := func(i, j int) bool { return strings.Trim(parts[i], " ") != strings.Trim(parts[j], " ") }
	return len(parts) > 1 && (differ(0, 1) || differ(len(parts)-2, len(parts)-1))
}

func checkCoins(c Coins) (Position, error) {
	named := len(c.Targets())
	switch {
	case len(c.places) < 1 || len(c.places) > maxPlaces:
		return nil, errCoinCount
	case c.Count() == 0:
		return nil, words.Fail("parse.noCoins")
	case c.targets != "" && 2*named != c.Count():
		return nil, words.Fail("parse.targets", words.Count(named), words.Int("Needed", 2*named), words.Int("Coins", c.Count()))
	}
	return c, nil
}

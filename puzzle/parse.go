package puzzle

import (
	"slices"
	"strings"

	"leapfrog/internal/words"
)

const maxPositionText = 100_000

// Parse reads a position in any of these forms, in any letter case:
//
//	xxx/x_o/ooo                          a grid by rows; _ or . is the gap, # no cell
//	2110111111                           the coins on each place of a row
//	grid:classic:xxx/x_o/ooo             the full form, with the rules
//	coins:ring:111111111111:1,2,3,4,5,6  the full form, with the shape and any targets
//	frogs                                a name on the [Shelf]
//	LF1-…                                a [Code]
//
// A bare grid has standard rules.
func Parse(text string) (Position, error) {
	if len(text) > maxPositionText {
		return nil, words.Fail("parse.tooLong", words.Int("Most", maxPositionText))
	}
	s := tidy(text)
	if c, ok := Lookup(s); ok {
		return c.Start, nil
	}
	if strings.HasPrefix(s, codePrefix) {
		return parseCode(s)
	}
	return parseFields(strings.Split(tidyLines(text), ":"))
}

// tidyLines tidies text, but keeps the breaks between its lines.
func tidyLines(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		if line = tidy(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

func parseFields(fields []string) (Position, error) {
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	switch first, n := fields[0], len(fields); {
	case first == "grid" && n == 3:
		return parseGrid(Rules(fields[1]), fields[2])
	case first == "coins" && n == 3:
		return parseCoins(fields[1], fields[2], "")
	case first == "coins" && n == 4:
		return parseCoins(fields[1], fields[2], fields[3])
	case n == 1 && digits(first) > 0 && !strings.Contains(first, "x"):
		return parseCoins("row", first, "")
	case n == 1 && (strings.ContainsAny(first, "/_") || first != "" && strings.Trim(first, "xo.# \n") == ""):
		return parseGrid(Standard, first)
	}
	return nil, words.Fail("parse.unknown")
}

func parseGrid(rules Rules, text string) (Position, error) {
	rows := splitRows(text)
	for i, row := range rows {
		rows[i] = strings.ReplaceAll(unspaced(row), ".", "_")
		if bad := strings.Trim(rows[i], "xo_#"); bad != "" {
			return nil, words.Fail("parse.cell", words.Int("Row", i+1), firstCharacter(bad))
		}
		if len(rows[i]) != len(rows[0]) {
			return nil, words.Fail("parse.ragged", words.Int("Row", i+1), words.Count(len(rows[i])), words.Int("First", len(rows[0])))
		}
	}
	return makeGrid(strings.Join(rows, ""), len(rows[0]), rules)
}

// splitRows cuts a grid at its slashes, or else its line breaks, or else its
// spaces, unless those stand beside a lone cell, as in "xxx _ ooo".
func splitRows(text string) []string {
	runs := strings.Fields(text)
	switch {
	case strings.Contains(text, "/"):
		return strings.Split(strings.Trim(text, "/"), "/")
	case strings.Contains(text, "\n"):
		return strings.Split(text, "\n")
	case len(runs) == 0 || slices.ContainsFunc(runs, func(run string) bool { return len(run) == 1 }):
		return []string{text}
	}
	return runs
}

func unspaced(text string) string { return strings.Join(strings.Fields(text), "") }

// makeGrid checks a board of whole rows.
func makeGrid(cells string, cols int, rules Rules) (Position, error) {
	if n := strings.Count(cells, "_"); n != 1 {
		return nil, words.Fail("parse.gaps", words.Int("Gaps", n))
	}
	if cols > maxSide || len(cells)/cols > maxSide {
		return nil, errGridSize
	}
	g, err := Grid{cells: cells, cols: cols}.WithRules(rules)
	if err != nil {
		return nil, err
	}
	return g, nil
}

func parseCoins(shape, places, targets string) (Position, error) {
	if shape != "row" && shape != "ring" {
		return nil, words.Fail("parse.shape", quoted(shape))
	}
	c := Coins{places: unspaced(places), ring: shape == "ring"}
	if bad := strings.Trim(c.places, "012"); bad != "" {
		return nil, words.Fail("parse.place", firstCharacter(bad))
	}
	if targets != "" {
		marks := []byte(strings.Repeat("0", len(c.places)))
		for field := range strings.FieldsSeq(strings.ReplaceAll(targets, ",", " ")) {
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

func checkCoins(c Coins) (Position, error) {
	switch named := len(c.Targets()); {
	case len(c.places) < 1 || len(c.places) > maxPlaces:
		return nil, errCoinCount
	case c.Count() == 0:
		return nil, words.Fail("parse.noCoins")
	case c.targets != "" && 2*named != c.Count():
		return nil, words.Fail("parse.targets", words.Count(named), words.Int("Needed", 2*named), words.Int("Coins", c.Count()))
	}
	return c, nil
}

package puzzle

import (
	"slices"
	"strings"

	"leapfrog/internal/words"
)

func parseGrid(rules Rules, text string) (Position, error) {
	rows, err := splitRows(strings.ReplaceAll(text, ".", "_"))
	if err != nil {
		return nil, err
	}
	for i, row := range rows {
		rows[i] = without(row, dividers)
		if bad := strings.Trim(rows[i], "xo_#"); bad != "" {
			return nil, words.Fail("parse.cell", words.Int("Row", i+1), firstCharacter(bad))
		}
		if len(rows[i]) != len(rows[0]) {
			return nil, words.Fail("parse.ragged", words.Int("Row", i+1), words.Count(len(rows[i])), words.Int("First", len(rows[0])))
		}
	}
	return makeGrid(strings.Join(rows, ""), len(rows[0]), rules)
}

// splitRows cuts a grid at the strongest divider that it has. Weaker ones then
// stand between cells, as in "x x x | x _ o | o o o".
func splitRows(text string) ([]string, error) {
	switch {
	case strings.Contains(text, "/"):
		return strings.Split(strings.Trim(text, "/"), "/"), nil
	case strings.Contains(text, "\n"):
		return pieces(text, "\n"), nil
	}
	if strings.Contains(text, `\`) {
		// Chat clients put a backslash before _ and #, to keep them plain text.
		rows, unescaped := pieces(text, `\`), strings.NewReplacer(`\_`, "_", `\#`, "#").Replace(text)
		switch {
		case strings.Contains(unescaped, `\`) && sameLength(rows):
			return rows, nil
		case strings.Contains(unescaped, `\`):
			return pieces(unescaped, `\`), nil
		case sameLength(rows) && !strings.ContainsAny(unescaped, dividers):
			return nil, words.Fail("parse.unclearRows")
		}
		text = unescaped
	}
	return splitLine(text)
}

// splitLine cuts a grid that is on one line. A divider that leaves the gap
// alone stands between cells: "x x _ o o" and "xx _ oo" are one row.
func splitLine(text string) ([]string, error) {
	const wideSpace = "  "
	mixed := false
	for _, divider := range [...]string{"[]()", ";", "|", ",", "\t", wideSpace, " "} {
		rows := pieces(text, divider)
		if divider == wideSpace {
			rows = pieces(strings.ReplaceAll(text, wideSpace, "\n"), "\n")
		}
		switch {
		case len(rows) < 2:
		case !slices.Contains(rows, "_"):
			return rows, nil
		case slices.ContainsFunc(rows, func(row string) bool { return strings.ContainsAny(row, dividers) }):
			mixed = true // "x, x, x x, _, o": rows may end at the spaces
		}
	}
	if mixed {
		return nil, words.Fail("parse.unclearRows")
	}
	return []string{text}, nil
}

func sameLength(rows []string) bool {
	return !slices.ContainsFunc(rows, func(row string) bool { return len(without(row, dividers)) != len(without(rows[0], dividers)) })
}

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

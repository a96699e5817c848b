package render

import (
	"slices"
	"strings"
	"testing"

	"leapfrog/internal/testkit"
	"leapfrog/puzzle"
)

// labels writes rows of keys, with the disabled ones in brackets.
func labels(rows [][]Key) string {
	var lines []string
	for _, row := range rows {
		var names []string
		for _, key := range row {
			if key.Move == "" && key.Hold == "" {
				key.Label = "(" + key.Label + ")"
			}
			names = append(names, key.Label)
		}
		lines = append(lines, strings.Join(names, ", "))
	}
	return strings.Join(lines, " / ")
}

func TestAKeyWithWordsKeepsItsEnglish(t *testing.T) {
	keys := (Painter{speaking(`putBack = "{{.Coin}} zurücklegen"`), ASCII}).Keys(testkit.Position(t, "twelve-pennies"), "2")[0]
	if back := keys[2]; back.Label != "2 zurücklegen" || back.English != "Put 2 back" || keys[0].English != "" {
		t.Errorf("%+v", keys)
	}
}

func TestKeys(t *testing.T) {
	const longRow = "1, 2, 3, 4, 5 / 6, 7, 8, 9, 10 / 11, 12, 13, 14"
	for _, tc := range []struct{ position, held, want string }{
		{"xxx/x_o/ooo", "", "c2 ←, b3 ↑, b1 ↓, a2 → / (←←), (↑↑), (↓↓), (→→)"},
		{"x_x/xxo/ooo", "", "(←), (↑), (↓), a1 → / (←←), b3 ↑↑, (↓↓), (→→)"},
		{"11111111", "", "1-4, 2-5, 3-6, 4-1, 4-7 / 5-2, 5-8, 6-3, 7-4, 8-5"},
		{"2020", "", ""},
		{"11111111111111", "", longRow},
		{"11111111111111", "4", "4-1, 4-7, Put 4 back"},
		{"11111111111111", PutBack, longRow},
		{"11111111111111", "99", longRow},
		{"21101111111111", "1", "(1), 2, 3, (4), 5 / 6, 7, 8, 9, 10 / 11, 12, 13, 14"},
	} {
		if got := labels(Keys(testkit.Position(t, tc.position), tc.held)); got != tc.want {
			t.Errorf("%s, holding %q:\n got %s\nwant %s", tc.position, tc.held, got, tc.want)
		}
	}
}

func TestKeysPlayExactlyTheLegalMoves(t *testing.T) {
	for _, p := range games(t) {
		var played []puzzle.Move
		var tap func(held string)
		tap = func(held string) {
			rows := Keys(p, held)
			if len(rows) > keyRows || slices.ContainsFunc(rows, func(row []Key) bool { return len(row) == 0 || len(row) > keysPerRow }) {
				t.Errorf("%v: the keys do not fit: %s", p, labels(rows))
			}
			for _, key := range slices.Concat(rows...) {
				if key.Move != "" {
					played = append(played, key.Move)
				} else if key.Hold != "" && held == "" {
					tap(key.Hold)
				}
			}
		}
		tap("")
		if !slices.Equal(slices.Sorted(slices.Values(played)), slices.Sorted(slices.Values(p.Moves()))) {
			t.Errorf("%v: the keys play %v, want %v", p, played, p.Moves())
		}
	}
}

func TestAVeryLongRowKeepsToTheKeysThatFit(t *testing.T) {
	if keys := slices.Concat(Keys(testkit.Position(t, strings.Repeat("1", 100)), "")...); len(keys) != keyRows*keysPerRow {
		t.Errorf("%d keys", len(keys))
	}
}

package puzzle_test

import (
	"errors"
	"strings"
	"testing"

	"leapfrog/puzzle"
)

func TestLinesAsPeopleTypeThem(t *testing.T) {
	for _, tc := range []struct {
		start, want string
		typed       []string
	}{
		{medium, "", []string{"", " \n", "``", ","}},
		{medium, "c2", []string{
			"c2", "C2", "c2-c3", "c2c3", "C2C3", "c2>c3", "c2->c3", "c2→c3", "c2 to c3", "C2 TO C3", "c2 - c3",
			"c2 -> c3", "c2 → c3", "c2—c3", "c2–>c3", "c2 => c3", "c2 ➡️ c3", "c2 ⇒ c3", "c2 ↓", "c2.", "ｃ２", "\ufeffc2\u200b",
		}},
		{medium, "c2 c4 d4", []string{
			"c2 c4 d4", "c2,c4,d4", "c2, c4, d4.", "c2;c4; d4", "c2\nc4\r\nd4\n", "c2\u00a0c4\u202fd4", "c2\tc4  d4",
			"1. c2 2. c4 3. d4", "1.c2 2.c4 3.d4", "1) c2\n2) c4\n3) d4", "1: c2 2: c4 3: d4", "12. c2 13. c4 14. d4",
			"1. c2 c4 3. d4", "`c2 c4 d4`", "```\nc2 c4 d4\n```", "||c2 c4 d4||", "||`c2`|| ||`c4`|| ||`d4`||", "“c2 c4 d4”",
			"c2-c4-d4", "c2c4d4", "c2-c3 c4-c2 d4-c4", "c2 to c3, c4 to c2, d4 to c4", "c2 → c4 → d4", "c2 ↓ c4 ↑↑ d4 ←",
			"**c2 c4 d4**", "[c2, c4, d4]", `["c2","c4","d4"]`, "(c2 c4 d4)",
		}},
		// A bare space separates moves even when the second names the old gap.
		{"grid:free:" + small, "b1 b2", []string{"b1 b2", "b1, b2", "b1-b2 b2-b1"}},
		{tenCoins, "4-1", []string{
			"4-1", "4 1", "4>1", "4->1", "4→1", "4 to 1", "4 on 1", "4 ON 1", "4 onto 1", "4to1", "4–1", "4—1", "4−1", "4 - 1", "4,1", "04-01",
		}},
		{tenCoins, "4-1 6-9 8-3 2-5 7-10", []string{
			"4 1 6 9 8 3 2 5 7 10", "4-1, 6-9, 8-3, 2-5, 7-10.", "4-1;6-9;8-3;2-5;7-10", "4-1. 6-9. 8-3. 2-5. 7-10.",
			"1. 4-1 2. 6-9 3. 8-3 4. 2-5 5. 7-10", "1) 4 1\n2) 6 9\n3) 8 3\n4) 2 5\n5) 7 10", "1.4-1 2.6-9 3.8-3 4.2-5 5.7-10",
			"4 on 1, 6 on 9, 8 on 3, 2 on 5, 7 on 10", "||4-1 6-9 8-3 2-5 7-10||", "(4,1) (6,9) (8,3) (2,5) (7,10)",
		}},
	} {
		for _, typed := range tc.typed {
			moves, _, err := puzzle.ReadLine(parse(t, tc.start), typed)
			if got := puzzle.FormatLine(moves); err != nil || got != tc.want {
				t.Errorf("%q reads as %q, %v; want %q", typed, got, err, tc.want)
			}
		}
	}
}

func TestABadLineIsRefusedWhole(t *testing.T) {
	for _, tc := range []struct {
		start, typed string
		number       int
		want         string
	}{
		{medium, "c2 c4 a1 c3", 3, "move 3 (a1): a1 is not in the row or column"},
		{medium, "c2 c3", 2, "x moves only east or south"},
		{medium, "c2 to c4", 1, "c4 is not the gap"},
		{medium, "c2 hello", 2, "move 2 (hello): a move is the cell of a marker"},
		{medium, "4-1", 1, "like c2"},
		{medium, "2. c2 1. c4", 2, "must count up"},
		{medium, "99999999999999999999. c2", 1, "must count up"},
		{medium, "c2 \xff", 2, "like c2"},
		{medium, strings.Repeat("é", 500), 1, "(" + strings.Repeat("é", 16) + "…)"},
		{small, "b1 b3 c3 c1 c2 a2 a3 a1 b1 b3 b2 b1", 12, "already solved"},
		{tenCoins, "4 1 6", 2, "numbers come in pairs"},
		{tenCoins, "4-1 8-4", 2, "place 4 is empty"},
		{tenCoins, "4 c2", 1, "like 4-1"},
		{tenCoins, "c2", 1, "like 4-1"},
		{tenCoins, "4-99999999999999999999", 1, "like 4-1"},
	} {
		moves, end, err := puzzle.ReadLine(parse(t, tc.start), tc.typed)
		wantError(t, tc.typed, err, tc.want)
		if bad, ok := errors.AsType[*puzzle.MoveError](err); !ok || bad.Number != tc.number || moves != nil || end != nil {
			t.Errorf("%.60q: got %v, %v, %v; want only an error at move %d", tc.typed, moves, end, err, tc.number)
		}
	}
}

func TestPositionsAsPeopleTypeThem(t *testing.T) {
	for want, forms := range map[string][]string{
		"grid:standard:xxx/x_o/ooo": {
			small, "XXX/X.O/OOO", " xxx / x_o / ooo\r\n", "`xxx/x_o/ooo`", "||xxx/x_o/ooo||", "xxx/x_o/ooo/", "xxx\nx_o\nooo",
			"xxx x.o ooo", "x x x/x _ o/o o o", "\ufeffxxx/x_o/ooo", `xxx/x\_o/ooo`, "```\r\nxxx\r\nx.o\r\nooo\r\n```", "xxx/\nx_o/\nooo",
			"x x x\nx _ o\no o o",
		},
		"grid:classic:xxx/x_o/ooo": {"Grid: Classic: XXX/X_O/OOO"},
		"grid:standard:xxx_ooo":    {"xxx.ooo", "x x x _ o o o", "xxx _ ooo"},
		"grid:standard:x/_/o":      {"x/_/o", "x\n_\no"},
		"coins:row:2110111111":     {"2110111111", "2 1 1 0 1 1 1 1 1 1", "21101\n11111", "`2110111111`", "COINS:ROW:2110111111", "coins:row:2110111111:"},
		"coins:ring:111111111111:1,2,3,4,5,6": {
			"coins:ring:111111111111:6, 5, 4, 3, 2, 1", "twelve-pennies", "The Twelve Pennies", "twelve—pennies",
		},
		"grid:standard:xxxxx/xx_oo/ooooo": {"3x5", "3×5", "3 X 5"},
	} {
		for _, typed := range append(forms, want) {
			if p, err := puzzle.Parse(typed); err != nil || p.String() != want {
				t.Errorf("%q reads as %v, %v; want %s", typed, p, err, want)
			}
		}
	}
}

func TestABadPositionIsRefusedWithTheCause(t *testing.T) {
	for typed, want := range map[string]string{
		"":                                     "not a puzzle's name",
		"chess":                                "not a puzzle's name",
		"grid:xxx/x_o/ooo":                     "not a puzzle's name",
		"xxx/xxo/ooo":                          "exactly one gap, and this has 0",
		"x_x/x_o/ooo":                          "this has 2",
		"///":                                  "this has 0",
		"xxx/x_/ooo":                           "row 2 has 2 cells, but row 1 has 3",
		"xxx/x_0/ooo":                          "row 2 has '0'",
		"xxx/x_о/ooo":                          "row 2 has 'о'",
		"grid:modern:" + small:                 "no rules called",
		"grid:free:" + medium + "/ooooo":       "up to 5×5",
		strings.Repeat("x", 25) + "_":          "at most 25",
		strings.Repeat("x/", 25) + "_":         "at most 25",
		"1131":                                 "not '3'",
		"000":                                  "no coins",
		"coins:row:":                           "1 to 10000",
		"coins:heap:1111":                      "a row or a ring",
		"coins:row:1111:1,5":                   "the places are 1 to 4",
		"coins:row:1111:1":                     "but there are 4",
		"coins:row:1111:1,1":                   "but there are 4",
		strings.Repeat("1", 10_001):            "1 to 10000",
		strings.Repeat("xxx/", 30_000) + "x_o": "at most 100000 characters",
	} {
		p, err := puzzle.Parse(typed)
		wantError(t, typed, err, want)
		if p != nil {
			t.Errorf("%.60q is refused, but gives %v", typed, p)
		}
	}
}

package render

import (
	"slices"
	"strconv"
	"strings"
	"testing"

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

func TestKeyLabels(t *testing.T) {
	for _, tc := range []struct {
		s                    Style
		position, held, want string
	}{
		{ASCII, "x_x/xxo/ooo", "", "(←), (↑), (↓), a1 → / (←←), b3 ↑↑, (↓↓), (→→)"},
		{Emoji, "x_x/xxo/ooo", "", "(←), (↑), (↓), 🦊 a1 / (←←), 💎 b3, (↓↓), (→→)"},
		{Picture, "x_x/xxo/ooo", "", "(←), (↑), (↓), ➡️ a1 / (←←), ⏫ b3, (↓↓), (→→)"},
		{Spoken, "1210", "", "1-3, 3-1"},
		{Emoji, "1210", "", "🔴→ 1-3, 🟡← 3-1"},
		{Emoji, "twelve-pennies", "2", "🔵↻ 2-5, 🔵↺ 2-11, Put 🔵 2 back"},
		{Picture, "1211000000000", "", "🔴 1, (2), 🟡 3, (🟣 4), (5) / (6), (7), (8), (9), (10) / (11), (12), (13)"},
	} {
		if got := labels(english(tc.s).Keys(parse(t, tc.position), tc.held)); got != tc.want {
			t.Errorf("%s in %s, holding %q:\n got %s\nwant %s", tc.position, tc.s, tc.held, got, tc.want)
		}
	}
}

func TestAKeyWithWordsKeepsItsEnglish(t *testing.T) {
	keys := (Painter{speaking(`putBack = "{{.Coin}} zurücklegen"`), ASCII}).Keys(parse(t, "twelve-pennies"), "2")[0]
	if back := keys[2]; back.Label != "2 zurücklegen" || back.English != "Put 2 back" || keys[0].English != "" {
		t.Errorf("%+v", keys)
	}
}

func TestEveryStyleHasTheSameKeysAndNamesTheirMoves(t *testing.T) {
	for _, p := range games(t) {
		for _, held := range []string{"", "5"} {
			plain := english(ASCII).Keys(p, held)
			for _, s := range []Style{Emoji, Picture, Spoken} {
				rows := english(s).Keys(p, held)
				same := func(a, b Key) bool { return a.Move == b.Move && a.Hold == b.Hold }
				if !slices.EqualFunc(rows, plain, func(a, b []Key) bool { return slices.EqualFunc(a, b, same) }) {
					t.Fatalf("%v has the keys %s in %s, but %s in ASCII", p, labels(rows), s, labels(plain))
				}
				for _, k := range slices.Concat(rows...) {
					if name := string(k.Move) + k.Hold; name != "" && name != putBack && !slices.Contains(strings.Fields(k.Label), name) {
						t.Fatalf("%v: the key for %s reads %q", p, name, k.Label)
					}
				}
			}
		}
	}
}

// It finds each key's sign on the board as a player would, and reads off where it is.
func TestAnEmojiKeysSignIsOnItsPieceAndNoOther(t *testing.T) {
	for _, p := range games(t) {
		board := english(Emoji).Text(p, Marks{})
		for _, k := range slices.Concat(english(Emoji).Keys(p, "")...) {
			if k.Move == "" && k.Hold == "" {
				continue
			}
			sign := strings.TrimRight(strings.Fields(k.Label)[0], "←→↺↻")
			if strings.Count(board, sign) != 1 {
				t.Fatalf("the sign of %q is not once on\n%s", k.Label, board)
			}
			before, _, _ := strings.Cut(board, sign)
			lines := strings.Split(strings.NewReplacer("\ufe0f", "", " ", "").Replace(before), "\n")
			across := len([]rune(lines[len(lines)-1]))
			switch p := p.(type) {
			case puzzle.Grid:
				if at := (puzzle.Cell{Row: len(lines) - 2, Col: across}); at.Move() != k.Move {
					t.Fatalf("the sign of %q is on %v of\n%s", k.Label, at, board)
				}
			case puzzle.Coins:
				place := across + 1
				switch {
				case p.Ring() && strings.Contains(before, "↖"):
					place = (p.Places()+1)/2*2 + 1 - across
				case p.Ring():
					place = across
				case strings.Contains(before, "⤵"):
					place += 10
				}
				if from, _, _ := strings.Cut(string(k.Move)+k.Hold, "-"); from != strconv.Itoa(place) {
					t.Fatalf("the sign of %q is on %d of\n%s", k.Label, place, board)
				}
			}
		}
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
		{"11111111111111", putBack, longRow},
		{"11111111111111", "99", longRow},
		{"21101111111111", "1", "(1), 2, 3, (4), 5 / 6, 7, 8, 9, 10 / 11, 12, 13, 14"},
	} {
		if got := labels(Keys(parse(t, tc.position), tc.held)); got != tc.want {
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
	if keys := slices.Concat(Keys(parse(t, strings.Repeat("1", 100)), "")...); len(keys) != keyRows*keysPerRow {
		t.Errorf("%d keys", len(keys))
	}
}

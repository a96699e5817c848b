package draw

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"leapfrog/internal/words"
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
		{Words, "1210", "", "1-3, 3-1"},
		{Emoji, "1210", "", "🔴→ 1-3, 🟡← 3-1"},
		{Emoji, "twelve-pennies", "2", "🔵↻ 2-5, 🔵↺ 2-11, Put 🔵 2 back"},
		{Picture, "1211000000000", "", "🔴 1, (2), 🟡 3, (🟣 4), (5) / (6), (7), (8), (9), (10) / (11), (12), (13)"},
	} {
		if got := labels(Keys(words.English(), tc.s, parse(t, tc.position), tc.held)); got != tc.want {
			t.Errorf("%s in %s, holding %q:\n got %s\nwant %s", tc.position, tc.s, tc.held, got, tc.want)
		}
	}
}

func TestAKeyWithWordsKeepsItsEnglish(t *testing.T) {
	keys := Keys(speaking(`putBack = "{{.Coin}} zurücklegen"`), ASCII, parse(t, "twelve-pennies"), "2")[0]
	if back := keys[2]; back.Label != "2 zurücklegen" || back.English != "Put 2 back" || keys[0].English != "" {
		t.Errorf("%+v", keys)
	}
}

func TestEveryStyleHasTheSameKeysAndNamesTheirMoves(t *testing.T) {
	for _, p := range games(t) {
		for _, held := range []string{"", "5"} {
			plain := Keys(words.English(), ASCII, p, held)
			for _, s := range []Style{Emoji, Picture, Words} {
				rows := Keys(words.English(), s, p, held)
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
		board := Text(words.English(), Emoji, p, Marks{})
		for _, k := range slices.Concat(Keys(words.English(), Emoji, p, "")...) {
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

package puzzle_test

import (
	"errors"
	"slices"
	"testing"
	"unicode/utf8"

	"leapfrog/internal/testkit"
	"leapfrog/puzzle"
)

// checkQuotable fails if an error could not be shown to a player as it is.
func checkQuotable(t *testing.T, err error) {
	t.Helper()
	if text := err.Error(); !utf8.ValidString(text) || utf8.RuneCountInString(text) > 300 {
		t.Errorf("the error is too long or not text: %q", text)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{small, "XXX\nX.O\nOOO", "2110111111", "grid:free:x#_/oox", "coins:ring:1111:1,2", "frogs", `xxx\x_o\ooo`, "x x | _ o"} {
		f.Add(text)
		f.Add(puzzle.Code(testkit.Position(f, text)))
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := puzzle.Parse(text)
		if err != nil {
			checkQuotable(t, err)
			return
		}
		if testkit.Position(t, p.String()) != p || testkit.Position(t, puzzle.Code(p)) != p || p.Mirror().Mirror() != p {
			t.Errorf("%v does not read back", p)
		}
		moves := p.Moves()
		for _, m := range moves[:min(len(moves), 8)] {
			play(t, p, m)
		}
	})
}

func FuzzReadLine(f *testing.F) {
	starts := []puzzle.Position{testkit.Position(f, medium), testkit.Position(f, "grid:free:"+small), testkit.Position(f, tenCoins), testkit.Position(f, "twelve-pennies")}
	for _, text := range []string{"c2 c4", "1. C2→C3 2. c4 to c2", "||b1b2, b2-b1||", "4 1 6 on 9", "12—3; 7>4", "Step 1: 8, then 13←18", "1\t4\t1\n2\t6を9に"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, start := range starts {
			if _, err := start.Play(puzzle.Move(text)); (err == nil) != slices.Contains(start.Moves(), puzzle.Move(text)) {
				t.Errorf("%v: Play(%q) gives %v", start, text, err)
			}
			moves, end, err := puzzle.ReadLine(start, text)
			if err != nil {
				if _, ok := errors.AsType[*puzzle.MoveError](err); !ok {
					t.Errorf("%v names no move", err)
				}
				checkQuotable(t, err)
				continue
			}
			again, _, _ := puzzle.ReadLine(start, puzzle.FormatLine(moves))
			if replayed, err := puzzle.Replay(start, moves); err != nil || replayed != end || !slices.Equal(again, moves) {
				t.Errorf("%v: %v does not read back", start, moves)
			}
		}
	})
}

package main

import (
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	const win = "b1 b3 c3 c1 c2 a2 a3 a1 b1 b3 b2"
	for _, tc := range []struct {
		line, stdin string
		status      int
		want        string
	}{
		{"grid 3 " + win, "", 0, "Solved in 11 moves.\n"},
		{"grid 3 -", "\ufeff" + strings.ReplaceAll(win, " ", "\r\n"), 0, "Solved in 11 moves.\n"},
		{"coins 10 4 on 1, 6 9, 8—3; 2>5 7 to 10", "", 0, "Solved in 5 moves.\n"},
		{"twelve-pennies 12-3 7-4 10-6 8-1 9-5 11-2", "", 0, "Solved in 6 moves.\n"},
		{"coins 8 Step 1: 4 on 7; Step 2: 6 on 2; Step 3: 1 on 3; Step 4: 5 on 8.", "", 0, "Solved in 4 moves.\n"},
		{"coins 10 -", "7->10, 5->2, 3->8, 1->4 and 9->6", 0, "Solved in 5 moves.\n"},
		{"frogs 3 5 6 4 2 1 3 5 7 6 4 2 3 5 4", "", 0, "Solved in 15 moves.\n"},
		{"frogs hello", "", 1, "like c1.\n"},
		{"b1 --from ox_", "", 0, "Solved in 1 move.\n"},
		{"grid --from - b1", "ox_\n", 0, "Solved in 1 move.\n"},
		{"grid 3 " + win + " --rules classic", "", 1, "jumps only over the other side's markers.\n"},
		{"grid 3 b1 b2", "", 1, "Illegal: move 2 (b2): x moves only east or south.\n"},
		{"grid 3 " + win + " b1", "", 1, "move 12 (b1): the puzzle is already solved"},
		{"coins 10 8-4", "", 1, "8 to 4 passes 3 coins; it must pass exactly 2"},
		{"coins 10 4 1 6", "", 1, "numbers come in pairs"},
		{"grid 3 b1", "", 1, "Unfinished after 1 move, at grid:standard:x_x/xxo/ooo\n"},
		{"grid 3 b1", "", 1, "Legal moves: a1 b3\n"},
		{"frogs c1 b1 a1", "", 1, "No legal move is left.\n"},
	} {
		if got := typeCommand(t, "check "+tc.line, tc.stdin); got.status != tc.status || !strings.Contains(got.out, tc.want) || got.errOut != "" {
			t.Errorf("check %s: %+v, want exit %d and %q", tc.line, got, tc.status, tc.want)
		}
	}
}

func TestAnEmptyLineIsUnfinished(t *testing.T) {
	if got := typeCommand(t, "check grid 3", "", ""); got.status != exitFailure || !strings.HasPrefix(got.out, "Unfinished after 0 moves") {
		t.Errorf("got %+v", got)
	}
}

func TestCheckRefusesEndlessInput(t *testing.T) {
	if got := typeCommand(t, "check grid 3 -", strings.Repeat("b1 ", maxTypedInput)); got.status != exitUsage || !strings.Contains(got.errOut, "over 1 MB") {
		t.Errorf("got %+v", got)
	}
}

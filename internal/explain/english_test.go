package explain

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"leapfrog/puzzle"
	"leapfrog/solver"
)

func TestEnglishAPlainLineIsOneSection(t *testing.T) {
	start, r := solve(t, "xxx/x_o/ooo", solver.Best)
	if diff := cmp.Diff([]Section{{Lines: []string{puzzle.FormatLine(r.Moves)}}}, Stages(start, r)); diff != "" {
		t.Error(diff)
	}
	if From(start, r) != start || Note(start, r) != "" {
		t.Errorf("it is played from %v, with the note %q", From(start, r), Note(start, r))
	}
}

func TestEnglishNoWinHasNoSections(t *testing.T) {
	if got := Stages(solve(t, "111111", solver.Best)); got != nil {
		t.Errorf("Stages gives %v", got)
	}
	if got := Families(solve(t, "111111", solver.All)); got != nil {
		t.Errorf("Families gives %v", got)
	}
}

func TestEnglishRotationIsDrawnRingByRing(t *testing.T) {
	start, r := solve(t, fiveByFive, solver.Rotation)
	stages := Stages(start, r)[1:]
	var titles, moves []string
	for _, s := range stages {
		titles, moves = append(titles, s.Title), append(moves, s.Lines...)
		for line := range strings.SplitSeq(s.Board, "\n") {
			if len(line) > 28 || strings.HasSuffix(line, " ") {
				t.Errorf("%s has the line %q", s.Title, line)
			}
		}
	}
	mustWin(t, From(start, r), strings.Join(moves, "\n"))
	if diff := cmp.Diff([]string{
		"Stage 1: a ring of 8, moves 1 to 30",
		"Stage 2: a ring of 6, moves 31 to 47",
		"Stage 3: a ring of 6, moves 48 to 63",
		"Stage 4: a ring of 4, moves 64 to 73",
	}, titles); diff != "" {
		t.Fatal(diff)
	}
	if diff := cmp.Diff(`
   a b c d e      a b c d e
  +-+-+-+-+-+    +-+-+-+-+-+
1 |o|B|o|C|o|    |o|E|o|F|o|
  +-+-+-+-+-+    +-+-+-+-+-+
2 |o|x|o|x|o|    |o|x|o|x|o|
  +-+-+-+-+-+    +-+-+-+-+-+
3 |o|A| |D|x| -> |o|D|A| |x|
  +-+-+-+-+-+    +-+-+-+-+-+
4 |x|o|x|o|x|    |x|o|x|o|x|
  +-+-+-+-+-+    +-+-+-+-+-+
5 |x|F|x|E|x|    |x|C|x|B|x|
  +-+-+-+-+-+    +-+-+-+-+-+`[1:], stages[2].Board); diff != "" {
		t.Error(diff)
	}
}

func TestEnglishRotationSaysWhenItBreaksTheRules(t *testing.T) {
	for rules, want := range map[string]bool{"standard": true, "classic": true, "free": false} {
		intro := Stages(solve(t, "grid:"+rules+":"+fiveByFive, solver.Rotation))[0]
		if got := strings.Contains(strings.Join(intro.Lines, " "), "needs free rules"); got != want {
			t.Errorf("under %s rules it opens with %q", rules, intro.Lines)
		}
	}
}

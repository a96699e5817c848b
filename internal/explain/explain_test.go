package explain

import (
	"math/big"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"leapfrog/puzzle"
	"leapfrog/solver"
)

const fiveByFive = "xxxxx/xxxxx/xx_oo/ooooo/ooooo"

func solve(t *testing.T, position string, method solver.Method) (puzzle.Position, solver.Result) {
	t.Helper()
	start, err := puzzle.Parse(position)
	if err != nil {
		t.Fatal(err)
	}
	s := solver.New(solver.Config{})
	defer s.Close()
	r, err := s.Solve(t.Context(), start, solver.Options{Method: method})
	if err != nil {
		t.Fatal(err)
	}
	return start, r
}

func mustWin(t *testing.T, start puzzle.Position, line string) {
	t.Helper()
	if _, end, err := puzzle.ReadLine(start, line); err != nil || !end.Won() {
		t.Errorf("%q does not win: %v", line, err)
	}
}

func TestAPlainLineIsOneSection(t *testing.T) {
	start, r := solve(t, "xxx/x_o/ooo", solver.Best)
	if diff := cmp.Diff([]Section{{Lines: []string{puzzle.FormatLine(r.Moves)}}}, Stages(start, r)); diff != "" {
		t.Error(diff)
	}
	if From(start, r) != start || Note(start, r) != "" {
		t.Errorf("it is played from %v, with the note %q", From(start, r), Note(start, r))
	}
}

func TestNoWinHasNoSections(t *testing.T) {
	if got := Stages(solve(t, "111111", solver.Best)); got != nil {
		t.Errorf("Stages gives %v", got)
	}
	if got := Families(solve(t, "111111", solver.All)); got != nil {
		t.Errorf("Families gives %v", got)
	}
}

func TestRotationIsDrawnRingByRing(t *testing.T) {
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

func TestRotationSaysWhenItBreaksTheRules(t *testing.T) {
	for rules, want := range map[string]bool{"standard": true, "classic": true, "free": false} {
		intro := Stages(solve(t, "grid:"+rules+":"+fiveByFive, solver.Rotation))[0]
		if got := strings.Contains(strings.Join(intro.Lines, " "), "needs free rules"); got != want {
			t.Errorf("under %s rules it opens with %q", rules, intro.Lines)
		}
	}
}

func TestTenCoinsHaveThreeFamilies(t *testing.T) {
	start, r := solve(t, "1111111111", solver.All)
	sections := Families(start, r)
	if got := sections[0].Lines[0]; got != "48 ways to win. Without mirror images that is 24." {
		t.Errorf("it opens with %q", got)
	}
	openings, wins := []string{"4-1 6-9 8-3", "4-1 7-3 5-9", "5-2 7-10 3-8"}, map[string]bool{}
	if len(sections) != 1+len(openings) {
		t.Fatalf("got %v", sections)
	}
	for i, family := range sections[1:] {
		if !strings.HasSuffix(family.Title, openings[i]) || family.Board == "" || len(family.Lines) != 8 {
			t.Errorf("got %+v, want eight wins after %s", family, openings[i])
		}
		for _, line := range family.Lines {
			mustWin(t, start, line)
			if strings.HasPrefix(line, openings[i]) {
				wins[line] = true
			}
		}
	}
	if len(wins) != 24 {
		t.Errorf("%d different wins", len(wins))
	}
}

func TestMirrorImagesAreLeftOutOnlyOfASymmetricStart(t *testing.T) {
	for position, want := range map[string]int{"11111111": 8, "111111111111": 472, "2110111111": 16, "121": 1, "1210": 2} {
		start, r := solve(t, position, solver.All)
		listed := 0
		for _, family := range Families(start, r)[1:] {
			for _, line := range family.Lines {
				mustWin(t, start, line)
				listed++
			}
		}
		if listed != want {
			t.Errorf("%s lists %d wins, want %d", position, listed, want)
		}
	}
}

func TestALongRowGetsOnlyItsCount(t *testing.T) {
	start, _ := puzzle.NewCoins(20)
	want := []Section{{Lines: []string{"14,905,904 ways to win.", "Wins are listed for up to 14 coins."}}}
	if diff := cmp.Diff(want, Families(start, solver.Result{Status: solver.Solved, Count: big.NewInt(14_905_904)})); diff != "" {
		t.Error(diff)
	}
}

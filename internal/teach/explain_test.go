package teach

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"leapfrog/internal/testkit"
	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

const fiveByFive = "xxxxx/xxxxx/xx_oo/ooooo/ooooo"

func solve(t *testing.T, position string, method solver.Method) (puzzle.Position, solver.Result) {
	t.Helper()
	start := testkit.Position(t, position)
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

// staged returns a method's answer. It checks that the stages hold the whole
// line, that the viewer names each move's stage alike, and that boards fit.
func staged(t *testing.T, position string, method solver.Method) (idea Section, stages []Section) {
	t.Helper()
	v := words.English()
	start, r := solve(t, position, method)
	sections, from := Explain(v, method, start, r), PlayedFrom(start, r)
	var line []puzzle.Move
	for _, s := range sections[1:] {
		for m := range strings.FieldsSeq(s.Lines[len(s.Lines)-1]) {
			line = append(line, puzzle.Move(m))
			if name := StageOf(v, from, r.Moves, len(line)); name != s.Title {
				t.Fatalf("%s: move %d is under %q, but the viewer says %q", position, len(line), s.Title, name)
			}
		}
		for row := range strings.SplitSeq(s.Board, "\n") {
			if len(row) > 28 || strings.HasSuffix(row, " ") {
				t.Errorf("%s has the line %q", s.Title, row)
			}
		}
	}
	if !slices.Equal(line, r.Moves) || StageOf(v, from, line, 0)+StageOf(v, from, line, len(line)+1) != "" {
		t.Errorf("%s: the stages hold %v, want %v and no more", position, line, r.Moves)
	}
	return sections[0], sections[1:]
}

func titles(stages []Section) []string {
	var lines []string
	for _, s := range stages {
		lines = append(append(lines, s.Title), s.Lines...)
	}
	return lines
}

func TestAPlainLineIsOneSection(t *testing.T) {
	start, r := solve(t, "xxx/x_o/ooo", solver.Best)
	if diff := cmp.Diff([]Section{{Lines: []string{puzzle.FormatLine(r.Moves)}}}, Explain(words.English(), solver.Best, start, r)); diff != "" {
		t.Error(diff)
	}
	if PlayedFrom(start, r) != start || RulesNote(start, r) != "" {
		t.Errorf("it is played from %v, with the note %q", PlayedFrom(start, r), RulesNote(start, r))
	}
}

func TestNoWinHasNoSections(t *testing.T) {
	for _, method := range []solver.Method{solver.Best, solver.All} {
		start, r := solve(t, "111111", method)
		if got := Explain(words.English(), method, start, r); got != nil {
			t.Errorf("%s gives %v", method, got)
		}
	}
}

func TestDirectGoesColumnByColumn(t *testing.T) {
	idea, stages := staged(t, fiveByFive, solver.Direct)
	if diff := cmp.Diff([]string{
		"Stage 1 of 6: swap column c", "c2 c4 c5 c3 c1 c2 c4 c3",
		"Stage 2 of 6: along the middle row to column b, then swap it", "b3 b2 b4 b5 b3 b1 b2 b4 b3",
		"Stage 3 of 6: along the middle row to column d, then swap it", "d3 d2 d4 d5 d3 d1 d2 d4 d3",
		"Stage 4 of 6: along the middle row to column e, then swap it", "e3 e2 e4 e5 e3 e1 e2 e4 e3",
		"Stage 5 of 6: along the middle row to column a, then swap it", "c3 a3 a2 a4 a5 a3 a1 a2 a4 a3",
		"Stage 6 of 6: finish the middle row", "b3 d3 c3",
	}, titles(stages)); diff != "" || len(idea.Lines) != 2 {
		t.Error(idea, diff)
	}
}

func TestDirectHasStagesOnEveryShape(t *testing.T) {
	for _, size := range [][2]int{{3, 3}, {7, 7}, {11, 11}, {3, 5}, {5, 3}, {1, 3}, {1, 7}, {9, 1}} {
		start, _ := puzzle.NewGrid(size[0], size[1], puzzle.Classic)
		want := size[1] + 1
		if min(size[0], size[1]) == 1 {
			want = 3
		}
		if _, stages := staged(t, start.String(), solver.Direct); len(stages) != want {
			t.Errorf("%v has the stages %q", size, titles(stages))
		}
	}
}

// The idea says to jump over the other side whenever one can, and the middle
// stage says that it is all jumps by one side.
func TestFrogsDoAsTheIdeaSays(t *testing.T) {
	for m := 1; m <= 5; m++ {
		start, r := solve(t, "grid:classic:"+strings.Repeat("x", m)+"_"+strings.Repeat("o", m), solver.Direct)
		g, crossers := start.(puzzle.Grid), ""
		jumps := func(m puzzle.Move) bool { return (cellOf(m).Col-g.Gap().Col)%2 == 0 }
		for i, move := range r.Moves {
			if !jumps(move) && slices.ContainsFunc(g.Moves(), jumps) {
				t.Errorf("%v: %s steps, but could jump", g, move)
			}
			if strings.HasPrefix(StageOf(words.English(), start, r.Moves, i+1), "Stage 2") && jumps(move) {
				crossers += string(g.At(cellOf(move)))
			}
			next, _ := g.Play(move)
			g = next.(puzzle.Grid)
		}
		if crossers != strings.Repeat(crossers[:1], m) {
			t.Errorf("with %d a side, the jumps across are by %s", m, crossers)
		}
	}
}

func TestRotationIsLetteredOnceThrough(t *testing.T) {
	_, r := solve(t, fiveByFive, solver.Rotation)
	var rings []string
	for _, s := range r.Stages {
		var ring []byte
		for _, c := range s.Ring {
			ring = append(ring, startLetters()[c])
		}
		rings = append(rings, string(ring))
	}
	// Each ring in the order that its markers first move.
	if want := []string{"HABCDEFG", "JKLMNI", "TOPQRS", "VUWX"}; !slices.Equal(rings, want) {
		t.Errorf("the rings are %q", rings)
	}

	idea, stages := staged(t, fiveByFive, solver.Rotation)
	for _, row := range []string{"1 |A|O|B|P|C|", "2 |I|U|J|V|K|", "3 |H|T| |Q|D|", "4 |N|W|M|X|L|", "5 |G|S|F|R|E|"} {
		if !strings.Contains(idea.Board, row) {
			t.Errorf("no %s in\n%s", row, idea.Board)
		}
	}
	for i, want := range []string{
		"A to H\nH waits in the centre while the others go round.\n",
		"I to N\nJ waits in the centre while the others go round.\n",
		"O to T\nT waits in the centre while the others go round, and stays there",
		"U to X\nThis ring cannot reach the centre, so V waits on d3. Then T comes home",
	} {
		got := strings.Join(titles(stages[i:i+1]), "\n")
		if !strings.Contains(got, want) || !strings.HasSuffix(got, "\n"+puzzle.FormatLine(r.Stages[i].Moves)) {
			t.Errorf("stage %d reads\n%s", i+1, got)
		}
	}
	if diff := cmp.Diff(`
   a b c d e      a b c d e
  +-+-+-+-+-+    +-+-+-+-+-+
1 |o|o|o|o|o|    |o|o|o|o|o|
  +-+-+-+-+-+    +-+-+-+-+-+
2 |o|U|o|V|o|    |o|X|o|W|o|
  +-+-+-+-+-+    +-+-+-+-+-+
3 |o|o|T| |x| -> |o|o| |T|x|
  +-+-+-+-+-+    +-+-+-+-+-+
4 |x|W|x|X|x|    |x|U|x|V|x|
  +-+-+-+-+-+    +-+-+-+-+-+
5 |x|x|x|x|x|    |x|x|x|x|x|
  +-+-+-+-+-+    +-+-+-+-+-+`[1:], stages[3].Board); diff != "" {
		t.Error(diff)
	}
}

func TestRotationSaysWhenItBreaksTheRules(t *testing.T) {
	for rules, want := range map[string]bool{"standard": true, "classic": true, "free": false} {
		position := "grid:" + rules + ":" + fiveByFive
		idea, _ := staged(t, position, solver.Rotation)
		said, noted := strings.Contains(strings.Join(idea.Lines, " "), "needs free rules"), RulesNote(solve(t, position, solver.Rotation)) != ""
		if said != want || noted != want {
			t.Errorf("under %s rules it opens with %q", rules, idea.Lines)
		}
	}
}

func TestEveryRowOfCoinsIsShortenedToEight(t *testing.T) {
	for n := 8; n <= 20; n += 2 {
		want := min(n/2-2, 3)
		if idea, stages := staged(t, strings.Repeat("1", n), solver.Best); len(stages) != want || len(idea.Lines) != want-1 {
			t.Errorf("%d coins: %q, then %q", n, idea.Lines, titles(stages))
		}
	}
	if _, stages := staged(t, "211011111111", solver.Best); len(stages) != 3 {
		t.Errorf("from one move in, the stages are %q", titles(stages))
	}
}

func TestAWinWithStagesEndsByJumpingOverStacks(t *testing.T) {
	for n, all := range map[int]bool{8: true, 10: false, 12: false} {
		start, r := solve(t, strings.Repeat("1", n), solver.All)
		recognised := 0
		for _, win := range r.Solutions {
			if StageOf(words.English(), start, win, 1) == "" {
				continue
			}
			recognised++
			if p, _ := puzzle.Replay(start, win[:2]); n == 8 && p.(puzzle.Coins).At(2)+p.(puzzle.Coins).At(7) != 4 {
				t.Errorf("%v does not land on the second coin from each end", win)
			}
			for i, m := range win {
				p, _ := puzzle.Replay(start, win[:i])
				if i >= len(win)-2 && !passesStack(p.(puzzle.Coins), m) {
					t.Errorf("%v: %s passes no stack", win, m)
				}
			}
		}
		// Eight coins have 16 wins, and a longer row is shortened at either end.
		if want := 16 << (n/2 - 4); recognised != want || all != (recognised == len(r.Solutions)) {
			t.Errorf("%d of the %d wins of %d coins follow the method, want %d", recognised, len(r.Solutions), n, want)
		}
	}
}

func TestOtherCoinAnswersSayWhatIsTrueOfThem(t *testing.T) {
	start, _ := puzzle.Parse("twelve-pennies")
	line, _, _ := puzzle.ReadLine(start, "12-3 7-4 10-6 8-1 9-5 11-2")
	if diff := cmp.Diff([]string{
		"", "Each move makes one stack, so the puzzle is to pair the coins in an order that strands nobody.",
		"A coin on a target place never moves: each of the other single coins lands on one.",
		"A stack counts as two coins, so 9-5 and 11-2 each jump over just one stack.",
		"", "12-3 7-4 10-6 8-1 9-5 11-2",
	}, titles(Explain(words.English(), solver.Best, start, solver.Result{Moves: line}))); diff != "" {
		t.Error(diff)
	}
}

func TestOtherLinesHaveNoStages(t *testing.T) {
	five, direct := solve(t, fiveByFive, solver.Direct)
	_, best := solve(t, fiveByFive, solver.Best)
	_, rotation := solve(t, fiveByFive, solver.Rotation)
	ten, coins := solve(t, "1111111111", solver.Best)
	for i, tc := range []struct {
		start puzzle.Position
		line  []puzzle.Move
	}{
		{five, nil}, {five, best.Moves}, {five, direct.Moves[:47]}, {five, rotation.Moves[:63]}, {five, coins.Moves},
		{five, slices.Repeat([]puzzle.Move{"??"}, 48)}, {ten, coins.Moves[:4]}, {ten, direct.Moves[:5]},
		{ten, []puzzle.Move{"5-2", "7-10", "3-8", "1-4", "6-9"}}, {ten, []puzzle.Move{"4-1", "2-6", "7-10", "3-8", "5-9"}},
	} {
		if got := StageOf(words.English(), tc.start, tc.line, 1); got != "" {
			t.Errorf("line %d is in %q", i, got)
		}
	}
}

// Of all the wins of 3×3, only those that swap each column in one go, as soon
// as the gap is in it, are called the direct method.
func TestOnlyTheDirectMethodIsRecognisedOnThreeByThree(t *testing.T) {
	start, _ := puzzle.NewGrid(3, 3, puzzle.Standard)
	var recognised []string
	var extend func(p puzzle.Position, line []puzzle.Move)
	extend = func(p puzzle.Position, line []puzzle.Move) {
		if StageOf(words.English(), start, line, 1) != "" {
			recognised = append(recognised, fmt.Sprint(line))
		}
		for _, m := range p.Moves() {
			next, _ := p.Play(m)
			extend(next, append(line, m))
		}
	}
	extend(start, nil)
	// Each of the three columns and the middle row can be begun from either end.
	if len(recognised) != 1<<4 {
		t.Errorf("%d lines: %v", len(recognised), recognised)
	}
}

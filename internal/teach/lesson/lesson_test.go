package lesson

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver"
)

func TestKeysNeverChange(t *testing.T) {
	var keys []string
	for _, l := range Ladder() {
		if !regexp.MustCompile(`^[a-z0-9-]+$`).MatchString(l.Key) || slices.Contains(keys, l.Key) {
			t.Errorf("bad or repeated key %q", l.Key)
		}
		keys = append(keys, l.Key)
	}
	for _, stored := range strings.Fields("step jump jam choose frogs column 3x3 5x5 save stack ends eight even") {
		if !slices.Contains(keys, stored) {
			t.Errorf("players' progress names the lesson %q, which is gone", stored)
		}
	}
}

func TestEachTextIsTwoOrThreeSentences(t *testing.T) {
	for _, l := range Ladder() {
		title, text := words.English().Phrase(l.Title), words.English().Phrase(l.Text)
		if n := strings.Count(text, ". ") + 1; n < 2 || n > 3 || len(text) > 320 {
			t.Errorf("%s has %d sentences in %d letters: %s", l.Key, n, len(text), text)
		}
		if title == string(l.Title.ID) || len(title) > 28 {
			t.Errorf("%s has the title %q", l.Key, title)
		}
	}
}

func TestParIsProven(t *testing.T) {
	s := solver.New(solver.Config{})
	defer s.Close()
	for _, l := range Ladder() {
		r, err := s.Solve(t.Context(), l.Start, solver.Options{NoBook: true})
		if err != nil || !r.Optimal || len(r.Moves) != l.Par || l.Within != 0 && l.Within < l.Par {
			t.Errorf("%s has par %d, within %d; the solver finds %+v, %v", l.Key, l.Par, l.Within, r, err)
		}
	}
}

func find(t *testing.T, key string) Lesson {
	t.Helper()
	ladder := Ladder()
	return ladder[slices.IndexFunc(ladder, func(l Lesson) bool { return l.Key == key })]
}

// After "Start with the x on b1" a newcomer cannot go wrong, and has gone all four ways.
func TestTheFirstLessonCannotBeLost(t *testing.T) {
	p, err := find(t, "step").Start.Play("b1")
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range []puzzle.Move{"c1", "c2", "b2"} {
		if !slices.Equal(p.Moves(), []puzzle.Move{m}) {
			t.Fatalf("%v has the moves %v, want only %s", p, p.Moves(), m)
		}
		p, _ = p.Play(m)
	}
	if !p.Won() {
		t.Errorf("%v is not won", p)
	}
}

// "Start the middle column with a step and a jump, then leave it sideways and
// finish it last" is true of every win in 11, and the method takes 12.
func TestSavingAMoveGoesAsTheLessonSays(t *testing.T) {
	l, wins := find(t, "save"), 0
	var play func(puzzle.Position, []puzzle.Move)
	play = func(p puzzle.Position, line []puzzle.Move) {
		if p.Won() && len(line) <= l.Within {
			wins++
			if !regexp.MustCompile(`^(b1 b3 c3|b3 b1 a1)( [ac]\d)+( b\d)+$`).MatchString(puzzle.FormatLine(line)) {
				t.Errorf("%v wins in another way", line)
			}
		}
		for _, m := range p.Moves() {
			next, _ := p.Play(m)
			play(next, append(line, m))
		}
	}
	play(l.Start, nil)
	if tip, _ := find(t, "3x3").Tip(l.Start); wins == 0 || len(tip.Moves) != 12 {
		t.Errorf("%d quick wins, and the method takes %d moves", wins, len(tip.Moves))
	}
}

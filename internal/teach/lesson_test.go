package teach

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
	for _, stored := range strings.Fields("step jump jam choose frogs column 3x3 5x5 save stack ends eight even dead-end crossed shut-off reach ahead target odd run landing") {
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

// prudent returns the moves that pass the first few checks, looking some moves ahead.
func prudent(p puzzle.Position, known []words.ID, ahead int) []puzzle.Move {
	var fails func(p puzzle.Position, depth int) bool
	fails = func(p puzzle.Position, depth int) bool {
		holds := slices.Contains(known, Flaw(p).Check.ID)
		return holds || depth > 0 && !p.Won() && !slices.ContainsFunc(p.Moves(), func(m puzzle.Move) bool { return !fails(after(p, m), depth-1) })
	}
	return slices.DeleteFunc(p.Moves(), func(m puzzle.Move) bool { return fails(after(p, m), ahead-1) })
}

// longest plays every move that choose allows, and returns the longest game, or -1 if one is lost.
func longest(p puzzle.Position, choose func(puzzle.Position) []puzzle.Move) int {
	most := -1
	if p.Won() {
		return 0
	}
	for _, m := range choose(p) {
		n := longest(after(p, m), choose)
		if n < 0 {
			return -1
		}
		most = max(most, n+1)
	}
	return most
}

func TestEachCheckDecidesItsLessonAndNeedsOnlyEarlierOnes(t *testing.T) {
	var known []words.ID
	wins := func(l Lesson, ahead int) bool {
		return longest(l.Start, func(p puzzle.Position) []puzzle.Move { return prudent(p, known, ahead) }) > 0
	}
	for _, l := range Ladder() {
		switch {
		case l.Key == "ahead" && (wins(l, 1) || !wins(l, 2)):
			t.Error("looking ahead does not decide its lesson")
		case strings.HasPrefix(string(l.Title.ID), "check."):
			before := wins(l, 1)
			if known = append(known, l.Title.ID); before || !wins(l, 1) {
				t.Errorf("%s is won without its check (%t), or not with it", l.Key, before)
			}
		}
	}
	if len(known) != len(gridChecks())+len(coinChecks())-1 { // a jam is taught once
		t.Errorf("only %v are taught", known)
	}
}

// "Of the moves that pass the checks, take a jump if there is one."
func TestSavingAMoveGoesAsTheLessonSays(t *testing.T) {
	l, known := find(t, "save"), []words.ID{"check.jam", "check.crossed", "check.shutOff", "check.reach"}
	safe := func(p puzzle.Position) []puzzle.Move { return prudent(p, known, 1) }
	jumping := func(p puzzle.Position) []puzzle.Move {
		gap := p.(puzzle.Grid).Gap()
		jumps := slices.DeleteFunc(safe(p), func(m puzzle.Move) bool {
			c, _ := m.Cell()
			return (c.Row+c.Col+gap.Row+gap.Col)%2 == 1
		})
		if len(jumps) > 0 {
			return jumps
		}
		return safe(p)
	}
	if quick, slow := longest(l.Start, jumping), longest(l.Start, safe); quick != l.Within || slow <= quick {
		t.Errorf("jumping takes up to %d moves, and not caring %d", quick, slow)
	}
}

func TestNoLessonIsAGrind(t *testing.T) {
	for _, l := range Ladder() {
		if tip, _ := l.Tip(l.Start); max(l.Par, len(tip.Moves)) > 24 {
			t.Errorf("%s takes %d moves", l.Key, max(l.Par, len(tip.Moves)))
		}
	}
}

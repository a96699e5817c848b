package teach

import (
	"testing"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
)

// learner plays every move that the lessons' words allow, and fails the test
// unless all of them win in the given number of moves.
func learner(t *testing.T, start puzzle.Position, moves int) {
	t.Helper()
	boards := map[puzzle.Position]bool{start: true}
	for range moves {
		after := map[puzzle.Position]bool{}
		for p := range boards {
			allowed, _ := subjectOf(p).method()
			if len(allowed) == 0 {
				t.Fatalf("from %v the lessons give no move at %v", start, p)
			}
			for _, m := range allowed {
				next, err := p.Play(m)
				if err != nil {
					t.Fatalf("%s at %v: %v", m, p, err)
				}
				after[next] = true
			}
		}
		boards = after
	}
	for p := range boards {
		if !p.Won() {
			t.Errorf("from %v, %d moves end at %v", start, moves, p)
		}
	}
}

func TestTheMethodWinsEveryGrid(t *testing.T) {
	swap := func(length int) int { return length / 2 * (length/2 + 2) }
	for _, rules := range []puzzle.Rules{puzzle.Standard, puzzle.Classic} {
		for rows := 1; rows <= 11; rows += 2 {
			for cols := 1; cols <= 11; cols += 2 {
				if rows*cols == 1 {
					continue
				}
				g, err := puzzle.NewGrid(rows, cols, rules)
				if err != nil {
					t.Fatal(err)
				}
				learner(t, g, cols*swap(rows)+swap(cols))
			}
		}
	}
}

func TestTheMethodWinsEveryEvenRow(t *testing.T) {
	for count := 8; count <= 20; count += 2 {
		c, err := puzzle.NewCoins(count)
		if err != nil {
			t.Fatal(err)
		}
		learner(t, c, count/2)
	}
}

func TestTheMethodWinsItsLessons(t *testing.T) {
	for _, l := range Ladder() {
		tip, ok := l.Tip(l.Start)
		if want := l.Key != "step" && l.byMethod; ok != want {
			t.Errorf("%s: a tip is %t, want %t", l.Key, ok, want)
		}
		if ok {
			learner(t, l.Start, len(tip.Moves))
		}
	}
}

func TestTips(t *testing.T) {
	for _, c := range []struct{ position, move, rule string }{
		{"x_xoo", "d1", "There is a jump over the other kind: take it."},
		{"xox_o", "e1", "Of the two steps, take the one that does not put the gap between an x and an o."},
		{"xxx/x_o/ooo", "b1", "Column b is not swapped yet, so play up and down in it. There is no jump over the other kind, so step."},
		{"oox/_xo/xxo", "c2", "Column a is swapped, so play the middle row. There is a jump over the other kind: take it."},
		{"2110111111", "7-3", "Eight coins are single, so land on the second single coin from the left."},
		{"xxx/ox_/ooo", "", ""},
		{"ooo/o_x/xxx", "", ""},
		{"grid:free:xx_oo", "", ""},
	} {
		p, err := puzzle.Parse(c.position)
		if err != nil {
			t.Fatal(err)
		}
		tip, ok := Lesson{byMethod: true}.Tip(p)
		if rule := words.English().Phrase(tip.Rule); ok != (c.move != "") || rule != c.rule || ok && string(tip.Moves[0]) != c.move {
			t.Errorf("%s: got %v, %q; want %s, %q", c.position, tip.Moves, rule, c.move, c.rule)
		}
	}
}

func TestNoLessonNeedsARuleBeforeItIsTaught(t *testing.T) {
	for p := find(t, "jam").Start; !p.Won(); {
		moves, rule := subjectOf(p).method()
		if rule.ID == "lesson.tipChoose" {
			t.Fatalf("%v has two steps to choose from", p)
		}
		p, _ = p.Play(moves[0])
	}
}

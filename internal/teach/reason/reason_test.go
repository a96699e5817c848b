package reason

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"leapfrog/puzzle"
)

func TestWording(t *testing.T) {
	for _, c := range []struct{ position, pointed, text string }{
		{"xoo_x", "b1 c1 a1", "The x on a1 is stuck behind the two o's on b1 and c1. It cannot jump both, and they cannot move back to make room."},
		{"x/_/x/x/o", "a3 a4 a5", "The o on a5 is stuck behind the two x's on a3 and a4. It cannot jump both, and they cannot move back to make room."},
		{"oxo/oo_/xxx", "c1 b2 c3", "No marker can move into the gap on c2. An x only goes right or down, and an o only left or up."},
		{"xx_xx/xxxxx/xxxoo/ooooo/ooooo", "a1 b1 c1", "The gap is trapped among the x's. Wherever it goes from c1, no o can ever step or jump into it."},
		{"xxxxx/xxoxx/xxooo/ooooo/oox_o", "c5 d5 e5", "The gap is trapped: it can never get beyond c5, d5 and e5. Markers elsewhere, such as the x on a1, can no longer move home."},
		{"xxxx_/xxxxx/xoxox/ooooo/ooooo", "e2 e3 e4", "The o on e4 is stuck behind the two x's on e2 and e3. The gap cannot go round them: leaving column e and coming back would take out an o that is needed there."},
		{"ox_/xox/oox", "c1", "Too few o's remain in column c: 0, where the goal has 1. An o never moves right, so none can come back."},
		{"oxxxx/oxxxx/oxooo/xoxoo/_oxoo", "a4 a5", "Too few x's remain in column a: 1, where the goal has 2. An x never moves left, so none can come back."},
		{"xxx/ox_/ooo", "a1 a3", "The markers in column a are not in order yet, but it is too late to sort them. The gap can get there only if an x moves out, and every x there is needed, as none can come back."},
		{"xxxxx/xxoxo/xxxo_/oooox/ooooo", "e1 e5", "Once the gap leaves column e it must not come back, as no more o's may leave. But there is no way to put the markers there in order before it goes."},
		{"xxo_oo/ooox#o", "f2", "The gap can visit column f only once more, as only one more o may leave. Wherever it comes in, one visit is not enough to put the markers there in order."},
		{"xxxxx/xxxxx/_xxoo/ooooo/ooooo", "a2 a3 b4 b5", "To finish column a, the next o that crosses between columns a and b must cross in row 2 or 3. But to finish columns b and c, it must cross in row 4 or 5."},
		{"xo/o_/xo/oo", "a1 b2", "To finish rows 2 to 4, the next x that crosses between rows 1 and 2 must cross in column b. But to finish row 1, it must cross in column a."},
		{"xxxxx/xxoxx/oxxoo/ooooo/_oxoo", "a1 a2 a4 a5", "The only move is b5. After it, the markers in column a can never be sorted."},
		{"xox_x/xxxxx/xoxxo/oxooo/ooooo", "a2 a3 a4 a5", "The next moves are forced: c1, a1 and b1. After them, the markers in column a can never be sorted."},
		{"xxxxx/xooxx/xx_oo/ooxxo/ooooo", "b1 b3 c2", "Every move from here fails at once. After c1, for example, finishing columns c to e spoils columns a and b."},
		{"xxxox/xooxx/xxooo/ooxxo/oox_o", "b3 c2", "You have to play d4, d2 and d3, as anything else fails at once. Then every move fails: after b3, for example, finishing columns a and b spoils columns c to e."},
		{"xo_xo", "c1 d1 e1 b1 a1", "There are only two moves. After a1, the o on e1 is stuck behind two x's; after e1, the x on a1 is stuck behind two o's."},
		{"grid:free:xo#_", "a1 b1", "The x on a1 is not home, and it can never move. Missing cells cut it off from the gap."},
		{"111111111", "1 2 3 4 5 6 7 8 9", "There are 9 coins. That is an odd number, so one is always left without a partner."},
		{"111111", "1 2 3 4 5 6", "The coins on places 1 to 6 are too few to pair up: it takes at least eight. With fewer, two are always left that cannot reach each other."},
		{"1111122010", "6 7", "No coin can jump both stacks on 6 and 7. Each side has an odd number of single coins, so one on each side is left over."},
		{"11112011", "7 8", "The coins on places 7 and 8 have nothing between them to jump over. Pairing either one across a stack would leave the other alone."},
		{"12111121", "3 4 5 6", "Two of the coins on places 3, 4, 5 and 6 have to pair up across the stacks on 2 and 7. The middle two are then neighbours, with nothing between them to jump over."},
		{"coins:ring:21111", "2 3 4 5", "The coins on places 2, 3, 4 and 5 cannot all find partners. Whichever stacks are jumped, too few are left together to jump over each other."},
		{"coins:ring:221221", "1 2 4 5", "No coin can jump both stacks on 1 and 2, or both on 4 and 5. The number of single coins between them is odd, so one is left over."},
		{"coins:ring:2211", "3 4", "The coins on places 3 and 4 have nothing between them to jump over. Pairing either one across a stack would leave the other alone."},
		{"coins:ring:111111201111:1,2,3,4,5,6", "7", "The stack on place 7 is not on a marked place, and a stack never moves."},
		{"coins:row:12011111:1,2,6,8", "7", "The coin on place 7 has to land on a marked place. No jump over exactly two coins can ever take it to a free one."},
		{"coins:row:0120110111121:2,3,5,6,12,13", "8 9 10 11", "The coins on places 8, 9, 10 and 11 each need a marked place to land on. Between them they can only ever reach 5, 6 and 13, which is one place too few."},
		{"121110", "3 4 5", "One of the coins on places 3, 4 and 5 has to pair up across the stack on 2. The other two are then neighbours, with nothing between them to jump over."},
		{"2110111100", "2 3 5 6 7 8", "The coins on places 2 to 8 have to pair among themselves, as jumping a stack would leave an odd number behind. They are too few for that: it takes at least eight."},
	} {
		r, _ := Of(t.Context(), parse(t, c.position))
		if pointed := strings.Join(r.Pointed, " "); english(r) != c.text || pointed != c.pointed {
			t.Errorf("got\n{%q, %q, %q},", c.position, pointed, english(r))
		}
	}
}

func TestNoReasonOnceTimeIsUp(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if r, found := Of(ended, lostEarly(t, 5)); found {
		t.Errorf("got %s", english(r))
	}
}

// Strips that have run out of effort must take everything to be possible.
func TestLittleEffortProvesNothingFalse(t *testing.T) {
	for i, p := range future(parse(t, "xxx/x_o/ooo"), oracle{}.winnable) {
		for effort := i % 7; effort < 100; effort += 7 {
			if r := newProver(t.Context(), effort).reason(p); r != nil {
				t.Fatalf("%v can be won, but with an effort of %d: %s", p, effort, english(*r))
			}
		}
	}
}

func TestTheLargestPuzzlesHaveNoFalseReason(t *testing.T) {
	for _, p := range []puzzle.Position{start(t, 11), start(t, 25), parse(t, strings.Repeat("1", 10_000))} {
		if r, found := Of(t.Context(), p); found {
			t.Errorf("a start can be won, but: %s", english(r))
		}
	}
}

func start(t testing.TB, size int) puzzle.Grid {
	t.Helper()
	g, err := puzzle.NewGrid(size, size, puzzle.Standard)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// lostEarly slides the o's of the middle row to the left, one after another.
// That loses with most of the game still to play.
func lostEarly(t testing.TB, size int) puzzle.Position {
	t.Helper()
	var line []puzzle.Move
	for col := size/2 + 1; col < size; col++ {
		line = append(line, puzzle.Cell{Row: size / 2, Col: col}.Move())
	}
	p, err := puzzle.Replay(start(t, size), line)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// BenchmarkOf times the losing moves along 5×5 wins, and the starts, where every kind is tried in vain.
func BenchmarkOf(b *testing.B) {
	winnable := solverJudge(b)
	var lost []puzzle.Position
	for _, p := range randomWins(start(b, 5), winnable, 20) {
		for _, next := range successors(p) {
			if !winnable(next) {
				lost = append(lost, next)
			}
		}
	}
	b.Run("losing 5x5 move", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			Of(b.Context(), lost[i%len(lost)])
		}
	})
	for _, size := range []int{5, 11} {
		b.Run(fmt.Sprintf("in vain on %dx%[1]d", size), func(b *testing.B) {
			for b.Loop() {
				Of(b.Context(), start(b, size))
			}
		})
	}
}

func BenchmarkBestTry(b *testing.B) {
	for _, size := range []int{5, 11} {
		b.Run(fmt.Sprintf("%dx%[1]d", size), func(b *testing.B) {
			for b.Loop() {
				BestTry(b.Context(), lostEarly(b, size))
			}
		})
	}
}
